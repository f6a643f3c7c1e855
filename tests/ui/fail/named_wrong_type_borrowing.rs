//! A leaf that does not fit a named tree whose context borrows.

#[path = "../robot.rs"]
mod robot;
use robot::*;

struct View<'a>(&'a Robot);

bt! { struct Look for View<'_>: sequence* < |view| view.0.battery > 0, Drive(1) > }

fn main() {
    Look::new().tick(&mut View(&Robot { battery: 1, mode: Mode::Idle }));
}
