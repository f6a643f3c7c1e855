//! Rust's own statements, and made-up syntax. Each gets one error.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn job(_: &Robot) -> Option<u32> {
    None
}

fn main() {
    run(bt! { sequence* < beep, while battery_ok < scan > > });
    run(bt! { sequence* < beep, if battery_ok { scan } else { beep } > });
    run(bt! { sequence* < beep, match mode < Mode::Idle => scan, _ => beep > > });
    run(bt! { sequence* < let Some(id) = job else { beep }, Drive(id) > });
    run(bt! { sequence* < let id = dock.await, Drive(id) > });
    run(bt! { sequence* < id = job, scan > });
    run(bt! { invert < scan until battery_ok > });
    run(bt! { sequence* < beep -> scan -> beep > });
}
