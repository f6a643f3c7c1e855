//! A task whose type borrows the context, and a subtree of `ForEach` whose type borrows its item.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn patrol(robot: &mut Robot) -> impl Node<Robot> {
    Drive(robot.battery)
}

fn stops(_: &Robot) -> &[u32] {
    &[4, 7]
}

fn visit(stop: &u32) -> impl Node<Robot> {
    Drive(*stop)
}

fn main() {
    run(bt! { sequence* < beep, patrol > });
    run(bt! { for Robot: bt_core::ForEach::new(stops, visit) });
}
