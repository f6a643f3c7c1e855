use core::ops::{Range, RangeInclusive};
use core::time::Duration;

use crate::check::{Facts, Waits};
use crate::context::Tells;
use crate::runtime::{Displace, DynEnv, Env, Errand, Frame, Order, Standing};
use crate::timing::Time;
use crate::{Deadline, Node, Status, Ticks};

/// A leaf that gives Running for a time, then Success. A zero duration costs no tick.
///
/// Write `Wait(duration)`, or `|ctx| Wait(ctx.delay)` to read the duration when the leaf starts. It may
/// also be in [`Ticks`], or with the feature `rand` a range to draw from at each start.
#[doc(alias = "delay", alias = "sleep")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "L: crate::time::Portable, T: crate::time::Portable")
)]
pub struct Wait<L = Duration, T = L> {
    #[cfg_attr(feature = "serde", serde(with = "crate::time"))]
    duration: L,
    #[cfg_attr(feature = "serde", serde(default, with = "crate::time"))]
    deadline: Option<T>,
}

/// Waits for `duration` from each start. It is a function so that a wait reads like the other nodes.
#[expect(non_snake_case)]
#[must_use]
pub const fn Wait<L: Span>(duration: L) -> Wait<L, L::Time> {
    Wait { duration, deadline: None }
}

/// What a [`Wait`](struct@Wait) takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a length of time",
    label = "expected a `Duration`",
    note = "a time has a unit: write `Duration::from_millis(…)`, or `Ticks(…)` for a `TickClock`",
    note = "to read it from the context, write `|ctx| Wait(…)`; a range of durations needs the feature `rand`"
)]
pub trait Span {
    type Time: Time;
}

/// A [`Span`] that the context `C` is enough for.
#[diagnostic::on_unimplemented(
    message = "a `Wait` cannot take its length from `{Self}` in a tree over `{C}`",
    note = "a time has a unit: write `Duration::from_millis(…)`, or `Ticks(…)` for a `TickClock`",
    note = "a range is drawn from at each start, which needs `impl Random for {C}`"
)]
pub trait Lasts<C: ?Sized>: Span {
    fn length(&self, ctx: &mut C) -> Self::Time;
}

macro_rules! fixed_spans {
    ($($time:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Span for $time {
            type Time = Self;
        }

        impl<C: ?Sized> Lasts<C> for $time {
            #[inline]
            fn length(&self, _: &mut C) -> Self {
                *self
            }
        }
    )*};
}

fixed_spans!(Duration, Ticks);

/// A number, or a range of them. It gets past [`Wait()`], whose refusal rustc would repeat at each
/// use of the result, and is refused once, as a leaf.
pub trait Unitless {}

macro_rules! unitless {
    (impl $($span:ty),*) => {$(
        impl Unitless for $span {}

        #[diagnostic::do_not_recommend]
        impl Span for $span {
            type Time = Duration;
        }
    )*};
    ($($number:ty),*) => { unitless!(impl $($number, Range<$number>, RangeInclusive<$number>),*); };
}

unitless!(u8, u16, u32, u64, usize, i32, i64, f32, f64);

impl<C: Tells<T> + ?Sized, L: Lasts<C, Time = T>, T: Time> Node<C> for Wait<L, T> {
    #[inline]
    fn tick(&mut self, ctx: &mut C) -> Status {
        let now = ctx.time();
        let Some(deadline) = self.deadline else {
            let length = self.duration.length(ctx);
            if length == T::ZERO {
                return Status::Success;
            }
            self.deadline = Some(now.plus(length));
            return Status::Running;
        };
        if now.is_before(deadline) {
            return Status::Running;
        }
        self.deadline = None;
        Status::Success
    }

    #[inline]
    fn tick_in(&mut self, ctx: &mut C, frame: Frame<'_, (), impl Env, impl Displace<C>>) -> Status {
        let status = self.tick(ctx);
        frame.env.tell(|watch| {
            if let Some(until) = self.deadline.and_then(Time::as_duration)
                && let Some(now) = ctx.time().as_duration()
            {
                watch.timer(now, until);
            }
        });
        status
    }

    #[inline]
    fn halt(&mut self, _: &mut C) {
        self.deadline = None;
    }

    #[inline]
    fn next_deadline(&self) -> Deadline {
        self.deadline.map_or(Deadline::EveryTick, Time::as_deadline)
    }

    /// A pause keeps the time that is left.
    #[inline]
    fn obey_dyn(&mut self, order: Order, is_meant: bool, ctx: &mut C, _: DynEnv<'_>) -> bool {
        match &mut self.deadline {
            Some(_) if is_meant && order == Order::Halt => self.halt(ctx),
            Some(deadline) => order.shift(deadline, || ctx.time()),
            None => {}
        }
        false
    }

    fn facts() -> impl Facts {
        Waits::default()
    }

    #[inline]
    fn standing(&self) -> Standing {
        Standing { runs: Some(self.deadline.is_some()), ..Standing::UNKNOWN }
    }

    #[inline]
    fn is_blank(&self) -> bool {
        self.deadline.is_none()
    }

    fn run_errand(&mut self, errand: Errand<'_>) {
        if let (Some(deadline), Some(shift)) = (&mut self.deadline, errand.timer_shift()) {
            *deadline = shift.of_timer(*deadline);
        }
    }
}
