//! Splits a leaf into its kind and its node, for [`Sight`].

use core::marker::PhantomData;

use crate::Node;
use crate::check::{Facts, Itself, Sight, StartedSight, Through};
use crate::runtime::{Broken, Callable, Context, Function, Outcome, Task, Value};

/// The part for a leaf.
pub trait Sighted<C: ?Sized> {
    /// Its kind.
    type Kind: Through;

    /// Its node, or any plain one if it has none.
    type Node: Node<C>;
}

impl<C: ?Sized, F, Access, R> Sighted<C> for Function<F, Access, R>
where
    F: Callable<C, Access, Output: Outcome<C>>,
{
    type Kind = <F::Output as Outcome<C>>::Facts;
    type Node = Broken;
}

impl<C: ?Sized, F, Access, N: Node<C>, How> Sighted<C> for Task<F, Access, N, How> {
    type Kind = StartedSight;
    type Node = N;
}

impl<C: ?Sized, N: Node<C>> Sighted<C> for Value<N> {
    type Kind = Itself;
    type Node = N;
}

impl<C: ?Sized> Context<C> {
    /// What `cargo check` can tell of `leaf`.
    pub fn sight<L: Sighted<C>>(self, _leaf: &L) -> Sight<L::Kind, impl Facts + use<C, L>> {
        Sight(PhantomData, L::Node::facts())
    }
}
