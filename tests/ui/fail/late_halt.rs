//! A node leaf that would be ticked before the halt of what it displaces.

#[path = "../robot.rs"]
mod robot;
use robot::*;

bt! { struct Escape for Robot: sequence* < battery_ok, Drive(5) > }
bt! { struct Cut for Robot: reactive_fallback < Escape::new(), dock as Drive > }
bt! { struct Generic<N: Node<Robot>>(rest: N) for Robot: reactive_fallback < sequence* < battery_ok, Drive(5) >, Drive(1), rest > }

fn main() {
    run(bt! { reactive_fallback < sequence* < battery_ok, Drive(5) >, Drive(1) > });
    run(bt! { reactive_sequence < fallback* < battery_ok, Drive(5) >, finally < scan, beep > > });
    run(bt! { reactive_fallback < cooldown(Duration::from_secs(1)) < Drive(5) >, dock > });
    run(bt! { reactive_if < fallback* < battery_ok, Drive(5) >, dock > });
    run(bt! { reactive_fallback < sequence* < battery_ok, Drive(5) >, sequence* < battery_ok, Drive(3) >, dock > });
}
