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

fn tour() -> impl Node<Robot> {
    bt! { for Robot: sequence* < let stop = |r| r.battery, Drive(stop) > }
}

fn main() {
    let slot: &mut dyn Node<Robot> = &mut Drive(1);
    run(bt! { reactive_sequence < prepare(), scan > });
    run(bt! { reactive_fallback < escape(), dock > });
    run(bt! { sequence* < beep, greet > });
    run(bt! { reactive_sequence < tour(), scan > });
    run(bt! { reactive_fallback < sequence* < battery_ok, slot >, dock > });
}
