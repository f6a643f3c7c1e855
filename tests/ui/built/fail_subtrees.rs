//! The faults of a tree are the same when it is cut into subtrees.

#[path = "../robot.rs"]
mod robot;
use robot::*;


fn prepare() -> impl Node<Robot> {
    bt! { sequence* < battery_ok, bt! { dock } > }
}

fn escape() -> impl Node<Robot> {
    bt! { sequence* < battery_ok, Drive(5) > }
}

fn greet(_: &Robot) -> impl Node<Robot> + use<> {
    bt! { sequence* < once < beep >, scan > }
}

fn main() {
    let slot: &mut dyn Node<Robot> = &mut Drive(1);
    run(bt! { reactive_sequence < prepare(), scan > });
    run(bt! { reactive_fallback < escape(), dock > });
    run(bt! { sequence* < beep, greet > });
    run(bt! { for Robot: reactive_sequence < for _ in [1] < |_| bt! { battery_ok } >, scan > });
    run(bt! { reactive_fallback < sequence* < battery_ok, slot >, dock > });
    run(bt! { for Robot: reactive_fallback < sequence* < battery_ok, for _ in [1] < |_| Drive(1) >, Drive(5) >, dock > });
}
