//! Timed nodes in a context that has no clock.

#[path = "../robot.rs"]
mod robot;
use robot::*;

struct Door;

fn open(_: &mut Door) {}

fn main() {
    bt! { timeout(|_| -> Duration { Duration::MAX }) < open > }.tick(&mut Door);
    bt! { sequence* < open, Wait(Duration::from_secs(1)) > }.tick(&mut Door);
    bt! { sequence* < open, |_| Wait(Duration::from_secs(1)) > }.tick(&mut Door);
}
