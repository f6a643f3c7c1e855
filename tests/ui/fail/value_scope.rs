//! Values that are used where they may not have been made.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn job(_: &Robot) -> Option<u32> {
    None
}

fn main() {
    run(bt! { sequence* < sequence* < let Some(id) = job, beep >, Drive(id) > });
    run(bt! { if* < let Some(id) = job, beep, Drive(id) > });
    run(bt! { fallback* < let Some(id) = job, Drive(id) > });
    run(bt! { sequence* < timeout(Duration::MAX) < let Some(id) = job >, Drive(id) > });
    run(bt! { parallel < let Some(id) = job, Drive(id) > });
    run(bt! { finally < sequence* < let Some(id) = job, scan >, |r| r.battery = id > });
    run(bt! { sequence* < let Some(mut id) = job, scan > });
}
