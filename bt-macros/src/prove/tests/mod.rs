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

/// The errors of the prover, or nothing if every guarantee holds. No control node is a template.
fn complaints(source: &str) -> String {
    let (root, mut errors) = (parsed(source), Errors::default());
    let deferred = super::guarantees(&root, &mut errors).into_iter().filter_map(|it| it.deferred);
    deferred.fold(errors.into_tokens().to_string(), |all, (_, error)| all + &error)
}

/// The guarantees whose names resolve, each with what is to be proved.
fn claims(root: &Node) -> Vec<(&Guarantee, Claim<'_>)> {
    let names = Names::of(root);
    let claims = sites(root).into_iter().filter_map(|Site { node, in_clean_up, guarantee }| {
        let roles = names.resolve(node, guarantee, &[]).ok()?.named;
        Some((guarantee, Claim::new(node, in_clean_up, guarantee, roles)))
    });
    claims.collect()
}
