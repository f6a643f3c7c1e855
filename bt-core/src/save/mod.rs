//! Saving a named tree in mid-run. `docs/saving.md` describes the format.

mod possible;
mod settled;
mod values;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::possible::Possible;
use self::values::{Flat, Load, Save};
use crate::inspect::source::{Number, Source};

/// The version of the format that this release writes and reads.
const FORMAT: u32 = 1;

/// The two marks come first, also in alphabetical order, so that a save of another tree is refused
/// as that, and not for the first value that does not fit.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Tree", deny_unknown_fields)]
struct Saved<const TREE: u64, P, M> {
    format: Format,
    fingerprint: Fingerprint<TREE>,
    params: P,
    state: M,
}

#[derive(Serialize)]
#[serde(transparent)]
struct Format(u32);

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            FORMAT => Ok(Self(FORMAT)),
            other => Err(Error::custom(format_args!(
                "this save has format {other}, and this release of bt-core reads format {FORMAT}"
            ))),
        }
    }
}

struct Fingerprint<const TREE: u64>;

impl<const TREE: u64> Serialize for Fingerprint<TREE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(TREE)
    }
}

impl<'de, const TREE: u64> Deserialize<'de> for Fingerprint<TREE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            saved if saved == TREE => Ok(Self),
            other => Err(Error::custom(format_args!(
                "this save is from a different tree: its fingerprint is {other}, and this tree's is {TREE}"
            ))),
        }
    }
}

/// Writes the tree with the fingerprint `TREE`.
///
/// # Errors
///
/// Those of the serializer.
pub fn save<const TREE: u64, S: Serializer>(
    params: &impl Save,
    machine: &impl Save,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    Saved::<TREE, _, _> {
        format: Format(FORMAT),
        fingerprint: Fingerprint,
        params: Flat(params),
        state: Flat(machine),
    }
    .serialize(serializer)
}

/// Reads the parameters and the machine of the tree with the fingerprint `TREE`.
///
/// # Errors
///
/// If the save is damaged, from another tree or in another format.
pub fn load<'de, const TREE: u64, P: Load<'de>, M: Load<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<(P, M), D::Error> {
    let saved = Saved::<TREE, Flat<P>, Flat<M>>::deserialize(deserializer)?;
    Ok((saved.params.0, saved.state.0))
}

/// The error for a save in which no run can have left `node`.
#[must_use]
pub fn impossible<E: Error>(source: &'static Source, node: Number) -> E {
    let text = source.row(node).text();
    E::custom(format_args!(
        "this save is damaged: `{text}` (node {node}) is in an impossible state"
    ))
}
