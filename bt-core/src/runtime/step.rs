//! The protocol that every part's [`step`](super::Part::step) follows.
//!
//! A step comes to its part, ticks it, and notes the result in the index. One that must not act
//! beside what it displaces [makes way](Frame::make_way) first; any other displaces when it
//! gives Running. A command first halts what the tick cannot get back to after it.
//!
//! The index is always exact: it names a part from its Running until its Success, Failure or halt,
//! and a task or some branches from their start. So during a step it names that part, or nothing, or one
//! of the `later` parts, which a reactive node has put behind it.
//!
//! A leaf that is not instant may have to wait for a stop instead: see `wait.rs`.

use core::ops::RangeInclusive;

use super::halt::{after, stop};
use super::{Aside, Displace, Env, Extent, Frame, Index, List, Position, Side, Stage, Variants};
use crate::Status;
use crate::check::{Foresight, Prospect};
use crate::inspect::source::Number;

/// The kinds of part that live in the list.
#[derive(Clone, Copy)]
pub(crate) enum Resident {
    /// Or a template, which has numbers of its own too.
    Leaf,
    Branch,
    /// A branch that the index has named since its start, unless the alarm was raised then.
    Named,
    Chunk,
}

impl<P, E: Env, D> Frame<'_, P, E, D> {
    /// Comes to the part `at` this position.
    #[inline(always)]
    pub(crate) fn arrive<C: ?Sized, I: Index<C>>(
        &mut self,
        at: Position,
        is_chunk: bool,
        index: &I,
    ) {
        if E::MAY_WATCH {
            self.env.arrive(I::NODES[at], is_chunk, index.node(&self.env));
        }
    }

    /// Comes to `node`, which starts only after the halts that it causes.
    #[inline(always)]
    fn approach<C: ?Sized>(&mut self, node: Number, index: &impl Index<C>) {
        if E::MAY_WATCH {
            self.env.approach(node, index.node(&self.env));
        }
    }

    /// Comes to a command, and halts what it cuts off, in this machine and those above it.
    #[inline(always)]
    pub(super) fn arrive_at_command<C: ?Sized, I: Index<C>, Later: List<C, P>>(
        &mut self,
        at: Position,
        index: &mut I,
        later: &mut Later,
        ctx: &mut C,
    ) where
        D: Displace<C>,
    {
        let node = I::NODES[at];
        self.approach(node, index);
        // An observer sees even the halts that call nothing.
        if const { Later::HAS_HALT || D::HAS_HALT || E::MAY_WATCH }
            && let Some(prospect) = self.foresight.after_command(node)
        {
            self.and_later(node, Resident::Branch, index, later).cut_off(ctx, prospect);
        }
        self.env.start(node);
    }

    /// Comes to a task, and says whether it is to start. If so, it has made way. `None` if it waits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn starts<C: ?Sized, I: Index<C>>(
        &mut self,
        at: Position,
        index: &mut I,
        later: &mut impl List<C, P>,
        ctx: &mut C,
    ) -> Option<bool>
    where
        D: Displace<C>,
    {
        if index.position() == at && !index.is_taken(&self.env) {
            self.approach(I::NODES[at], index);
            return Some(false);
        }
        self.arrive_displacing(at, index, later, ctx);
        if E::MAY_WAIT && self.env.is_alarmed() {
            if self.waits(at, Stage::Starts, index, later, ctx) {
                return None;
            }
            index.get_mut().aside.set_point(None);
        }
        Some(true)
    }

    /// Comes to a part that makes way as it starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn arrive_displacing<C: ?Sized, I: Index<C>>(
        &mut self,
        at: Position,
        index: &mut I,
        later: &mut impl List<C, P>,
        ctx: &mut C,
    ) where
        D: Displace<C>,
    {
        self.approach(I::NODES[at], index);
        if !index.is_at(at, &self.env) {
            self.make_way(I::NODES[at], index, later, ctx);
            self.env.start(I::NODES[at]);
        }
    }

    /// Halts all that `node` displaces, in this machine and those above it, from left to right.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn make_way<C: ?Sized>(
        &mut self,
        node: Number,
        index: &mut impl Index<C>,
        later: &mut impl List<C, P>,
        ctx: &mut C,
    ) where
        D: Displace<C>,
    {
        let mut displaced = self.and_later(node, Resident::Branch, index, later);
        displaced.halt(ctx, Side::Earlier);
        displaced.halt(ctx, Side::Later);
    }

    #[inline(always)]
    pub(super) fn and_later<'a, I, Later>(
        &'a mut self,
        node: Number,
        resident: Resident,
        index: &'a mut I,
        later: &'a mut Later,
    ) -> AndLater<'a, I, Later, P, E, D> {
        let Self { params, env, foresight, .. } = *self;
        AndLater { node, resident, index, later, params, env, foresight, outer: self.displace }
    }

    /// Tells the observer a part's result.
    #[inline(always)]
    pub(super) fn report<C: ?Sized, I: Index<C>>(
        &mut self,
        at: Position,
        is_chunk: bool,
        status: Status,
        _: &I,
    ) {
        if E::MAY_WATCH {
            self.env.result(I::NODES[at], is_chunk, status);
        }
    }

    /// Has the index name a part that gave Running, and halts the later part that it named.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn hold<C: ?Sized, I: Index<C>, Later: List<C, P>>(
        &mut self,
        at: Position,
        index: &mut I,
        later: &mut Later,
        ctx: &mut C,
    ) {
        if !Later::IS_EMPTY && index.is_past(at, &self.env) {
            self.env.rise_to(index.node(&self.env));
            stop(index, at, later, &after(I::NODES[at]), ctx, self.params, self.env);
        } else {
            index.name(at, &self.env);
        }
    }

    /// Ends the step of a leaf that the index names already. A task that has finished is dropped.
    #[inline(always)]
    pub(crate) fn settle_named<C: ?Sized, I: Index<C>>(
        &mut self,
        at: Position,
        status: Status,
        index: &mut I,
    ) -> Status {
        self.report(at, false, status, index);
        if !matches!(status, Status::Running) {
            index.get_mut().part = I::Variants::idle();
        }
        status
    }

    /// The whole step of a part that lives in the list, and may start tasks of its own.
    #[inline(always)]
    pub(crate) fn step_resident<C: ?Sized, I: Index<C>, Later: List<C, P>>(
        &mut self,
        at: Position,
        resident: Resident,
        index: &mut I,
        later: &mut Later,
        ctx: &mut C,
        tick: impl FnOnce(&mut C, Frame<'_, P, E, AndLater<'_, I, Later, P, E, D>>) -> Status,
    ) -> Status {
        self.arrive(at, matches!(resident, Resident::Chunk), index);
        self.tick_resident(at, resident, index, later, ctx, tick)
    }

    /// The same, once the tick has come to it.
    #[inline(always)]
    pub(super) fn tick_resident<C: ?Sized, I: Index<C>, Later: List<C, P>>(
        &mut self,
        at: Position,
        resident: Resident,
        index: &mut I,
        later: &mut Later,
        ctx: &mut C,
        tick: impl FnOnce(&mut C, Frame<'_, P, E, AndLater<'_, I, Later, P, E, D>>) -> Status,
    ) -> Status {
        let (node, is_chunk) = (I::NODES[at], matches!(resident, Resident::Chunk));
        let Self { params, env, again, foresight, .. } = *self;
        let env = env.below(node, is_chunk);
        let displace = &mut self.and_later(node, resident, index, later);
        let status = tick(ctx, Frame { params, env, displace, again, foresight });
        self.report(at, is_chunk, status, index);
        if !matches!(status, Status::Running) {
            self.release_part(at, index, later);
        } else if !matches!(resident, Resident::Named) || self.env.is_alarmed() {
            self.hold(at, index, later, ctx);
        }
        status
    }

    /// Comes to a branch, and gives its kind. With no later part to keep track of, the index can name
    /// it as it `starts`, which spares every further tick a store.
    #[inline(always)]
    pub(super) fn arrive_at_branch<C: ?Sized, Later: Extent>(
        &mut self,
        at: Position,
        resident: Resident,
        starts: bool,
        index: &mut impl Index<C>,
        _: &Later,
    ) -> Resident {
        self.arrive(at, false, index);
        if !Later::IS_EMPTY || !matches!(resident, Resident::Branch) {
            return resident;
        }
        if starts && !self.env.is_alarmed() {
            index.name(at, &self.env);
        }
        Resident::Named
    }

    /// Enters the word numbered `node`, after halting what it displaces.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn preempt<C: ?Sized>(
        &mut self,
        node: Number,
        index: &mut impl Index<C>,
        mut later: impl List<C, P>,
        ctx: &mut C,
    ) where
        D: Displace<C>,
    {
        self.approach(node, index);
        self.make_way(node, index, &mut later, ctx);
        self.go_into(node, index);
    }

    /// On behalf of `node`, halts the running part if it is at one of these `positions`, which are
    /// those of the nodes numbered `within`.
    #[inline(always)]
    pub fn halt_within<C: ?Sized, I: Index<C>>(
        &mut self,
        node: Number,
        within: RangeInclusive<Number>,
        positions: RangeInclusive<Position>,
        index: &mut I,
        leaves: &mut impl List<C, P>,
        ctx: &mut C,
    ) {
        if index.is_among(&within, positions, &self.env) {
            self.env.rise_to(node);
            stop(index, 0, leaves, &within, ctx, self.params, self.env);
        }
    }

    /// Clears the index, if it names the part that has just finished.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn release_part<C: ?Sized, I: Index<C>, Later: Extent>(
        &self,
        at: Position,
        index: &mut I,
        _: &Later,
    ) {
        if Later::IS_EMPTY || index.is_at(at, &self.env) {
            index.name(0, &self.env);
        }
    }
}

/// Displaces the part after `node` that `index` names, as well as what `outer` displaces.
pub(crate) struct AndLater<'a, I, Later, P, E, D> {
    node: Number,
    /// What `node` is. What is below a leaf has numbers of its own.
    resident: Resident,
    index: &'a mut I,
    later: &'a mut Later,
    params: &'a P,
    env: E,
    foresight: Foresight,
    outer: &'a mut D,
}

impl<C: ?Sized, I: Index<C>, Later: List<C, P>, P, E: Env, D: Displace<C>> Displace<C>
    for AndLater<'_, I, Later, P, E, D>
{
    const HALTS: bool = !Later::IS_EMPTY || D::HALTS;
    const HAS_HALT: bool = Later::HAS_HALT || D::HAS_HALT;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halt(&mut self, ctx: &mut C, side: Side) {
        if !Later::IS_EMPTY && matches!(side, Side::Later) && self.index.node(&self.env) > self.node
        {
            stop(self.index, 0, self.later, &after(self.node), ctx, self.params, self.env);
        }
        if D::HALTS {
            self.outer.halt(ctx, side);
        }
    }

    #[inline(always)]
    fn cut_off(&mut self, ctx: &mut C, mut prospect: Prospect) {
        if let Resident::Leaf = self.resident {
            let Some(seen) = self.foresight.after_subtree(self.node, prospect) else { return };
            prospect = seen;
        }
        if !Later::IS_EMPTY
            && self.index.node(&self.env) > self.node
            && self.foresight.cuts_off(prospect, self.index.node(&self.env))
        {
            stop(self.index, 0, self.later, &after(self.node), ctx, self.params, self.env);
        }
        if D::HALTS {
            self.outer.cut_off(ctx, prospect);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holds_up(&mut self, ctx: &mut C) -> bool {
        // A leaf in front of what has been chosen only guards it.
        if !Later::IS_EMPTY && self.index.node(&self.env) > self.node {
            return false;
        }
        let mut aside = self.index.get().aside;
        // A chunk has looked at its own stops.
        if let Resident::Chunk = self.resident {
            aside.set(I::position_of(self.node), false);
        }
        aside.has_stop() || self.outer.holds_up(ctx)
    }
}
