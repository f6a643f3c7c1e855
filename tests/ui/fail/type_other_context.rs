//! Leaves for another context.

#[path = "../robot.rs"]
mod robot;
use robot::*;

struct Door;

fn open(_: &mut Door) {}

fn enter() -> impl Node<Door> {
    bt! { open }
}

bt! { struct Enter for Door: open }

fn main() {
    run(bt! { sequence* < beep, open > });
    run(bt! { sequence* < beep, enter() > });
    run(bt! { sequence* < beep, |_| Enter::new() > });
}
