//! An earlier child that is Running whenever it starts, or whose ways round are closed.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { reactive_sequence < repeat(2) < battery_ok >, scan > });
    run(bt! { reactive_sequence < repeat < battery_ok >, scan > });
    run(bt! { reactive_fallback < sequence* < beep, dock >, scan > });
    run(bt! { reactive_fallback < preempt < Drive(5) >, scan > });
    run(bt! { for Robot: reactive_sequence < bt_core::Utility(|_| [1.0, 2.0]) < dock, dock >, scan > });
}
