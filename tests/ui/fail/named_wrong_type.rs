//! Leaves of a named tree that do not fit.

#[path = "../robot.rs"]
mod robot;
use robot::*;

struct Door;

bt! { struct NoNode for Robot: sequence* < beep, Door > }
bt! { struct NoTask for Robot: sequence* < beep, battery_ok as Drive > }
bt! { struct NoClock for Door: timeout(|_| -> Duration { Duration::MAX }) < |_| true > }
bt! { struct NoControl for Robot: Drive(1) < beep, scan > }

fn main() {
    run(NoControl::new());
    run(NoNode::new());
    run(NoTask::new());
    NoClock::new().tick(&mut Door);
}
