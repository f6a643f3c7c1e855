//! The children of a [`Branch`](super::Branch), addressed by position.

use core::ops::ControlFlow;

use crate::check::{Class, Prospect};
use crate::inspect::walk::Inspector;
use crate::runtime::template::{Machines, OnLoan};
use crate::runtime::{
    Aside, Code, Current, Displace, Env, Forget, Frame, Halt, Holds, Index, Machine, Orders, Pair,
    Part, Point, Root, Side, Stage, Variants,
};
use crate::{Deadline, Status};

/// Some of a node's children.
#[derive(Clone, Copy)]
pub enum Chosen {
    Only(usize),
    AllBut(usize),
}

impl Chosen {
    #[inline]
    fn includes(self, child: usize) -> bool {
        match self {
            Self::Only(chosen) => child == chosen,
            Self::AllBut(spared) => child != spared,
        }
    }
}

/// One [`Machine`], or a [`Pair`] of such lists. A position past the end fails, and never runs.
pub trait ChildList<C: ?Sized, P>: Holds {
    const LEN: usize;

    /// See [`Part::CLASS`].
    const CLASS: &'static Class;

    /// Ticks one child beside the others.
    fn tick_child(
        &mut self,
        child: usize,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status;

    /// Ticks one child, which displaces the others. With a flag on `tick_child` instead, rustc
    /// would instantiate both ways at each level of a tree.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_child_instead(
        &mut self,
        child: usize,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        self.tick_child(child, ctx, frame)
    }

    /// Ticks the running children, or `all`, until `decide` breaks.
    fn tick_each(
        &mut self,
        all: bool,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
        decide: &mut impl FnMut(Status) -> ControlFlow<Status>,
    ) -> ControlFlow<Status>;

    /// Halts the running children that are `chosen`; the first is at `offset`.
    fn halt_where(&mut self, offset: usize, chosen: Chosen, ctx: &mut C, params: &P, env: impl Env);

    fn halt_running(&mut self, ctx: &mut C, params: &P, env: impl Env);

    /// Gives every child an order. The answer is whether any one's was yes.
    fn obey<O: Orders>(&mut self, order: O, ctx: &mut C, params: &P, env: impl Env) -> bool;

    fn is_running(&self, child: usize, env: &impl Env) -> bool;

    /// Whether a part of any child is stopping.
    fn has_stop(&self) -> bool;

    /// Whether any child has been halted, and has not stopped.
    fn has_halted_stop(&self) -> bool;

    fn forget(&mut self, what: Forget, params: &P);

    /// The soonest deadline of the children that run or stop, if any does.
    fn next_deadline(&self, params: &P) -> Option<Deadline>;

    fn inspect(&self, inspector: &mut Inspector<'_>);

    /// The same machines, for a template.
    fn lend(&mut self) -> impl Machines<C, P>;
}

impl<C: ?Sized, P, V: Variants<C>, A: Aside, L: Code<V, C, P>> ChildList<C, P>
    for Machine<Current<V, A>, L>
{
    const LEN: usize = 1;
    const CLASS: &'static Class = L::CLASS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_child(
        &mut self,
        child: usize,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        if child == 0 { self.tick(ctx, frame) } else { Status::Failure }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_each(
        &mut self,
        all: bool,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
        decide: &mut impl FnMut(Status) -> ControlFlow<Status>,
    ) -> ControlFlow<Status> {
        if all || self.index.is_live(&frame.env) {
            decide(self.tick(ctx, frame.for_child(false)))?;
        }
        ControlFlow::Continue(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt_where(
        &mut self,
        offset: usize,
        chosen: Chosen,
        ctx: &mut C,
        params: &P,
        env: impl Env,
    ) {
        if chosen.includes(offset) {
            self.halt_running(ctx, params, env);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt_running(&mut self, ctx: &mut C, params: &P, env: impl Env) {
        if self.index.is_live(&env) {
            Part::obey(self, Halt, true, ctx, params, env);
        }
    }

    #[inline]
    fn obey<O: Orders>(&mut self, order: O, ctx: &mut C, params: &P, env: impl Env) -> bool {
        Part::obey(self, order, true, ctx, params, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_running(&self, child: usize, env: &impl Env) -> bool {
        child == 0 && self.index.is_live(env)
    }

    #[inline]
    fn has_stop(&self) -> bool {
        Root::has_stop(self)
    }

    #[inline]
    fn has_halted_stop(&self) -> bool {
        let point = self.index.point();
        Root::has_stop(self)
            && (point.node == 0 || point == Point { node: L::ROOT, stage: Stage::Queues })
    }

    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        Part::forget(self, what, params);
    }

    #[inline]
    fn next_deadline(&self, params: &P) -> Option<Deadline> {
        (self.runs() || Root::has_stop(self)).then(|| Part::next_deadline(self, params))
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        Part::inspect(self, inspector);
    }

    #[inline(always)]
    fn lend(&mut self) -> impl Machines<C, P> {
        OnLoan::new(self)
    }
}

impl<C: ?Sized, P, A: ChildList<C, P>, B: ChildList<C, P>> ChildList<C, P> for Pair<A, B> {
    const LEN: usize = A::LEN + B::LEN;
    const CLASS: &'static Class = &Class::Both(A::CLASS, B::CLASS);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_child(
        &mut self,
        child: usize,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        let Self(first, second) = self;
        match child.checked_sub(A::LEN) {
            None => first.tick_child(child, ctx, frame),
            Some(child) => second.tick_child(child, ctx, frame),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_child_instead(
        &mut self,
        child: usize,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        let Self(first, second) = self;
        match child.checked_sub(A::LEN) {
            None => tick_instead_of(first, child, second, Side::Later, ctx, frame),
            Some(child) => tick_instead_of(second, child, first, Side::Earlier, ctx, frame),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick_each(
        &mut self,
        all: bool,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
        decide: &mut impl FnMut(Status) -> ControlFlow<Status>,
    ) -> ControlFlow<Status> {
        self.0.tick_each(all, ctx, frame, decide)?;
        self.1.tick_each(all, ctx, frame, decide)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt_where(
        &mut self,
        offset: usize,
        chosen: Chosen,
        ctx: &mut C,
        params: &P,
        env: impl Env,
    ) {
        self.0.halt_where(offset, chosen, ctx, params, env);
        self.1.halt_where(offset + A::LEN, chosen, ctx, params, env);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt_running(&mut self, ctx: &mut C, params: &P, env: impl Env) {
        self.0.halt_running(ctx, params, env);
        self.1.halt_running(ctx, params, env);
    }

    #[inline]
    fn obey<O: Orders>(&mut self, order: O, ctx: &mut C, params: &P, env: impl Env) -> bool {
        self.0.obey(order, ctx, params, env) | self.1.obey(order, ctx, params, env)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_running(&self, child: usize, env: &impl Env) -> bool {
        match child.checked_sub(A::LEN) {
            None => self.0.is_running(child, env),
            Some(child) => self.1.is_running(child, env),
        }
    }

    #[inline]
    fn has_stop(&self) -> bool {
        self.0.has_stop() || self.1.has_stop()
    }

    #[inline]
    fn has_halted_stop(&self) -> bool {
        self.0.has_halted_stop() || self.1.has_halted_stop()
    }

    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        self.0.forget(what, params);
        self.1.forget(what, params);
    }

    #[inline]
    fn next_deadline(&self, params: &P) -> Option<Deadline> {
        [self.0.next_deadline(params), self.1.next_deadline(params)].into_iter().flatten().min()
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        self.0.inspect(inspector);
        self.1.inspect(inspector);
    }

    #[inline(always)]
    fn lend(&mut self) -> impl Machines<C, P> {
        Pair(self.0.lend(), self.1.lend())
    }
}

/// Ticks a child of `chosen`, which displaces all of `others`, on `their_side` of it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn tick_instead_of<C: ?Sized, P>(
    chosen: &mut impl ChildList<C, P>,
    child: usize,
    others: &mut impl ChildList<C, P>,
    their_side: Side,
    ctx: &mut C,
    frame: Frame<'_, P, impl Env, impl Displace<C>>,
) -> Status {
    let Frame { params, env, displace: outer, again, foresight } = frame;
    let displace = &mut AndSiblings { others, their_side, params, env, outer };
    chosen.tick_child_instead(child, ctx, Frame { params, env, displace, again, foresight })
}

/// Displaces `others`, as well as what `outer` displaces.
struct AndSiblings<'a, M, P, E, D> {
    others: &'a mut M,
    their_side: Side,
    params: &'a P,
    env: E,
    outer: &'a mut D,
}

impl<C: ?Sized, M: ChildList<C, P>, P, E: Env, D: Displace<C>> Displace<C>
    for AndSiblings<'_, M, P, E, D>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt(&mut self, ctx: &mut C, side: Side) {
        if side == Side::Earlier {
            self.outer.halt(ctx, side);
        }
        if side == self.their_side {
            self.others.halt_running(ctx, self.params, self.env);
        }
        if side == Side::Later {
            self.outer.halt(ctx, side);
        }
    }

    /// The siblings stay, since their control node may always go back to them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cut_off(&mut self, ctx: &mut C, prospect: Prospect) {
        self.outer.cut_off(ctx, prospect);
    }

    #[inline]
    fn holds_up(&mut self, ctx: &mut C) -> bool {
        self.others.has_halted_stop() || self.outer.holds_up(ctx)
    }
}
