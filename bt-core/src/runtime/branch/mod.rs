//! A [`Control`] node in a tree: its settings, its state and a machine for each child.

mod child_list;
mod children;
mod settings;

use self::child_list::ChildList;
use self::children::{Brood, Halted};
pub use self::settings::{Settings, Stored, Supplied};
use crate::check::{Class, Foresight};
use crate::inspect::walk::Inspector;
use crate::inspect::{Change, Delay};
use crate::runtime::step::Resident;
use crate::runtime::template::{Loan, Machines};
use crate::runtime::{
    Displace, Env, Forget, Frame, Holds, Index, List, Orders, Part, Position, Site, Variant,
};
use crate::{Control, Deadline, Entry, Status};

#[inline]
const fn leaves_none_running<C: ?Sized, const N: usize, K: Control<C, N>>(_: &K) -> bool {
    K::LEAVES_NONE_RUNNING
}

/// A control node with `N` children. It, and not the node's author, halts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch<const N: usize, K, S, M, T = ()> {
    /// Where it gets the node from.
    pub settings: K,
    /// See [`Control::State`].
    pub state: S,
    pub(crate) life: Life,
    /// A machine for each child.
    pub children: M,
    pub(crate) site: T,
}

/// How far a run of a [`Branch`] has got. A template keeps track of that itself, and stays idle here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Life {
    Idle,
    /// From before its first tick, so that a halt finds the node even if that tick panics.
    Entered,
    /// It has decided, and gives Success when no child is stopping.
    Succeeds,
    Fails,
}

impl Life {
    #[inline]
    fn has_decided(self) -> bool {
        matches!(self, Self::Succeeds | Self::Fails)
    }
}

impl<const N: usize, K, S, M, T: Site> Branch<N, K, S, M, T> {
    /// A node that has not started.
    pub const fn new(settings: K, state: S, children: M) -> Self {
        Self { settings, state, life: Life::Idle, children, site: T::NEW }
    }

    /// Whether the node has nothing to remember.
    #[inline]
    pub const fn has_no_state(&self) -> bool {
        size_of::<S>() == 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick<C: ?Sized, P>(
        &mut self,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status
    where
        K: Settings<C, P, N, State = S>,
        M: ChildList<C, P>,
    {
        let (params, env) = (frame.params, frame.env);
        let entry = match self.life {
            _ if const { K::CLASS.is_template() } => Entry::Fresh,
            Life::Entered => Entry::Resumed,
            life if env.is_alarmed() && life.has_decided() => {
                return self.conclude(Status::of(self.life == Life::Succeeds), env);
            }
            _ => {
                self.life = Life::Entered;
                if frame.again { Entry::Again } else { Entry::Fresh }
            }
        };
        let control = self.settings.control(params);
        let children = &mut Brood { machines: &mut self.children, frame, entry, site: self.site };
        let status = control.tick_in(&mut self.state, children, ctx);
        if matches!(status, Status::Running) || const { K::CLASS.is_template() } {
            return status;
        }
        if !leaves_none_running(&control) {
            self.children.halt_running(ctx, params, env);
        }
        control.finish(&mut self.state);
        drop(control);
        self.conclude(status, env)
    }

    /// Gives the node's result, unless a child is stopping.
    #[inline(always)]
    fn conclude<C: ?Sized, P>(&mut self, result: Status, mut env: impl Env) -> Status
    where
        M: ChildList<C, P>,
    {
        if env.is_alarmed() && self.children.has_stop() {
            self.life = if result == Status::Success { Life::Succeeds } else { Life::Fails };
            env.report_here(Change::Delay(Delay::Waiting));
            return Status::Running;
        }
        self.life = Life::Idle;
        result
    }
}

impl<const N: usize, K, S, M: Holds, T: Site> Holds for Branch<N, K, S, M, T> {
    type Run = ();
    type Need = T::Need<M::Need>;
}

impl<C: ?Sized, P, const N: usize, K, S, M, T: Site> Part<C, P> for Branch<N, K, S, M, T>
where
    K: Settings<C, P, N, State = S>,
    M: ChildList<C, P>,
{
    const CLASS: &'static Class = &Class::Both(K::CLASS, M::CLASS);

    #[inline(always)]
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        _: impl Variant<Self::Run, I::Variants>,
        mut later: impl List<C, P>,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        let resident =
            const { if K::CLASS.is_template() { Resident::Leaf } else { Resident::Branch } };
        let resident =
            frame.arrive_at_branch(AT, resident, self.life != Life::Entered, index, &later);
        frame
            .tick_resident(AT, resident, index, &mut later, ctx, |ctx, frame| self.tick(ctx, frame))
    }

    #[inline]
    fn obey<O: Orders>(
        &mut self,
        order: O,
        _: bool,
        ctx: &mut C,
        params: &P,
        env: impl Env,
    ) -> bool {
        if const { K::CLASS.is_template() } {
            let (machines, foresight) = (&self.children.lend(), Foresight::NONE);
            let children = Loan { site: self.site, machines, params, foresight };
            let answer =
                self.settings.control(params).obey(&mut self.state, children, order, ctx, env);
            // A patch can move a stop into a child, unknown to the template.
            return (O::ADVANCES && machines.obey_rest(order, ctx, params, env)) | answer;
        }
        if O::HALTS && self.life == Life::Idle {
            return false;
        }
        if const { !O::HALTS && !O::ADVANCES } {
            self.settings.control(params).shift(&mut self.state, order.get(), ctx);
        }
        let answer = self.children.obey(order, ctx, params, env);
        if O::ADVANCES && self.life.has_decided() {
            env.raise_alarm();
        }
        if O::HALTS {
            if self.life == Life::Entered {
                self.settings.control(params).halt(&mut self.state, &mut Halted, ctx);
            }
            self.life = Life::Idle;
        }
        answer
    }

    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        let mut is_at_rest = self.life != Life::Entered;
        if const { K::CLASS.is_template() } {
            let control = self.settings.control(params);
            control.forget(&mut self.state, what);
            is_at_rest = control.standing(&self.state).is_at_rest();
        }
        if is_at_rest && !matches!(what, Forget::Places) {
            self.state = K::INITIAL;
        }
        self.children.forget(what, params);
    }

    #[inline]
    fn next_deadline(&self, params: &P) -> Deadline {
        let children = self.children.next_deadline(params);
        if self.life != Life::Entered && const { !K::CLASS.is_template() } {
            return children.unwrap_or(Deadline::EveryTick);
        }
        let control = self.settings.control(params);
        let children = children.unwrap_or_else(|| control.idle_deadline(&self.state));
        let own = control.next_deadline(&self.state, children);
        if self.children.has_stop() { own.min(children) } else { own }
    }

    fn delay(&self) -> Option<Delay> {
        self.life.has_decided().then_some(Delay::Waiting)
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        self.children.inspect(inspector);
    }
}
