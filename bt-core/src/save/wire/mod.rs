//! The shapes that a save is made of, each of which every serde format can carry.
//!
//! A serializer does not say whether it describes itself. But an enum's variant is written by name
//! where it does, and by number where it does not. So in a binary format, all that a load needs only
//! to follow an edit is the name of a variant, and costs a compact format nothing. A readable format
//! gets strings and maps instead, since RON loses a variant's name under a flattened or tagged parent.

mod digest;
mod entry;
mod lazy;
mod opaque;
mod tag;

use core::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess};

pub(super) use self::digest::digest;
pub(super) use self::entry::{Entries, Entry, List, Slot};
pub use self::opaque::Opaque;
pub(super) use self::opaque::absent;
pub(super) use self::tag::{Tag, Tagged};
use super::refusal::damaged;

/// The version of the format that this release writes.
pub(super) const FORMAT: u32 = 2;

/// The fields that every format begins with.
#[derive(Clone, Copy, Default)]
pub(super) struct Header {
    pub format: Option<u32>,
    pub fingerprint: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
pub(super) enum HeaderField {
    Format,
    Fingerprint,
    Params,
    State,
    Tree,
}

impl Header {
    pub const NAME: &'static str = "Tree";

    /// Those of both formats.
    pub const FIELDS: &'static [&'static str] =
        &["format", "fingerprint", "params", "state", "tree"];

    /// Reads fields, in whichever order they come, up to the next that is not its own.
    pub fn read_up_to_body<'de, A: MapAccess<'de>>(
        &mut self,
        fields: &mut A,
    ) -> Result<Option<HeaderField>, A::Error> {
        loop {
            match fields.next_key()? {
                Some(HeaderField::Format) => self.format = Some(fields.next_value()?),
                Some(HeaderField::Fingerprint) => self.fingerprint = Some(fields.next_value()?),
                other => return Ok(other),
            }
        }
    }
}

#[inline]
pub(super) fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    from: &mut A,
) -> Result<T, A::Error> {
    next_seed(from, PhantomData)
}

/// Without `?`, for which rustc would compile two more functions for each type.
#[inline]
pub(super) fn next_seed<'de, S: DeserializeSeed<'de>, A: SeqAccess<'de>>(
    from: &mut A,
    seed: S,
) -> Result<S::Value, A::Error> {
    match from.next_element_seed(seed) {
        Ok(Some(value)) => Ok(value),
        Ok(None) => Err(damaged("values are missing")),
        Err(error) => Err(error),
    }
}

/// Stands for a type. Of two traits with the same method, one for `Probe<T>` where `T` can be saved and
/// one for `&Probe<T>`, a call on `&Probe<T>` takes the first that applies.
pub struct Probe<T>(PhantomData<T>);

impl<T> Probe<T> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData);
}
