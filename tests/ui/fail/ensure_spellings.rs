//! Every mention of the restricted name counts, and only the exact condition.

#[path = "../robot.rs"]
mod robot;
use robot::*;

mod arm {
    pub fn battery_ok(_: &crate::Robot) -> bool { true }
}

fn main() {
    run(bt! { #[ensure(beep only_while battery_ok)] fallback* < battery_ok, |r| beep(r) > });
    run(bt! { #[ensure(scan only_while battery_ok)] reactive_sequence < |r| !battery_ok(r), scan > });
    run(bt! { #[ensure(scan only_while battery_ok)] reactive_if < arm::battery_ok, scan, robot::battery_ok > });
    run(bt! { #[ensure(scan only_while !battery_ok)] reactive_sequence < battery_ok, scan > });
}
