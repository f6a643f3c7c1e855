//! Each type that does not fit gets one error, however often the tree uses it.

#[path = "../robot.rs"]
mod robot;
use robot::*;

struct Door;
struct Window;

bt! { struct House for Robot: sequence* < Door, Window, Door > }

fn main() {
    run(House::new());
}
