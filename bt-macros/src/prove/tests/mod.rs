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

use super::{Claim, Names, Site, sites};
use crate::errors::Errors;
use crate::syntax::{Guarantee, Node};
use crate::tests::parsed;

/// The errors of the prover, or nothing if every guarantee holds.
fn complaints(source: &str) -> String {
    let mut errors = Errors::default();
    super::guarantees(&parsed(source), &mut errors);
    errors.into_tokens().to_string()
}

/// The guarantees whose names resolve, each with what is to be proved.
fn claims(root: &Node) -> Vec<(&Guarantee, Claim<'_>)> {
    let names = Names::of(root);
    let claims = sites(root).into_iter().filter_map(|Site { node, in_clean_up, guarantee }| {
        let named = names.resolve(node, guarantee, &[]).ok()?.named;
        Some((guarantee, Claim::new(node, in_clean_up, guarantee, named)))
    });
    claims.collect()
}
