//! A task whose type borrows the context.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn patrol(robot: &mut Robot) -> impl Node<Robot> {
    Drive(robot.battery)
}

fn retreat(robot: &Robot) -> impl Node<Robot> {
    Drive(robot.battery)
}

fn main() {
    run(bt! { sequence* < beep, patrol > });
    run(bt! { sequence* < retreat, beep > });
}
