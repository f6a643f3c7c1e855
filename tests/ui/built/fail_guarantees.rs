//! Guarantees that only a subtree breaks.

#[path = "../robot.rs"]
mod robot;
use robot::*;

use bt_library::{recover, travel};

fn tidy() -> impl Node<Robot> {
    bt! { finally < scan, beep > }
}

mod base {
    use crate::{Node, Robot, bt, scan};

    fn battery_ok(_: &Robot) -> bool { true }

    pub fn look() -> impl Node<Robot> {
        bt! { #[ensure(scan only_while battery_ok)] reactive_sequence < battery_ok, scan > }
    }
}

mod own {
    pub struct Utility(pub u32);

    impl bt_core::Control<crate::Robot> for Utility {
        type State = ();
        const INITIAL: () = ();

        fn tick(&self, (): &mut (), child: &mut impl bt_core::Children<crate::Robot>, robot: &mut crate::Robot) -> bt_core::Status {
            child.tick(self.0 as usize, robot)
        }
    }
}

fn main() {
    let slot: &mut dyn Node<Robot> = &mut Drive(1);
    run(bt! { #[ensure(navigate only_while battery_ok)] sequence* < battery_ok, recover() > });
    run(bt! { #[ensure(beep only_while battery_ok)] reactive_sequence < battery_ok, tidy() > });
    run(bt! { #[ensure(navigate never_with scan)] race < travel(), tidy() > });
    run(bt! { #[ensure(dock only_after scan)] sequence* < slot, scan, dock > });
    run(bt! { #[ensure(scan only_while robot::battery_ok)] fallback* < robot::battery_ok, base::look() > });
    run(bt! { #[ensure(navigat only_while battery_ok)] reactive_sequence < battery_ok, recover() > });
    run(bt! { #[ensure(dock only_after scan)] sequence* < scan, own::Utility(0) < dock > > });
    run(bt! { #[ensure(scan only_while crate::battery_ok)] sequence* < crate::battery_ok, base::look() > });
    run(bt! { #[ensure(sacn only_while battery_ok)] fallback* < reactive_sequence < battery_ok, Box::new(Drive(1)) >, scan > });
    run(bt! { #[ensure(navigate only_while !battery_ok)] sequence* < battery_ok, recover() > });
}
