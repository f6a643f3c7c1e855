//! A clean-up that can be Running.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { finally < scan, sequence* < beep, dock > > });
    in_a_loop();
}

fn in_a_loop() {
    run(bt! { finally < scan, retry(3) < battery_ok > > });
}
