//! Where a branch gets its control node from.

use crate::check::Class;
use crate::runtime::{Env, Errand, Forget, Lends, Order, Orders, Standing};
use crate::{Children, Control, Deadline, Status};

/// Where a [`Branch`](super::Branch) gets its control node from.
pub trait Settings<C: ?Sized, P, const N: usize> {
    /// See [`Control::State`].
    type State;

    /// See [`Control::INITIAL`].
    const INITIAL: Self::State;

    /// See [`Control::CLASS`].
    const CLASS: &'static Class;

    /// See [`Control::LEAVES_NONE_RUNNING`].
    const LEAVES_NONE_RUNNING: bool = false;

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

/// Settings or an argument, with the parameters that they need. A named tree's builder returns this.
pub struct Supplied<'a, K, P>(pub K, pub &'a P);

/// The methods of a control node that hands each call to another.
macro_rules! forward_control {
    ($self:ident => $control:expr) => {
        #[inline]
        fn tick(&$self, state: &mut K::State, children: &mut impl Children<C>, ctx: &mut C) -> Status {
            $control.tick_in(state, children, ctx)
        }

        #[inline]
        fn finish(&$self, state: &mut K::State) {
            $control.finish(state);
        }

        #[inline]
        fn halt(&$self, state: &mut K::State, children: &mut impl Children<C>, ctx: &mut C) {
            $control.halt(state, children, ctx);
        }

        #[inline]
        fn next_deadline(&$self, state: &K::State, children: Deadline) -> Deadline {
            $control.next_deadline(state, children)
        }

        #[inline]
        fn idle_deadline(&$self, state: &K::State) -> Deadline {
            $control.idle_deadline(state)
        }

        #[inline]
        fn shift(&$self, state: &mut K::State, order: Order, ctx: &C) {
            $control.shift(state, order, ctx);
        }

        fn is_possible(&$self, state: &K::State, running: Option<[bool; N]>) -> bool {
            $control.is_possible(state, running)
        }

        fn run_errand(&$self, state: &mut K::State, errand: Errand<'_>) {
            $control.run_errand(state, errand);
        }

        #[inline]
        fn obey(&$self, state: &mut K::State, children: impl Lends<C>, order: impl Orders, ctx: &mut C, env: impl Env) -> bool {
            $control.obey(state, children, order, ctx, env)
        }

        #[inline]
        fn forget(&$self, state: &mut K::State, what: Forget) {
            $control.forget(state, what);
        }

        #[inline]
        fn retune(&$self, state: &mut K::State) {
            $control.retune(state);
        }

        fn standing(&$self, state: &K::State) -> Standing {
            $control.standing(state)
        }

        fn pauses(&$self, state: &K::State, child: usize) -> bool {
            $control.pauses(state, child)
        }
    };
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, const N: usize, K: Control<C, N>> Control<C, N> for Borrowed<'_, K> {
    type State = K::State;
    const INITIAL: K::State = K::INITIAL;
    const LEAVES_NONE_RUNNING: bool = K::LEAVES_NONE_RUNNING;

    forward_control!(self => self.0);
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, P, const N: usize, K: Settings<C, P, N>> Control<C, N> for Supplied<'_, K, P> {
    type State = K::State;
    const INITIAL: K::State = K::INITIAL;
    const LEAVES_NONE_RUNNING: bool = K::LEAVES_NONE_RUNNING;
    const CLASS: &'static Class = K::CLASS;

    forward_control!(self => self.0.control(self.1));
}
