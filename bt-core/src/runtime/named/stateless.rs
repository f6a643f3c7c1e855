//! Checks that a function in a named tree is what its spelling says, and has no state to lose.

use core::marker::PhantomData;

use crate::runtime::leaf::{Reads, Writes};
use crate::runtime::{
    Callable, Context, Function, Launch, Making, Never, Outcome, Scoped, Sure, Task, Then, Unsure,
    Using, Values,
};
use crate::{Clock, Node, TickClock, Ticks};

/// A leaf of a named tree that has no type written.
#[diagnostic::on_unimplemented(
    message = "this is not a function leaf for a named tree over `{C}`",
    label = "expected a function of `&{C}` or `&mut {C}` that returns `bool`, `()` or `Status`",
    note = "a named tree must know the type of whatever holds state: write `leaf as T` for a node of type `T`, or for a task that returns a `T`",
    note = "for a function that returns a future, write `await` in front of it",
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
pub trait NamedTask<C: ?Sized, Kind, N> {
    /// The part.
    type Leaf;

    /// Makes the part.
    fn into_leaf(self) -> Self::Leaf;
}

/// A function that changes nothing that it captures.
pub trait Stateless<C: ?Sized, Access>: Callable<C, Access> {}

impl<C: ?Sized, F: Fn(&C) -> R, R> Stateless<C, Reads> for F {}
impl<C: ?Sized, F: Fn(&mut C) -> R, R> Stateless<C, Writes> for F {}
impl<C: ?Sized, F: Fn(&mut C, Values<'_, V>) -> R, V, R> Stateless<C, Scoped> for Using<F, V> {}
impl<C: ?Sized, F: Fn(Values<'_, V>) -> R, V, R> Stateless<C, Scoped> for Making<F, V> {}

/// With several to choose from, a function that fits none leaves its part unknown, and gets one error.
macro_rules! functions {
    ($($access:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: Stateless<C, $access, Output: Outcome<C>>> NamedFunction<C, $access> for F {
            type Leaf = Function<F, $access, ()>;

            #[inline]
            fn into_leaf(self) -> Self::Leaf {
                Function(self, PhantomData)
            }
        }
    )*};
}

functions!(Reads, Writes, Scoped);

/// A call such as `within(range)`, which mentions a value. It is made at each start, as in an inline tree.
#[diagnostic::do_not_recommend]
impl<C: ?Sized, F, V, Access> NamedFunction<C, (Access,)> for Making<F, V>
where
    Then<Self, Access>: Callable<C, Scoped, Output: Outcome<C, Run = Never>>,
{
    type Leaf = Function<Then<Self, Access>, Scoped, ()>;

    #[inline]
    fn into_leaf(self) -> Self::Leaf {
        Function(Then(self, PhantomData), PhantomData)
    }
}

/// A function that holds no cell.
#[diagnostic::on_unimplemented(
    message = "what this call gives may hold state, which a named tree would lose",
    label = "a named tree makes this call again at each use",
    note = "if it is a node, write its type after `as`; if it is a function, make it a parameter of the tree"
)]
pub trait Remakable {}

#[diagnostic::do_not_recommend]
impl<F: Sync> Remakable for F {}

/// Stands for a function, in a constant that may borrow it only if it holds no atomic, lock or other cell.
#[must_use]
pub const fn no_function<F>() -> Option<F> {
    None
}

/// That constant, which does the work of a `Freeze` bound. Its error cannot be worded, but names this macro.
#[doc(hidden)]
#[macro_export]
macro_rules! __a_named_tree_would_lose_this_state_so_make_the_function_a_parameter {
    () => {
        const { &$crate::__private::no_function() }
    };
}

/// Stands for the type of `value`.
#[inline]
pub fn type_of<T>(_value: &T) -> PhantomData<T> {
    PhantomData
}

/// The types of a call's arguments, and the constant of [`no_function`] for what it gives.
type Maker<'a, Arguments, F> = (PhantomData<Arguments>, &'a Option<F>);

macro_rules! tasks {
    ($($how:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: Stateless<C, Access>, Access, N> NamedTask<C, (Access, $how), N> for F
        where
            $how: Launch<C, F::Output, Task = N>,
        {
            type Leaf = Task<F, Access, N, $how>;

            #[inline]
            fn into_leaf(self) -> Self::Leaf {
                Task(self, PhantomData)
            }
        }
    )*};
}

tasks!(Sure, Unsure);

impl<C: ?Sized> Context<C> {
    /// Makes a part of an instant or polled leaf of a named tree.
    #[inline]
    pub fn function<F: NamedFunction<C, Access>, Access>(self, leaf: F) -> F::Leaf {
        leaf.into_leaf()
    }

    /// Checks that a `function` which is made at each use holds no more than the `Arguments` of its maker.
    #[inline]
    pub fn remade<Arguments, F: Remakable>(self, _: Maker<'_, Arguments, F>, function: F) -> F {
        const {
            assert!(
                size_of::<F>() <= size_of::<Arguments>() && !core::mem::needs_drop::<F>(),
                "this function holds more than its arguments, which a named tree would lose by making it again at each use: make it a parameter of the tree"
            );
        }
        function
    }

    /// Reads the time.
    #[inline]
    pub fn now(self, ctx: &C) -> core::time::Duration
    where
        C: Clock,
    {
        ctx.now()
    }

    /// Reads the counter.
    #[inline]
    pub fn ticks(self, ctx: &C) -> Ticks
    where
        C: TickClock,
    {
        Ticks(ctx.ticks())
    }

    /// Checks that a stored leaf is a node.
    pub fn node(self, _: impl Node<C>) {}

    /// Makes a part of a task of a named tree.
    #[inline]
    pub fn task<N, F: NamedTask<C, Kind, N>, Kind>(self, _: PhantomData<N>, leaf: F) -> F::Leaf {
        leaf.into_leaf()
    }
}
