//! A [`Control`] node in a tree: its settings, its state and a machine for each child.

mod child_list;
mod children;

pub(crate) use self::child_list::ChildList;
use self::children::{Brood, Halted};
use crate::check::Class;
use crate::inspect::walk::Inspector;
use crate::runtime::step::Resident;
use crate::runtime::{Displace, Env, Frame, Holds, Index, List, Part, Position};
use crate::{Children, Control, Deadline, Entry, Status};

/// Where a [`Branch`] gets its control node from.
pub trait Settings<C: ?Sized, P, const N: usize> {
    /// See [`Control::State`].
    type State;

    /// See [`Control::INITIAL`].
    const INITIAL: Self::State;

    /// See [`Control::CLASS`].
    const CLASS: &'static Class;

    /// The control node, for the length of one call.
    fn control(&self, params: &P) -> impl Control<C, N, State = Self::State>;
}

/// A control node that lives as long as the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stored<K>(pub K);

impl<C: ?Sized, P, const N: usize, K: Control<C, N>> Settings<C, P, N> for Stored<K> {
    type State = K::State;
    const INITIAL: K::State = K::INITIAL;
    const CLASS: &'static Class = K::CLASS;

    #[inline]
    fn control(&self, _: &P) -> impl Control<C, N, State = K::State> {
        Borrowed(&self.0)
    }
}

struct Borrowed<'a, K>(&'a K);

#[diagnostic::do_not_recommend]
impl<C: ?Sized, const N: usize, K: Control<C, N>> Control<C, N> for Borrowed<'_, K> {
    type State = K::State;
    const INITIAL: K::State = K::INITIAL;
    const LEAVES_NONE_RUNNING: bool = K::LEAVES_NONE_RUNNING;

    #[inline]
    fn tick(&self, state: &mut K::State, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        self.0.tick(state, children, ctx)
    }

    #[inline]
    fn finish(&self, state: &mut K::State) {
        self.0.finish(state);
    }

    #[inline]
    fn halt(&self, state: &mut K::State, children: &mut impl Children<C>, ctx: &mut C) {
        self.0.halt(state, children, ctx);
    }

    #[inline]
    fn next_deadline(&self, state: &K::State, children: Deadline) -> Deadline {
        self.0.next_deadline(state, children)
    }

    fn is_possible(&self, state: &K::State, running: Option<[bool; N]>) -> bool {
        self.0.is_possible(state, running)
    }
}

#[inline]
const fn leaves_none_running<C: ?Sized, const N: usize, K: Control<C, N>>(_: &K) -> bool {
    K::LEAVES_NONE_RUNNING
}

/// A control node with `N` children. It, and not the node's author, halts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch<const N: usize, K, S, M> {
    pub(crate) settings: K,
    pub(crate) state: S,
    /// Set before the first tick, so that a halt finds the node even if that tick panics.
    pub(crate) entered: bool,
    pub(crate) children: M,
}

impl<const N: usize, K, S, M> Branch<N, K, S, M> {
    /// A node that has not started.
    pub const fn new(settings: K, state: S, children: M) -> Self {
        Self { settings, state, entered: false, children }
    }

    #[inline]
    fn tick<C: ?Sized, P>(
        &mut self,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status
    where
        K: Settings<C, P, N, State = S>,
        M: ChildList<C, P>,
    {
        let entry = if self.entered {
            Entry::Resumed
        } else {
            self.entered = true;
            if frame.again { Entry::Again } else { Entry::Fresh }
        };
        let (params, env) = (frame.params, frame.env);
        let control = self.settings.control(params);
        let children = &mut Brood { machines: &mut self.children, frame, entry };
        let status = control.tick(&mut self.state, children, ctx);
        if !matches!(status, Status::Running) {
            if !leaves_none_running(&control) {
                self.children.halt_all::<false>(ctx, params, env);
            }
            control.finish(&mut self.state);
            self.entered = false;
        }
        status
    }
}

impl<const N: usize, K, S, M> Holds for Branch<N, K, S, M> {
    type Run = ();
}

impl<C: ?Sized, P, const N: usize, K, S, M> Part<C, P> for Branch<N, K, S, M>
where
    K: Settings<C, P, N, State = S>,
    M: ChildList<C, P>,
{
    const CLASS: &'static Class = &Class::Both(K::CLASS, M::CLASS);

    #[inline(always)]
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        _: impl FnOnce(Self::Run) -> I,
        mut later: impl List<C, P>,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        frame.step_resident(AT, Resident::Branch, index, &mut later, ctx, |ctx, frame| {
            self.tick(ctx, frame)
        })
    }

    #[inline]
    fn halt(&mut self, _: bool, ctx: &mut C, params: &P, env: impl Env) {
        if !self.entered {
            return;
        }
        self.children.halt_all::<true>(ctx, params, env);
        self.settings.control(params).halt(&mut self.state, &mut Halted, ctx);
        self.entered = false;
    }

    #[inline]
    fn forget(&mut self) {
        if !self.entered {
            self.state = K::INITIAL;
        }
        self.children.forget();
    }

    #[inline]
    fn next_deadline(&self, params: &P) -> Deadline {
        let children = self.children.next_deadline(params).unwrap_or(Deadline::EveryTick);
        self.settings.control(params).next_deadline(&self.state, children)
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        self.children.inspect(inspector);
    }
}
