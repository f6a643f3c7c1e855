//! A leaf that returns `()` comes after the halt of a branch that the tick cannot get back to.

use bt_core::{Node, bt};

use crate::world::{Act, World, a, b, go, poll, stay};

fn set(world: &mut World) {
    world.note("set");
}

fn clear(world: &mut World) {
    world.note("clear");
}

/// The tick in which `a` first succeeds, while the last child of a fallback is running.
fn turning_to(earlier: impl Node<World>, answers: &'static str) -> String {
    let mut tree = bt! { reactive_fallback < earlier, finally < stay, clear > > };
    let mut world = World::default();
    world.tick(&mut tree, "a=F");
    world.set(answers);
    world.tick(&mut tree, "a=S")
}

#[test]
fn the_old_clean_up_does_not_undo_a_command_in_front_of_a_task() {
    let mut tree = bt! { reactive_fallback < sequence* < a, set, go >, finally < stay, clear > > };
    let mut world = World::default();
    world.tick(&mut tree, "a=F");
    assert_eq!(world.tick(&mut tree, "a=S"), "a -stay clear set +go go => Running");
}

#[test]
fn nor_one_that_ends_the_reactive_node() {
    assert_eq!(turning_to(bt! { sequence* < a, set > }, ""), "a -stay clear set => Success");
}

#[test]
fn a_command_on_the_way_back_halts_nothing() {
    let (mut tree, mut world) = (bt! { reactive_sequence < set, stay > }, World::default());
    world.tick(&mut tree, "");
    assert_eq!(world.tick(&mut tree, ""), "set stay => Running");
    assert_eq!(turning_to(bt! { sequence* < a, set, b > }, "b=F"), "a set b stay => Running");
    assert_eq!(
        turning_to(bt! { sequence* < a, set, poll > }, "poll=F"),
        "a set poll stay => Running"
    );
}

#[test]
fn preempt_halts_first_where_the_tick_might_get_back() {
    assert_eq!(
        turning_to(bt! { sequence* < a, preempt < set >, poll > }, ""),
        "a -stay clear set poll => Running"
    );
}

#[test]
fn where_the_tree_is_cut_makes_no_difference() {
    bt! { struct Named for World: sequence* < a, set, go as Act > }
    let boxed: Box<dyn Node<World>> = Box::new(bt! { sequence* < a, set > });
    for transcript in [
        turning_to(Named::new(), ""),
        turning_to(bt! { sequence* < a, bt! { set }, go > }, ""),
        turning_to(bt! { sequence* < a, set, bt! { go } > }, ""),
        turning_to(bt! { sequence* < boxed, go > }, ""),
        turning_to(bt! { sequence* < a, parallel < set, go > > }, ""),
        turning_to(
            bt! { for World: sequence* < a, match*(|w| w.number) < 0 => set, _ => b >, go > },
            "",
        ),
    ] {
        assert_eq!(transcript, "a -stay clear set +go go => Running");
    }
}

#[test]
fn each_reactive_node_above_is_asked_for_itself() {
    let mut tree = bt! { reactive_sequence < reactive_fallback < sequence* < a, set >, sequence* < b, go > >, stay > };
    let mut world = World::default();
    world.tick(&mut tree, "a=F");
    assert_eq!(world.tick(&mut tree, "a=S"), "a -go set +stay stay => Running");
    assert_eq!(world.tick(&mut tree, ""), "a set stay => Running");
}

#[test]
fn a_command_in_a_test_halts_only_the_branch_that_it_rules_out() {
    let mut tree = bt! { reactive_if < sequence* < a, set >, go, stay > };
    let mut world = World::default();
    world.tick(&mut tree, "a=F");
    assert_eq!(world.tick(&mut tree, "a=S"), "a -stay set +go go => Running");
    assert_eq!(world.tick(&mut tree, ""), "a set go => Running");
}

#[test]
fn a_command_in_a_parallel_halts_what_is_outside_it() {
    assert_eq!(
        turning_to(bt! { sequence* < a, parallel < set, go > > }, ""),
        "a -stay clear set +go go => Running"
    );
}

#[test]
fn a_clean_up_halts_its_own_later_child_before_a_command() {
    let mut tree = bt! { finally < b, reactive_fallback < sequence* < a, set >, stay > > };
    let mut world = World::default();
    world.tick(&mut tree, "a=F");
    assert_eq!(world.tick(&mut tree, "a=S"), "a -stay set => Success");
}

#[test]
fn so_does_one_that_a_halt_has_begun() {
    let mut tree =
        bt! { finally < poll, race < reactive_fallback < sequence* < a, set >, stay > > > };
    let mut world = World::default();
    world.tick(&mut tree, "a=F");
    world.halt(&mut tree);
    world.set("a=S");
    assert!(!tree.stopping(&mut world));
    assert_eq!(world.transcript(), "a -stay set");
}

#[test]
fn a_template_that_may_move_on_halts_nothing() {
    bt! { struct Then < action > for World: sequence* < set, action > }
    bt! { struct Unless < action > for World: invert < action > }
    assert_eq!(turning_to(bt! { sequence* < a, Then < b > > }, "b=F"), "a set b stay => Running");
    assert_eq!(turning_to(bt! { sequence* < a, Unless < set > > }, ""), "a set stay => Running");
    assert_eq!(
        turning_to(bt! { sequence* < a, invert < Unless < set > > > }, ""),
        "a -stay clear set => Success"
    );
}

#[test]
fn a_race_that_has_come_to_a_command_was_not_won_before_it() {
    let mut tree = bt! { reactive_sequence < race < poll, force_failure < set > >, stay > };
    let mut world = World::default();
    world.tick(&mut tree, "poll=S");
    assert_eq!(world.tick(&mut tree, "poll=R"), "poll -stay set => Failure");
}

#[test]
fn a_recovery_runs_its_last_remedy_only_once() {
    let mut tree = bt! { reactive_sequence <
        race < recovery(1) < force_failure < a >, sequence* < poll, set > >, b >,
        stay,
    > };
    let mut world = World::default();
    world.tick(&mut tree, "");
    assert_eq!(world.tick(&mut tree, "poll=S"), "a poll -stay set a => Failure");
}

#[test]
fn a_task_that_fails_after_a_command_may_yet_recover() {
    let mut tree =
        bt! { reactive_sequence < recovery(1) < if* < a, b, force_failure < set > >, b >, stay > };
    let mut world = World::default();
    world.tick(&mut tree, "");
    assert_eq!(world.tick(&mut tree, "a=F"), "a set b a set -stay => Failure");
}

#[test]
fn or_fail_again() {
    let calls = "a set clear set stay => Running";
    let fixed = bt! { sequence* < a, recovery(1) < force_failure < set >, clear > > };
    assert_eq!(turning_to(fixed, ""), calls);
    let read = bt! { for World: sequence* < a, recovery(|_| 1) < force_failure < set >, clear > > };
    assert_eq!(turning_to(read, ""), calls);
}
