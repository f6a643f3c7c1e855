//! What the outputs say of stops, waits and pauses.

use bt_core::inspect::{Change, Delay, Event, LastEvents};
use bt_core::{Node, Status, bt};

use crate::robot::{Robot, SECOND, charged, drive, ok};

/// It has stopped when the robot has arrived.
struct Reach;

impl Node<Robot> for Reach {
    fn tick(&mut self, _: &mut Robot) -> Status {
        Status::Running
    }

    fn stopping(&mut self, robot: &mut Robot) -> bool {
        !robot.arrived
    }
}

fn reach(_: &Robot) -> Reach {
    Reach
}

#[test]
fn a_stop_and_what_waits_for_it_are_printed_and_recorded() {
    let mut tree = bt! { reactive_if < charged, reach, dock: reach > };
    let (mut robot, mut events) = (Robot::default(), LastEvents::<64>::new());
    for flat in [false, true, true, true] {
        robot.flat = flat;
        tree.observed(&mut events).tick(&mut robot);
    }
    let outline = "\
▶ reactive_if
  ├─ charged
  ├─ reach (stopping)
▶ └─ dock: reach (waiting)";
    assert_eq!(tree.to_string(), outline);
    assert_eq!(
        tree.running().to_string(),
        "reactive_if[1] › reach (stopping)\nreactive_if[2] › dock: reach (waiting)"
    );
    let mut delays = Vec::new();
    tree.running().for_each(|path| delays.push(path.delay()));
    assert_eq!(delays, [Some(Delay::Stopping), Some(Delay::Waiting)]);

    robot.arrived = true;
    tree.observed(&mut events).tick(&mut robot);
    let text = "\
1: charged S, reach R -> R
2: charged F, reach halted, reach stopping, dock waiting -> R
3-4: charged F, dock waiting -> R
5: reach stopped, charged F, dock R -> R";
    assert_eq!(events.to_string(), text);
}

#[test]
fn a_slow_clean_up_is_recorded_and_is_not_the_cause_of_a_failure() {
    let mut tree = bt! { reactive_sequence < charged, finally < reach, invert < drive > > > };
    let mut events = LastEvents::<64>::new();
    for (flat, arrived) in [(false, false), (true, false), (true, true)] {
        tree.observed(&mut events).tick(&mut Robot { flat, arrived, second: 0 });
    }
    let text = "\
1: charged S, reach R -> R
2: charged F, reach halted, reach stopping, finally stopping, reactive_sequence waiting -> R
3: reach stopped, drive S, finally stopped -> F";
    assert_eq!(events.to_string(), text);
    assert_eq!(events.cause_of_failure().unwrap().text(), "charged");
}

#[test]
fn a_pause_is_printed_and_reported_in_each_of_its_ticks() {
    let mut tree = bt! { for Robot: hold: pause_while(|r| r.flat) < sequence* < ok, drive > > };
    let mut pauses = 0;
    let mut count =
        |event: Event| pauses += u32::from(event.change == Change::Delay(Delay::Paused));
    for flat in [false, true, true] {
        tree.observed(&mut count).tick(&mut Robot { flat, ..Robot::default() });
    }
    assert_eq!(pauses, 2);
    assert_eq!(tree.to_string().lines().next(), Some("▶ hold: pause_while(|r| r.flat) (paused)"));
    assert_eq!(
        tree.running().to_string(),
        "hold: pause_while(|r| r.flat) (paused) › sequence*[1] › drive"
    );
}

/// The outline and the running paths, after a tick for each state of the battery.
fn shown(mut tree: impl Node<Robot>, flat: &[bool]) -> String {
    for &flat in flat {
        tree.tick(&mut Robot { flat, ..Robot::default() });
    }
    tree.running().for_each(|path| assert!(path.is_running() || path.delay().is_some()));
    format!("{}\n{}", tree.outline(), tree.running())
}

#[test]
fn a_parallel_node_waits_with_its_result() {
    let text = "\
▶ race (waiting)
  ├─ reach (stopping)
  └─ ok
race[0] › reach (stopping)";
    assert_eq!(shown(bt! { race < reach, ok > }, &[false]), text);
}

#[test]
fn a_slow_clean_up_shows_what_runs_in_it() {
    let text = "\
▶ finally (waiting)
  ├─ ok
▶ └─ invert (stopping)
▶    └─ drive
finally (waiting)
finally[1] › invert › drive";
    assert_eq!(shown(bt! { finally < ok, invert < drive > > }, &[false]), text);
}

#[test]
fn a_word_can_run_without_its_child() {
    let text = "\
▶ rate_limit(SECOND)
  └─ ok
rate_limit(SECOND)";
    assert_eq!(shown(bt! { rate_limit(SECOND) < ok > }, &[false, false]), text);
}

#[test]
fn a_branch_that_waits_for_its_last_run_does_not_run_yet() {
    let text = "\
▶ reactive_if
  ├─ charged
  ├─ invert (waiting)
  │  └─ reach (stopping)
  └─ drive
reactive_if[1] › invert (waiting)
reactive_if[1] › invert › reach (stopping)";
    let tree = bt! { reactive_if < charged, invert < reach >, drive > };
    assert_eq!(shown(tree, &[false, true, false]), text);
}

#[test]
fn a_clean_up_that_is_owed_has_no_path_yet() {
    let mut tree = bt! { race < finally < reach, invert < ok > >, ok > };
    tree.tick(&mut Robot::default());
    assert_eq!(tree.running().to_string(), "race[0] › finally[0] › reach (stopping)");
}
