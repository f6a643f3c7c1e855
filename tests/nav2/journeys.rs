//! The whole tree, with the simulated robot.

use std::time::Duration;

use bt_core::{Node, Status};

use crate::navigate::navigate_to_pose;
use crate::robot::Robot;

const MINUTE: Duration = Duration::from_secs(60);

fn recoveries(robot: &Robot) -> Vec<&str> {
    robot.log.iter().filter_map(|line| Some(line.split_once("RECOVERY: ")?.1)).collect()
}

#[test]
fn replans_once_a_second_until_the_goal_is_near() {
    let mut robot = Robot::new(Duration::ZERO);
    assert_eq!(robot.run(&mut navigate_to_pose(), MINUTE), Status::Success);
    let plans = robot.log.iter().filter(|line| line.ends_with("plan a path"));
    let times: Vec<_> = plans.filter_map(|line| line.split_whitespace().next()).collect();
    // A second from each answer to the next request, and a tick for its answer.
    assert_eq!(times, ["0.1", "1.2", "2.3", "3.4"]);
    assert_eq!((robot.position, robot.speed), (robot.goal, 0));
}

#[test]
fn takes_its_recoveries_in_turn_until_the_cart_leaves() {
    let mut robot = Robot::new(Duration::from_secs(8));
    assert_eq!(robot.run(&mut navigate_to_pose(), MINUTE), Status::Success);
    assert_eq!(recoveries(&robot), ["spin", "wait"]);
    assert_eq!(robot.position, robot.goal);
}

#[test]
fn gives_up_after_its_last_recovery_if_the_cart_stays() {
    let mut robot = Robot::new(Duration::MAX);
    assert_eq!(robot.run(&mut navigate_to_pose(), MINUTE), Status::Failure);
    assert_eq!(recoveries(&robot), ["spin", "wait", "back up"]);
    assert_eq!((robot.position, robot.speed), (220, 0));
}

#[test]
fn a_new_goal_interrupts_a_recovery() {
    let (mut tree, mut robot) = (navigate_to_pose(), Robot::new(Duration::MAX));
    robot.run(&mut tree, Duration::from_secs(4));
    assert_eq!(recoveries(&robot), ["spin"]);
    robot.goal = 300;
    assert_eq!(robot.run(&mut tree, Duration::from_secs(5)), Status::Success);
    assert_eq!(robot.position, 300);
}

#[test]
fn cancelling_stops_the_wheels() {
    let (mut tree, mut robot) = (navigate_to_pose(), Robot::new(Duration::ZERO));
    robot.run(&mut tree, Duration::from_secs(2));
    assert_ne!(robot.speed, 0);
    tree.reset(&mut robot);
    assert_eq!(robot.speed, 0);
}

#[test]
fn replanning_does_not_interrupt_the_drive() {
    let mut robot = Robot::new(Duration::ZERO);
    robot.run(&mut navigate_to_pose(), MINUTE);
    assert_eq!(robot.log.iter().filter(|line| line.ends_with("follow the path")).count(), 1);
}

#[test]
fn a_new_goal_ends_the_old_path() {
    for cancelled in [false, true] {
        let (mut tree, mut robot) = (navigate_to_pose(), Robot::new(Duration::ZERO));
        robot.run(&mut tree, Duration::from_secs(2));
        if cancelled {
            tree.reset(&mut robot);
        }
        robot.goal = 220;
        assert_eq!(robot.run(&mut tree, MINUTE), Status::Success);
        assert_eq!((robot.position, robot.speed), (220, 0));
    }
}
