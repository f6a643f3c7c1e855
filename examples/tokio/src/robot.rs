//! A mobile manipulator and its mission.

use std::time::Duration;

use bt_core::{Clock, Node, Status, Wait, bt, drive, shut_down};
use tokio::sync::oneshot::error::TryRecvError;
use tokio::time::sleep_until;

use crate::plant::{Goal, Plant, Server};

/// How often a tree is ticked while it has a polled leaf or a guard.
const PERIOD: Duration = Duration::from_millis(100);

/// Brings one parcel from the shelf to the counter.
pub fn mission() -> impl Node<Robot> + Send {
    bt! { for Robot:
        reactive_if <
            |r| r.plant.state().emergency_stop,
            // An instant leaf waits for no stop.
            force_failure < |r| r.plant.cut_power() >,
            pause_while(|r| r.plant.state().person_near) <
                reactive_fallback <
                    // It fails when it has charged, so that the order goes on.
                    charge: force_failure < sequence* <
                        |r| r.plant.state().battery_low,
                        |r| r.go("drive to the dock", 8),
                        Wait(Duration::from_mins(1)),
                        |r| r.plant.state().battery_low = false,
                    > >,
                    order: checkpoint_sequence <
                        sequence* < |r| r.go("drive to the shelf", 10), handle("pick") >,
                        sequence* < |r| r.go("drive to the counter", 10), handle("place") >,
                    >,
                >,
            >,
        >
    }
}

/// Does something with the arm, and stows it however that ends.
fn handle(action: &'static str) -> impl Node<Robot> + Send {
    bt! { for Robot: finally < move |r| r.move_arm(action, 4), |r| r.move_arm("stow", 2) > }
}

/// Ticks `tree` to its end, or until `quit` is ready, and returns when everything has stopped.
pub async fn run(
    mut tree: impl Node<Robot>,
    mut robot: Robot,
    quit: impl Future<Output = ()>,
) -> Option<Status> {
    let start = robot.plant.start;
    let timer = |time| sleep_until(start + time);
    let status = tokio::select! {
        biased;
        () = quit => None,
        status = drive(&mut tree, &mut robot, PERIOD, timer) => Some(status),
    };
    shut_down(&mut tree, &mut robot, PERIOD, timer).await;
    status
}

pub struct Robot {
    pub plant: Plant,
    base: Server,
    arm: Server,
}

impl Robot {
    pub fn new(plant: &Plant) -> Self {
        Self {
            plant: plant.clone(),
            base: Server::new(plant, Duration::from_millis(450)),
            arm: Server::new(plant, Duration::from_millis(250)),
        }
    }

    pub fn go(&self, route: &'static str, seconds: u64) -> Motion {
        Motion(self.base.send(route, seconds))
    }

    fn move_arm(&self, action: &'static str, seconds: u64) -> Motion {
        Motion(self.arm.send(action, seconds))
    }

    /// The base's goal as a future, which may not borrow the context (hence `use<>`). Dropping it cancels
    /// the goal, but cannot wait: that takes a clean-up, such as [`base_at_rest`].
    pub fn go_async(
        &self,
        route: &'static str,
        seconds: u64,
    ) -> impl Future<Output = bool> + use<> {
        let Goal { cancel, result } = self.base.send(route, seconds);
        async move {
            let _cancel_on_drop = cancel;
            result.await == Ok(true)
        }
    }
}

pub fn base_at_rest(robot: &Robot) -> impl Future<Output = ()> + use<> {
    robot.base.idle()
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.plant.start.elapsed()
    }
}

/// A goal as a task, which is stopping until its server has confirmed the cancel.
pub struct Motion(Goal);

impl Node<Robot> for Motion {
    fn tick(&mut self, _: &mut Robot) -> Status {
        match self.0.result.try_recv() {
            Err(TryRecvError::Empty) => Status::Running,
            result => Status::from(result == Ok(true)),
        }
    }

    fn halt(&mut self, _: &mut Robot) {
        self.0.cancel = None;
    }

    fn stopping(&mut self, robot: &mut Robot) -> bool {
        self.tick(robot) == Status::Running
    }
}
