//! First guesses at the library's nodes.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { utility < scan, dock > });
    run(bt! { weighted([1, 2]) < scan, dock > });
    run(bt! { sequence* < beep, Wait(|r| Duration::from_secs(r.battery.into())) > });
}
