//! Lists that a `for` cannot go through.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { for stop in |r| r.route < Drive(stop) > });
    run(bt! { for stop in 0..3 < Drive(stop) > });
    run(bt! { sequence* < let list = [1, 2], for stop in list.iter().rev() < Drive(stop) > > });
}
