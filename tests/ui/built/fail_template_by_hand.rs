//! A control node that passes its tick on to a named tree with children, which would miss its halts.

#[path = "../robot.rs"]
mod robot;
use robot::*;

use bt_core::{Children, Control};

bt! { struct Beeping < action > for Robot: finally < action, beep > }

struct Wrapper;

impl Control<Robot> for Wrapper {
    type State = <Beeping as Control<Robot>>::State;
    const INITIAL: Self::State = Beeping::INITIAL;

    fn tick(&self, state: &mut Self::State, child: &mut impl Children<Robot>, robot: &mut Robot) -> Status {
        Beeping.tick(state, child, robot)
    }
}

fn main() {
    run(bt! { Wrapper < scan > });
}
