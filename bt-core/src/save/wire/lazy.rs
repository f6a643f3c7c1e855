//! The state of a named tree that takes children: a list with its own tree, or with nothing before its first use.

use core::fmt;

use serde::de::{DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::runtime::Lazy;

impl<T: Serialize> Serialize for Lazy<T> {
    #[inline]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(to)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lazy<T> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut state = Self::INITIAL;
        Self::deserialize_in_place(from, &mut state).map(|()| state)
    }

    /// A tree that is there keeps its settings, as a subtree does.
    #[inline]
    fn deserialize_in_place<D: Deserializer<'de>>(
        from: D,
        place: &mut Self,
    ) -> Result<(), D::Error> {
        from.deserialize_seq(Place(&mut place.0))
    }
}

struct Place<'a, T>(&'a mut Option<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Place<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of at most one saved tree")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if list.next_element_seed(Place(&mut *self.0))?.is_none() {
            *self.0 = None;
        }
        Ok(())
    }
}

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Place<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.0 {
            Some(tree) => T::deserialize_in_place(from, tree),
            None => T::deserialize(from).map(|tree| *self.0 = Some(tree)),
        }
    }
}
