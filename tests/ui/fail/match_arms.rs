//! Arms without a pattern, and patterns outside a `match`.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { match*(|r| r.mode) < Mode::Idle => beep, scan > });
    run(bt! { sequence* < Mode::Idle => beep > });
    run(bt! { match*(|r| r.battery) < 0 when battery_ok => beep, _ => scan > });
}
