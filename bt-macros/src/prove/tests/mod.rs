#[cfg(feature = "__workspace")]
pub mod exhaustive;
#[cfg(feature = "__workspace")]
mod lowering;
#[cfg(feature = "__workspace")]
mod random;
#[cfg(feature = "__workspace")]
mod scale;
mod stories;
mod verdicts;

use crate::errors::Errors;
use crate::tests::parsed;

/// The errors of the prover, or nothing if every guarantee holds.
fn complaints(source: &str) -> String {
    let mut errors = Errors::default();
    super::guarantees(&parsed(source), &mut errors);
    errors.into_tokens().to_string()
}
