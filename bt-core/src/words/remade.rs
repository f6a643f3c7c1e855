//! A user's control node that mentions a value, and so is made at each start.

use crate::check::Class;
use crate::runtime::{
    Env, Errand, Forget, Lends, Making, Orders, Scope, Settings, Standing, Store, Values,
};
use crate::{Children, Control, Deadline, Status};

/// The node, while it runs, and its state.
pub type Made<K, S> = (Option<K>, S);

impl<'s, C: ?Sized, P, V: Store, const N: usize, K: Control<C, N>, F: Fn(Values<'_, V>) -> K>
    Settings<C, Scope<'s, P, V>, N> for Making<F, V>
{
    type State = Made<K, K::State>;
    const INITIAL: Self::State = (None, K::INITIAL);
    const CLASS: &'static Class =
        if K::CLASS.is_template() { &Class::Task(K::CLASS) } else { K::CLASS };

    #[inline]
    fn control(&self, scope: &Scope<'s, P, V>) -> impl Control<C, N, State = Self::State> {
        Remade(|| scope.read(&self.0))
    }
}

struct Remade<F>(F);

#[diagnostic::do_not_recommend]
impl<C: ?Sized, const N: usize, K: Control<C, N>, F: Fn() -> K> Control<C, N> for Remade<F> {
    type State = Made<K, K::State>;
    const INITIAL: Self::State = (None, K::INITIAL);

    #[inline]
    fn tick(&self, made: &mut Self::State, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        // A template is not told of its end, and is kept between its runs.
        if const { K::CLASS.is_template() } && self.standing(made).runs == Some(false) {
            made.0.insert(self.0()).retune(&mut made.1);
        }
        made.0.get_or_insert_with(&self.0).tick_in(&mut made.1, children, ctx)
    }

    #[inline]
    fn finish(&self, (control, state): &mut Self::State) {
        if let Some(control) = control.take() {
            control.finish(state);
        }
    }

    #[inline]
    fn halt(&self, made: &mut Self::State, children: &mut impl Children<C>, ctx: &mut C) {
        if let Some(control) = made.0.take() {
            control.halt(&mut made.1, children, ctx);
        }
    }

    #[inline]
    fn next_deadline(&self, (control, state): &Self::State, children: Deadline) -> Deadline {
        control.as_ref().map_or(children, |control| control.next_deadline(state, children))
    }

    fn is_possible(&self, (control, state): &Self::State, running: Option<[bool; N]>) -> bool {
        control.as_ref().map_or(running.is_none(), |control| control.is_possible(state, running))
    }

    #[inline]
    fn idle_deadline(&self, (control, state): &Self::State) -> Deadline {
        control.as_ref().map_or(Deadline::EveryTick, |control| control.idle_deadline(state))
    }

    fn run_errand(&self, (control, state): &mut Self::State, errand: Errand<'_>) {
        if let Some(control) = control {
            control.run_errand(state, errand);
        }
    }

    #[inline]
    fn obey(
        &self,
        (control, state): &mut Self::State,
        children: impl Lends<C>,
        order: impl Orders,
        ctx: &mut C,
        env: impl Env,
    ) -> bool {
        control.as_ref().is_some_and(|control| control.obey(state, children, order, ctx, env))
    }

    #[inline]
    fn forget(&self, (control, state): &mut Self::State, what: Forget) {
        if let Some(control) = control {
            control.forget(state, what);
        }
    }

    fn standing(&self, (control, state): &Self::State) -> Standing {
        control.as_ref().map_or(Standing::IDLE, |control| control.standing(state))
    }

    fn pauses(&self, (control, state): &Self::State, child: usize) -> bool {
        control.as_ref().is_some_and(|control| control.pauses(state, child))
    }
}
