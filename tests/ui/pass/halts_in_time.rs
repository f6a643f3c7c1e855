//! Node leaves that are checks, or that come after the halt of what they displace.

use crate::robot::*;

fn escape() -> impl Node<Robot> {
    bt! { sequence* < battery_ok, dock, Drive(5) > }
}

fn after_a_task() -> impl Node<Robot> {
    bt! { sequence* < battery_ok, dock > }
}

#[test]
fn compile_and_tick() {
    let second = Duration::from_secs(1);
    run(
        bt! { for Robot: sequence* < Drive(1), Drive(2), reactive_sequence < Drive(3), Drive(4) > > },
    );
    run(bt! { reactive_fallback < sequence* < Drive(0), dock >, Drive(1) > });
    run(bt! { reactive_fallback < sequence* < battery_ok, |_| Drive(5) >, Drive(1) > });
    run(bt! { reactive_fallback < sequence* < battery_ok, preempt < Drive(5) > >, Drive(1) > });
    run(bt! { reactive_fallback < sequence* < battery_ok, Wait(second), Drive(5) >, Drive(1) > });
    run(bt! { reactive_fallback < sequence* < battery_ok, Drive(5) >, scan > });
    run(bt! { reactive_sequence < once < Drive(5) >, dock > });
    run(bt! { reactive_if < battery_ok, Drive(5), Drive(1) > });
    run(bt! { reactive_fallback < escape(), Drive(1) > });
    run(bt! { reactive_fallback < sequence* < after_a_task(), Drive(5) >, Drive(1) > });
    run(bt! { reactive_fallback < sequence* < battery_ok, #[allow(late_halt)] Drive(5) >, dock > });
    run(bt! { #[allow(late_halt)] reactive_fallback < sequence* < battery_ok, Drive(5) >, dock > });
    run(
        bt! { for Robot: #[allow(late_halt)] reactive_fallback < retry(2) < Drive(5) >, Drive(1) > },
    );
}
