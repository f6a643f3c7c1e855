//! The stored index, and the generated `tick` that reads it.

use super::{
    Arrival, At, Displace, Env, Frame, Held, Holds, Kind, Machine, OwnedList, Part, Peek, Single,
    finish,
};
use crate::Status;
use crate::inspect::source::Number;

/// An enum with a variant for each part of a machine, which names the one that is running.
pub trait Index<C: ?Sized>: Sized {
    /// How many parts the machine has.
    const PARTS: usize;

    /// Nothing runs. As a constant, it would be written with all its padding.
    fn idle() -> Self;

    /// The number of the running part, or 0.
    fn node(&self) -> Number;

    /// Which of the machine's parts runs, from 1, or 0. Unlike the number, this needs no table.
    fn position(&self) -> u16;

    /// Halts the task that this holds, if any.
    fn halt_task(&mut self, ctx: &mut C, env: impl Env);

    /// Shows the task that this holds, if any.
    fn peek(&self, peek: &mut impl Peek<C>);
}

/// The `tick` of a list of parts whose index is `I`.
///
/// It is implemented for the list, so that one bound implies [`OwnedList`] too. With two, rustc would
/// check a tree in time that doubles with each level.
pub trait Code<I, C: ?Sized, P>: OwnedList<C, P> {
    /// Whether the machine is one part with no node around it.
    const IS_BARE: bool = false;

    /// Resumes at the running part, and jumps from part to part until the tick ends.
    fn tick(
        index: &mut I,
        leaves: &mut Self,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status;
}

/// The index of a machine with one part, which needs no generated code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Only<const NODE: Number, R> {
    /// The part does not run.
    Idle,
    /// The part runs.
    Running(R),
}

impl<const NODE: Number, R> Only<NODE, R> {
    /// An idle machine.
    #[inline]
    pub const fn over<L: Holds<Run = Single<R>>>(leaves: L) -> Machine<Self, L> {
        Machine { index: Self::Idle, leaves }
    }

    #[inline]
    fn payload(&mut self) -> Option<&mut R> {
        if let Self::Running(run) = self { Some(run) } else { None }
    }
}

impl<C: ?Sized, const NODE: Number, R: Held<C>> Index<C> for Only<NODE, R> {
    const PARTS: usize = 1;

    #[inline]
    fn idle() -> Self {
        Self::Idle
    }

    #[inline]
    fn node(&self) -> Number {
        if matches!(self, Self::Running(_)) { NODE } else { 0 }
    }

    #[inline]
    fn position(&self) -> u16 {
        matches!(self, Self::Running(_)).into()
    }

    #[inline]
    fn halt_task(&mut self, ctx: &mut C, env: impl Env) {
        if let Self::Running(run) = self {
            run.halt(ctx, env);
        }
    }

    #[inline]
    fn peek(&self, peek: &mut impl Peek<C>) {
        if let Self::Running(run) = self {
            run.peek(peek);
        }
    }
}

impl<C: ?Sized, P: Copy, const NODE: Number, L: Part<C, P>> Code<Only<NODE, L::Run>, C, P>
    for At<NODE, false, L>
{
    const IS_BARE: bool = true;

    #[inline]
    fn tick(
        index: &mut Only<NODE, L::Run>,
        At(leaf): &mut Self,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        match L::Kind::step(
            NODE,
            leaf,
            Arrival::Either,
            index,
            Only::Running,
            Only::payload,
            (),
            ctx,
            frame,
        ) {
            Status::Running => Status::Running,
            status => finish::<C, _>(index, status),
        }
    }
}
