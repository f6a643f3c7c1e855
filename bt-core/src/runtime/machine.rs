//! An index together with the parts that it names.

use super::halt::{EVERYTHING, stop};
use super::step::Resident;
use super::{
    Code, Displace, Env, Forget, Frame, Holds, Index, List, Part, Peek, Position, Variant,
};
use crate::check::{Class, Foresight, Layout, hops};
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

impl<I, L> Holds for Machine<I, L> {
    type Run = ();
}

/// A machine is itself a part when a large tree is cut into chunks.
impl<C: ?Sized, P, I: Index<C>, L: Code<I, C, P>> Part<C, P> for Machine<I, L> {
    const CLASS: &'static Class = L::CLASS;
    const IS_CHUNK: bool = true;
    const HAS_HALT: bool = L::HAS_HALT;

    #[inline(always)]
    fn step<const AT: Position, const HAS_ARM: bool, Outer: Index<C>>(
        &mut self,
        index: &mut Outer,
        _: impl Variant<Self::Run, Outer>,
        mut later: impl List<C, P>,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        frame.step_resident(AT, Resident::Chunk, index, &mut later, ctx, |ctx, frame| {
            self.tick(ctx, frame)
        })
    }

    #[inline]
    fn halt(&mut self, _: bool, ctx: &mut C, params: &P, env: impl Env) {
        stop(&mut self.index, I::idle(), &mut self.leaves, &EVERYTHING, ctx, params, env);
    }

    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        self.leaves.forget(what, params);
    }

    #[inline]
    fn next_deadline(&self, params: &P) -> Deadline {
        let mut task = None;
        self.index.peek(&mut task);
        match self.index.node() {
            0 => Deadline::EveryTick,
            running => self.leaves.next_deadline(running, task, params),
        }
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        let running = self.index.node();
        self.leaves.inspect(&(0..running), running, inspector);
        let running_leaves = inspector.running_leaves();
        self.leaves.inspect(&(running..running + 1), running, inspector);
        inspector.visit_through(running, running);
        self.index.peek(inspector);
        if running != 0 && inspector.running_leaves() == running_leaves {
            inspector.visit_running_leaf(running);
        }
        self.leaves.inspect(&(running + 1..Number::MAX), running, inspector);
    }
}

/// A [`Machine`], as the one bound that its holder needs. The provided methods are for the generated
/// `impl Node`, whose machine is the root of a `bt!`.
pub trait Root<C: ?Sized, P>: Part<C, P> {
    /// Resumes the machine.
    fn tick(&mut self, ctx: &mut C, frame: Frame<'_, P, impl Env, impl Displace<C>>) -> Status;

    /// Whether a part is running.
    fn runs(&self) -> bool;

    /// See `Node::tick_in`. `T` stands for the tree, which has `N` nodes.
    #[inline(always)]
    fn tick_tree<T: Layout, const N: usize, E: Env, D: Displace<C>>(
        &mut self,
        source: &'static Source,
        params: &P,
        ctx: &mut C,
        frame: Frame<'_, (), E, D>,
    ) -> Status {
        let Frame { mut env, displace, again, .. } = frame;
        env.mount(source);
        let foresight = const {
            Foresight::new(&const { hops::<N>(T::TABLE, Self::CLASS, D::HAS_HALT || E::MAY_WATCH) })
        };
        self.tick(ctx, Frame { params, env, displace, again, foresight })
    }

    /// See `Node::halt_in`.
    #[inline]
    fn halt_tree(&mut self, source: &'static Source, params: &P, ctx: &mut C, mut env: impl Env) {
        env.mount(source);
        self.halt(true, ctx, params, env);
    }

    /// See `Node::inspect`.
    fn inspect_tree(&self, source: &'static Source, inspector: &mut Inspector<'_>) {
        let mut inner = inspector.mount(source);
        self.inspect(&mut inner);
        inner.visit_rest();
    }
}

impl<C: ?Sized, P, I: Index<C>, L: Code<I, C, P>> Root<C, P> for Machine<I, L> {
    #[inline(always)]
    fn tick(&mut self, ctx: &mut C, mut frame: Frame<'_, P, impl Env, impl Displace<C>>) -> Status {
        // Sequences and the like reset the children that finish.
        frame.again &= L::IS_BARE;
        frame.env.open();
        let status = L::tick(&mut self.index, &mut self.leaves, ctx, &mut frame);
        frame.env.close();
        status
    }

    #[inline]
    fn runs(&self) -> bool {
        self.index.position() != 0
    }
}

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
