//! The children of a [`Branch`](super::Branch), addressed by position.

use core::ops::ControlFlow;

use crate::check::{Class, Prospect};
use crate::inspect::walk::Inspector;
use crate::runtime::{Code, Displace, Env, Forget, Frame, Index, Machine, Pair, Part, Root, Side};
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
pub trait ChildList<C: ?Sized, P> {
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
    #[inline]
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

    /// Halts the running children, and with `SWEEP` whatever a panic left live in the others.
    fn halt_all<const SWEEP: bool>(&mut self, ctx: &mut C, params: &P, env: impl Env);

    fn is_running(&self, child: usize) -> bool;

    fn forget(&mut self, what: Forget, params: &P);

    /// The soonest deadline of the running children, if any runs.
    fn next_deadline(&self, params: &P) -> Option<Deadline>;

    fn inspect(&self, inspector: &mut Inspector<'_>);
}

impl<C: ?Sized, P, I: Index<C>, L: Code<I, C, P>> ChildList<C, P> for Machine<I, L> {
    const LEN: usize = 1;
    const CLASS: &'static Class = L::CLASS;

    #[inline]
    fn tick_child(
        &mut self,
        child: usize,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        if child == 0 { self.tick(ctx, frame) } else { Status::Failure }
    }

    #[inline]
    fn tick_each(
        &mut self,
        all: bool,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
        decide: &mut impl FnMut(Status) -> ControlFlow<Status>,
    ) -> ControlFlow<Status> {
        if all || self.index.position() != 0 {
            decide(self.tick(ctx, frame.for_child(false)))?;
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn halt_where(
        &mut self,
        offset: usize,
        chosen: Chosen,
        ctx: &mut C,
        params: &P,
        env: impl Env,
    ) {
        if chosen.includes(offset) {
            self.halt_all::<false>(ctx, params, env);
        }
    }

    #[inline]
    fn halt_all<const SWEEP: bool>(&mut self, ctx: &mut C, params: &P, env: impl Env) {
        if SWEEP || self.index.position() != 0 {
            self.halt(true, ctx, params, env);
        }
    }

    #[inline]
    fn is_running(&self, child: usize) -> bool {
        child == 0 && self.index.position() != 0
    }

    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        Part::forget(self, what, params);
    }

    #[inline]
    fn next_deadline(&self, params: &P) -> Option<Deadline> {
        (self.index.position() != 0).then(|| Part::next_deadline(self, params))
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        Part::inspect(self, inspector);
    }
}

impl<C: ?Sized, P, A: ChildList<C, P>, B: ChildList<C, P>> ChildList<C, P> for Pair<A, B> {
    const LEN: usize = A::LEN + B::LEN;
    const CLASS: &'static Class = &Class::Both(A::CLASS, B::CLASS);

    #[inline]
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

    #[inline]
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

    #[inline]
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

    #[inline]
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

    #[inline]
    fn halt_all<const SWEEP: bool>(&mut self, ctx: &mut C, params: &P, env: impl Env) {
        self.0.halt_all::<SWEEP>(ctx, params, env);
        self.1.halt_all::<SWEEP>(ctx, params, env);
    }

    #[inline]
    fn is_running(&self, child: usize) -> bool {
        match child.checked_sub(A::LEN) {
            None => self.0.is_running(child),
            Some(child) => self.1.is_running(child),
        }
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
}

/// Ticks a child of `chosen`, which displaces all of `others`, on `their_side` of it.
#[inline]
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
    #[inline]
    fn halt(&mut self, ctx: &mut C, side: Side) {
        if side == Side::Earlier {
            self.outer.halt(ctx, side);
        }
        if side == self.their_side {
            self.others.halt_all::<false>(ctx, self.params, self.env);
        }
        if side == Side::Later {
            self.outer.halt(ctx, side);
        }
    }

    /// The siblings stay, since their control node may always go back to them.
    #[inline]
    fn cut_off(&mut self, ctx: &mut C, prospect: Prospect) {
        self.outer.cut_off(ctx, prospect);
    }
}
