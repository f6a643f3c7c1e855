//! Proves each `#[ensure(…)]`, or reports the shortest run that breaks it.
//!
//! The states of a whole tree are far too many to search. So [`plan`] cuts it into small pieces, each
//! with one of the [`rules`]. From the leaves up, each piece is replaced by one of the [`automata`],
//! and the last is searched for a violation. [`explain`] takes that back down to the leaves.

mod automata;
mod budget;
mod claim;
mod explain;
mod plan;
mod rules;
#[cfg(test)]
mod tests;
mod verdict;

use quote::quote;

use self::claim::Claim;
use self::claim::names::Names;
use self::explain::fix;
use self::explain::report::Report;
use self::plan::{Cache, is_clean_up};
use self::verdict::{Verdict, decide};
use crate::errors::Errors;
use crate::syntax::{Guarantee, Node};

/// A repaired tree is not what the user meant, so nothing is proved about it.
pub fn guarantees(root: &Node, errors: &mut Errors) {
    if !errors.is_empty() || root.descendants().all(|node| node.attributes.guarantees.is_empty()) {
        return;
    }
    let mut cache = Cache::default();
    for (guarantee, claim) in claims(root, errors) {
        let report = || Report::new(guarantee, &claim);
        let message = match decide(&claim, &mut cache) {
            Verdict::Holds => continue,
            Verdict::Broken(run) => report().broken(&run, fix::find(&claim, &mut cache).as_ref()),
            Verdict::DependsOn(node) => report().depends_on(node),
            Verdict::TooLarge => report().too_large(),
        };
        let Guarantee { subject, object, .. } = guarantee;
        errors.at(quote!(#subject #object), message);
    }
}

/// The guarantees whose names resolve.
fn claims<'t>(root: &'t Node, errors: &mut Errors) -> Vec<(&'t Guarantee, Claim<'t>)> {
    let names = Names::of(root);
    let mut claims = Vec::new();
    let mut pending = vec![(root, false)];
    while let Some((node, in_clean_up)) = pending.pop() {
        for guarantee in &node.attributes.guarantees {
            if let Some(named) = names.resolve(node, guarantee, errors) {
                claims.push((guarantee, Claim::new(node, in_clean_up, guarantee.relation, named)));
            }
        }
        let children = node.children.iter().enumerate();
        pending.extend(children.map(|(at, child)| (child, in_clean_up || is_clean_up(node, at))));
    }
    claims
}
