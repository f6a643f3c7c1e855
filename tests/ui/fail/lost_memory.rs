//! A task that is dropped before what it remembers can matter.

#[path = "../robot.rs"]
mod robot;
use robot::*;

bt! { struct Throw(target: u32) for Robot: cooldown(Duration::from_secs(9)) < |r| r.battery = target > }
bt! { struct Fight for Robot: sequence* < scan, |r| Throw::new(r.battery) > }

fn main() {}
