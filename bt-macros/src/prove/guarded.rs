//! The branches in which a subtree may hold the subject of `only_while` or `only_after`.
//!
//! Any leaf may turn out to be a subtree. No condition is met inside a branch that does not have
//! it, so one proof serves all the leaves of such a branch.

use super::automata::step::Roles;
use super::budget::Budget;
use super::claim::Claim;
use super::plan::Cache;
use super::verdict::{Verdict, decide_in_two_tries};
use crate::syntax::{Node, Number};

/// The roots of branches that are ticked only after the condition, in a claim that holds.
pub fn branches<'t>(claim: &Claim<'t>, cache: &mut Cache<'t>) -> Vec<Number> {
    let with_role = |has: fn(&Roles) -> bool| {
        claim.named.iter().filter(move |entry| has(entry.1)).map(|entry| *entry.0)
    };
    let mut guarded: Vec<_> = with_role(|roles| roles.subject).collect();
    let Some(first) = with_role(|roles| roles.object).next() else { return guarded };
    let mut budgets = [Budget::PROOF; 2];
    let mut pending = vec![claim.node];
    while let Some(node) = pending.pop() {
        let has_condition_below =
            with_role(|roles| roles.object).any(|it| node.number < it && it <= node.last());
        if claim.roles(node).subject {
        } else if has_condition_below {
            pending.extend(node.children.iter().rev());
        } else if node.number > first && is_guarded(claim, node, cache, &mut budgets) {
            guarded.push(node.number);
        }
    }
    guarded
}

/// Whether the claim holds with `branch` as its subject.
fn is_guarded<'t>(
    claim: &Claim<'t>,
    branch: &Node,
    cache: &mut Cache<'t>,
    budgets: &mut [Budget; 2],
) -> bool {
    let mut claim = claim.clone();
    claim.named.retain(|_, roles| {
        roles.subject = false;
        roles.object
    });
    claim.named.entry(branch.number).or_default().subject = true;
    matches!(decide_in_two_tries(&claim, cache, budgets), Verdict::Holds)
}
