//! What a save holds of each decorator.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Control;
use crate::runtime::{Branch, Context, Decorator, Errand, Settings, Shift};
use crate::time::Portable;
use crate::timing::Time;
use crate::words::{Cooldown, Counter, Length, Once, Rounds, Supplies, Timeout};

/// A decorator with state.
pub trait Progress<C: ?Sized, P>: Decorator<C, P> {
    /// That state, apart from the settings and from how it is stored.
    type State: Serialize + DeserializeOwned;

    /// Whether other constants can keep it from going on.
    const HAS_LIMIT: bool = false;

    /// `None` if it is as in a new tree.
    fn state(&self, params: &P) -> Option<Self::State>;

    /// Takes a saved state.
    fn restore(&mut self, state: Self::State, params: &P);

    /// Fits the state of a running word to its settings, and says whether it can go on.
    #[inline]
    fn fit(&mut self, _: &P) -> bool {
        true
    }

    /// See [`Node::shift_clock`](crate::Node::shift_clock).
    fn shift_clock(&mut self, _: Shift) {}
}

/// Of `repeat` and `retry`. A count that is read from the context belongs to the run, and is not kept.
#[derive(Serialize, Deserialize)]
pub struct Count {
    done: Option<u32>,
    left: Option<u32>,
}

impl<C: ?Sized, P, const ON_SUCCESS: bool, N: Counter, A: Supplies<C, P, u32>> Progress<C, P>
    for Rounds<ON_SUCCESS, N, A>
{
    type State = Count;
    const HAS_LIMIT: bool = true;

    #[inline]
    fn state(&self, params: &P) -> Option<Count> {
        let (rounds, is_fixed) = (self.rounds.into(), self.count.fixed(params).is_some());
        (rounds != 0).then(|| Count {
            done: is_fixed.then_some(rounds),
            left: (!is_fixed).then_some(rounds.wrapping_neg()),
        })
    }

    #[inline]
    fn restore(&mut self, Count { done, left }: Count, params: &P) {
        self.rounds = N::from_count(match self.count.fixed(params) {
            Some(count) => done.unwrap_or(0).min(count),
            None => left.unwrap_or(0).wrapping_neg(),
        });
    }

    /// Under a count that has been lowered, this round is the last.
    #[inline]
    fn fit(&mut self, params: &P) -> bool {
        let Some(count) = self.count.fixed(params) else { return self.rounds.into() != 0 };
        self.rounds = N::from_count(self.rounds.into().min(count.saturating_sub(1)));
        count > 0
    }
}

/// Of `once`.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    succeeded: bool,
}

impl<C: ?Sized, P> Progress<C, P> for Once {
    type State = Kept;

    #[inline]
    fn state(&self, _: &P) -> Option<Kept> {
        self.kept.map(|succeeded| Kept { succeeded })
    }

    #[inline]
    fn restore(&mut self, Kept { succeeded }: Kept, _: &P) {
        self.kept = Some(succeeded);
    }

    #[inline]
    fn fit(&mut self, _: &P) -> bool {
        self.kept.is_none()
    }
}

/// Of `timeout`.
#[derive(Serialize, Deserialize)]
#[serde(bound = "T: Portable")]
pub struct Limit<T> {
    #[serde(with = "crate::time")]
    deadline: T,
}

impl<C: ?Sized, P, T: Time + Portable, A: Length<C, P, T>> Progress<C, P> for Timeout<T, A> {
    type State = Limit<T>;

    #[inline]
    fn state(&self, _: &P) -> Option<Limit<T>> {
        (self.deadline != T::ZERO).then_some(Limit { deadline: self.deadline })
    }

    #[inline]
    fn restore(&mut self, Limit { deadline }: Limit<T>, _: &P) {
        self.deadline = deadline;
    }

    fn shift_clock(&mut self, shift: Shift) {
        self.deadline = shift.of_timer(self.deadline);
    }
}

/// Of `cooldown`.
#[derive(Serialize, Deserialize)]
#[serde(bound = "T: Portable")]
pub struct Rest<T> {
    #[serde(with = "crate::time")]
    until: T,
    #[serde(with = "crate::time")]
    coming: T,
}

impl<C: ?Sized, P, T: Time + Portable, A: Length<C, P, T>> Progress<C, P> for Cooldown<T, A> {
    type State = Rest<T>;

    #[inline]
    fn state(&self, _: &P) -> Option<Rest<T>> {
        let Self { until, coming, .. } = *self;
        (until != T::ZERO || coming != T::ZERO).then_some(Rest { until, coming })
    }

    #[inline]
    fn restore(&mut self, Rest { until, coming }: Rest<T>, _: &P) {
        (self.until, self.coming) = (until, coming);
    }

    fn shift_clock(&mut self, shift: Shift) {
        self.until = shift.of_timer(self.until);
    }
}

/// Whether a decorator is as in a new tree.
#[inline]
pub fn is_blank<C: ?Sized, P>(_: Context<C>, word: &impl Progress<C, P>, params: &P) -> bool {
    word.state(params).is_none()
}

/// Does a decorator's share of an errand.
pub fn run_errand_on_timer<C: ?Sized, P>(
    _: Context<C>,
    word: &mut impl Progress<C, P>,
    _: &P,
    errand: &Errand<'_>,
) {
    if let Some(shift) = errand.timer_shift() {
        word.shift_clock(shift);
    }
}

/// Does a control node's share of an errand.
pub fn run_errand_on_control<C: ?Sized, P, const N: usize, K: Settings<C, P, N>, M, T>(
    _: Context<C>,
    branch: &mut Branch<N, K, K::State, M, T>,
    params: &P,
    errand: Errand<'_>,
) {
    branch.settings.control(params).run_errand(&mut branch.state, errand);
}

impl<C: ?Sized> Context<C> {
    /// Whether a user's control node with `N` children has frozen the timers in one of them.
    pub fn pauses<const N: usize, P, K: Settings<C, P, N>>(
        self,
        settings: &K,
        state: &K::State,
        child: usize,
        params: &P,
    ) -> bool {
        settings.control(params).pauses(state, child)
    }
}
