//! What a named tree would make anew at each use, and so might lose.

#[path = "../robot.rs"]
mod robot;
use robot::*;

use bt_core::{Children, Control};
use std::cell::Cell;

struct Budget {
    left: Cell<u32>,
}

#[allow(non_snake_case)]
fn Budget(shots: u32) -> Budget {
    Budget { left: Cell::new(shots) }
}

const FULL: Cell<u32> = Cell::new(3);

impl Control<Robot> for Budget {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), child: &mut impl Children<Robot>, robot: &mut Robot) -> Status {
        self.left.set(self.left.get() - 1);
        child.tick(0, robot)
    }
}

fn reader() -> impl Fn(&Robot) -> u32 {
    |robot| robot.battery
}

bt! { #[derive(Clone)] struct Called for Robot: Budget(3) < beep > }
bt! { struct WithCell for Robot: Budget { left: FULL } < beep > }
bt! { struct Read for Robot: match*(reader()) < _ => beep > }

fn main() {}
