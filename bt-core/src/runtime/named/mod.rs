//! The leaves of a named tree whose types cannot be written in its struct.
//!
//! Functions and closures are not stored but made again, from the tree's parameters, whenever they
//! are needed. They must be `Fn`, so that they have no state to lose.

mod param;
mod stateless;

use core::marker::PhantomData;
use core::time::Duration;

pub use self::param::{ByCopy, ByReference, Param};
use crate::check::Class;
use crate::inspect::source::Number;
use crate::runtime::{Displace, Env, Frame, Held, Holds, Index, List, Part, Position, Settings};
use crate::words::{Argument, Length, Supplies};
use crate::{Control, Status};

/// The parameters `T` of the named tree `Owner`.
pub struct Params<'a, Owner, T>(&'a T, PhantomData<fn() -> Owner>);

impl<'a, Owner, T> Params<'a, Owner, T> {
    /// Borrows them.
    #[inline(always)]
    pub const fn new(params: &'a T) -> Self {
        Self(params, PhantomData)
    }
}

impl<Owner, T> Clone for Params<'_, Owner, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Owner, T> Copy for Params<'_, Owner, T> {}

/// Makes the leaf numbered `NODE`, for which the index holds an `R`.
pub trait BuildsLeaf<const NODE: Number, C: ?Sized, T, R: Held<C>> {
    /// Makes it.
    fn build<P: Copy>(params: &T) -> impl Part<C, P, Run = R>;
}

/// Makes the control node numbered `NODE`, which has `N` children and state `S`.
pub trait BuildsControl<const NODE: Number, C: ?Sized, T, const N: usize, S> {
    /// See [`Control::INITIAL`].
    const INITIAL: S;

    /// Makes it.
    fn build(params: &T) -> impl Control<C, N, State = S>;
}

/// Makes the argument, of type `V`, of the decorator numbered `NODE`.
pub trait BuildsArgument<const NODE: Number, C: ?Sized, T, V> {
    /// Makes it.
    fn build(params: &T) -> impl Argument<C, V>;
}

/// Reads the time for the timed word numbered `NODE`.
pub trait ReadsClock<const NODE: Number, C: ?Sized> {
    /// See [`Clock::now`](crate::Clock::now).
    fn now(ctx: &C) -> Duration;
}

/// Stands for node number `NODE`. `R` is what the index holds for a leaf, a control node's state or
/// a decorator's argument.
pub struct Rebuilt<const NODE: Number, R>(PhantomData<fn() -> R>);

impl<const NODE: Number, R> Rebuilt<NODE, R> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData);
}

// Written out, since deriving would ask the same of `R`.
impl<const NODE: Number, R> Clone for Rebuilt<NODE, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<const NODE: Number, R> Copy for Rebuilt<NODE, R> {}

impl<const NODE: Number, R> PartialEq for Rebuilt<NODE, R> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const NODE: Number, R> Eq for Rebuilt<NODE, R> {}

impl<const NODE: Number, R> core::hash::Hash for Rebuilt<NODE, R> {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

impl<const NODE: Number, R> core::fmt::Debug for Rebuilt<NODE, R> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("_")
    }
}

impl<const NODE: Number, R> Holds for Rebuilt<NODE, R> {
    type Run = R;
}

/// [`Part::RUNS`] of what `build` makes, whose type has no name.
const fn runs<C: ?Sized, T, L: Part<C, ()>>(_build: &impl Fn(T) -> L) -> bool {
    L::RUNS
}

/// The same for [`Part::CLASS`].
const fn leaf_class<C: ?Sized, T, L: Part<C, ()>>(_build: &impl Fn(T) -> L) -> &'static Class {
    L::CLASS
}

/// The same for [`Control::CLASS`].
const fn control_class<C: ?Sized, T, const N: usize, K: Control<C, N>>(
    _build: &impl Fn(T) -> K,
) -> &'static Class {
    K::CLASS
}

impl<'a, const NODE: Number, C: ?Sized, Owner, T, R: Held<C>> Part<C, Params<'a, Owner, T>>
    for Rebuilt<NODE, R>
where
    Owner: BuildsLeaf<NODE, C, T, R>,
{
    const CLASS: &'static Class = leaf_class(&Owner::build::<()>);
    const RUNS: bool = runs(&Owner::build::<()>);
    const RESIDES: bool = false;

    #[inline(always)]
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        variant: impl FnOnce(Self::Run) -> I,
        later: impl List<C, Params<'a, Owner, T>>,
        ctx: &mut C,
        frame: &mut Frame<'_, Params<'a, Owner, T>, impl Env, impl Displace<C>>,
    ) -> Status {
        Owner::build(frame.params.0).step::<AT, HAS_ARM, I>(index, variant, later, ctx, frame)
    }
}

impl<'a, const NODE: Number, C: ?Sized, Owner, T, const N: usize, S>
    Settings<C, Params<'a, Owner, T>, N> for Rebuilt<NODE, S>
where
    Owner: BuildsControl<NODE, C, T, N, S>,
{
    type State = S;
    const INITIAL: S = Owner::INITIAL;
    const CLASS: &'static Class = control_class(&Owner::build);

    #[inline]
    fn control(&self, params: Params<'a, Owner, T>) -> impl Control<C, N, State = S> {
        Owner::build(params.0)
    }
}

impl<'a, const NODE: Number, C: ?Sized, Owner, T, V> Supplies<C, Params<'a, Owner, T>, V>
    for Rebuilt<NODE, V>
where
    Owner: BuildsArgument<NODE, C, T, V>,
{
    #[inline]
    fn get(&self, ctx: &C, params: Params<'a, Owner, T>) -> V {
        Owner::build(params.0).get(ctx)
    }

    #[inline]
    fn fixed(&self, params: Params<'a, Owner, T>) -> Option<V> {
        Owner::build(params.0).fixed()
    }
}

impl<const NODE: Number, C: ?Sized, Owner, T> Length<C, Params<'_, Owner, T>>
    for Rebuilt<NODE, Duration>
where
    Owner: BuildsArgument<NODE, C, T, Duration> + ReadsClock<NODE, C>,
{
    #[inline]
    fn now(ctx: &C) -> Duration {
        Owner::now(ctx)
    }
}

/// The type itself, unless the constant did not compile.
pub trait Unless<const MISFIT: bool> {
    /// `Self`.
    type Same: ?Sized;
}

impl<T: ?Sized> Unless<false> for T {
    type Same = T;
}
