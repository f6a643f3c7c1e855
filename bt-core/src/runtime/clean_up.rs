//! `finally`. Its body's leaves are the machine's own, and its clean-up is a machine after them.

use core::ops::{Range, RangeInclusive};

use super::frame::Nothing;
use super::{Displace, Env, Extent, Forget, Frame, Holds, Index, List, Never, OwnedList, Root};
use crate::Deadline;
use crate::inspect::source::Number;
use crate::inspect::walk::Inspector;

/// The clean-up, numbered `FIRST`, of the `finally` numbered `NODE`.
///
/// It stands after the body in the list, so going through the list cleans up innermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CleanUp<const NODE: Number, const FIRST: Number, M> {
    /// The index cannot tell: a leaf of the body may panic before the index names it.
    pub(crate) due: bool,
    pub(crate) machine: M,
}

impl<const NODE: Number, const FIRST: Number, M> CleanUp<NODE, FIRST, M> {
    /// Before its body's first start.
    pub const fn new(machine: M) -> Self {
        Self { due: false, machine }
    }

    #[inline]
    fn run<C: ?Sized, P>(&mut self, ctx: &mut C, params: &P, env: impl Env)
    where
        M: Root<C, P>,
    {
        // First, so that a clean-up that panics is not run a second time.
        self.due = false;
        let env = env.below(NODE, false);
        self.machine.tick(ctx, Frame::new(params, env, &mut Nothing, false));
    }
}

impl<const NODE: Number, const FIRST: Number, M> Holds for CleanUp<NODE, FIRST, M> {
    type Run = (Never,);
}

impl<const NODE: Number, const FIRST: Number, M> Extent for CleanUp<NODE, FIRST, M> {
    const FIRST: Option<Number> = Some(FIRST);
    const HAS_RESIDENTS: bool = true;
    const ENCLOSES: bool = true;
}

impl<C: ?Sized, P, const NODE: Number, const FIRST: Number, M: Root<C, P>> List<C, P>
    for CleanUp<NODE, FIRST, M>
{
    #[inline]
    fn halt(&mut self, _: Number, sweep: bool, ctx: &mut C, params: &P, env: &mut impl Env) {
        if sweep {
            self.machine.halt(false, ctx, params, env.below(NODE, false));
        }
    }

    #[inline]
    fn unwind(
        &mut self,
        halted: &RangeInclusive<Number>,
        ctx: &mut C,
        params: &P,
        mut env: impl Env,
    ) {
        if halted.contains(&NODE) && self.due {
            env.halted_below(NODE);
            self.run(ctx, params, env);
        }
    }
}

impl<C: ?Sized, P, const NODE: Number, const FIRST: Number, M: Root<C, P>> OwnedList<C, P>
    for CleanUp<NODE, FIRST, M>
{
    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        self.machine.forget(what, params);
    }

    #[inline]
    fn next_deadline(&self, _: Number, _: Option<Deadline>, _: &P) -> Deadline {
        Deadline::OnWake
    }

    fn inspect(&self, numbers: &Range<Number>, running: Number, inspector: &mut Inspector<'_>) {
        if numbers.contains(&FIRST) {
            inspector.visit_through(FIRST - 1, running);
            self.machine.inspect(inspector);
        }
    }
}

impl<P, E: Env, D> Frame<'_, P, E, D> {
    /// Enters a `finally`, after halting what it displaces.
    #[inline]
    pub fn enter_finally<C: ?Sized, const NODE: Number, const FIRST: Number, M>(
        &mut self,
        clean_up: &mut CleanUp<NODE, FIRST, M>,
        index: &mut impl Index<C>,
        later: impl List<C, P>,
        ctx: &mut C,
    ) where
        D: Displace<C>,
    {
        self.preempt(NODE, index, later, ctx);
        clean_up.due = true;
    }

    /// Leaves a `finally` whose body has finished.
    #[inline]
    pub fn clean_up<C: ?Sized, const NODE: Number, const FIRST: Number>(
        &mut self,
        clean_up: &mut CleanUp<NODE, FIRST, impl Root<C, P>>,
        ctx: &mut C,
    ) {
        self.env.rise_to(NODE);
        clean_up.run(ctx, self.params, self.env);
    }
}
