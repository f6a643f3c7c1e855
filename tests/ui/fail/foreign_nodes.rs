//! Other libraries' nodes, which the macro must take for the user's own.

#[path = "../robot.rs"]
mod robot;
use robot::*;

bt! { struct Paced for Robot: RateController(1.0) < beep > }

fn main() {
    bt! { PipelineSequence < beep, beep > };
    bt! { Pipeline < beep, beep > };
    bt! { RecoveryNode(6) < beep, beep > };
    bt! { RoundRobin < beep, beep > };
    bt! { Retry(3) < beep > };
}
