//! The trait that decorators and control nodes are written against.

use core::ops::ControlFlow;

use crate::check::Class;
use crate::runtime::{Env, Errand, Forget, Lends, Order, Orders, Shift, Standing, Template};
use crate::{Deadline, Status};

/// A decorator or control node with `N` children, written `MyNode(…) < a, b >` in a tree.
///
/// The value holds the node's settings, and the tree holds its [`State`](Self::State). Whenever
/// the node finishes or is halted, the tree halts the children that still run. While a child that
/// has been halted is stopping, the leaves of the others wait, and the tree keeps the node's result back.
///
/// ```
/// use bt_core::{Children, Control, Node, Status, bt};
///
/// /// Ticks its child on every nth tick only.
/// struct Every(u32);
///
/// impl<C> Control<C> for Every {
///     type State = u32;
///     const INITIAL: u32 = 0;
///
///     fn tick(&self, ticks: &mut u32, child: &mut impl Children<C>, ctx: &mut C) -> Status {
///         *ticks = (*ticks + 1) % self.0;
///         if *ticks == 0 { child.tick(0, ctx) } else { Status::Running }
///     }
/// }
///
/// let mut tree = bt! { Every(2) < |count: &mut u32| *count += 1 > };
/// let mut count = 0;
/// assert_eq!(tree.tick(&mut count), Status::Running);
/// assert_eq!(tree.tick(&mut count), Status::Success);
/// assert_eq!(count, 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a control node for `{C}` with this number of children",
    label = "does not implement `Control<{C}, {N}>`",
    note = "in `impl Control<C, N>`, `N` is the number of children, and is 1 if left out",
    note = "check what the node asks of its context"
)]
pub trait Control<C: ?Sized, const N: usize = 1> {
    /// What the node remembers between ticks.
    type State;

    /// The state of a new node.
    const INITIAL: Self::State;

    /// Whether no child can still run when the node finishes, so that none need be looked at.
    #[doc(hidden)]
    const LEAVES_NONE_RUNNING: bool = false;

    /// What the compile-time checks know of the type.
    #[doc(hidden)]
    const CLASS: &'static Class = &Class::Control;

    /// Decides which children to tick, and what their results mean.
    fn tick(&self, state: &mut Self::State, children: &mut impl Children<C>, ctx: &mut C)
    -> Status;

    /// Called after the node gave Success or Failure. By default it forgets its state.
    #[inline]
    fn finish(&self, state: &mut Self::State) {
        *state = Self::INITIAL;
    }

    /// Called when the node is halted, after its children were. By default it forgets its state.
    ///
    /// To tick a child from here does not compile: no guard above the node has been checked.
    #[inline]
    fn halt(&self, state: &mut Self::State, children: &mut impl Children<C>, ctx: &mut C) {
        let _ = (children, ctx);
        *state = Self::INITIAL;
    }

    /// When the running node next needs a tick, given the soonest deadline of its running
    /// children ([`Deadline::EveryTick`] if none runs).
    #[inline]
    fn next_deadline(&self, state: &Self::State, children: Deadline) -> Deadline {
        let _ = (state, children);
        Deadline::EveryTick
    }

    /// What stands for the deadline of its children if none runs.
    #[doc(hidden)]
    #[inline]
    fn idle_deadline(&self, _: &Self::State) -> Deadline {
        Deadline::EveryTick
    }

    /// Stops its timer for a pause, or lets it go on.
    #[doc(hidden)]
    #[inline]
    fn shift(&self, _: &mut Self::State, _: Order, _: &C) {}

    /// As [`shift_clock`](Self::shift_clock), for a timer that a pause stops.
    #[doc(hidden)]
    fn shift_timer(&self, _: &mut Self::State, _: Shift) {}

    /// Whether the node can be in this state between two ticks; a load restarts it otherwise.
    /// `running` says which children run, and is `None` if the node itself does not.
    fn is_possible(&self, state: &Self::State, running: Option<[bool; N]>) -> bool {
        let _ = (state, running);
        true
    }

    /// Moves the times in its state to another clock: see [`Node::shift_clock`](crate::Node::shift_clock).
    fn shift_clock(&self, state: &mut Self::State, shift: Shift) {
        let _ = (state, shift);
    }

    /// Does the node's share of an errand.
    #[doc(hidden)]
    fn run_errand(&self, state: &mut Self::State, errand: Errand<'_>) {
        if let Errand::Shift { shift, .. } = errand {
            self.shift_clock(state, shift);
        }
        if let Some(shift) = errand.timer_shift() {
            self.shift_timer(state, shift);
        }
    }

    // The rest is for a named tree that takes children: see `runtime/template`.

    /// [`tick`](Self::tick), as a tree calls it.
    #[doc(hidden)]
    #[expect(clippy::inline_always, reason = "it only passes the call on")]
    #[inline(always)]
    fn tick_in(
        &self,
        state: &mut Self::State,
        children: &mut impl Children<C>,
        ctx: &mut C,
    ) -> Status {
        self.tick(state, children, ctx)
    }

    /// Carries out an order, in the children too.
    #[doc(hidden)]
    fn obey(
        &self,
        _: &mut Self::State,
        _: impl Lends<C>,
        _: impl Orders,
        _: &mut C,
        _: impl Env,
    ) -> bool {
        false
    }

    #[doc(hidden)]
    fn forget(&self, _: &mut Self::State, _: Forget) {}

    /// Fits a state that other settings have left to these.
    #[doc(hidden)]
    fn retune(&self, _: &mut Self::State) {}

    #[doc(hidden)]
    fn standing(&self, _: &Self::State) -> Standing {
        Standing::UNKNOWN
    }

    /// Whether the timers in a child are frozen.
    #[doc(hidden)]
    fn pauses(&self, _: &Self::State, _child: usize) -> bool {
        false
    }
}

/// How a tick reached a [`Control`] node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// It starts.
    Fresh,
    /// It starts, but its parent says that it has run before, through [`Children::tick_again`].
    Again,
    /// It gave Running on its last tick.
    Resumed,
}

/// A [`Control`] node's access to its children, which are numbered from 0.
///
/// A child that does not exist gives Failure and never runs.
pub trait Children<C: ?Sized>: crate::runtime::Sealed {
    /// Ticks a child beside its running siblings. A child that is not running starts afresh.
    fn tick(&mut self, child: usize, ctx: &mut C) -> Status;

    /// Ticks a child instead of its running siblings: they are halted before it starts a task, or
    /// else when it gives Running.
    fn tick_instead(&mut self, child: usize, ctx: &mut C) -> Status;

    /// As [`tick`](Self::tick), but a child that is not running sees [`Entry::Again`], so that a
    /// rate limiter, say, keeps its timer.
    fn tick_again(&mut self, child: usize, ctx: &mut C) -> Status;

    /// Halts a child, if it is running.
    fn halt(&mut self, child: usize, ctx: &mut C);

    /// Whether a child gave Running on its last tick, and has not been halted since.
    fn is_running(&self, child: usize) -> bool;

    /// How this tick reached the node itself.
    fn entry(&self) -> Entry;

    /// [`tick`](Self::tick) or [`tick_again`](Self::tick_again), with one copy of the child's code.
    #[doc(hidden)]
    fn tick_beside(&mut self, child: usize, again: bool, ctx: &mut C) -> Status;

    /// Ticks `tree`, with the children in its holes.
    #[doc(hidden)]
    fn fill(&mut self, tree: &mut impl Template<C>, ctx: &mut C) -> Status;

    /// Whether a child is stopping.
    #[doc(hidden)]
    fn has_stop(&self) -> bool;

    /// Shows the observer a score for each child.
    #[doc(hidden)]
    fn tell_scores(&self, _: &[f32]) {}

    /// Shows the observer that the node holds its child back, if `now` is before `until`.
    #[doc(hidden)]
    fn tell_timer<T: crate::timing::Time>(&self, _now: T, _until: T) {}

    /// Sends every checkpoint below the node back to its start. No child may be running.
    #[doc(hidden)]
    fn forget_places(&mut self);

    /// Ticks in order the children that are running, or `all`, until `decide` breaks with the
    /// node's result. Unlike a loop over `tick`, it is always unrolled.
    #[doc(hidden)]
    fn tick_each(
        &mut self,
        all: bool,
        ctx: &mut C,
        decide: impl FnMut(Status) -> ControlFlow<Status>,
    ) -> ControlFlow<Status>;
}

/// For [`Control::is_possible`]: `child` exists, and is the one that runs if the node does.
pub(crate) fn running_only<const N: usize>(child: usize, running: Option<[bool; N]>) -> bool {
    child < N
        && running.is_none_or(|running| running == core::array::from_fn(|other| other == child))
}
