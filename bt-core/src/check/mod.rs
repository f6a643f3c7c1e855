//! The checks that depend on the types of a tree's leaves. rustc runs them, as `const fn`s.
//!
//! The macro writes a [`Table`] of the tree's shape, and each leaf's type gives a [`Class`]. A
//! subtree's class holds its own table and classes, so a check sees to any depth, in any crate.

mod class;
mod finding;
mod flow;
mod guarantee;
pub(crate) mod likeness;
mod pace;
mod sight;
mod table;
mod text;
mod verdict;

pub use class::{
    Class, Command, Condition, Either, Facts, Fallible, PlainNode, Polled, Slot, Task as TaskFacts,
    Unseen, Waits, class_of,
};
pub use finding::{Finding, Findings, refuse};
pub use flow::{Foresight, Hop, Offspring, Prospect, hops};
pub use likeness::Saved;
pub use pace::may_wait;
pub use sight::{
    Itself, Parent, Sight, SightOfAny, SightOfWait, Started as StartedSight, TakesChildren,
    Through, UNSEEN, stand_in,
};
#[cfg(feature = "serde")]
pub(crate) use table::MAX_NODES;
pub use table::{Count, Guarantee, Holdup, Lint, Relation, Rule, Table};
pub use verdict::{Contents, Inside, Layout, Passed, Subtree, Verdict, Whole, findings, verify};
