//! What the child of a `focus` may want of the tree around it, which it cannot reach.

use crate::check::class::Class;
use crate::check::table::{Rule, Typed};
use crate::inspect::source::Number;

/// The most that any node in a branch asks for, from least to most.
#[derive(Clone, Copy)]
pub enum Contents {
    Nothing,
    /// The halts that a command cuts off.
    Command,
    /// To displace as it starts: a task, a `finally` or a `preempt`.
    Preempts,
}

/// The contents of the branch at `top`, through its subtrees.
pub const fn contents(tree: Typed<'_>, top: Number) -> Contents {
    let (mut most, mut node) = (Contents::Nothing, top);
    while node <= tree.table.last(top) {
        most = most.max(match tree.rule(node) {
            Rule::Finally | Rule::Preempt => Contents::Preempts,
            Rule::Template if let Some(own) = tree.class(node).own_nodes() => contents(own, 1),
            _ => of_class(tree.class(node)),
        });
        node += 1;
    }
    most
}

const fn of_class(class: &Class) -> Contents {
    match class {
        Class::Command => Contents::Command,
        Class::Task(_) => Contents::Preempts,
        Class::Tree(subtree) => contents(subtree.tree, 1),
        Class::Either(one, other) => of_class(one).max(of_class(other)),
        _ => Contents::Nothing,
    }
}

impl Contents {
    const fn max(self, other: Self) -> Self {
        if other as u8 > self as u8 { other } else { self }
    }
}
