//! The rarer edits.

use std::time::Duration;

use bt_core::{Children, Control, Node, Status, bt};
use serde::{Deserialize, Serialize};

use super::{after, attack, before, check, release, shout, take};
use crate::round_trips::Brake;
use crate::world::{Walk, World, alarm};
use crate::{log_of, notes, patch, ticked, versions};

fn threat(world: &World) -> Option<u8> {
    world.alarm.then_some(1)
}

/// Succeeds after one tick of its child.
struct Hasty;

impl Control<World> for Hasty {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), child: &mut impl Children<World>, world: &mut World) -> Status {
        child.tick(0, world);
        Status::Success
    }

    fn halt(&self, (): &mut (), _: &mut impl Children<World>, world: &mut World) {
        world.log.push("too hasty".into());
    }
}

/// Counts its runs, and ticks no child.
struct Rounds;

impl<const N: usize> Control<World, N> for Rounds {
    type State = u8;
    const INITIAL: u8 = 0;

    fn tick(&self, runs: &mut u8, _: &mut impl Children<World>, world: &mut World) -> Status {
        *runs += 1;
        world.log.push(format!("round {runs}"));
        Status::Success
    }
}

bt! { #[derive(Serialize, Deserialize)] struct Greet for World: greet: take }
bt! { #[derive(Serialize, Deserialize)] #[serde(rename = "Greet")] struct Hail for World: greet: shout }

edited! {
    a_new_child_restarts_a_choice:
        [round_robin < alarm, |_| Walk(9), shout >] to [round_robin < check, alarm, |_| Walk(9), shout >]
        restarts ["round_robin"], logs ["stop 8", "check"];
    so_does_one_child_fewer:
        [parallel < |_| Walk(9), attack >] to [parallel < |_| Walk(9) >]
        restarts ["parallel"], logs ["stop 8", "walk 9"];
    so_do_children_that_change_places:
        [parallel < |_| Walk(9), attack, take >] to [parallel < attack, |_| Walk(9), take >]
        restarts ["parallel"], logs ["stop 8", "attack", "walk 9", "take"];
    so_does_an_edit_of_a_child_that_has_finished:
        [parallel < take, |_| Walk(9) >] to [parallel < check, |_| Walk(9) >]
        restarts ["parallel"], logs ["stop 8", "check", "walk 9"];
    an_edited_test_is_asked_again:
        [if* < take, |_| Walk(9) >] to [if* < check, |_| Walk(9) >]
        restarts ["if*"], logs ["stop 8", "check", "walk 9"];
    so_is_an_edited_pattern:
        [match*(threat) < Some(_) => shout, _ => |_| Walk(9) >] to [match*(threat) < None => shout, _ => |_| Walk(9) >]
        restarts ["match*(threat)"], logs ["stop 8", "shout"];
    even_in_a_branch_that_has_finished:
        [sequence* < match*(threat) < Some(_) => shout, _ => take >, attack >] to [sequence* < match*(threat) < None => shout, _ => take >, attack >]
        restarts ["sequence*"], logs ["shout", "attack"];
    a_label_in_a_subtree_hides_an_edit_of_its_text:
        [sequence* < Greet::new(), attack >] to [sequence* < Hail::new(), attack >]
        restarts [], logs ["attack"];
    a_once_that_is_edited_and_has_done_its_duty_stays_done:
        [sequence* < force_success < once < take > > >] to [sequence* < once < sequence* < take, shout > > >]
        restarts [], logs [""; 0];
    a_finally_with_another_body_owes_the_same_clean_up:
        [sequence* < finally < attack, release > >] to [race < finally < |_| Walk(9), release > >]
        restarts ["race"], logs ["release", "walk 9"];
    one_with_another_clean_up_too_does_not:
        [sequence* < finally < attack, release > >] to [sequence* < finally < |_| Walk(9), shout > >]
        restarts ["finally!"], logs ["walk 9"];
    a_clean_up_that_runs_outlasts_a_restart:
        [sequence* < take, finally < shout, |_| Walk(2) > >] to [sequence* < check, finally < shout, |_| Walk(2) > >]
        restarts ["sequence*"], logs ["walk 1", "check", "shout", "walk 2"];
    and_an_edit_of_itself_keeps_the_result:
        [sequence* < finally < alarm, sequence* < |_| Walk(2) > >, take >] to [sequence* < finally < alarm, sequence* < |_| Walk(2), shout > >, take >]
        restarts [], logs ["walk 1", "shout"];
    but_an_edit_of_the_body_does_not:
        [sequence* < take, finally < alarm, |_| Walk(2) > >] to [sequence* < take, finally < check, |_| Walk(2) > >]
        restarts ["finally"], logs ["walk 1", "check", "walk 2"];
    nor_one_of_a_race_that_waits_with_its_result:
        [race < finally < attack, |_| Walk(2) >, take >] to [race < finally < attack, |_| Walk(2) >, check >]
        restarts ["race"], logs ["walk 1", "attack", "check", "walk 2"];
    a_control_node_that_has_its_result_is_owed_no_halt:
        [Hasty < finally < attack, |_| Walk(2) > >] to [sequence* < check, Hasty < finally < attack, |_| Walk(2) > > >]
        restarts ["sequence*"], logs ["walk 1", "check", "attack", "walk 2"];
    a_clean_up_whose_finally_is_gone_is_halted:
        [sequence* < finally < take, |_| Walk(9) >, attack >] to [sequence* < take, attack, |_| Walk(9) >]
        restarts ["take!"], logs ["stop 8", "take", "attack"];
    a_checkpoint_outlasts_an_edit_behind_it:
        [checkpoint_sequence < take, alarm >] to [checkpoint_sequence < take, invert < alarm >, shout >]
        restarts [], logs ["shout"];
    but_not_the_loss_of_its_value:
        [checkpoint_sequence < take, id: let id: u32 = |_| 7, |w| w.alarm && id > 0 >]
        to [checkpoint_sequence < take, id: let id: u8 = |_| 7, |w| w.alarm && id > 0 >]
        restarts ["checkpoint_sequence"], logs ["take"];
    a_new_last_child_restarts_a_choice_too:
        [round_robin < |_| Walk(9), shout >] to [round_robin < |_| Walk(9), shout, take >]
        restarts ["round_robin"], logs ["stop 8", "walk 9"];
    so_do_later_children_that_change_places:
        [round_robin < |_| Walk(9), shout, take >] to [round_robin < |_| Walk(9), take, shout >]
        restarts ["round_robin"], logs ["stop 8", "walk 9"];
    a_new_last_arm_restarts_nothing:
        [match*(threat) < None => |_| Walk(9), _ => take >] to [match*(threat) < None => |_| Walk(9), Some(0) => shout, _ => take >]
        restarts [], logs ["walk 8"];
    nor_does_any_edit_that_a_pipeline_is_yet_to_reach:
        [pipeline < |_| Walk(9), shout, take >] to [pipeline < |_| Walk(9), check, take >]
        restarts [], logs ["walk 8"];
    a_leaf_that_becomes_the_root_restarts:
        [sequence* < take, |_| Walk(9) >] to [|_| Walk(9)]
        restarts ["|_| Walk(9)"], logs ["stop 8", "walk 9"];
    so_does_what_stands_in_place_of_a_word_that_is_gone:
        [sequence* < take, fallback* < alarm, |_| Walk(9) > >] to [sequence* < take, check, |_| Walk(9) >]
        restarts ["check"], logs ["stop 8", "check", "walk 9"];
    labels_tell_twins_that_change_places:
        [sequence* < near: |_| Walk(1), far: |_| Walk(9) >] to [sequence* < far: |_| Walk(9), near: |_| Walk(1) >]
        restarts ["sequence*"], logs ["stop 8", "walk 9"];
    a_clean_up_restarts_for_an_edit_that_it_has_passed:
        [finally < shout, sequence* < |_| Walk(9) > >] to [finally < shout, sequence* < check, |_| Walk(9) > >]
        restarts ["sequence*"], logs ["stop 8", "check", "walk 9"];
    a_control_node_with_other_children_forgets:
        [rounds: Rounds < take >] to [rounds: Rounds < take, shout >]
        restarts ["Rounds"], logs ["round 1"];
    a_result_that_is_kept_back_is_decided_again:
        [reactive_fallback < alarm, finally < attack, |_| Walk(2) > >] and an alarm
        to [reactive_fallback < invert < check >, finally < attack, |_| Walk(2) > >]
        restarts ["reactive_fallback"], logs ["walk 1", "check", "attack"];
    unless_nothing_below_it_is_edited:
        [sequence* < reactive_fallback < alarm, finally < attack, |_| Walk(2) > >, take >] and an alarm
        to [sequence* < reactive_fallback < alarm, finally < attack, |_| Walk(2) > >, shout >]
        restarts [], logs ["walk 1", "shout"];
    a_finally_that_waits_to_start_may_be_edited:
        [reactive_if < alarm, finally < sequence* < attack >, |_| Walk(5) >, finally < attack, |_| Walk(3) > >] and an alarm
        to [reactive_if < alarm, finally < sequence* < check, attack >, |_| Walk(5) >, finally < attack, |_| Walk(3) > >]
        restarts [], logs ["walk 2"];
    the_eighth_node_is_reported_too:
        [sequence* < take, take, take, take, take, take, |_| Status::Running >] to [sequence* < take, take, take, take, take, take, attack >]
        restarts ["attack"], logs ["attack"];
}

#[test]
fn a_leaf_that_is_owed_a_halt_is_asked_once_whether_it_has_stopped() {
    versions! { Old: [finally < Brake, release >]; Patched: [sequence* < check, finally < Brake, release > >]; }
    let load = || {
        let world = World { now: Duration::from_secs(1), ..World::default() };
        (patch::<Patched>(&ticked(Old::new(), 1)), world)
    };
    let (mut new, mut world) = load();
    assert_eq!(log_of(&mut new, &mut world, 1), ["braking"]);
    let (mut new, mut world) = load();
    assert!(new.stopping(&mut world));
    assert_eq!(world.log, ["braking"]);
    let (mut new, mut world) = load();
    new.halt(&mut world);
    assert_eq!(world.log, ["braking"]);
    let (mut new, mut world) = load();
    new.reset(&mut world);
    assert_eq!(world.log, ["braking", "release"]);
    assert!(!new.stopping(&mut world));
}

#[test]
fn a_halt_gives_what_is_owed_in_a_subtree_with_values_and_no_more() {
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Job for World: sequence* < let id: u8 = |_| 7, finally < attack, |w| w.log.push(id.to_string()) > >
    }
    bt! {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Job")]
        struct CheckedJob for World:
        sequence* < let id: u8 = |_| 7, check, finally < attack, |w| w.log.push(id.to_string()) > >
    }
    versions! {
        Old: [Job::new()];
        Patched: [CheckedJob::new()];
        Stopping: [race < sequence* < take, finally < Brake, release > >, finally < attack, |_| Walk(9) >, take >];
    }
    let mut world = World { now: Duration::from_secs(1), ..World::default() };
    patch::<Patched>(&ticked(Old::new(), 1)).halt(&mut world);
    assert_eq!(world.log, ["7"]);

    let mut tree = Stopping::new();
    log_of(&mut tree, &mut world, 1);
    patch::<Stopping>(&tree).halt(&mut world);
    assert_eq!(world.log, [""; 0]);
}

#[test]
fn an_edit_of_a_tree_in_an_enum_is_seen() {
    macro_rules! in_an_enum {
        ($module:ident, $tree:ty) => {
            mod $module {
                use super::{Deserialize, Node, Serialize, Walk, World};

                #[derive(Serialize, Deserialize)]
                pub enum Job {
                    Tree($tree),
                    Leaf(Walk),
                }

                impl Node<World> for Job {
                    bt_core::delegate_node!(for World: Self::Tree(it) => it, Self::Leaf(it) => it);
                }
            }
        };
    }
    in_an_enum!(old, super::before::Prepare);
    in_an_enum!(new, super::after::Prepare);
    versions! {
        Old: [sequence* < job: old::Job::Tree(before::Prepare::new()), attack >];
        Patched: [sequence* < job: new::Job::Tree(after::Prepare::new()), attack >];
    }
    let mut patched: Patched = patch(&ticked(Old::new(), 1));
    assert_eq!(log_of(&mut patched, &mut World::default(), 1), ["check", "take", "attack"]);
}
