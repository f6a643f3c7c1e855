//! Which node a recording blames for a failure.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bt_core::inspect::{Annotated, LastEvents, LastFailure, Reason, Recording};
use bt_core::{Node, Status, Wait, bt};

use crate::robot::{Robot, SECOND, at, charged, drive, fail, grasp, ok};

/// The reason after each of some ticks, a second apart, on which all who keep it agree.
fn reasons(mut tree: impl Node<Robot>, ticks: u64) -> Vec<Option<Reason>> {
    let (mut recording, mut failure) = (Recording::new(), LastFailure::new());
    let tick = |second| {
        tree.observed(&mut recording).observed(&mut failure).tick(&mut at(second));
        assert_eq!(format!("{:?}", recording.reason()), format!("{:?}", failure.reason()));
        assert_eq!(recording.cause_of_failure(), failure.reason().map(Reason::node));
        recording.reason()
    };
    (0..ticks).map(tick).collect()
}

fn texts(tree: impl Node<Robot>, ticks: u64) -> Vec<String> {
    let text = |reason: Option<Reason>| reason.map_or_default(|it| it.to_string());
    reasons(tree, ticks).into_iter().map(text).collect()
}

/// The cause after two ticks.
fn cause(tree: impl Node<Robot>) -> String {
    reasons(tree, 2)[1].map_or("nothing".into(), |reason| reason.node().to_string())
}

const SLIPPED: &str = r#"grasp failed: "slipped""#;

#[test]
fn it_is_the_leaf_whose_failure_reached_the_root() {
    assert_eq!(cause(bt! { fail }), "fail");
    assert_eq!(cause(bt! { sequence* < fallback* < a: fail, ok >, b: fail, ok > }), "b: fail");
    assert_eq!(cause(bt! { fallback* < a: fail, b: fail > }), "b: fail");
    assert_eq!(cause(bt! { race < drive, fail > }), "fail");
    assert_eq!(cause(bt! { for Robot: retry(2) < |_| bt! { sequence* < ok, fail > } > }), "fail");
}

#[test]
fn a_tree_that_has_not_failed_has_none() {
    assert_eq!(cause(bt! { fallback* < fail, drive > }), "nothing");
}

#[test]
fn below_invert_it_is_the_leaf_that_succeeded() {
    assert_eq!(cause(bt! { invert < fallback* < fail, charged > > }), "charged");
    assert_eq!(cause(bt! { invert < invert < fail > > }), "fail");
    assert_eq!(texts(bt! { invert < charged > }, 1), ["charged succeeded"]);
}

#[test]
fn it_is_never_a_clean_up() {
    assert_eq!(cause(bt! { finally < body: fail, fail > }), "body: fail");
    assert_eq!(cause(bt! { invert < finally < charged, ok > > }), "charged");
}

#[test]
fn a_join_blames_a_failure_of_an_earlier_tick() {
    assert_eq!(cause(bt! { join < fail, Wait(SECOND) > }), "fail");
    assert_eq!(cause(bt! { join < Wait(SECOND), fail > }), "fail");
}

#[test]
fn it_is_a_control_node_that_made_the_failure_itself() {
    assert_eq!(cause(bt! { timeout(SECOND) < retry < fail > > }), "timeout(SECOND)");
    assert_eq!(cause(bt! { force_failure < ok > }), "force_failure");
    // The leaf failed in the first run, and the second run did not tick it.
    assert_eq!(cause(bt! { once < fail > }), "once");
}

#[test]
fn a_full_recorder_names_the_deepest_node_that_it_can() {
    let mut tree = bt! { sequence* < ok, retry(1) < fail > > };
    let mut recorder = LastEvents::<3>::new();
    tree.observed(&mut recorder).tick(&mut Robot::default());
    assert_eq!(recorder.cause_of_failure().unwrap().text(), "retry(1)");
}

#[test]
fn force_failure_leaves_the_blame_with_an_earlier_sibling() {
    assert_eq!(texts(bt! { fallback* < grasp, force_failure < ok > > }, 1), [SLIPPED]);
    assert_eq!(texts(bt! { fallback* < grasp, force_failure < fail > > }, 1), [SLIPPED]);
    let deeper = bt! { fallback* < grasp, sequence* < ok, force_failure < ok > > > };
    assert_eq!(texts(deeper, 1), [SLIPPED]);
    assert_eq!(texts(bt! { force_failure < grasp > }, 1), [SLIPPED]);
}

#[test]
fn a_condition_that_has_since_succeeded_is_not_blamed() {
    let tree = bt! { for Robot: reactive_if < |r| r.second > 0, force_failure < ok >, drive > };
    assert_eq!(texts(tree, 2), ["", "force_failure failed"]);
}

#[test]
fn a_failed_round_is_the_reason_while_its_loop_runs() {
    let backing_off = bt! { retry(3) < fallback* < grasp, force_failure < Wait(SECOND) > > > };
    assert_eq!(texts(backing_off, 4), ["", SLIPPED, SLIPPED, SLIPPED]);

    let recovers = bt! { for Robot: sequence* < retry < late: |r| r.second > 0 >, drive > };
    assert_eq!(texts(recovers, 2), ["late failed", ""]);
}

#[test]
fn force_success_hides_a_failure_only_outside_a_loop() {
    assert_eq!(texts(bt! { repeat < force_success < grasp > > }, 2), [SLIPPED; 2]);
    assert_eq!(texts(bt! { race < repeat < force_success < grasp > > > }, 2), [SLIPPED; 2]);
    let order = bt! { sequence* < force_success < grasp >, drive > };
    assert_eq!(texts(bt! { repeat < order > }, 2), [SLIPPED; 2]);
    assert_eq!(texts(bt! { parallel < force_success < grasp >, repeat < ok > > }, 2), [""; 2]);
}

#[test]
fn a_timeout_is_not_blamed_on_an_earlier_error() {
    fn plan(robot: &Robot) -> Result<(), &'static str> {
        if robot.second == 0 { Err("no IK") } else { Ok(()) }
    }
    let tree = bt! { sequence* < retry(2) < plan >, timeout(SECOND) < drive > > };
    assert_eq!(texts(tree, 3), [r#"plan failed: "no IK""#, "", "timeout(SECOND) ran out"]);
}

#[test]
fn an_error_outlasts_any_number_of_failing_guards() {
    fn nested(levels: u32) -> Box<dyn Node<Robot>> {
        match levels {
            0 => Box::new(bt! { for Robot: Wait(3 * SECOND) }),
            _ => {
                Box::new(bt! { for Robot: reactive_fallback < fail, move |_| nested(levels - 1) > })
            }
        }
    }
    let tree = bt! { for Robot: fallback* < grasp, force_failure < |_| nested(40) > > };
    assert_eq!(texts(tree, 4), ["", "", "", SLIPPED]);
}

#[test]
fn a_reason_has_the_tick_and_the_time_of_the_leaf() {
    let tree = bt! { sequence* < Wait(SECOND), join < grasp, Wait(SECOND) > > };
    let reason = reasons(Annotated::new(tree).time(), 3)[2].unwrap();
    assert_eq!((reason.tick(), reason.time()), (2, Some(SECOND)));
    assert_eq!(reason.error(), Some(r#""slipped""#));
}

#[test]
fn a_long_error_is_cut_between_letters() {
    let error = "é".repeat(500);
    let tree = bt! { for Robot: |_| Err::<(), _>(error.as_str()) };
    let expected = format!("\"{}…", "é".repeat(58));
    assert_eq!(reasons(tree, 1)[0].unwrap().error(), Some(expected.as_str()));
}

#[test]
fn trees_that_differ_only_in_a_label_are_told_apart() {
    #[rustfmt::skip]
    fn errand(robot: &Robot) -> Box<dyn Node<Robot>> {
        if robot.second == 0 { Box::new(bt! { front: fail }) } else { Box::new(bt! { back: fail }) }
    }
    assert_eq!(texts(bt! { errand }, 2), ["front failed", "back failed"]);
}

#[test]
fn a_cooldown_that_rests_has_not_run_out() {
    assert_eq!(texts(bt! { rest: cooldown(3 * SECOND) < ok > }, 2), ["", "rest failed"]);
}

#[test]
fn quiet_ticks_and_panics_count_towards_the_tick_of_a_reason() {
    let line = line!() + 1;
    let mut tree = bt! { for Robot: late: |robot| match robot.second {
        0 => resume_unwind(Box::new(())),
        1..9 => Status::Running,
        _ => Status::Failure,
    } };
    let (mut recording, mut failure) = (Recording::new(), LastFailure::new());
    for second in 0..10 {
        let tick = || tree.observed(&mut recording).observed(&mut failure).tick(&mut at(second));
        assert_eq!(catch_unwind(AssertUnwindSafe(tick)).is_err(), second == 0);
    }
    let reason = format!("Some(late failed (tick 10, {}:{line}))", file!());
    assert_eq!(format!("{:?}", recording.reason()), reason);
    assert_eq!(format!("{failure:?}"), format!("LastFailure({reason})"));
}

#[test]
fn a_force_failure_that_is_over_has_no_say() {
    let tree = bt! { sequence* <
        fallback* < fail, force_failure < ok >, ok >,
        fallback* < a: fail, b: fail >,
    > };
    assert_eq!(cause(tree), "b: fail");
}

#[test]
fn a_force_failure_takes_the_blame_from_its_own_last_round() {
    let tree =
        bt! { for Robot: retry < force_failure < sequence* < early: |r| r.second > 0, fail > > > };
    assert_eq!(texts(tree, 2), ["early failed", "fail failed"]);
}
