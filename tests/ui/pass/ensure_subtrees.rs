//! Guarantees that hold through subtrees, paths and control nodes.

use bt_core::Utility;
use bt_library::{recover, travel};

use crate::robot::*;

mod arm {
    use crate::robot::{Node, Robot, Status, bt};

    pub fn ready(_: &Robot) -> bool {
        true
    }

    pub fn execute(_: &mut Robot) -> Status {
        Status::Running
    }

    pub fn work() -> impl Node<Robot> {
        bt! { #[ensure(execute only_while ready)] reactive_sequence < ready, execute > }
    }
}

mod base {
    pub use super::arm::{execute, ready};
}

bt! { struct Docking for Robot: retry(2) < dock as Drive > }
bt! { struct Guarded for Robot: #[ensure(dock only_while battery_ok)] reactive_sequence < battery_ok, Docking::new() > }

#[test]
fn a_subtree_is_guarded_or_has_the_guarantee_itself() {
    run(Guarded::new());
    run(
        bt! { #[ensure(navigate only_while battery_ok)] reactive_sequence < battery_ok, recover() > },
    );
    run(bt! { #[ensure(navigate only_after scan)] sequence* < scan, |_| recover() > });
    run(bt! { #[ensure(navigate only_while is_clear)] sequence* < Docking::new(), travel() > });
    run(bt! { #[ensure(dock only_while battery_ok)] sequence* < travel(), Guarded::new() > });
    run(bt! { #[ensure(navigate never_with dock)] sequence* < travel(), Docking::new() > });
    run(bt! { #[ensure(scan never_with dock)] race < beep, bt! { sequence* < scan, dock > } > });
}

#[test]
fn a_slot_is_guarded_or_vouched_for() {
    let slot: &mut dyn Node<Robot> = &mut Drive(1);
    run(bt! { #[ensure(dock only_while battery_ok)] reactive_sequence < battery_ok, &mut *slot > });
    run(bt! { #[ensure(dock only_after scan)] sequence* < #[allow(unproved)] slot, scan, dock > });
}

#[test]
fn paths_tell_namesakes_apart() {
    run(bt! { #[ensure(execute only_while arm::ready)] fallback* < base::ready, arm::work() > });
    run(bt! { #[ensure(execute only_while self::arm::ready)] arm::work() });
    run(bt! { #[ensure(execute only_while crate::pass::ensure_subtrees::arm::ready)] arm::work() });
    run(bt! { #[ensure(execute only_while super::ensure_subtrees::arm::ready)] arm::work() });
    run(bt! {
        #[ensure(arm::execute only_while arm::ready, base::execute only_while base::ready)]
        fallback* <
            reactive_sequence < arm::ready, arm::execute >,
            reactive_sequence < base::ready, bt! { base::execute } >,
        >
    });
}

#[test]
fn a_condition_may_be_negated_or_stand_above_a_control_node() {
    run(bt! { #[ensure(dock only_while !battery_ok)] reactive_fallback < battery_ok, dock > });
    run(bt! { for Robot:
        #[ensure(dock only_while battery_ok, dock never_with scan)]
        reactive_sequence < battery_ok, Utility(|_| [1.0, 2.0]) < dock, scan > >
    });
}

#[test]
fn a_subtree_is_guarded_where_a_leaf_is() {
    run(bt! {
        #[ensure(dock only_while !battery_ok)]
        reactive_fallback < sequence* < battery_ok, force_success < beep >, retry < |r| r.battery > 0 > >, Docking::new() >
    });
}
