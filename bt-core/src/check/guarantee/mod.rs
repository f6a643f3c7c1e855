//! Extends each guarantee from the leaves that the macro has seen to those in subtrees.

mod exclusion;
mod guard;
mod names;

use self::names::ends_with;
use super::class::Class;
use super::finding::{Breach, Cause, Culprit, Fault, Findings};
use super::table::{Guarantee, Relation, Rule, Typed};

pub(super) const fn check_all(tree: Typed<'_>, findings: &mut Findings) {
    let mut position = 0;
    while position < tree.table.guarantees.len() {
        let guarantee = &tree.table.guarantees[position];
        position += 1;
        if let Err(breach) = check(tree, guarantee) {
            let at = match breach {
                Breach::Missing(_) => tree.table.rules.len() + position,
                Breach::Together(culprit, Culprit { inner: None, .. })
                | Breach::Together(_, culprit)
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

const fn check(tree: Typed<'_>, guarantee: &'static Guarantee) -> Result<(), Breach> {
    let (mut node, last) = (guarantee.node, tree.table.last(guarantee.node));
    let mut hides_leaves = false;
    while node <= last {
        match (tree.table.rules[node as usize - 1], tree.classes[node as usize - 1]) {
            (Rule::Leaf, Class::Command | Class::Condition | Class::Polled) => {}
            (Rule::Leaf, class) => hides_leaves |= class.hides_leaves(),
            (Rule::Utility, Class::Control | Class::Weighted)
            | (Rule::Weighted, Class::Control | Class::Utility) => {
                let culprit = Culprit::new(tree.table.place(node), Cause::Other);
                return Err(Breach::Namesake(culprit));
            }
            _ => {}
        }
        node += 1;
    }
    let found = match guarantee.relation {
        _ if !hides_leaves => [false; 2],
        Relation::NeverWith => attempt!(exclusion::check(tree, guarantee)),
        Relation::OnlyWhile | Relation::OnlyAfter => attempt!(guard::check(tree, guarantee)),
    };
    match (guarantee.missing, found) {
        ([Some(message), _], [false, _]) | ([_, Some(message)], [_, false]) => {
            Err(Breach::Missing(message))
        }
        _ => Ok(()),
    }
}

impl Guarantee {
    /// Whether this has the relation of `wanted`, and restricts at least as much as its name `role`.
    const fn covers(&self, own: usize, wanted: &Self, role: usize) -> bool {
        self.relation as u8 == wanted.relation as u8
            && ends_with(wanted.names[role], self.names[own])
    }
}
