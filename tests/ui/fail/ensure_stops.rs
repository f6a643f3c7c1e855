//! Guarantees that hold only if every stop is over at once.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { #[ensure(scan never_with dock)] reactive_fallback < sequence* < battery_ok, scan >, dock > });
    run(bt! { #[ensure(beep only_while battery_ok)] reactive_sequence < finally < battery_ok, dock >, beep > });
    run(bt! { #[ensure(scan only_while battery_ok)] finally < dock, sequence* < battery_ok, scan > > });
}
