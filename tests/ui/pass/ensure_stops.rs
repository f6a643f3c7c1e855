//! Guarantees that hold however long a stop takes, beside the broken ones that they resemble.

use crate::robot::*;

#[test]
fn a_leaf_that_waits_never_runs_with_what_it_displaces() {
    run(bt! { #[ensure(scan never_with dock)] reactive_if < battery_ok, scan, dock > });
    run(bt! {
        #[ensure(scan never_with dock)]
        reactive_fallback < sequence* < battery_ok, preempt < scan > >, dock >
    });
    run(bt! { #[ensure(scan never_with dock)] finally < dock, scan > });
}

#[test]
fn a_condition_is_asked_after_the_stop_or_in_the_clean_up() {
    run(bt! {
        #[ensure(beep only_while battery_ok)]
        sequence* < finally < battery_ok, dock >, reactive_sequence < battery_ok, beep > >
    });
    run(bt! {
        #[ensure(scan only_while battery_ok)]
        finally < dock, reactive_sequence < battery_ok, scan > >
    });
    run(
        bt! { #[ensure(beep only_while battery_ok)] finally < dock, sequence* < battery_ok, beep > > },
    );
}

#[test]
fn a_pause_changes_no_guarantee() {
    run(bt! {
        #[ensure(dock only_while battery_ok)]
        reactive_sequence < battery_ok, pause_while(|r| r.battery > 90) < dock > >
    });
}
