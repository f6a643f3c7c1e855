//! A named tree must see the types of its values, and of a part of its context.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn job(_: &Robot) -> Option<u32> {
    None
}

bt! { struct Work for Robot: sequence* < let Some(id) = job, Drive(id) > }
bt! { struct Choose for Robot: match*(job) < Some(id) => Drive(id), None => beep > }
bt! { struct Charge for Robot: focus(|r| &mut r.battery) < |level| *level += 1 > }

fn main() {}
