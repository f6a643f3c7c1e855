//! What `cargo check` can tell of a leaf.
//!
//! It evaluates only the constants that stand in patterns, and those may not depend on a type
//! parameter. So each leaf is given a type of ours, with [`Unseen`] for whatever might. Of the
//! `impl Facts` that a node returns, only the auto traits show, and only if the node's own type is
//! known: a user's node is `Send`, a wait is only `Sync`, and anything else is neither.

use core::marker::PhantomData;

use super::class::{Facts, PlainControl, PlainNode, Task, Unseen, Waits};

/// For a node whose type is not looked at.
pub const UNSEEN: Unseen = Unseen(PhantomData);

/// A value of any type, for code that is type-checked and never run.
#[must_use]
pub fn stand_in<T>() -> T {
    unreachable!("only called from code that is never run")
}

/// A leaf of the kind `K`, whose node has the facts `F`. `see` is the first of three that applies.
pub struct Sight<K, F>(pub PhantomData<K>, pub F);

/// A kind of leaf.
pub trait Through {
    /// The facts of such a leaf, given those of its node.
    type Facts<F: Facts + PartialEq>: Facts + PartialEq;
}

/// A function, which has no node.
impl<K: Facts + PartialEq> Through for K {
    type Facts<F: Facts + PartialEq> = K;
}

/// A leaf that is its node.
pub enum Itself {}

impl Through for Itself {
    type Facts<F: Facts + PartialEq> = F;
}

/// A leaf that makes its node.
pub enum Started {}

impl Through for Started {
    type Facts<F: Facts + PartialEq> = Task<F>;
}

impl<K: Through, F: Send> Sight<K, F> {
    /// The node is a user's own.
    pub fn see(self) -> K::Facts<PlainNode> {
        stand_in()
    }
}

/// The second choice of [`Sight`].
pub trait SightOfWait<K: Through>: Sized {
    /// The node is a wait.
    fn see(self) -> K::Facts<Waits> {
        stand_in()
    }
}

impl<K: Through, F: Sync> SightOfWait<K> for Sight<K, F> {}

/// The last choice of [`Sight`].
pub trait SightOfAny<K: Through>: Sized {
    /// The node may be anything.
    fn see(self) -> K::Facts<Unseen> {
        stand_in()
    }
}

impl<K: Through, F> SightOfAny<K> for &Sight<K, F> {}

/// Implemented for the settings of a template.
pub trait TakesChildren {}

/// A user's control node. `see` tells a template from any other.
pub struct Parent<'a, K>(pub &'a K);

impl<K: TakesChildren> Parent<'_, K> {
    /// It is a template.
    #[must_use]
    pub fn see(self) -> Unseen {
        UNSEEN
    }
}

impl<K> SightOfAny<PlainControl> for Parent<'_, K> {}
