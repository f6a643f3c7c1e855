//! Values, beside machines that keep them in their enums.

use std::hint::black_box;
use std::task::Poll;

use bt_core::Status::{Failure, Running, Success};
use bt_core::{Node, Producer, Status, bt};
use harness::Workload;
use suites::World;
use suites::by_hand::versus;
use suites::leaves::inlined::work;

pub fn workloads() -> [Workload; 8] {
    [binding(), reactive(), rivals(), awaiting(), arms(), each(), checkpoint(), focus()]
}

/// Stays the same for 16 ticks, and is missing for one such stretch in four.
#[inline]
fn target(world: &World) -> Option<u64> {
    let stretch = u64::from(world.t / 16);
    (stretch % 4 != 0).then_some(stretch)
}

struct Visit(u64);

impl Node<World> for Visit {
    #[inline]
    fn tick(&mut self, world: &mut World) -> Status {
        world.acc += self.0;
        work::<0, 3>(world)
    }

    #[inline]
    fn halt(&mut self, world: &mut World) {
        world.left = 0;
    }
}

/// Ticks the task, and drops it when it ends.
#[inline]
fn run(slot: &mut Option<Visit>, world: &mut World) -> Status {
    let status = slot.as_mut().map_or(Failure, |visit| visit.tick(world));
    if status != Running {
        *slot = None;
    }
    status
}

#[inline]
fn halt(slot: &mut Option<Visit>, world: &mut World) {
    if let Some(mut visit) = slot.take() {
        visit.halt(world);
    }
}

#[derive(Default)]
enum Errand {
    #[default]
    Idle,
    Going(u64, Visit),
    Working(u64),
}

fn binding() -> Workload {
    let tree = || {
        bt! { for World:
            sequence* < let Some(spot) = target, Visit(spot), |w| { w.acc ^= spot; work::<5, 4>(w) } >
        }
    };
    versus("let", tree, |errand: &mut Errand, world| {
        if let Errand::Idle = errand {
            let Some(spot) = target(world) else { return Failure };
            *errand = Errand::Going(spot, Visit(spot));
        }
        if let Errand::Going(spot, visit) = errand {
            match visit.tick(world) {
                Running => return Running,
                Success => *errand = Errand::Working(*spot),
                Failure => *errand = Errand::Idle,
            }
        }
        let Errand::Working(spot) = errand else { return Failure };
        world.acc ^= *spot;
        let status = work::<5, 4>(world);
        if status != Running {
            *errand = Errand::Idle;
        }
        status
    })
}

/// Goes to `spot`, and turns if that is not where it is going.
#[inline]
fn pursue(chase: &mut Option<(u64, Visit)>, spot: u64, world: &mut World) -> Status {
    if let Some((_, mut visit)) = chase.take_if(|chase| chase.0 != spot) {
        visit.halt(world);
    }
    let status = chase.get_or_insert((spot, Visit(spot))).1.tick(world);
    if status != Running {
        *chase = None;
    }
    status
}

#[inline]
fn give_up(chase: &mut Option<(u64, Visit)>, world: &mut World) {
    if let Some((_, mut visit)) = chase.take() {
        visit.halt(world);
    }
}

fn reactive() -> Workload {
    let tree = || bt! { reactive_sequence < let Some(spot) = target, Visit(spot) > };
    versus("let, reactive", tree, |chase: &mut Option<(u64, Visit)>, world| {
        let Some(spot) = target(world) else {
            give_up(chase, world);
            return Failure;
        };
        pursue(chase, spot, world)
    })
}

#[derive(Default)]
enum Duty {
    #[default]
    Idle,
    Chasing(Visit),
    Patrolling(Visit),
}

fn rivals() -> Workload {
    let tree = || {
        bt! { for World: reactive_fallback <
            sequence* < let Some(spot) = target, Visit(spot) >,
            sequence* < let post = |w| u64::from(w.t), Visit(post) >,
        > }
    };
    versus("let, displacing", tree, |duty: &mut Duty, world| {
        if !matches!(duty, Duty::Chasing(_)) {
            if let Some(spot) = target(world) {
                if let Duty::Patrolling(visit) = duty {
                    visit.halt(world);
                }
                *duty = Duty::Chasing(Visit(spot));
            } else if let Duty::Idle = duty {
                *duty = Duty::Patrolling(Visit(world.t.into()));
            }
        }
        let (Duty::Chasing(visit) | Duty::Patrolling(visit)) = duty else { return Failure };
        let status = visit.tick(world);
        if status != Running {
            *duty = Duty::Idle;
        }
        status
    })
}

/// Gives the time after so many polls.
struct Plan(u8);

impl Producer<World> for Plan {
    type Output = u64;

    #[inline]
    fn poll(&mut self, world: &mut World) -> Poll<u64> {
        self.0 -= 1;
        if self.0 > 0 { Poll::Pending } else { Poll::Ready(world.t.into()) }
    }
}

#[derive(Default)]
enum Trip {
    #[default]
    Idle,
    Planning(Plan),
    Going(Visit),
}

fn awaiting() -> Workload {
    let tree = || bt! { for World: sequence* < let spot = await |_| Plan(3), Visit(spot) > };
    versus("let, await", tree, |trip: &mut Trip, world| {
        if let Trip::Idle = trip {
            *trip = Trip::Planning(Plan(3));
        }
        if let Trip::Planning(plan) = trip {
            let Poll::Ready(spot) = plan.poll(world) else { return Running };
            *trip = Trip::Going(Visit(spot));
        }
        let Trip::Going(visit) = trip else { return Failure };
        let status = visit.tick(world);
        if status != Running {
            *trip = Trip::Idle;
        }
        status
    })
}

fn arms() -> Workload {
    let tree = || {
        bt! { reactive_match(target) < Some(spot) if spot % 3 != 0 => Visit(spot), _ => work::<5, 4> > }
    };
    versus("match, binding", tree, |chase: &mut Option<(u64, Visit)>, world| match target(world) {
        Some(spot) if spot % 3 != 0 => pursue(chase, spot, world),
        _ => {
            give_up(chase, world);
            work::<5, 4>(world)
        }
    })
}

#[inline]
fn stops(_: &World) -> &'static [u64] {
    black_box(&[4, 8, 15, 16, 23])
}

/// The list, the place in it, and the task for that item.
type Round = (Option<&'static [u64]>, usize, Option<Visit>);

#[inline]
fn go_round((list, place, visit): &mut Round, world: &mut World) -> Status {
    loop {
        if visit.is_none() {
            let Some(&stop) = list.and_then(|list| list.get(*place)) else {
                (*list, *place) = (None, 0);
                return Success;
            };
            *visit = Some(Visit(stop));
        }
        match run(visit, world) {
            Success => *place += 1,
            status => return status,
        }
    }
}

fn each() -> Workload {
    let tree = || bt! { sequence* < let route = stops, for stop in route < Visit(stop) > > };
    versus("for", tree, |round: &mut Round, world| {
        if round.2.is_none() {
            round.0 = Some(stops(world));
        }
        go_round(round, world)
    })
}

fn checkpoint() -> Workload {
    let tree = || {
        bt! { for World: reactive_sequence <
            |w| !w.t.is_multiple_of(32),
            sequence* < let route = stops, checkpoint_for stop in route < Visit(stop) > >,
        > }
    };
    versus("checkpoint_for", tree, |round: &mut Round, world| {
        if world.t % 32 == 0 {
            halt(&mut round.2, world);
            return Failure;
        }
        if round.2.is_none() {
            let route = stops(world);
            if round.0.replace(route).is_some_and(|old| old != route) {
                round.1 = 0;
            }
        }
        go_round(round, world)
    })
}

/// Counts up to a multiple of four.
#[inline]
fn fill(count: &mut u64) -> Status {
    *count += 1;
    if count.is_multiple_of(4) { Success } else { Running }
}

fn focus() -> Workload {
    let tree = || bt! { for World: sequence* < focus(|w| &mut w.acc) < fill >, work::<4, 3> > };
    versus("focus", tree, |is_working: &mut bool, world| {
        if !*is_working && fill(&mut world.acc) == Running {
            return Running;
        }
        let status = work::<4, 3>(world);
        *is_working = status == Running;
        status
    })
}
