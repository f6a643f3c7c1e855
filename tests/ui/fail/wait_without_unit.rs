//! A number where a `Wait` takes a length of time. Each gets one error.

#[path = "../robot.rs"]
mod robot;
use bt_core::Wait;
use robot::*;

bt! { struct Stored for Robot: Wait(5) }
bt! { struct Task for Robot: |_| Wait(5) }

fn main() {
    bt! { for Robot: Wait(5) };
    bt! { for Robot: Wait(0.5..2.0) };
    bt! { for Robot: |robot| Wait(robot.battery) };
}
