//! Makes trybuild build the cases beside it, whose faults hide behind `impl Node`.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { for Robot: #[ensure(navigate only_while is_clear)] sequence* < scan, bt_library::travel() > });
}
