//! A `pause_while` without its condition, or with too many children.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { pause_while < dock > });
    run(bt! { pause_while(battery_ok) < scan, dock > });
}
