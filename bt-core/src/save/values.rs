//! A tree's state as one flat tuple, so that a save does not depend on how the parts are nested.

use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::inspect::source::Number;
use crate::runtime::{
    Around, At, Branch, CleanUp, Life, Machine, Pair, Phase, Rebuilt, Stored, Value,
};
use crate::words::{Checkpoint, Cooldown, Forever, Once, Rounds, Timeout};

/// Takes a fixed number of places in the tuple.
pub trait Values {
    const COUNT: usize;
}

pub trait Save: Values {
    fn save<T: SerializeTuple>(&self, tuple: &mut T) -> Result<(), T::Error>;
}

pub trait Load<'de>: Values + Sized {
    fn load<T: SeqAccess<'de>>(tuple: &mut T) -> Result<Self, T::Error>;
}

/// `?`, for which rustc would compile two functions for each type of list.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(tuple: &mut A) -> Result<T, A::Error> {
    match attempt!(tuple.next_element()) {
        Some(value) => Ok(value),
        None => Err(Error::custom("this save is damaged: values are missing")),
    }
}

/// Implements the three traits for a struct: its `single` fields take one place each, and its `lists`
/// follow.
macro_rules! values {
    (
        impl[$($generics:tt)*] $ty:ty,
        single { $($field:tt: $single:ty),* }
        lists { $($list_field:tt: $list:ty),* }
    ) => {
        impl<$($generics)*> Values for $ty where $($list: Values,)* {
            const COUNT: usize = <[&str]>::len(&[$(stringify!($field)),*]) $(+ <$list>::COUNT)*;
        }

        impl<$($generics)*> Save for $ty where $($single: Serialize,)* $($list: Save,)* {
            fn save<T: SerializeTuple>(&self, tuple: &mut T) -> Result<(), T::Error> {
                $(tuple.serialize_element(&self.$field)?;)*
                $(if const { <$list>::COUNT > 0 } {
                    self.$list_field.save(tuple)?;
                })*
                Ok(())
            }
        }

        #[allow(clippy::init_numbered_fields)]
        impl<'de, $($generics)*> Load<'de> for $ty where $($single: Deserialize<'de>,)* $($list: Load<'de>,)* {
            fn load<T: SeqAccess<'de>>(tuple: &mut T) -> Result<Self, T::Error> {
                Ok(Self {
                    $($field: attempt!(next::<$single, T>(tuple)),)*
                    $($list_field: attempt!(<$list>::load(tuple)),)*
                })
            }
        }
    };
}

values!(impl[I, L] Machine<I, L>, single { index: I } lists { leaves: L });
values!(impl[const N: usize, K, S, M] Branch<N, K, S, M>, single { life: Life, state: S } lists { settings: K, children: M });
values!(impl[A, B] Pair<A, B>, single {} lists { 0: A, 1: B });
values!(impl[const NODE: Number, const GUARDED: bool, L] At<NODE, GUARDED, L>, single {} lists { 0: L });
values!(impl[const NODE: Number, const LAST: Number, K] Around<NODE, LAST, K>, single {} lists { 0: K });
values!(impl[const NODE: Number, const FIRST: Number, const GUARDED: bool, M] CleanUp<NODE, FIRST, GUARDED, M>, single { phase: Phase } lists { machine: M });
values!(impl[const ON_SUCCESS: bool, N, A] Rounds<ON_SUCCESS, N, A>, single { rounds: N } lists { count: A });
values!(impl[A] Timeout<A>, single { deadline: Duration } lists { length: A });
values!(impl[A] Cooldown<A>, single { until: Duration, coming: Duration } lists { length: A });
values!(impl[const FIRST: Number, N] Checkpoint<FIRST, N>, single { place: N } lists {});
values!(impl[] Once, single { kept: Option<bool> } lists {});
values!(impl[N] Value<N>, single { 0: N } lists {});
values!(impl[K] Stored<K>, single { 0: K } lists {});

/// Implements the three traits for a type that holds nothing.
macro_rules! no_values {
    (impl[$($generics:tt)*] $ty:ty = $value:expr) => {
        impl<$($generics)*> Values for $ty {
            const COUNT: usize = 0;
        }

        impl<$($generics)*> Save for $ty {
            fn save<T: SerializeTuple>(&self, _: &mut T) -> Result<(), T::Error> {
                Ok(())
            }
        }

        impl<'de, $($generics)*> Load<'de> for $ty {
            fn load<T: SeqAccess<'de>>(_: &mut T) -> Result<Self, T::Error> {
                Ok($value)
            }
        }
    };
}

no_values!(impl[] () = ());
no_values!(impl[] Forever = Self);
no_values!(impl[Owner, const NODE: Number, R] Rebuilt<Owner, NODE, R> = Self::NEW);

/// The tuple.
pub struct Flat<T>(pub T);

impl<T: Save> Serialize for Flat<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(T::COUNT)?;
        self.0.save(&mut tuple)?;
        tuple.end()
    }
}

impl<'de, T: Load<'de>> Deserialize<'de> for Flat<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(T::COUNT, Flat(PhantomData::<T>))
    }
}

impl<'de, T: Load<'de>> Visitor<'de> for Flat<PhantomData<T>> {
    type Value = Flat<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} values of a saved tree", T::COUNT)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<Flat<T>, A::Error> {
        Ok(Flat(attempt!(T::load(&mut tuple))))
    }
}
