//! Nothing is known of the order in which a user's node ticks its children.

#[path = "../robot.rs"]
mod robot;
use robot::*;

/// Ticks its second child if the first fails.
struct Recovery;

impl bt_core::Control<Robot, 2> for Recovery {
    type State = ();
    const INITIAL: () = ();

    fn tick(
        &self,
        (): &mut (),
        children: &mut impl bt_core::Children<Robot>,
        robot: &mut Robot,
    ) -> Status {
        match children.tick_instead(0, robot) {
            Status::Failure => children.tick_instead(1, robot),
            status => status,
        }
    }
}

fn main() {
    run(bt! {
        #[ensure(dock never_with scan)]
        Recovery < scan, dock >
    });
}

fn with_a_condition() {
    run(bt! {
        #[ensure(dock only_after scan)]
        Recovery < scan, dock >
    });
}
