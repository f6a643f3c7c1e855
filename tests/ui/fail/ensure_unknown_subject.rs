//! A name that no subtree can hold, since there is none.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { #[ensure(dok only_while battery_ok)] reactive_sequence < battery_ok, sequence* < dock, Drive(1) > > });
}

fn without_a_reactive_node() {
    run(bt! { #[ensure(dok only_after battery_ok)] sequence* < battery_ok, dock > });
}
