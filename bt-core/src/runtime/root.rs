//! The machine at the root of a `bt!`, and what the tree's `impl Node` does with it.

use core::cell::Cell;
use core::marker::PhantomData;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::env::COLD;
use super::frame::starts_alarmed;
use super::{Advance, Alarmed, Code, Displace, Env, Frame, Orders, Part, Standing, alarmed};
use crate::Status;
use crate::check::{Class, Foresight, Layout, hops, may_wait};
use crate::inspect::source::Source;
use crate::inspect::walk::Inspector;

/// Whether any tree of the program has yet had to wait. A type cannot say whether it overrides `stopping`,
/// but with LTO the optimiser can see that nothing sets this, and then drops the code for stops.
static HAS_WAITED: AtomicBool = AtomicBool::new(false);

/// Has the ticks of all trees look for stops from now on.
#[inline(always)]
pub(crate) fn note_wait() {
    HAS_WAITED.store(true, Relaxed);
}

/// What rustc works out about the tree `T` of `N` nodes, whose root is the machine `M`.
struct Plan<T, const N: usize, M, C: ?Sized, P>(PhantomData<fn(T, M, &C, P)>);

impl<T: Layout, const N: usize, M: Part<C, P>, C: ?Sized, P> Plan<T, N, M, C, P> {
    const CLASSES: &'static [&'static Class] = &T::TABLE.classes::<N>(M::CLASS, 1);
    const MAY_WAIT: bool = may_wait(T::TABLE, Self::CLASSES);
}

/// A [`Machine`](super::Machine), as the one bound that its holder needs. The provided methods are for
/// the generated `impl Node`. In them `T` stands for the tree, which has `N` nodes.
///
/// A tree that may wait, and is handed no alarm, is the outermost one. It keeps the alarm for all
/// below it, and begins each tick with a step of their stops.
///
/// Constants choose among the ways to tick and to obey. rustc would follow every branch of an `if`,
/// taken or not, into every subtree, in time that is exponential in their depth.
pub trait Root<C: ?Sized, P>: Part<C, P> + Sized {
    /// Resumes the machine.
    fn tick(&mut self, ctx: &mut C, frame: Frame<'_, P, impl Env, impl Displace<C>>) -> Status;

    /// Whether its last tick gave Running.
    fn runs(&self) -> bool;

    /// Whether one of its own parts is stopping.
    fn has_stop(&self) -> bool;

    /// Whether anything in the tree may be, or may be waiting.
    fn may_have_stop(&self) -> bool;

    /// Notes that.
    fn set_may_have_stop(&mut self, may: bool);

    /// Whether a load has left it halts or clean-ups to begin, which its next step of the stops does.
    fn owes_halts(&self) -> bool;

    /// See `Node::standing`.
    #[inline]
    fn standing(&self) -> Standing {
        Standing {
            runs: Some(self.runs()),
            is_unsettled: self.may_have_stop(),
            owes_halts: self.owes_halts(),
        }
    }

    /// See `Node::tick_in`.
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
            Foresight::new(
                &const {
                    hops::<N>(
                        T::TABLE,
                        Plan::<T, N, Self, C, P>::CLASSES,
                        1,
                        D::HAS_HALT || E::MAY_WATCH,
                    )
                },
            )
        };
        let tick: fn(&mut Self, &mut C, Frame<'_, P, E, D>) -> Status = const {
            if E::MAY_WAIT {
                Self::tick_noting
            } else if Plan::<T, N, Self, C, P>::MAY_WAIT {
                Self::tick_outermost
            } else {
                Self::tick
            }
        };
        tick(self, ctx, Frame { params, env, displace, again, foresight })
    }

    /// Ticks with an alarm of its own.
    #[inline(always)]
    fn tick_outermost(
        &mut self,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        let Frame { params, env, displace, again, foresight } = frame;
        if self.may_have_stop() && HAS_WAITED.load(Relaxed) {
            return self.tick_slowly(ctx, params, env, displace, again, foresight);
        }
        let alarm = Cell::new(false);
        let env = alarmed(env, &alarm);
        self.tick_noting(ctx, Frame { params, env, displace, again, foresight })
    }

    /// Does a step of the stops, and then ticks. A whole frame would be put in memory on every tick.
    #[cold]
    #[inline(never)]
    fn tick_slowly(
        &mut self,
        ctx: &mut C,
        params: &P,
        env: impl Env,
        displace: &mut impl Displace<C>,
        again: bool,
        foresight: Foresight,
    ) -> Status {
        let alarm = Cell::new(false);
        let env = Alarmed::<_, COLD>(env, &alarm);
        self.order(Advance::Step, ctx, params, env);
        self.tick_noting(ctx, Frame { params, env, displace, again, foresight })
    }

    /// Ticks, and notes whether a stop may be left.
    #[inline(always)]
    fn tick_noting(
        &mut self,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        let env = frame.env;
        let status = self.tick(ctx, frame);
        if env.is_alarmed() {
            self.note_alarm(&env);
        }
        status
    }

    /// Notes that something in the tree may be stopping or waiting.
    #[inline(always)]
    fn note_alarm<E: Env>(&mut self, _: &E) {
        self.set_may_have_stop(true);
        if !E::IS_COLD {
            note_wait();
        }
    }

    /// See `Node::obey_in`.
    #[inline]
    fn obey_tree<T: Layout, const N: usize, O: Orders, E: Env>(
        &mut self,
        source: &'static Source,
        params: &P,
        order: O,
        ctx: &mut C,
        mut env: E,
    ) -> bool {
        env.mount(source);
        let obey: fn(&mut Self, O, &mut C, &P, E) -> bool = const {
            if !E::MAY_WAIT && Plan::<T, N, Self, C, P>::MAY_WAIT {
                |tree, order, ctx, params, env| {
                    let alarm = Cell::new(starts_alarmed(order.get()));
                    let env = alarmed(env, &alarm);
                    if const { O::HALTS && T::TABLE.saved.is_some() } && tree.owes_halts() {
                        tree.order(Advance::Step, ctx, params, env);
                    }
                    tree.order(order, ctx, params, env)
                }
            } else if E::MAY_WAIT || O::HALTS {
                Self::order
            } else {
                |_, _, _, _, _| false
            }
        };
        obey(self, order, ctx, params, env)
    }

    /// The same for a template, which does not know what a load has left in its children.
    #[inline]
    fn obey_template<T: Layout, const N: usize, O: Orders, E: Env>(
        &mut self,
        source: &'static Source,
        params: &P,
        order: O,
        ctx: &mut C,
        env: E,
    ) -> bool {
        if O::ADVANCES && E::MAY_WAIT {
            self.set_may_have_stop(true);
        }
        self.obey_tree::<T, N, O, E>(source, params, order, ctx, env)
    }

    /// Obeys, and notes whether a stop may be left.
    #[inline(always)]
    fn order<O: Orders>(&mut self, order: O, ctx: &mut C, params: &P, env: impl Env) -> bool {
        if O::ADVANCES && !self.may_have_stop() {
            return false;
        }
        let answer = self.obey(order, true, ctx, params, env);
        if env.is_alarmed() && (answer || !O::HALTS) {
            self.note_alarm(&env);
        } else if O::ADVANCES {
            self.set_may_have_stop(false);
        }
        answer
    }

    /// See `Node::inspect`.
    fn inspect_tree(&self, source: &'static Source, inspector: &mut Inspector<'_>) {
        let mut inner = inspector.mount(source);
        self.inspect(&mut inner);
        inner.visit_rest();
    }
}

impl<P, E, D> Frame<'_, P, E, D> {
    /// Gives the tick of a clean-up, which may come in a halt, a foresight of its own. The clean-up is
    /// the node `FIRST` of the tree `T`, and `L` has its leaves.
    #[inline(always)]
    pub fn foresee<T: Layout, const N: usize, const FIRST: u16, L: Code<V, C, P>, V, C: ?Sized>(
        &mut self,
    ) {
        self.foresight = const {
            Foresight::new(
                &const { hops::<N>(T::TABLE, &T::TABLE.classes::<N>(L::CLASS, FIRST), FIRST, true) },
            )
        };
    }
}
