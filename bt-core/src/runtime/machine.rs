//! An index together with the parts that it names.

use core::mem;
use core::ops::RangeInclusive;

use super::list::precedes;
use super::{Code, Displace, Env, Frame, Holds, Index, List, Part, Peek, Resident};
use crate::check::Class;
use crate::inspect::source::{Number, Source};
use crate::inspect::walk::Inspector;
use crate::{Deadline, Node, Status};

/// A stretch of tree in which at most one part runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Machine<I, L> {
    /// Names the running part, and holds it if it is a task.
    pub index: I,
    /// The parts, in tree order.
    pub leaves: L,
}

/// Halts the running part, if it is among `leaves`, and the decorators above it that are among the
/// `halted`. Leaves `next` in the index.
#[inline]
pub(super) fn stop<C: ?Sized, P: Copy, I: Index<C>, L: List<C, P>>(
    index: &mut I,
    next: I,
    leaves: &mut L,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: P,
    env: impl Env,
) {
    // The index changes first, so that a `halt` that panics is not called a second time.
    let stopped = mem::replace(index, next);
    if !precedes(stopped.node(), L::FIRST) {
        halt_parts::<false, _, _, _>(stopped, leaves, halted, ctx, params, env);
    }
}

#[inline]
fn halt_parts<const SWEEP: bool, C: ?Sized, P: Copy, L: List<C, P>>(
    mut stopped: impl Index<C>,
    leaves: &mut L,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: P,
    mut env: impl Env,
) {
    let node = stopped.node();
    leaves.halt::<SWEEP>(node, ctx, params, env);
    let mut below = env;
    below.place_at(node, false);
    stopped.halt_task(ctx, below);
    drop(stopped);
    env.note_halt(node, L::is_chunk(node));
    leaves.unwind(halted, ctx, params, env);
    env.halted_below(0);
}

/// The numbers of all the nodes after `node`.
#[inline]
pub(super) const fn after(node: Number) -> RangeInclusive<Number> {
    node + 1..=Number::MAX
}

impl<I, L> Holds for Machine<I, L> {
    type Run = ();
}

/// A machine is itself a part when a large tree is cut into chunks.
impl<C: ?Sized, P: Copy, I: Index<C>, L: Code<I, C, P>> Part<C, P> for Machine<I, L> {
    type Kind = Resident;

    const CLASS: &'static Class = L::CLASS;
    const IS_CHUNK: bool = true;

    #[inline(always)]
    fn tick(
        &mut self,
        _: Option<&mut ()>,
        ctx: &mut C,
        mut frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        // Sequences and the like reset the children that finish.
        frame.again &= L::IS_BARE;
        frame.env.open();
        let status = L::tick(&mut self.index, &mut self.leaves, ctx, &mut frame);
        frame.env.close();
        status
    }

    #[inline]
    fn halt(&mut self, _: bool, ctx: &mut C, params: P, env: impl Env) {
        let stopped = mem::replace(&mut self.index, I::idle());
        halt_parts::<true, _, _, _>(stopped, &mut self.leaves, &after(0), ctx, params, env);
    }

    #[inline]
    fn forget(&mut self) {
        self.leaves.forget();
    }

    #[inline]
    fn next_deadline(&self, params: P) -> Deadline {
        let mut task = None;
        self.index.peek(&mut task);
        match self.index.node() {
            0 => Deadline::EveryTick,
            running => self.leaves.next_deadline(running, task, params),
        }
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        self.leaves.inspect(self.index.node(), &|below| self.index.peek(below), inspector);
    }
}

/// What the generated `impl Node` calls on the machine at the root of a `bt!`.
pub trait Root<C: ?Sized, P: Copy>: Part<C, P> {
    /// See `Node::tick_in`.
    #[inline(always)]
    fn tick_tree(
        &mut self,
        source: &'static Source,
        params: P,
        ctx: &mut C,
        frame: Frame<'_, (), impl Env, impl Displace<C>>,
    ) -> Status {
        self.tick(None, ctx, frame.mount(source, params))
    }

    /// See `Node::halt_in`.
    #[inline]
    fn halt_tree(&mut self, source: &'static Source, params: P, ctx: &mut C, mut env: impl Env) {
        env.mount(source);
        self.halt(true, ctx, params, env);
    }

    /// See `Node::inspect`.
    fn inspect_tree(&self, source: &'static Source, inspector: &mut Inspector<'_>) {
        inspector.mount(source, &|inner| self.inspect(inner));
    }
}

impl<C: ?Sized, P: Copy, M: Part<C, P>> Root<C, P> for M {}

impl<C: ?Sized> Peek<C> for Option<Deadline> {
    #[inline]
    fn task(&mut self, task: &impl Node<C>) {
        *self = Some(task.next_deadline());
    }
}

impl<C: ?Sized> Peek<C> for Inspector<'_> {
    fn task(&mut self, task: &impl Node<C>) {
        task.inspect(self);
    }
}
