//! Named trees that take children.

use bt_core::Status::{Failure, Running, Success};
use bt_core::bt;
use harness::Workload;
use suites::World;
use suites::by_hand::versus;
use suites::leaves::inlined::{add, miss, phase, work};

pub fn workloads() -> [Workload; 2] {
    [one_child(), two_children()]
}

bt! {
    struct WithToken < action > for World:
    sequence* < phase::<16, 12>, finally < sequence* < add::<1>, action >, add::<2> > >
}

fn one_child() -> Workload {
    let tree = || bt! { WithToken < sequence* < work::<3, 4>, work::<5, 3> > > };
    versus("named tree, one child", tree, |step: &mut u8, world| {
        if *step == 0 {
            if !phase::<16, 12>(world) {
                return Failure;
            }
            add::<1>(world);
            *step = 1;
        }
        if *step == 1 {
            if work::<3, 4>(world) == Running {
                return Running;
            }
            *step = 2;
        }
        if work::<5, 3>(world) == Running {
            return Running;
        }
        add::<2>(world);
        *step = 0;
        Success
    })
}

bt! {
    struct Guarded(period: u32) < task, remedy > for World:
    reactive_sequence < |world| world.t & (period - 1) != 0, fallback* < task, remedy > >
}

fn two_children() -> Workload {
    let tree = || bt! { Guarded(32) < miss::<3, 4>, work::<5, 3> > };
    versus("named tree, two children", tree, |has_failed: &mut bool, world| {
        if world.t.is_multiple_of(32) {
            *has_failed = false;
            return Failure;
        }
        if !*has_failed && miss::<3, 4>(world) == Running {
            return Running;
        }
        let status = work::<5, 3>(world);
        *has_failed = status == Running;
        status
    })
}
