//! What `never_with` accepts keeps its word at run time, while a stop takes time.

use bt_core::{Node, Status, Utility, bt};

#[derive(Default)]
struct Robot {
    low: bool,
    /// How many more steps the arm takes to stand still.
    arm: u32,
    docked_ticks: u32,
}

struct Reach;

impl Node<Robot> for Reach {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.arm = 4;
        Status::Running
    }

    fn stopping(&mut self, robot: &mut Robot) -> bool {
        robot.arm -= 1;
        robot.arm > 0
    }
}

fn low(robot: &Robot) -> bool {
    robot.low
}

fn dock(robot: &mut Robot) -> Status {
    assert_eq!(robot.arm, 0, "the base and the arm move together");
    robot.docked_ticks += 1;
    Status::Running
}

#[track_caller]
fn docks_once_the_arm_stands_still(mut tree: impl Node<Robot>) {
    let mut robot = Robot::default();
    tree.tick(&mut robot);
    robot.low = true;
    let docked_ticks = [(); 5].map(|()| {
        assert_eq!(tree.tick(&mut robot), Status::Running);
        robot.docked_ticks
    });
    assert_eq!(docked_ticks, [0, 0, 0, 1, 2]);
}

#[test]
fn a_branch_waits_for_the_one_that_it_replaces() {
    docks_once_the_arm_stands_still(bt! {
        #[ensure(dock never_with Reach)] reactive_if < low, dock, Reach >
    });
    docks_once_the_arm_stands_still(bt! { for Robot:
        #[ensure(dock never_with Reach)]
        reactive_match(|robot| robot.low) < true => bt! { dock }, false => |_| Reach >
    });
}

#[test]
fn a_child_of_utility_waits_for_the_one_before() {
    docks_once_the_arm_stands_still(bt! { for Robot:
        #[ensure(dock never_with Reach)]
        Utility(|robot| [f32::from(robot.low), 0.5]) < dock, Reach >
    });
}

#[test]
fn an_earlier_child_waits_under_preempt() {
    docks_once_the_arm_stands_still(bt! {
        #[ensure(dock never_with Reach)]
        reactive_fallback < sequence* < low, preempt < dock > >, Reach >
    });
}
