//! Values and functions that are no leaf.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn charge_level(robot: &Robot) -> u32 {
    robot.battery
}

fn say(_: &mut Robot, _: &str) {}

fn main() {
    run(bt! { sequence* < beep, { 42 } > });
    run(bt! { sequence* < beep, charge_level > });
    run(bt! { sequence* < beep, say > });
    run(bt! { sequence* < beep, |r| r.battery > });
    run(bt! { sequence* < let level = charge_level, |r| r.battery + level > });
}
