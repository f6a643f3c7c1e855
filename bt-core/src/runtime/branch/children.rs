//! What a control node can do with its children.

use core::ops::ControlFlow;

use super::child_list::{ChildList, Chosen};
use crate::runtime::frame::Beside;
use crate::runtime::template::Loan;
use crate::runtime::{Displace, Env, Forget, Frame, Sealed, Site, Template};
use crate::timing::Time;
use crate::{Children, Entry, Status};

/// The [`Children`] that a control node is handed.
pub(super) struct Brood<'a, M, P, E, D, T> {
    pub machines: &'a mut M,
    pub frame: Frame<'a, P, E, D>,
    pub entry: Entry,
    pub site: T,
}

impl<M, P, E, D, T> Sealed for Brood<'_, M, P, E, D, T> {}

impl<C: ?Sized, M: ChildList<C, P>, P, E: Env, D: Displace<C>, T: Site> Children<C>
    for Brood<'_, M, P, E, D, T>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick(&mut self, child: usize, ctx: &mut C) -> Status {
        self.tick_beside(child, false, ctx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_instead(&mut self, child: usize, ctx: &mut C) -> Status {
        let status = self.machines.tick_child_instead(child, ctx, self.frame.for_child(false));
        if let Status::Running = status {
            let Frame { params, env, .. } = self.frame;
            self.machines.halt_where(0, Chosen::AllBut(child), ctx, params, env);
        }
        status
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_again(&mut self, child: usize, ctx: &mut C) -> Status {
        self.tick_beside(child, true, ctx)
    }

    #[inline(always)]
    fn tick_beside(&mut self, child: usize, again: bool, ctx: &mut C) -> Status {
        let Frame { params, env, foresight, .. } = self.frame;
        let is_held_up = env.is_alarmed() && self.machines.has_halted_stop();
        let displace = &mut Beside { is_held_up, outer: self.frame.displace };
        self.machines.tick_child(child, ctx, Frame { params, env, displace, again, foresight })
    }

    #[inline(always)]
    fn fill(&mut self, tree: &mut impl Template<C>, ctx: &mut C) -> Status {
        let Frame { params, env, again, foresight, .. } = self.frame;
        let children = Loan { site: self.site, machines: &self.machines.lend(), params, foresight };
        tree.tick_over(children, ctx, Frame::new(&(), env.veiled(1), self.frame.displace, again))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt(&mut self, child: usize, ctx: &mut C) {
        self.machines.halt_where(0, Chosen::Only(child), ctx, self.frame.params, self.frame.env);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_running(&self, child: usize) -> bool {
        self.machines.is_running(child, &self.frame.env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn has_stop(&self) -> bool {
        self.frame.env.is_alarmed() && self.machines.has_stop()
    }

    #[inline]
    fn entry(&self) -> Entry {
        self.entry
    }

    #[inline]
    fn tell_scores(&self, scores: &[f32]) {
        self.frame.env.tell(|watch| watch.scores(scores));
    }

    #[inline]
    fn tell_timer<Moment: Time>(&self, now: Moment, until: Moment) {
        self.frame.env.tell(|watch| {
            if let (Some(now), Some(until)) = (now.as_duration(), until.as_duration())
                && now < until
            {
                watch.timer(now, until);
            }
        });
    }

    #[inline]
    fn forget_places(&mut self) {
        self.machines.forget(Forget::Places, self.frame.params);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_each(
        &mut self,
        all: bool,
        ctx: &mut C,
        mut decide: impl FnMut(Status) -> ControlFlow<Status>,
    ) -> ControlFlow<Status> {
        // Two calls, so that LLVM can specialise small children for each.
        if all {
            self.machines.tick_each(true, ctx, &mut self.frame, &mut decide)
        } else {
            self.machines.tick_each(false, ctx, &mut self.frame, &mut decide)
        }
    }
}

/// The [`Children`] of a node that is being halted. None runs, and none may be ticked: a guarantee
/// takes it that a guard above the node has been checked before any tick below it.
pub(super) struct Halted;

impl Sealed for Halted {}

/// The error then shows at the caller, and quotes nothing of `core`, whose source may not be installed.
#[track_caller]
const fn refuse_tick_in_halt(is_allowed: bool) {
    assert!(
        is_allowed,
        "`Control::halt` cannot tick a child: put that work in the clean-up of a `finally` around the node"
    );
}

impl<C: ?Sized> Children<C> for Halted {
    fn tick(&mut self, _: usize, _: &mut C) -> Status {
        // The condition is false, but names `C`, or an optimised build would fail without any caller.
        const { refuse_tick_in_halt(size_of::<&C>() == 0) };
        Status::Failure
    }

    fn tick_instead(&mut self, child: usize, ctx: &mut C) -> Status {
        self.tick(child, ctx)
    }

    fn tick_again(&mut self, child: usize, ctx: &mut C) -> Status {
        self.tick(child, ctx)
    }

    fn tick_beside(&mut self, child: usize, _: bool, ctx: &mut C) -> Status {
        self.tick(child, ctx)
    }

    fn fill(&mut self, _: &mut impl Template<C>, ctx: &mut C) -> Status {
        self.tick(0, ctx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt(&mut self, _: usize, _: &mut C) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_running(&self, _: usize) -> bool {
        false
    }

    #[inline]
    fn entry(&self) -> Entry {
        Entry::Resumed
    }

    fn has_stop(&self) -> bool {
        false
    }

    fn forget_places(&mut self) {}

    fn tick_each(
        &mut self,
        _: bool,
        ctx: &mut C,
        mut decide: impl FnMut(Status) -> ControlFlow<Status>,
    ) -> ControlFlow<Status> {
        decide(self.tick(0, ctx))
    }
}
