//! A [`Control`] node in a tree: its settings, its state and a machine for each child.

mod child_list;
mod children;
mod settings;

pub(crate) use self::child_list::ChildList;
use self::children::{Brood, Halted};
pub use self::settings::{Settings, Stored, Supplied};
use crate::check::Class;
use crate::inspect::walk::Inspector;
use crate::runtime::step::Resident;
use crate::runtime::{Displace, Env, Forget, Frame, Holds, Index, List, Part, Position, Variant};
use crate::{Control, Deadline, Entry, Status};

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
        _: impl Variant<Self::Run, I>,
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
    fn forget(&mut self, what: Forget, params: &P) {
        if !self.entered && !matches!(what, Forget::Places) {
            self.state = K::INITIAL;
        }
        self.children.forget(what, params);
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
