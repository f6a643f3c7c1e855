//! A control node that ticks a child while it is halted, which no guard above it would cover.

#[path = "../robot.rs"]
mod robot;
use robot::*;

use bt_core::{Children, Control};

struct Farewell;

impl Control<Robot> for Farewell {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), child: &mut impl Children<Robot>, robot: &mut Robot) -> Status {
        child.tick(0, robot)
    }

    fn halt(&self, (): &mut (), child: &mut impl Children<Robot>, robot: &mut Robot) {
        child.tick(0, robot);
    }
}

fn main() {
    bt! { Farewell < scan > }.halt(&mut Robot { battery: 0, mode: Mode::Idle });
}
