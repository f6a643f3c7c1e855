//! A save holds no settings: those of the new program apply from each node's next start.

use std::time::Duration;

use bt_core::{Node, Status, Wait, bt, delegate_node};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::world::{Every, UpTo, Walk, World, alarm, listen, note};
use crate::{log_of, notes, patch, patch_compactly, ticked, versions};

/// Takes two ticks, and counts its runs.
#[derive(Serialize, Deserialize)]
struct Drive {
    speed: u32,
    ticks: u32,
}

impl Drive {
    fn new(speed: u32) -> Self {
        Self { speed, ticks: 0 }
    }
}

impl Node<World> for Drive {
    fn tick(&mut self, world: &mut World) -> Status {
        self.ticks += 1;
        world.log.push(format!("{} at {}", self.ticks, self.speed));
        if self.ticks.is_multiple_of(2) { Status::Success } else { Status::Running }
    }
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct Cruise(speed: u32) for World: sequence* < once < note >, repeat < Drive::new(speed) > >
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct Wrap<N: Node<World>>(action: N) for World: invert < action >
}

#[derive(Serialize, Deserialize)]
enum Mood {
    Calm(Wrap<Drive>),
}

impl Node<World> for Mood {
    delegate_node!(for World: Self::Calm(tree) => tree);
}

/// Saves the first tree after so many ticks, loads it as the second, and compares the next ticks' log.
macro_rules! tuned {
    ($($test:ident: $old:tt after $ticks:literal to $new:tt logs $log:expr;)*) => {$(
        #[test]
        fn $test() {
            versions! { Old: $old; Patched: $new; }
            let old = ticked(Old::new(), $ticks);
            for mut new in [patch::<Patched>(&old), patch_compactly(&old).expect("it is no edit")] {
                let log = log_of(&mut new, &mut World { now: Duration::from_secs(1), ..World::default() }, 3);
                assert_eq!(log[..$log.len().min(log.len())], $log);
            }
        }
    )*};
}

const SLOW: u32 = 3;

tuned! {
    an_idle_leaf_is_the_new_one: [Drive::new(15)] after 0 to [Drive::new(SLOW)] logs ["1 at 3"];
    a_leaf_keeps_its_memory_under_the_same_settings: [Drive::new(3)] after 2 to [Drive::new(SLOW)] logs ["3 at 3"];
    and_loses_it_under_others: [Drive::new(15)] after 2 to [Drive { speed: 1 + 2, ticks: 0 }] logs ["1 at 3"];
    a_running_leaf_ends_its_run_first: [repeat < Drive::new(15) >] after 1 to [repeat < Drive::new(3) >] logs ["2 at 15", "1 at 3"];
    so_does_a_task: [repeat < |_| Drive::new(15) >] after 1 to [repeat < |_| Drive::new(3) >] logs ["2 at 15", "1 at 3"];
    a_subtree_that_never_ends_takes_its_new_arguments: [Cruise::new(15)] after 1 to [Cruise::new(3)] logs ["2 at 15", "1 at 3"];
    so_does_one_that_is_a_parameter: [Wrap::<Cruise>::new(Cruise::new(15))] after 1 to [Wrap::<Cruise>::new(Cruise::new(3))] logs ["2 at 15", "1 at 3"];
    so_does_a_leaf_that_is_one: [Wrap::<Drive>::new(Drive::new(15))] after 1 to [Wrap::<Drive>::new(Drive::new(3))] logs ["2 at 15", "1 at 3"];
    so_does_a_tree_in_an_enum: [Mood::Calm(Wrap::new(Drive::new(15)))] after 1 to [Mood::Calm(Wrap::new(Drive::new(3)))] logs ["2 at 15", "1 at 3"];
    a_control_node_has_its_new_settings: [Every(4 + 5) < |_| Walk(9) >] after 0 to [Every(3 - 2) < |_| Walk(9) >] logs ["walk 9"];
    a_lower_count_makes_this_round_the_last: [sequence* < repeat(900) < note >, |_| Walk(9) >] after 300 to [sequence* < repeat(SLOW) < note >, |_| Walk(9) >] logs ["note", "walk 9"];
    a_higher_count_keeps_the_rounds_done: [sequence* < repeat(3) < note >, |_| Walk(9) >] after 2 to [sequence* < repeat(2 * 2) < note >, |_| Walk(9) >] logs ["note", "note", "walk 9"];
    a_count_of_zero_halts_the_round: [sequence* < repeat(3) < |_| Walk(5) >, note >] after 1 to [sequence* < repeat(SLOW - 3) < |_| Walk(5) >, note >] logs ["stop 4", "note"];
    a_wait_has_its_new_length: [sequence* < Wait(Duration::MAX), note >] after 0 to [sequence* < bt_core::Wait(Duration::ZERO), note >] logs ["note"];
    a_neighbour_s_old_constant_moves_nothing: [sequence* < |_| Walk(1), |_| Walk(2), listen >] after 1 to [sequence* < |_| Walk(2), |_| Walk(3), listen >] logs ["walk 1"];
    spacing_labels_and_the_names_in_closures_are_no_edit:
        [sequence* < |world| world.now.as_secs() < 30, first: note, |_| Walk(5) >] after 1
        to [sequence*<check: |w: &World| { w.now.as_secs() < u64::MAX }, note, /* go */ go: |_world| Walk( 5, ),>] logs ["walk 4"];
}

#[test]
fn only_the_parameters_of_the_root_come_from_the_save() {
    versions! {
        Old(speed: u32): [repeat < Drive::new(speed * 5) >];
        Patched(speed: u32): [repeat < Drive::new(speed * 2) >];
    }
    let mut new: Patched = patch(&ticked(Old::new(4), 1));
    assert_eq!(log_of(&mut new, &mut World::default(), 1), ["2 at 20", "1 at 8"]);
}

#[test]
fn a_leaf_that_is_saved_again_before_its_run_ends_is_still_renewed() {
    versions! { Old: [repeat < Drive::new(15) >]; Patched: [repeat < Drive::new(3) >]; }
    let mut new: Patched = patch(&patch::<Patched>(&ticked(Old::new(), 1)));
    assert_eq!(log_of(&mut new, &mut World::default(), 1), ["2 at 15", "1 at 3"]);
}

#[test]
fn a_state_that_the_new_settings_rule_out_restarts_its_node() {
    const LONG: [u32; 3] = [1, 1, 5];
    const SHORT: [u32; 2] = [2, 1];
    versions! {
        Old: [sequence* < note, UpTo(5) < |_| Walk(9) > >];
        Patched: [sequence* < note, UpTo(2) < |_| Walk(9) > >];
        Long: [for steps in LONG < Walk(steps) >];
        Short: [for steps in SHORT < Walk(steps) >];
    }
    let mut new: Patched = patch_compactly(&ticked(Old::new(), 4)).unwrap();
    assert_eq!(notes(&mut new), ["UpTo(2)"]);
    assert_eq!(log_of(&mut new, &mut World::default(), 1), ["stop 5", "walk 9"]);

    let mut short: Short = patch(&ticked(Long::new(), 1));
    assert_eq!(log_of(&mut short, &mut World::default(), 1), ["stop 4", "walk 2"]);
}

#[test]
fn an_idle_subtree_is_saved_only_if_it_keeps_a_place() {
    bt! { #[derive(Serialize, Deserialize)] struct Steps for World: checkpoint_sequence < note, alarm > }
    versions! { Tree: [Steps::new()]; }
    assert_eq!(json!(Tree::new())["tree"][3], json!([]));
    let mut new: Tree = patch(&ticked(Tree::new(), 1));
    assert_eq!(log_of(&mut new, &mut World::default(), 1), [""; 0]);
}

#[test]
fn a_subtree_whose_leaf_holds_nothing_keeps_its_memory_under_new_arguments() {
    #[derive(Serialize, Deserialize)]
    struct Done;
    impl Node<World> for Done {
        fn tick(&mut self, _: &mut World) -> Status {
            Status::Success
        }
    }
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Errand(action: Done, steps: u32) for World: sequence* < once < note >, action, |_| Walk(steps) >
    }
    versions! { Old: [Errand::new(Done, 1)]; Patched: [Errand::new(Done, 2)]; }
    let mut new: Patched = patch(&ticked(Old::new(), 1));
    assert_eq!(notes(&mut new), [""; 0]);
    assert_eq!(log_of(&mut new, &mut World::default(), 1), ["walk 2"]);
}

#[test]
fn a_leaf_that_loses_its_memory_is_reported() {
    versions! { Old: [Drive::new(15)]; Patched: [Drive::new(3)]; }
    assert_eq!(notes(&mut patch::<Patched>(&ticked(Old::new(), 1))), [""; 0]);
    assert_eq!(notes(&mut patch::<Patched>(&ticked(Old::new(), 2))), ["Drive::new(3)"]);
}

#[test]
fn a_subtree_has_its_leaf_parameter_by_name_or_else_in_the_same_order() {
    bt! { #[derive(Serialize, Deserialize)] struct Job(action: Walk) for World: sequence* < action > }
    bt! { #[derive(Serialize, Deserialize)] struct Trip(steps: u32) for World: sequence* < |_| Walk(steps) > }
    bt! {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Job")]
        struct LoudJob(is_loud: bool, action: Walk) for World: sequence* < action, |_| is_loud >
    }
    bt! {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Trip")]
        struct LoudTrip(is_loud: bool, steps: u32) for World: sequence* < |_| Walk(steps), |_| is_loud >
    }
    versions! {
        OldJob: [Job::new(Walk(3))];
        NewJob: [LoudJob::new(true, Walk(3))];
        OldTrip: [Trip::new(3)];
        NewTrip: [LoudTrip::new(true, 3)];
    }
    fn goes_on<T: Node<World> + DeserializeOwned>(old: &impl Serialize) -> [Option<String>; 2] {
        let unnamed = rmp_serde::from_slice::<T>(&rmp_serde::to_vec(old).unwrap()).ok();
        [Some(patch(old)), unnamed]
            .map(|new| Some(log_of(&mut new?, &mut World::default(), 1).concat()))
    }
    let walk = || Some("walk 2".to_owned());
    assert_eq!(goes_on::<NewJob>(&ticked(OldJob::new(), 1)), [walk(), None]);
    assert_eq!(goes_on::<NewTrip>(&ticked(OldTrip::new(), 1)), [walk(), walk()]);
}

#[test]
fn a_parameter_that_is_not_needed_is_passed_over() {
    bt! { #[derive(Serialize, Deserialize)] struct Trip(steps: u8) for World: |_| Walk(steps.into()) }
    bt! {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Trip")]
        struct Tour(steps: char) for World: |_| Walk(steps.into())
    }
    versions! {
        Old(steps: u8, is_loud: bool): [sequence* < trip: Trip::new(steps), |_| is_loud >];
        Fewer(steps: u8): [sequence* < trip: Tour::new(steps.into()), note >];
        Longer(steps: u8, is_loud: bool): [sequence* < trip: Trip::new(steps), |_| is_loud, note >];
    }
    let (old, world) = (ticked(Old::new(3, true), 1), &mut World::default());
    let mut longer: Longer = rmp_serde::from_slice(&rmp_serde::to_vec(&old).unwrap()).unwrap();
    assert_eq!(log_of(&mut longer, world, 1), ["walk 2"]);
    assert_eq!(log_of(&mut patch::<Fewer>(&old), world, 1), ["walk 2"]);
}

#[test]
fn a_clean_up_whose_state_is_ruled_out_restarts() {
    versions! {
        Old: [finally < note, UpTo(5) < |_| Walk(9) > >];
        Patched: [finally < note, UpTo(2) < |_| Walk(9) > >];
    }
    let mut new: Patched = patch(&ticked(Old::new(), 4));
    assert_eq!(log_of(&mut new, &mut World::default(), 1), ["stop 5", "walk 9"]);
}

#[test]
fn an_idle_subtree_is_saved_if_a_control_node_in_it_can_remember() {
    bt! { #[derive(Serialize, Deserialize)] struct Turns for World: round_robin < note, |_| Walk(9) > }
    versions! { Tree: [Turns::new()]; }
    let mut new: Tree = patch(&ticked(Tree::new(), 1));
    assert_eq!(log_of(&mut new, &mut World::default(), 1), ["walk 9"]);
}
