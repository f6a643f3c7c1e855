use core::future::poll_fn;
use core::mem;
use core::pin::pin;
use core::task::{Poll, Waker};
use core::time::Duration;

use super::tick_with_waker;
use crate::runtime::{Advance, Halt, TickWaker};
use crate::{Clock, Deadline, Node, Status};

/// The longest sleep. Timers overflow on distant times: `Instant + Duration::MAX` panics.
const DAY: Duration = Duration::from_hours(24);

/// Ticks `tree` until it gives Success or Failure, and sleeps in between, on any async runtime.
///
/// It ticks when one of the tree's futures wakes or its [`next_deadline`](Node::next_deadline)
/// passes, and every `period` while the tree needs [`Deadline::EveryTick`]. That rate is fixed, but
/// ticks that a stall has missed are not made up.
///
/// `sleep_until` is the runtime's timer. It takes a time on the context's [`Clock`], and must not
/// end before that clock shows it. That time is at most a day ahead, so a longer sleep has a tick
/// every day.
///
/// Dropping the future that this returns halts the tree, even before its first poll. To wait for the
/// stops that this begins, call [`shut_down`] next.
pub fn drive<'a, C: Clock + ?Sized, Sleep: Future>(
    tree: &'a mut impl Node<C>,
    ctx: &'a mut C,
    period: Duration,
    sleep_until: impl FnMut(Duration) -> Sleep,
) -> impl Future<Output = Status> {
    paced(tree, ctx, period, sleep_until, |tree, ctx, waker| {
        match tick_with_waker(tree, ctx, waker) {
            Status::Running => Poll::Pending,
            result => Poll::Ready(result),
        }
    })
}

/// Halts `tree`, and is ready when all of it has [stopped](Node::stopping). It sleeps in between, as [`drive`] does.
pub fn shut_down<'a, C: Clock + ?Sized, Sleep: Future>(
    tree: &'a mut impl Node<C>,
    ctx: &'a mut C,
    period: Duration,
    sleep_until: impl FnMut(Duration) -> Sleep,
) -> impl Future<Output = ()> {
    let mut is_halted = false;
    paced(tree, ctx, period, sleep_until, move |tree, ctx, waker| {
        let env = &TickWaker::new(waker);
        let is_stopping = if mem::replace(&mut is_halted, true) {
            tree.obey_in(Advance::Step, true, ctx, env)
        } else {
            tree.obey_in(Halt, true, ctx, env)
        };
        if is_stopping { Poll::Pending } else { Poll::Ready(()) }
    })
}

/// Calls `step` whenever the tree needs it, until it is ready.
fn paced<'a, C: Clock + ?Sized, N: Node<C>, Sleep: Future, T>(
    tree: &'a mut N,
    ctx: &'a mut C,
    period: Duration,
    mut sleep_until: impl FnMut(Duration) -> Sleep,
    mut step: impl FnMut(&mut N, &mut C, &Waker) -> Poll<T>,
) -> impl Future<Output = T> {
    // Made before the first poll, since the tree may be running already.
    let mut run = HaltOnDrop { tree, ctx, armed: true };
    async move {
        let (mut sleep, mut beat) = (pin!(None), None);
        poll_fn(|task| {
            let now = run.ctx.now();
            // Lowered for the step, since a halt while a leaf's panic unwinds could abort the program.
            run.armed = false;
            if let Poll::Ready(output) = step(run.tree, run.ctx, task.waker()) {
                return Poll::Ready(output);
            }
            run.armed = true;
            let deadline = run.tree.next_deadline();
            beat = (deadline == Deadline::EveryTick).then(|| next_beat(beat, now, period));
            let alarm = if let Deadline::At(time) = deadline { Some(time) } else { beat };
            sleep.set(alarm.map(|time| sleep_until(time.min(now.saturating_add(DAY)))));
            if sleep.as_mut().as_pin_mut().is_some_and(|sleep| sleep.poll(task).is_ready()) {
                // Yields rather than loops, so that other tasks get their turn.
                task.waker().wake_by_ref();
            }
            Poll::Pending
        })
        .await
    }
}

/// When the next periodic tick is due after a tick at `now`, if one was planned for `beat`.
fn next_beat(beat: Option<Duration>, now: Duration, period: Duration) -> Duration {
    let afresh = now.saturating_add(period);
    match beat {
        // Woken early, or the clock went backwards.
        Some(beat) if now < beat => beat.min(afresh),
        // Counted from the plan, so that a timer's lateness does not add up.
        Some(beat) if now < beat.saturating_add(period) => beat.saturating_add(period),
        // The first tick, or a stall, whose ticks are not made up.
        _ => afresh,
    }
}

struct HaltOnDrop<'a, C: ?Sized, N: Node<C>> {
    tree: &'a mut N,
    ctx: &'a mut C,
    armed: bool,
}

impl<C: ?Sized, N: Node<C>> Drop for HaltOnDrop<'_, C, N> {
    fn drop(&mut self) {
        if self.armed {
            self.tree.halt(self.ctx);
        }
    }
}
