//! Starvation, late halts and lost memory: one pass from the leaves up.

mod blame;
mod contents;
mod foresight;
mod parallel;
mod pass;
mod summary;
mod template;
mod turns;
mod ways;
mod words;

pub use self::foresight::{Foresight, Hop, Prospect, hops};
use self::pass::Pass;
pub(super) use self::summary::Flow;
pub use self::template::{Child, Offspring};
use super::class::Class;
use super::finding::Findings;
use super::table::{Rule, Typed};

/// The flow of a whole tree.
pub(super) const fn of(tree: Typed<'_>) -> Flow {
    Pass::new(tree).branch(1)
}

pub(super) const fn check(tree: Typed<'_>, findings: &mut Findings) {
    // Functions and jumps alone make no fault, and many trees have nothing else.
    let (mut node, end) = (0, tree.table.rules.len());
    while node < end
        && match tree.table.rules[node] {
            Rule::Leaf => {
                matches!(tree.classes[node], Class::Command | Class::Condition | Class::Polled)
            }
            Rule::Sequence | Rule::ReactiveSequence | Rule::Fallback | Rule::ReactiveFallback => {
                true
            }
            _ => false,
        }
    {
        node += 1;
    }
    if node < end {
        Pass { findings: Some(findings), ..Pass::new(tree) }.branch(1);
    }
}
