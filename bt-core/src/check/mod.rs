//! The checks that depend on the types of a tree's leaves. rustc runs them, as `const fn`s.

mod class;

pub use class::{Class, Command, Condition, Facts, Fallible, Plain as PlainNode, Polled, class_of};
