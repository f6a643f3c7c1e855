//! Code that is not finished gets rustc's own error, and no other.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    run(bt! { sequence* < move |r| r.battery +, scan > });
    run(bt! { retry(|r| r.battery +) < scan > });
    run(bt! { match*(|r| r.battery +) < _ => scan > });
    run(bt! { sequence* < Drive(1 +), scan > });
    let _unused = bt! { 42 };
}
