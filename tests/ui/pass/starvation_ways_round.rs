//! Reactive nodes whose tasks do not starve a later child.

use crate::robot::*;

#[test]
fn compile_and_tick() {
    run(bt! { reactive_sequence < fallback* < battery_ok, dock >, scan > });
    run(bt! { reactive_fallback < sequence* < battery_ok, dock >, scan > });
    run(bt! { reactive_sequence < once < dock >, scan > });
    run(bt! { reactive_sequence < cooldown(Duration::from_secs(1)) < dock >, scan > });
    run(bt! { reactive_sequence < dock, beep > });
    run(bt! { reactive_sequence < Drive(1), scan > });
    run(bt! { reactive_sequence < bt! { fallback* < battery_ok, dock > }, scan > });
    run(bt! { reactive_sequence < race < battery_ok, dock >, scan > });
    run(bt! { reactive_fallback < checkpoint_sequence < dock, battery_ok >, scan > });
    run(bt! { reactive_fallback < force_success < dock >, scan > });
    run(bt! { #[allow(starvation)] reactive_fallback < dock, scan > });
}
