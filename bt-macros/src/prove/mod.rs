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
    /// The nodes that are that condition.
    pub conditions: Vec<Number>,
    /// The branches that are ticked only after the condition.
    pub guarded: Vec<Number>,
    /// What must not happen: for the subjects in sight, and for those in the `guarded` branches too.
    pub harmful: [Vec<Delay>; 2],
    /// For each name that only a subtree can hold, the error if none does.
    pub missing: [Option<String>; 2],
    /// Whether such a name is close to one that is there, and so is hardly meant for a slot.
    pub seems_misspelt: bool,
    /// The subjects that only a template above them can guard, and the error if none does.
    pub deferred: Option<(Vec<Number>, String)>,
}

/// A guarantee, where it is written.
#[derive(Clone, Copy)]
struct Site<'t> {
    node: &'t Node,
    in_clean_up: bool,
    guarantee: &'t Guarantee,
}

struct Prover<'t> {
    names: Names<'t>,
    cache: Cache<'t>,
}

/// A repaired tree is not what the user meant, so nothing is proved about it.
pub fn guarantees<'t>(root: &'t Node, errors: &mut Errors) -> Vec<Proof<'t>> {
    let sites = if errors.is_empty() { sites(root) } else { Vec::new() };
    if sites.is_empty() {
        return Vec::new();
    }
    let mut prover = Prover { names: Names::of(root), cache: Cache::default() };
    let proofs = sites.into_iter().map(|site| {
        prover.prove(site, &[]).or_else(|error| prover.defer(site, &error).ok_or(error))
    });
    proofs.filter_map(|proof| proof.map_err(|error| errors.push(error)).ok()).collect()
}

fn sites(root: &Node) -> Vec<Site<'_>> {
    let (mut sites, mut pending) = (Vec::new(), vec![(root, false)]);
    while let Some((node, in_clean_up)) = pending.pop() {
        sites.extend(node.attributes.guarantees.iter().map(|guarantee| Site {
            node,
            in_clean_up,
            guarantee,
        }));
        let children = node.children.iter().enumerate();
        pending.extend(children.map(|(at, child)| (child, in_clean_up || is_clean_up(node, at))));
    }
    sites
}

impl<'t> Prover<'t> {
    /// Proves it of all subjects but the `excepted`.
    fn prove(&mut self, site: Site<'t>, excepted: &[Number]) -> syn::Result<Proof<'t>> {
        let Site { node, in_clean_up, guarantee } = site;
        let Resolved { named, condition, missing, seems_misspelt } =
            self.names.resolve(node, guarantee, excepted)?;
        let (claim, cache) = (Claim::new(node, in_clean_up, guarantee, named), &mut self.cache);
        if missing == [None, None]
            && let Some(message) = objection(guarantee, &claim, cache)
        {
            return Err(syn::Error::new_spanned(guarantee, message));
        }
        let (mut guarded, mut harmful) = Default::default();
        if claim.relation != Relation::NeverWith {
            guarded = guarded::branches(&claim, cache);
            harmful = delays::harmful(&claim, &guarded, cache);
        }
        let conditions = claim.named.iter().filter(|it| it.1.object).map(|it| *it.0).collect();
        Ok(Proof {
            node: node.number,
            guarantee,
            condition,
            conditions,
            guarded,
            harmful,
            missing,
            seems_misspelt,
            deferred: None,
        })
    }

    /// A user's control node may be a template that guards its children, which only its type shows.
    fn defer(&mut self, site: Site<'t>, error: &syn::Error) -> Option<Proof<'t>> {
        let parents = site.node.descendants().filter(|node| node.is_users());
        let below = parents.map(|node| node.number + 1..=node.last());
        let mut subjects: Vec<_> =
            below.flat_map(|it| self.names.mentioning(&site.guarantee.subject, &it)).collect();
        subjects.sort_unstable();
        subjects.dedup();
        if subjects.is_empty() || site.guarantee.relation == Relation::NeverWith {
            return None;
        }
        let proof = self.prove(site, &subjects).ok()?;
        Some(Proof {
            missing: [None, None],
            deferred: Some((subjects, error.to_string())),
            ..proof
        })
    }
}

/// Why the `claim` is refused, unless it holds.
fn objection<'t>(
    guarantee: &Guarantee,
    claim: &Claim<'t>,
    cache: &mut Cache<'t>,
) -> Option<String> {
    let report = || Report::new(guarantee, claim);
    match decide(claim, cache) {
        Verdict::Holds => None,
        Verdict::Broken(run) => Some(report().broken(&run, fix::find(claim, cache).as_ref())),
        Verdict::DependsOn(node) => Some(report().depends_on(node)),
        Verdict::TooLarge => Some(report().too_large()),
    }
}
