//! Control nodes whose type a named tree cannot tell.

#[path = "../robot.rs"]
mod robot;
use robot::*;

bt! { struct Held for Robot: { recovery(3) } < beep, scan > }
bt! { struct Best for Robot: Utility(scores(2)) < beep, scan > }

fn main() {}
