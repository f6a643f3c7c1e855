//! What the outputs say of stops, waits and pauses.

use bt_core::inspect::{Change, Delay, Event, LastEvents};
use bt_core::{Node, Status, bt};

use crate::robot::{Robot, charged, drive, ok};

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
