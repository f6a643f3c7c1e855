//! A name that no subtree can hold, since there is none.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { #[ensure(dok only_while battery_ok)] reactive_sequence < battery_ok, sequence* < dock, Drive(1) > > });
}
