//! What stands in front of each tree that `test_editor.py` types.

use bt_core::{Clock, Node, Status, bt};
use std::time::Duration;

pub struct Robot {
    pub battery: u32,
    pub docked: bool,
    pub spot: Spot,
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

/// Whether the battery will last.
pub fn charged(robot: &Robot) -> bool {
    robot.battery > 20
}

/// Drives to the goal.
pub fn navigate(_: &mut Robot) -> Status {
    Status::Running
}

/// A leaf that is named like a word.
pub fn retry(_: &mut Robot) {}

/// Turns on the spot.
pub struct Spin {
    pub turns: u32,
}

impl Spin {
    pub fn new(turns: u32) -> Self {
        Self { turns }
    }
}

impl Node<Robot> for Spin {
    fn tick(&mut self, _: &mut Robot) -> Status {
        Status::Success
    }
}

/// A place on the floor.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub north: u32,
    pub east: u32,
}

pub fn nearest(_: &Robot) -> Option<Spot> {
    None
}

pub async fn route_to(spot: Spot) -> Vec<Spot> {
    vec![spot]
}

pub const ROUND: [Spot; 1] = [Spot { north: 0, east: 0 }];
