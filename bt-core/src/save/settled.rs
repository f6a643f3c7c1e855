//! Format 1 has a place only for what is neither stopping nor waiting.

use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::runtime::{Aside, Current, Life, Phase};

fn unsettled<E: Error>() -> E {
    E::custom("this tree is stopping or waiting for a stop, and cannot be saved until that is over")
}

impl<V: Serialize, A: Aside> Serialize for Current<V, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.aside.has_stop() || self.aside.point().is_some() {
            return Err(unsettled());
        }
        self.part.serialize(serializer)
    }
}

impl<'de, V: Deserialize<'de>, A: Aside> Deserialize<'de> for Current<V, A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        V::deserialize(deserializer).map(Self::new)
    }
}

/// Saves the two settled variants of an enum as a `bool`.
macro_rules! flag {
    ($ty:ident: $off:ident, $on:ident) => {
        impl Serialize for $ty {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    Self::$off | Self::$on => serializer.serialize_bool(*self == Self::$on),
                    _ => Err(unsettled()),
                }
            }
        }

        impl<'de> Deserialize<'de> for $ty {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(if bool::deserialize(deserializer)? { Self::$on } else { Self::$off })
            }
        }
    };
}

flag!(Life: Idle, Entered);
flag!(Phase: Idle, Armed);
