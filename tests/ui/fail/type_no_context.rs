//! Closures and waits alone do not say what the context is.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn main() {
    let _ = bt! { sequence* < |r| r.battery > 20, |r| r.battery -= 1 > };
}

fn waits() {
    run(bt! { Wait(Duration::ZERO) });
}
