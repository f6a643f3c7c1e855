//! What halts a running branch before it acts.

use std::mem::replace;

use bt_core::Status::{Running, Success};
use bt_core::{Node, bt};
use harness::Workload;
use suites::World;
use suites::by_hand::versus;
use suites::leaves::Chore;
use suites::leaves::inlined::{add, phase};

type Routine = Chore<5, 7>;

pub fn workloads() -> [Workload; 2] {
    [preempt(), command()]
}

fn preempt() -> Workload {
    type State = ([bool; 2], Chore<3, 2>, Routine);
    let tree = || {
        bt! { for World: reactive_fallback <
            sequence* < phase::<16, 1>, preempt < Chore::<3, 2>::new() > >,
            Routine::new(),
        > }
    };
    versus("preempt", tree, |([escapes, works], escape, routine): &mut State, world| {
        if *escapes || phase::<16, 1>(world) {
            if replace(works, false) {
                routine.halt(world);
            }
            let status = escape.tick(world);
            *escapes = status == Running;
            return status;
        }
        let status = routine.tick(world);
        *works = status == Running;
        status
    })
}

fn command() -> Workload {
    let tree = || {
        bt! { for World: reactive_fallback < sequence* < phase::<16, 1>, add::<9> >, Routine::new() > }
    };
    versus("a command", tree, |(works, routine): &mut (bool, Routine), world| {
        if phase::<16, 1>(world) {
            if replace(works, false) {
                routine.halt(world);
            }
            add::<9>(world);
            return Success;
        }
        let status = routine.tick(world);
        *works = status == Running;
        status
    })
}
