use core::time::Duration;

/// When a node next needs a tick. Sooner is less, so `min` combines two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Deadline {
    /// On every turn of the loop: a leaf is polled, a guard is checked again, or nothing runs.
    EveryTick,
    /// At this time on the context's [`Clock`](crate::Clock), or when a future wakes.
    At(Duration),
    /// Only when a future wakes.
    OnWake,
}

/// Whether `now` is before `deadline`. As one wide number, that takes no branch on the seconds.
#[inline]
pub(crate) fn is_before(now: Duration, deadline: Duration) -> bool {
    let wide = |time: Duration| u128::from(time.as_secs()) << 64 | u128::from(time.subsec_nanos());
    wide(now) < wide(deadline)
}
