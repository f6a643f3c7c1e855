//! Extends each guarantee from the leaves that the macro has seen to those in subtrees, and to
//! stops that take time.

mod delays;
mod exclusion;
mod guard;
mod names;
mod overlap;

use self::names::ends_with;
use super::class::Class;
use super::finding::{Breach, Cause, Culprit, Fault, Findings};
use super::table::{Guarantee, Relation, Rule, Typed};
use crate::inspect::source::Number;

pub(super) const fn check_all(tree: Typed<'_>, findings: &mut Findings) {
    // The guarantees on one node share a look at its leaves.
    let (mut position, mut node, mut hidden) = (0, 0, Ok(Hidden::Nothing));
    while position < tree.table.guarantees.len() {
        let guarantee = &tree.table.guarantees[position];
        position += 1;
        if guarantee.node != node {
            (node, hidden) = (guarantee.node, hidden_below(tree, guarantee.node));
        }
        if let Err(breach) = check(tree, guarantee, hidden) {
            let at = match breach {
                Breach::Missing(_) | Breach::Undischarged(..) => tree.table.rules.len() + position,
                Breach::Together(culprit, Culprit { inner: None, .. })
                | Breach::Together(_, culprit)
                | Breach::Overtakes(culprit, _)
                | Breach::Lingers(culprit, _)
                | Breach::SlowCleanUp(culprit)
                | Breach::Unguarded(culprit)
                | Breach::InCleanUp(culprit)
                | Breach::Slot(culprit)
                | Breach::OtherCondition(culprit, _)
                | Breach::Namesake(culprit) => culprit.at(),
            };
            findings.add(at, Fault::Breaks(guarantee, breach));
        }
    }
}

/// Returns early with an `Err`, as `?` would outside a `const fn`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(breach) => return Err(breach),
        }
    };
}
use attempt;

/// What a branch has in it that the macro has not seen.
#[derive(Clone, Copy)]
enum Hidden {
    Nothing,
    /// Only what `cargo check` cannot see either.
    Unseen,
    Leaves,
}

const fn hidden_below(tree: Typed<'_>, mut node: Number) -> Result<Hidden, Breach> {
    let (last, mut hidden) = (tree.table.last(node), Hidden::Nothing);
    while node <= last {
        match (tree.table.rules[node as usize - 1], tree.classes[node as usize - 1]) {
            (Rule::Leaf, Class::Command | Class::Condition | Class::Polled) => {}
            (Rule::Leaf | Rule::Control, Class::Unseen) => {
                if let Hidden::Nothing = hidden {
                    hidden = Hidden::Unseen;
                }
            }
            (Rule::Leaf | Rule::Control, class) if class.hides_leaves() => hidden = Hidden::Leaves,
            (Rule::Utility | Rule::Weighted | Rule::Ranked, Class::Tree(_) | Class::Task(_))
            | (Rule::Utility, Class::Control | Class::Weighted | Class::Ranked)
            | (Rule::Weighted, Class::Control | Class::Utility | Class::Ranked)
            | (Rule::Ranked, Class::Control | Class::Utility | Class::Weighted) => {
                let culprit = Culprit::new(tree.table.place(node), Cause::Other);
                return Err(Breach::Namesake(culprit));
            }
            _ => {}
        }
        node += 1;
    }
    Ok(hidden)
}

const fn check(
    tree: Typed<'_>,
    guarantee: &'static Guarantee,
    hidden: Result<Hidden, Breach>,
) -> Result<(), Breach> {
    let found = match (attempt!(hidden), guarantee.relation) {
        (Hidden::Nothing, _) if guarantee.deferred.is_none() => [false; 2],
        (Hidden::Unseen, _) => [true; 2],
        (_, Relation::NeverWith) => attempt!(exclusion::check(tree, guarantee)),
        (_, Relation::OnlyWhile | Relation::OnlyAfter) => attempt!(guard::check(tree, guarantee)),
    };
    match (guarantee.missing, found) {
        ([Some(message), _], [false, _]) | ([_, Some(message)], [_, false]) => {
            Err(Breach::Missing(message))
        }
        _ if matches!(guarantee.relation, Relation::NeverWith) => overlap::check(tree, guarantee),
        _ => delays::check(tree, guarantee.harmful[0]),
    }
}

impl Guarantee {
    /// The condition as its leaves spell it, or else as it is named.
    const fn condition_path(&self) -> &'static str {
        if let Some(path) = self.condition { path } else { self.names[1] }
    }

    /// Whether this has the relation of `wanted`, or a stricter one.
    const fn is_as_strict_as(&self, wanted: &Self) -> bool {
        self.relation as u8 == wanted.relation as u8
            || matches!(
                (self.relation, wanted.relation),
                (Relation::OnlyWhile, Relation::OnlyAfter)
            )
    }

    /// The same, and it restricts at least as much as that one's name `role`.
    const fn covers(&self, own: usize, wanted: &Self, role: usize) -> bool {
        self.is_as_strict_as(wanted) && ends_with(wanted.names[role], self.names[own])
    }
}
