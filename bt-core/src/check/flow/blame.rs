//! Finds the node that a fault comes from, in whichever subtree it is.
//!
//! A flow does not say, since every sound tree would pay for that. So this takes the nodes after
//! some point for harmless, and looks for the earliest point at which the fault remains.

use super::pass::{Pass, loses_memory};
use super::summary::Flow;
use super::ways::Ways;
use crate::check::class::Class;
use crate::check::finding::{Cause, Culprit};
use crate::check::table::{Lint, Rule, Typed};
use crate::inspect::source::Number;

/// Deeper than this, the subtree as a whole is blamed: rustc allows a constant only so many calls.
const MAX_SUBTREES: usize = 16;

/// What is wrong with a branch.
#[derive(Clone, Copy)]
pub enum Question {
    /// It gives this result only after it has displaced.
    Starves(Ways),
    /// It can give this result without reaching a node leaf that it exposes.
    HaltsLate(Ways),
    LosesMemory,
}

impl Question {
    pub const fn lint(self) -> Lint {
        match self {
            Self::Starves(_) => Lint::Starvation,
            Self::HaltsLate(_) => Lint::LateHalt,
            Self::LosesMemory => Lint::LostMemory,
        }
    }
}

/// See [`Pass::children`].
pub const fn blame(
    root: Typed<'_>,
    children: &[Flow],
    branch: Number,
    question: Question,
) -> Culprit {
    let (mut limits, mut depth) = ([0; MAX_SUBTREES], 0);
    let (mut tree, mut first) = (root, branch);
    loop {
        let mut last = tree.table.last(first);
        while first < last {
            limits[depth] = first.midpoint(last);
            if remains(
                Pass { limits: limits.split_at(depth + 1).0, children, ..Pass::new(root) },
                branch,
                question,
            ) {
                last = limits[depth];
            } else {
                first = limits[depth] + 1;
            }
        }
        limits[depth] = first;
        let mut class = tree.class(first);
        while let (Class::Task(made), Question::LosesMemory) = (class, question) {
            class = made;
        }
        let Class::Tree(subtree) = class else { break };
        if depth + 1 == MAX_SUBTREES {
            break;
        }
        (tree, first, depth) = (subtree.tree, 1, depth + 1);
    }
    let cause = match (tree.rule(first), tree.class(first)) {
        (_, Class::Task(_)) => Cause::Task,
        (_, Class::Slot) => Cause::Slot,
        (Rule::Finally | Rule::Preempt, _) => Cause::Preempts,
        (Rule::Focus, _) => Cause::Focus,
        _ => Cause::Other,
    };
    let culprit = Culprit::new(tree.table.place(first), cause);
    if depth == 0 { culprit } else { culprit.held_by(root.table.place(limits[0])) }
}

const fn remains(mut pass: Pass<'_>, branch: Number, question: Question) -> bool {
    match question {
        Question::Starves(result) => pass.branch(branch).starves(result),
        Question::HaltsLate(result) => pass.branch(branch).exposed & result != 0,
        Question::LosesMemory => loses_memory(pass.tree.class(branch), pass.limits.split_at(1).1),
    }
}
