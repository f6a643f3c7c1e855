//! The two ways in which a timer counts: in a `Duration`, or in the ticks of a counter that wraps.

use core::fmt::Debug;
use core::hash::Hash;
use core::hint::cold_path;
use core::time::Duration;

use crate::Deadline;

/// A length of time on a [`TickClock`](crate::TickClock), in a quarter of the room of a `Duration`.
///
/// Write `Ticks(n)` wherever a tree takes a duration: `timeout(Ticks(500))`, `Wait(Ticks(20))`. The
/// counter may wrap, so a length is at most half its range, `2^31 - 1`, and a greater one counts as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ticks(pub u32);

/// A moment on a clock, or a length.
pub trait Time: Copy + Ord {
    /// No length, and the deadline of a new timer.
    const ZERO: Self;

    /// The greatest length.
    const MAX: Self;

    /// Whether the clock starts again from zero, so that no moment can stand for "none".
    const WRAPS: bool;

    /// What a [`Lockout`] keeps of its length.
    type Window: Copy + Debug + Eq + Hash;

    /// That of one that has never begun.
    const NO_WINDOW: Self::Window;

    /// This length as a window.
    fn window(self) -> Self::Window;

    /// Whether this moment is in the `window` that ends at `until`, however long ago that was set.
    fn is_within(self, until: Self, window: Self::Window) -> bool;

    /// The moment `length` after this one.
    #[must_use]
    fn plus(self, length: Self) -> Self;

    /// Whether this moment is before a deadline that is being watched.
    fn is_before(self, deadline: Self) -> bool;

    /// The time left of this deadline, for a pause.
    #[must_use]
    fn frozen(self, now: impl FnOnce() -> Self) -> Self;

    /// The deadline again.
    #[must_use]
    fn thawed(self, now: impl FnOnce() -> Self) -> Self;

    /// This length, so many times.
    #[must_use]
    fn times(self, factor: u32) -> Self;

    /// The shorter of two lengths, and a part of the way to the longer. `part` gives a number below its argument.
    #[must_use]
    fn between(self, other: Self, part: impl FnOnce(u64) -> u64) -> Self;

    /// This deadline on another clock, given how each kind of time moves.
    #[must_use]
    fn moved(self, duration: impl FnOnce(Duration) -> Duration, ticks: u32) -> Self;

    /// This moment for an observer, who is told only of `Duration`s.
    fn as_duration(self) -> Option<Duration>;

    /// What this deadline asks of a loop.
    fn as_deadline(self) -> Deadline;
}

impl Time for Duration {
    const ZERO: Self = Self::ZERO;
    const MAX: Self = Self::MAX;
    const WRAPS: bool = false;
    // Not `()`, which TOML cannot hold.
    type Window = [u32; 0];
    const NO_WINDOW: [u32; 0] = [];

    #[inline]
    fn window(self) -> [u32; 0] {
        []
    }

    #[inline]
    fn is_within(self, until: Self, []: [u32; 0]) -> bool {
        self.is_before(until)
    }

    #[inline]
    fn plus(self, length: Self) -> Self {
        self.checked_add(length).unwrap_or_else(|| {
            cold_path();
            Self::MAX
        })
    }

    /// As one wide number, it takes no branch on the seconds.
    #[inline]
    fn is_before(self, deadline: Self) -> bool {
        let wide = |time: Self| u128::from(time.as_secs()) << 64 | u128::from(time.subsec_nanos());
        wide(self) < wide(deadline)
    }

    #[inline]
    fn frozen(self, now: impl FnOnce() -> Self) -> Self {
        if self.is_zero() { self } else { self.saturating_sub(now()) }
    }

    #[inline]
    fn thawed(self, now: impl FnOnce() -> Self) -> Self {
        if self.is_zero() { self } else { self.saturating_add(now()) }
    }

    #[inline]
    fn times(self, factor: u32) -> Self {
        self.saturating_mul(factor)
    }

    #[inline]
    fn between(self, other: Self, part: impl FnOnce(u64) -> u64) -> Self {
        // Below 136 years, a length fits in one word.
        let nanos = |it: Self| it.as_secs() * 1_000_000_000 + u64::from(it.subsec_nanos());
        if (self.as_secs() | other.as_secs()) >> 32 == 0 && nanos(self) <= nanos(other) {
            return Self::from_nanos(nanos(self) + part(nanos(other) - nanos(self)));
        }
        between_any(self, other, part)
    }

    #[inline]
    fn moved(self, duration: impl FnOnce(Duration) -> Duration, _: u32) -> Self {
        if self.is_zero() { self } else { duration(self) }
    }

    #[inline]
    fn as_duration(self) -> Option<Duration> {
        Some(self)
    }

    #[inline]
    fn as_deadline(self) -> Deadline {
        Deadline::At(self)
    }
}

/// [`Time::between`] for any two. No more than 584 years are added.
#[cold]
#[inline(never)]
fn between_any(one: Duration, other: Duration, part: impl FnOnce(u64) -> u64) -> Duration {
    let spread = u64::try_from(one.abs_diff(other).as_nanos()).unwrap_or(u64::MAX);
    one.min(other).saturating_add(Duration::from_nanos(part(spread)))
}

impl Time for Ticks {
    const ZERO: Self = Self(0);
    const MAX: Self = Self(i32::MAX.cast_unsigned());
    const WRAPS: bool = true;
    type Window = u32;
    const NO_WINDOW: u32 = 0;

    #[inline]
    fn window(self) -> u32 {
        self.min(Self::MAX).0
    }

    #[inline]
    fn is_within(self, until: Self, window: u32) -> bool {
        until.0.wrapping_sub(self.0).wrapping_sub(1) < window
    }

    #[inline]
    fn plus(self, length: Self) -> Self {
        Self(self.0.wrapping_add(length.window()))
    }

    #[inline]
    fn is_before(self, deadline: Self) -> bool {
        self.0.wrapping_sub(deadline.0).cast_signed() < 0
    }

    #[inline]
    fn frozen(self, now: impl FnOnce() -> Self) -> Self {
        Self(self.0.wrapping_sub(now().0))
    }

    #[inline]
    fn thawed(self, now: impl FnOnce() -> Self) -> Self {
        Self(self.0.wrapping_add(now().0))
    }

    #[inline]
    fn times(self, factor: u32) -> Self {
        Self(self.0.saturating_mul(factor))
    }

    #[inline]
    fn between(self, other: Self, part: impl FnOnce(u64) -> u64) -> Self {
        let part = u32::try_from(part(other.0.abs_diff(self.0).into())).unwrap_or(u32::MAX);
        Self(self.0.min(other.0).saturating_add(part))
    }

    #[inline]
    fn moved(self, _: impl FnOnce(Duration) -> Duration, ticks: u32) -> Self {
        Self(self.0.wrapping_add(ticks))
    }

    #[inline]
    fn as_duration(self) -> Option<Duration> {
        None
    }

    /// A [`Deadline`] is a `Duration`, which nothing says how to make of ticks.
    #[inline]
    fn as_deadline(self) -> Deadline {
        Deadline::EveryTick
    }
}

/// A wait that outlives the run of its node, and so may not be looked at for any length of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(
        bound = "T: crate::time::Portable, T::Window: serde::Serialize + serde::de::DeserializeOwned"
    )
)]
pub struct Lockout<T: Time> {
    #[cfg_attr(feature = "serde", serde(with = "crate::time"))]
    pub(crate) until: T,
    window: T::Window,
}

impl<T: Time> Lockout<T> {
    /// One that has never begun.
    pub const NONE: Self = Self { until: T::ZERO, window: T::NO_WINDOW };

    #[inline]
    pub(crate) fn new(now: T, length: T) -> Self {
        Self { until: now.plus(length), window: length.window() }
    }

    #[inline]
    pub(crate) fn holds(self, now: T) -> bool {
        now.is_within(self.until, self.window)
    }
}
