//! The context and leaves that these tests share.

use std::time::Duration;

use bt_core::{Clock, OnError, Status, TickClock};

#[derive(Default)]
pub struct Robot {
    pub flat: bool,
    pub arrived: bool,
    pub second: u64,
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        Duration::from_secs(self.second)
    }
}

impl TickClock for Robot {
    fn ticks(&self) -> u32 {
        self.second.try_into().unwrap()
    }
}

impl OnError<&str> for Robot {
    fn on_error(&mut self, _: &str) {}
}

pub const SECOND: Duration = Duration::from_secs(1);

pub fn at(second: u64) -> Robot {
    Robot { second, ..Robot::default() }
}

pub fn grasp(_: &Robot) -> Result<(), &'static str> {
    Err("slipped")
}

pub fn fail(_: &Robot) -> bool {
    false
}

pub fn ok(_: &Robot) {}

pub fn charged(robot: &Robot) -> bool {
    !robot.flat
}

pub fn drive(robot: &Robot) -> Status {
    if robot.arrived { Status::Success } else { Status::Running }
}
