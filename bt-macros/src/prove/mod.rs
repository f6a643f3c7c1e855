//! Proves each `#[ensure(…)]`, or reports the shortest run that breaks it.
//!
//! The states of a whole tree are far too many to search. So [`plan`] cuts it into small pieces, each
//! with one of the [`rules`]. From the leaves up, [`compose`] replaces each piece by one of the [`automata`],
//! and the last is searched for a violation. [`explain`] takes that back down to the leaves.
//!
//! What is inside a subtree, and which [`delays`] can happen, is left to `bt-core`'s checks, which go on from a [`Proof`].

mod automata;
mod budget;
mod claim;
mod compose;
mod delays;
mod explain;
mod guarded;
mod plan;
mod rules;
mod story;
#[cfg(test)]
pub mod tests;
mod verdict;

use self::claim::Claim;
pub use self::claim::Delay;
use self::claim::names::{Names, Resolved};
use self::explain::fix;
use self::explain::report::Report;
use self::plan::{Cache, is_clean_up};
use self::verdict::{Verdict, decide};
use crate::errors::Errors;
use crate::syntax::{Guarantee, Node, Number, Relation};

/// A guarantee that holds of the leaves that the macro can see.
pub struct Proof<'t> {
    /// The annotated node.
    pub node: Number,
    pub guarantee: &'t Guarantee,
    /// The condition as its leaves spell it.
    pub condition: Option<String>,
    /// The branches that are ticked only after the condition.
    pub guarded: Vec<Number>,
    /// What must not happen: for the subjects in sight, and for those in the `guarded` branches too.
    pub harmful: [Vec<Delay>; 2],
    /// For each name that only a subtree can hold, the error if none does.
    pub missing: [Option<String>; 2],
    /// Whether such a name is close to one that is there, and so is hardly meant for a slot.
    pub seems_misspelt: bool,
}

/// A repaired tree is not what the user meant, so nothing is proved about it.
pub fn guarantees<'t>(root: &'t Node, errors: &mut Errors) -> Vec<Proof<'t>> {
    let mut proofs = Vec::new();
    if !errors.is_empty() || root.descendants().all(|node| node.attributes.guarantees.is_empty()) {
        return proofs;
    }
    let mut cache = Cache::default();
    for (mut proof, claim) in claims(root, errors) {
        let report = || Report::new(proof.guarantee, &claim);
        let verdict =
            if proof.missing == [None, None] { decide(&claim, &mut cache) } else { Verdict::Holds };
        let message = match verdict {
            Verdict::Holds => {
                if claim.relation != Relation::NeverWith {
                    proof.guarded = guarded::branches(&claim, &mut cache);
                    proof.harmful = delays::harmful(&claim, &proof.guarded, &mut cache);
                }
                proofs.push(proof);
                continue;
            }
            Verdict::Broken(run) => report().broken(&run, fix::find(&claim, &mut cache).as_ref()),
            Verdict::DependsOn(node) => report().depends_on(node),
            Verdict::TooLarge => report().too_large(),
        };
        errors.at(proof.guarantee, message);
    }
    proofs
}

/// The guarantees whose names resolve, each with what is to be proved.
fn claims<'t>(root: &'t Node, errors: &mut Errors) -> Vec<(Proof<'t>, Claim<'t>)> {
    let names = Names::of(root);
    let mut claims = Vec::new();
    let mut pending = vec![(root, false)];
    while let Some((node, in_clean_up)) = pending.pop() {
        for guarantee in &node.attributes.guarantees {
            if let Some(Resolved { named, condition, missing, seems_misspelt }) =
                names.resolve(node, guarantee, errors)
            {
                let guarded = Vec::new();
                let proof = Proof {
                    node: node.number,
                    guarantee,
                    condition,
                    guarded,
                    harmful: Default::default(),
                    missing,
                    seems_misspelt,
                };
                claims.push((proof, Claim::new(node, in_clean_up, guarantee, named)));
            }
        }
        let children = node.children.iter().enumerate();
        pending.extend(children.map(|(at, child)| (child, in_clean_up || is_clean_up(node, at))));
    }
    claims
}
