//! Named trees that take children, where a control node of the user's own would be refused.

use crate::robot::*;

bt! { struct AsLongAs < test, action > for Robot: #[ensure(action only_while test)] reactive_sequence < test, action > }
bt! { struct Beeping < action > for Robot: finally < action, beep > }
bt! { struct ThenDock < action > for Robot: sequence* < action, dock as Drive > }
bt! {
    struct Charged < action > for Robot:
    #[ensure(action only_while battery_ok)] reactive_sequence < battery_ok, action >
}
bt! {
    struct Carefully < job > for Robot:
    #[ensure(job only_while battery_ok)] retry(2) < Charged < job > >
}

#[test]
fn the_checks_know_what_it_does_with_its_children() {
    run(bt! { AsLongAs < battery_ok, dock > });
    run(bt! { #[allow(starvation)] AsLongAs < dock, scan > });
    run(bt! { reactive_fallback < sequence* < battery_ok, Beeping < Drive(5) > >, Drive(1) > });
    run(bt! { #[ensure(dock never_with scan)] ThenDock < scan > });
    run(
        bt! { #[ensure(dock only_while battery_ok)] reactive_sequence < battery_ok, ThenDock < scan > > },
    );
}

#[test]
fn its_guarantee_for_a_child_covers_all_in_that_child() {
    let docking = || bt! { retry(2) < dock > };
    let charged_docking = || bt! { Charged < dock > };
    run(
        bt! { #[ensure(dock only_while battery_ok)] sequence* < scan, Charged < sequence* < beep, dock > > > },
    );
    run(bt! { #[ensure(dock only_after battery_ok)] Charged < dock > });
    run(bt! { #[ensure(dock only_while battery_ok)] AsLongAs < battery_ok, dock > });
    run(bt! { #[ensure(dock only_while battery_ok)] Carefully < docking() > });
    run(bt! { #[ensure(dock only_while battery_ok)] sequence* < scan, charged_docking() > });
}
