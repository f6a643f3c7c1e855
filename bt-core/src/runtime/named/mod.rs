//! The leaves of a named tree whose types cannot be written in its struct.
//!
//! Functions and closures are not stored but made again, from the tree's parameters, whenever they
//! are needed. They must be `Fn`, so that they have no state to lose.

mod param;
mod stateless;
mod tuned;

use core::marker::PhantomData;

pub use self::param::{ByCopy, ByReference, Param};
pub use self::stateless::{no_function, type_of};
pub use self::tuned::{BuildsNode, Consumed, Reusable, Tuned};
use crate::check::Class;
use crate::inspect::source::Number;
use crate::inspect::walk::Inspector;
use crate::runtime::frame::{Beside, Nothing};
use crate::runtime::{
    Displace, Env, Focuses, Forget, Frame, Held, Holds, Index, List, Orders, Part, Payload,
    Position, Settings, Variant, trivial_traits,
};
use crate::{Control, Deadline, Status};

/// Makes the leaf numbered `NODE`, for which the index holds an `R`.
pub trait BuildsLeaf<const NODE: Number, C: ?Sized, T, R: Held<C>> {
    /// Makes it.
    fn build(params: &T) -> impl Part<C, T, Run = R>;
}

/// Makes the control node numbered `NODE`, which has `N` children and state `S`. With a user's
/// type as the `Key`, an implementation is no more public than that type, and so may name it.
pub trait BuildsControl<const NODE: Number, C: ?Sized, T, const N: usize, S, Key = ()> {
    /// See [`Control::INITIAL`].
    const INITIAL: S;

    /// Makes it.
    fn build(params: &T) -> impl Control<C, N, State = S>;
}

/// Makes the function of the `focus` numbered `NODE`, whose child is the machine `M`.
pub trait BuildsLens<const NODE: Number, C: ?Sized, T, M> {
    /// Makes it. Its type hides that of the child's context, which the tree need not spell.
    fn build(params: &T) -> impl Focuses<C, T, M>;
}

/// Stands for node number `NODE` of the tree `Owner`. `R` is what the index holds for a leaf, a
/// control node's state or a decorator's argument.
pub struct Rebuilt<Owner, const NODE: Number, R, Key = ()>(
    PhantomData<fn() -> Owner>,
    PhantomData<fn() -> (R, Key)>,
);

impl<Owner, const NODE: Number, R, Key> Rebuilt<Owner, NODE, R, Key> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData, PhantomData);
}

trivial_traits!([Owner, const NODE: Number, R, Key] Rebuilt<Owner, NODE, R, Key>);

impl<Owner, const NODE: Number, R: Payload> Holds for Rebuilt<Owner, NODE, R> {
    type Run = R;
    type Need = R::Need;
    const RESIDES: bool = false;
}

/// [`Part::RUNS`] of what `build` makes, whose type has no name.
const fn runs<'a, C: ?Sized, T: 'a, L: Part<C, T>>(_build: &impl Fn(&'a T) -> L) -> bool {
    L::RUNS
}

/// The same for [`Part::CLASS`].
const fn leaf_class<'a, C: ?Sized, T: 'a, L: Part<C, T>>(
    _build: &impl Fn(&'a T) -> L,
) -> &'static Class {
    L::CLASS
}

/// The same for [`Control::CLASS`].
const fn control_class<C: ?Sized, T, const N: usize, K: Control<C, N>>(
    _build: &impl Fn(T) -> K,
) -> &'static Class {
    K::CLASS
}

impl<const NODE: Number, C: ?Sized, Owner, T, R: Held<C> + Payload> Part<C, T>
    for Rebuilt<Owner, NODE, R>
where
    Owner: BuildsLeaf<NODE, C, T, R>,
{
    const CLASS: &'static Class = leaf_class(&Owner::build);
    const RUNS: bool = runs(&Owner::build);

    #[inline(always)]
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        variant: impl Variant<Self::Run, I::Variants>,
        later: impl List<C, T>,
        ctx: &mut C,
        frame: &mut Frame<'_, T, impl Env, impl Displace<C>>,
    ) -> Status {
        Owner::build(frame.params).step::<AT, HAS_ARM, I>(index, variant, later, ctx, frame)
    }
}

impl<const NODE: Number, C: ?Sized, Owner, T, const N: usize, S, Key> Settings<C, T, N>
    for Rebuilt<Owner, NODE, S, Key>
where
    Owner: BuildsControl<NODE, C, T, N, S, Key>,
{
    type State = S;
    const INITIAL: S = Owner::INITIAL;
    const CLASS: &'static Class = control_class(&Owner::build);

    #[inline]
    fn control(&self, params: &T) -> impl Control<C, N, State = S> {
        Owner::build(params)
    }
}

/// The same for [`Focuses::CLASS`].
const fn focus_class<'a, C: ?Sized, T: 'a, M, K: Focuses<C, T, M>>(
    _build: &impl Fn(&'a T) -> K,
) -> &'static Class {
    K::CLASS
}

/// The same for [`Focuses::inspect`].
fn inspect_focus<'a, C: ?Sized, T: 'a, M, K: Focuses<C, T, M>>(
    _build: &impl Fn(&'a T) -> K,
    child: &M,
    inspector: &mut Inspector<'_>,
) {
    K::inspect(child, inspector);
}

impl<const NODE: Number, C: ?Sized, Owner, T, M> Focuses<C, T, M> for Rebuilt<Owner, NODE, ()>
where
    Owner: BuildsLens<NODE, C, T, M>,
{
    const CLASS: &'static Class = focus_class(&Owner::build);

    #[inline]
    fn tick(
        &self,
        child: &mut M,
        ctx: &mut C,
        frame: Frame<'_, T, impl Env, Beside<'_, Nothing>>,
    ) -> Status {
        Owner::build(frame.params).tick(child, ctx, frame)
    }

    #[inline]
    fn obey(
        &self,
        child: &mut M,
        order: impl Orders,
        is_entered: bool,
        ctx: &mut C,
        params: &T,
        env: impl Env,
    ) -> bool {
        Owner::build(params).obey(child, order, is_entered, ctx, params, env)
    }

    #[inline]
    fn forget(&self, child: &mut M, what: Forget, params: &T) {
        Owner::build(params).forget(child, what, params);
    }

    #[inline]
    fn next_deadline(&self, child: &M, params: &T) -> Deadline {
        Owner::build(params).next_deadline(child, params)
    }

    fn inspect(child: &M, inspector: &mut Inspector<'_>) {
        inspect_focus(&Owner::build, child, inspector);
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
