//! Weights that are read from the context, and durations that are drawn from a range.

use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::{Clock, Wait, Weighted, bt};
use harness::Workload;
use rand_core::Rng;
use suites::World;
use suites::by_hand::versus;
use suites::leaves::inlined::{miss, work};

const SHORT: Duration = Duration::from_secs(2);
const LONG: Duration = Duration::from_secs(7);

pub fn workloads() -> [Workload; 5] {
    [weighted(), wait(), timeout(), cooldown(), backoff()]
}

#[inline]
fn draw_below(bound: u64, world: &mut World) -> u64 {
    ((u128::from(world.next_u64()) * u128::from(bound)) >> 64) as u64
}

/// From `SHORT` to `LONG`.
#[inline]
fn length(world: &mut World) -> Duration {
    SHORT + Duration::from_nanos(draw_below(5_000_000_000, world))
}

#[inline]
fn weights(world: &World) -> [u32; 3] {
    [world.t % 4, 1, world.t % 8]
}

fn weighted() -> Workload {
    let tree = || {
        bt! { for World: Weighted(|world| weights(world)) < work::<3, 4>, work::<5, 3>, work::<7, 5> > }
    };
    versus("Weighted(closure)", tree, |picked: &mut Option<u8>, world| {
        let pick = || {
            let [first, second, third] = weights(world).map(u64::from);
            let draw = draw_below(first + second + third, world);
            u8::from(draw >= first) + u8::from(draw >= first + second)
        };
        let status = match picked.get_or_insert_with(pick) {
            0 => work::<3, 4>(world),
            1 => work::<5, 3>(world),
            _ => work::<7, 5>(world),
        };
        if status != Running {
            *picked = None;
        }
        status
    })
}

fn wait() -> Workload {
    let tree = || bt! { for World: Wait(SHORT..LONG) };
    versus("Wait(range)", tree, |deadline: &mut Option<Duration>, world| {
        let now = world.now();
        if now < *deadline.get_or_insert_with(|| now.saturating_add(length(world))) {
            return Running;
        }
        *deadline = None;
        Success
    })
}

fn timeout() -> Workload {
    let tree = || bt! { timeout(SHORT..LONG) < work::<3, 6> > };
    versus("timeout(range)", tree, |deadline: &mut Option<Duration>, world| {
        let now = world.now();
        let is_due = now >= *deadline.get_or_insert_with(|| now.saturating_add(length(world)));
        let status = if is_due { Failure } else { work::<3, 6>(world) };
        if status != Running {
            *deadline = None;
        }
        status
    })
}

fn cooldown() -> Workload {
    let tree = || bt! { cooldown(SHORT..LONG) < work::<3, 4> > };
    versus("cooldown(range)", tree, |(coming, until): &mut (Option<Duration>, Duration), world| {
        if coming.is_none() && world.now() < *until {
            return Failure;
        }
        let pause = *coming.get_or_insert_with(|| length(world));
        let status = work::<3, 4>(world);
        if status == Success {
            (*coming, *until) = (None, world.now().saturating_add(pause));
        }
        status
    })
}

fn backoff() -> Workload {
    let tree = || bt! { retry(3, delay = SHORT..LONG) < miss::<3, 4> > };
    versus("retry(delay = range)", tree, |(failed, due): &mut (u8, Option<Duration>), world| {
        if due.is_some_and(|due| world.now() < due) {
            return Running;
        }
        *due = None;
        if miss::<3, 4>(world) == Running {
            return Running;
        } else if *failed == 2 {
            *failed = 0;
            return Failure;
        }
        *due = Some(world.now().saturating_add(length(world)));
        *failed += 1;
        Running
    })
}
