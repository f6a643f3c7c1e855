//! `match*` and `reactive_match`.

use core::marker::PhantomData;

use super::{Argument, Supplies};
use crate::check::Class;
use crate::control::running_only;
use crate::runtime::{Binds, Context, Scope, Settings, Shape};
use crate::{Children, Control, Deadline, Entry, Status};

/// Picks an arm, and keeps what it binds.
pub trait Selects<C: ?Sized> {
    /// What an arm binds.
    type Value;

    /// The position of the arm that matches now.
    fn select(&self, ctx: &mut C) -> (u16, Self::Value);

    /// Whether the running arm can go on with the old value.
    #[inline]
    fn is_same(&self, _arm: u16, _: &Self::Value) -> bool {
        true
    }

    /// Whether a stop reads the old value, which must then stay.
    const LASTS: bool = false;

    /// Whether the arm has a use for the value.
    #[inline]
    fn is_kept(&self, _arm: u16) -> bool {
        false
    }

    /// Stores the value.
    #[inline]
    fn bind(&self, _arm: u16, _: Self::Value) {}
}

/// The argument of a `match` that has nothing to do with values.
#[derive(Clone, Copy)]
pub struct Arm<A>(pub A);

impl<C: ?Sized, A: Argument<C, u16>> Selects<C> for Arm<A> {
    type Value = ();

    #[inline]
    fn select(&self, ctx: &mut C) -> (u16, ()) {
        (self.0.get(ctx), ())
    }
}

/// The word. The state is the arm picked.
#[derive(Clone, Copy)]
pub struct Switch<const REACTIVE: bool, A>(pub A);

impl<C: ?Sized, const N: usize, const REACTIVE: bool, A: Selects<C>> Control<C, N>
    for Switch<REACTIVE, A>
{
    type State = u16;
    const INITIAL: u16 = 0;
    const CLASS: &'static Class = &Class::None;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn tick(&self, arm: &mut u16, arms: &mut impl Children<C>, ctx: &mut C) -> Status {
        if arms.entry() != Entry::Resumed {
            let (chosen, value) = self.0.select(ctx);
            *arm = chosen;
            self.0.bind(chosen, value);
        } else if REACTIVE {
            let (chosen, value) = self.0.select(ctx);
            if chosen != *arm || !self.0.is_same(chosen, &value) {
                arms.halt(usize::from(*arm), ctx);
                if !(A::LASTS && arms.has_stop()) {
                    self.0.bind(chosen, value);
                } else if self.0.is_kept(chosen) {
                    return Status::Running;
                }
                *arm = chosen;
            }
        }
        arms.tick(usize::from(*arm), ctx)
    }

    fn is_possible(&self, arm: &u16, running: Option<[bool; N]>) -> bool {
        // It may have halted its arm, and wait for that to stop before it binds the next value.
        let waits = REACTIVE && A::LASTS && running == Some([false; N]);
        running_only(usize::from(*arm), running.filter(|_| !waits))
    }

    #[inline]
    fn next_deadline(&self, _: &u16, arm: Deadline) -> Deadline {
        if REACTIVE { Deadline::EveryTick } else { arm }
    }
}

/// A `match` that binds or mentions values: what picks an arm, and a [`Binds`].
#[derive(Clone)]
pub struct Binding<const REACTIVE: bool, A, B>(pub A, pub B);

impl<C: ?Sized, P, const N: usize, const REACTIVE: bool, A, B> Settings<C, P, N>
    for Binding<REACTIVE, A, B>
where
    A: Supplies<C, P, (u16, B::Value)>,
    B: Binds<P>,
{
    type State = u16;
    const INITIAL: u16 = 0;
    const CLASS: &'static Class = &Class::None;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn control(&self, params: &P) -> impl Control<C, N, State = u16> {
        Switch::<REACTIVE, _>((self, params))
    }
}

impl<C: ?Sized, P, const REACTIVE: bool, A, B> Selects<C> for (&Binding<REACTIVE, A, B>, &P)
where
    A: Supplies<C, P, (u16, B::Value)>,
    B: Binds<P>,
{
    type Value = B::Value;
    const LASTS: bool = B::LASTS;

    #[inline]
    fn is_kept(&self, arm: u16) -> bool {
        self.0.1.is_kept(arm)
    }

    #[inline]
    fn select(&self, ctx: &mut C) -> (u16, B::Value) {
        self.0.0.get(ctx, self.1)
    }

    #[inline]
    fn is_same(&self, arm: u16, new: &B::Value) -> bool {
        self.0.1.is_same(arm, new, self.1)
    }

    #[inline]
    fn bind(&self, arm: u16, new: B::Value) {
        self.0.1.bind(arm, new, self.1);
    }
}

impl<C: ?Sized> Context<C> {
    /// Says that the value with which `selector` picks an arm is a `T`.
    #[inline]
    pub fn selector<'s, V: 's, T, A: Supplies<C, Scope<'s, (), V>, (u16, T)>>(
        self,
        _: Shape<V>,
        _: PhantomData<T>,
        selector: A,
    ) -> A {
        selector
    }
}
