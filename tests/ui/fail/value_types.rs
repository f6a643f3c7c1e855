//! Sources and values of the wrong type.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn job(_: &Robot) -> Option<u32> {
    None
}

fn stops(count: u32) -> Vec<u32> {
    (0..count).collect()
}

fn main() {
    run(bt! { reactive_sequence < let mode = |r| r.mode, scan > });
    run(bt! { sequence* < let list = stops(3), scan > });
    run(bt! { sequence* < let id = await job, scan > });
    run(bt! { sequence* < let Some(id) = job, for step in id < scan > > });
    run(bt! { sequence* < let Some(id) = job, stops(id) > });
}
