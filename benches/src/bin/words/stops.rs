//! Stops that take time, and pauses.

use std::mem::replace;

use bt_core::Status::{Running, Success};
use bt_core::{Node, Status, bt};
use harness::Workload;
use suites::World;
use suites::by_hand::versus;
use suites::leaves::Chore;
use suites::leaves::inlined::phase;

pub fn workloads() -> [Workload; 2] {
    [slow_stop(), pause()]
}

/// Runs until it is halted, and then takes two more ticks to stop.
#[derive(Default)]
struct Arm(u32);

impl Node<World> for Arm {
    #[inline]
    fn tick(&mut self, world: &mut World) -> Status {
        world.acc += 5;
        Running
    }

    #[inline]
    fn halt(&mut self, _: &mut World) {
        self.0 = 3;
    }

    #[inline]
    fn stopping(&mut self, world: &mut World) -> bool {
        world.acc ^= 0b1011;
        self.0 -= 1;
        self.0 > 0
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Works,
    Stops,
    Escapes,
}

/// Two ticks in sixteen begin with a stop.
fn slow_stop() -> Workload {
    let tree = || {
        bt! { for World: reactive_fallback <
            sequence* < phase::<16, 1>, preempt < Chore::<3, 2>::new() > >,
            Arm::default(),
        > }
    };
    versus("a slow stop", tree, |(now, escape, arm): &mut (Phase, Chore<3, 2>, Arm), world| {
        match *now {
            Phase::Idle | Phase::Works if !phase::<16, 1>(world) => {
                *now = Phase::Works;
                return arm.tick(world);
            }
            Phase::Works => {
                arm.halt(world);
                *now = Phase::Stops;
            }
            _ => {}
        }
        if *now == Phase::Stops && arm.stopping(world) {
            return Running;
        }
        let status = escape.tick(world);
        *now = if status == Running { Phase::Escapes } else { Phase::Idle };
        status
    })
}

/// Two ticks in sixteen are paused.
fn pause() -> Workload {
    type State = ([bool; 2], Chore<3, 4>, Chore<5, 7>);
    let tree = || {
        bt! { for World: pause_while(|world| phase::<16, 2>(world)) <
            sequence* < Chore::<3, 4>::new(), Chore::<5, 7>::new() >
        > }
    };
    versus("pause_while", tree, |([runs, is_at_second], first, second): &mut State, world| {
        if phase::<16, 2>(world) {
            match (replace(runs, false), *is_at_second) {
                (true, false) => first.halt(world),
                (true, true) => second.halt(world),
                (false, _) => {}
            }
            return Running;
        }
        *runs = true;
        if !*is_at_second && first.tick(world) == Running {
            return Running;
        }
        *is_at_second = second.tick(world) == Running;
        *runs = *is_at_second;
        if *runs { Running } else { Success }
    })
}
