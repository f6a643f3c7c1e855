//! Checks that a function in a named tree is what its spelling says, and has no state to lose.

use core::marker::PhantomData;

use crate::runtime::Context;
use crate::runtime::leaf::{Function, Outcome, Reads, Task, Writes};
use crate::{Clock, Node};

/// A leaf of a named tree that has no type written.
#[diagnostic::on_unimplemented(
    message = "this is not a function leaf for a named tree over `{C}`",
    label = "expected a function of `&{C}` or `&mut {C}` that returns `bool`, `()` or `Status`",
    note = "a named tree must know the type of whatever holds state: write `leaf as T` for a node of type `T`, or for a task that returns a `T`",
    note = "a `Result<_, E>` needs `{C}: OnError<E>`, and the function must be `Fn`: it cannot change what it captures, or the tree's parameters"
)]
pub trait NamedFunction<C: ?Sized, Access> {
    /// The part.
    type Leaf;

    /// Makes the part.
    fn into_leaf(self) -> Self::Leaf;
}

/// A leaf of a named tree that is a task of type `N`.
#[diagnostic::on_unimplemented(
    message = "this is not a task that returns `{N}` for a tree over `{C}`",
    label = "expected a function of `&{C}` or `&mut {C}` that returns `{N}`",
    note = "a closure cannot change the tree's parameters"
)]
pub trait NamedTask<C: ?Sized, Access, N> {
    /// The part.
    type Leaf;

    /// Makes the part.
    fn into_leaf(self) -> Self::Leaf;
}

macro_rules! stateless {
    ($access:ty, $context:ty) => {
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: Fn($context) -> R, R: Outcome<C>> NamedFunction<C, $access> for F {
            type Leaf = Function<F, $access, ()>;

            #[inline]
            fn into_leaf(self) -> Self::Leaf {
                Function(self, PhantomData)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: Fn($context) -> N, N> NamedTask<C, $access, N> for F {
            type Leaf = Task<F, $access, N>;

            #[inline]
            fn into_leaf(self) -> Self::Leaf {
                Task(self, PhantomData)
            }
        }
    };
}

stateless!(Reads, &C);
stateless!(Writes, &mut C);

impl<C: ?Sized> Context<C> {
    /// Makes a part of an instant or polled leaf of a named tree.
    #[inline]
    pub fn function<F: NamedFunction<C, Access>, Access>(self, leaf: F) -> F::Leaf {
        leaf.into_leaf()
    }

    /// Reads the time.
    #[inline]
    pub fn now(self, ctx: &C) -> core::time::Duration
    where
        C: Clock,
    {
        ctx.now()
    }

    /// Checks that a stored leaf is a node.
    pub fn node(self, _: impl Node<C>) {}

    /// Makes a part of a task of a named tree.
    #[inline]
    pub fn task<N, F: NamedTask<C, Access, N>, Access>(
        self,
        _: PhantomData<N>,
        leaf: F,
    ) -> F::Leaf {
        leaf.into_leaf()
    }
}
