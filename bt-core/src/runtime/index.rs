//! The stored index, and the generated `tick` that reads it.

use core::ops::RangeInclusive;

use super::{At, Displace, Env, Frame, Held, Holds, Machine, OwnedList, Part, Peek};
use crate::Status;
use crate::check::Class;
use crate::inspect::source::Number;

/// A part's place in its machine, counted from 1. 0 stands for none.
pub type Position = usize;

/// An enum with a variant for each part of a machine, which names the one that is running.
pub trait Index<C: ?Sized>: Sized {
    /// The number of the node at each position.
    const NODES: &'static [Number];

    /// Nothing runs. As a constant, it would be written with all its padding.
    fn idle() -> Self;

    /// Names the part `at` this position, which is no task.
    fn mark(at: Position) -> Self;

    /// That of the running part. It is the enum's tag, so a tick asks for this rather than the number.
    fn position(&self) -> Position;

    /// The number of the running part, or 0.
    #[inline]
    fn node(&self) -> Number {
        Self::NODES[self.position()]
    }

    /// Whether the running part has one of these numbers.
    #[inline]
    fn is_within(&self, numbers: &RangeInclusive<Number>) -> bool {
        let before = |number| Self::NODES.partition_point(|&node| node < number);
        (before(*numbers.start())..before(numbers.end() + 1)).contains(&self.position())
    }

    /// Ticks the task that this holds for the part `AT` this position.
    fn tick_task<const AT: Position>(
        &mut self,
        ctx: &mut C,
        frame: Frame<'_, (), impl Env, impl Displace<C>>,
    ) -> Status;

    /// Halts the task that this holds, if any.
    fn halt_task(&mut self, ctx: &mut C, env: impl Env);

    /// Shows the task that this holds, if any.
    fn peek(&self, peek: &mut impl Peek<C>);
}

/// The variant of the index `I` that names one part, and holds an `R`.
pub trait Variant<R, I> {
    /// Makes it.
    fn make(&self, run: R) -> I;

    /// What it holds. Only a `let` with `await` is told, since no other part needs its task's type.
    #[inline]
    fn task<'i>(&self, _: &'i mut I) -> Option<&'i mut R> {
        None
    }
}

impl<R, I, F: Fn(R) -> I> Variant<R, I> for F {
    #[inline(always)]
    fn make(&self, run: R) -> I {
        self(run)
    }
}

struct WithTask<Make, Task>(Make, Task);

/// A variant that can be looked into.
#[inline(always)]
pub fn with_task<R, I>(
    make: impl Fn(R) -> I,
    task: impl Fn(&mut I) -> Option<&mut R>,
) -> impl Variant<R, I> {
    WithTask(make, task)
}

impl<R, I, Make: Fn(R) -> I, Task: Fn(&mut I) -> Option<&mut R>> Variant<R, I>
    for WithTask<Make, Task>
{
    #[inline]
    fn make(&self, run: R) -> I {
        self.0(run)
    }

    #[inline]
    fn task<'i>(&self, index: &'i mut I) -> Option<&'i mut R> {
        self.1(index)
    }
}

/// The `tick` of a list of parts whose index is `I`.
///
/// It is implemented for the list, so that one bound implies [`OwnedList`] too. With two, rustc would
/// check a tree in time that doubles with each level.
pub trait Code<I, C: ?Sized, P>: OwnedList<C, P> {
    /// See [`Part::CLASS`]. Put together from the halves of the list, it would have rustc go through
    /// each part's bounds once for every level.
    const CLASS: &'static Class;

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
    pub const fn over<L: Holds<Run = (R,)>>(leaves: L) -> Machine<Self, L> {
        Machine { index: Self::Idle, leaves }
    }
}

impl<C: ?Sized, const NODE: Number, R: Held<C>> Index<C> for Only<NODE, R> {
    const NODES: &'static [Number] = &[0, NODE];

    #[inline]
    fn idle() -> Self {
        Self::Idle
    }

    #[inline]
    fn position(&self) -> Position {
        matches!(self, Self::Running(_)).into()
    }

    #[inline]
    fn mark(_: Position) -> Self {
        if let Some(mark) = R::MARK { Self::Running(mark) } else { Self::Idle }
    }

    #[inline]
    fn tick_task<const AT: Position>(
        &mut self,
        ctx: &mut C,
        frame: Frame<'_, (), impl Env, impl Displace<C>>,
    ) -> Status {
        if let Self::Running(run) = self { run.tick(ctx, frame) } else { Status::Failure }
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

impl<C: ?Sized, P, const NODE: Number, L: Part<C, P>> Code<Only<NODE, L::Run>, C, P>
    for At<NODE, false, L>
{
    const CLASS: &'static Class = L::CLASS;
    const IS_BARE: bool = true;

    #[inline]
    fn tick(
        index: &mut Only<NODE, L::Run>,
        At(leaf): &mut Self,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        leaf.step::<1, false, _>(index, Only::Running, (), ctx, frame)
    }
}
