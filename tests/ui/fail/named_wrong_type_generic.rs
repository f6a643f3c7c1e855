//! What does not fit gets one error in a generic tree too.

#[path = "../robot.rs"]
mod robot;
use robot::*;

struct Door;
struct View<'a>(&'a Robot);

bt! { struct NoNode<const N: u32> for Robot: sequence* < Drive(N), Door > }
bt! { struct Borrows<const N: u32> for View<'_>: Drive(N) }

fn main() {}
