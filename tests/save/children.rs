//! Named trees that take children.

use std::time::Duration;

use bt_core::{Node, Status, Wait, bt, save};
use serde::{Deserialize, Serialize};

use crate::world::{Walk, World, alarm, listen, note};
use crate::{log_of, notes, patch, patch_compactly, ticked, versions};

fn give(world: &mut World) {
    world.log.push("give".into());
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct Escort(steps: u32) < action > for World:
    finally < sequence* < |_| Walk(steps), action, |_| Walk(steps) >, give >
}

bt! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Escort")]
    struct Checked(steps: u32) < job > for World:
    finally < sequence* < note, |_| Walk(steps), job, |_| Walk(steps) >, give >
}

versions! {
    Old: [Escort(1) < sequence* < note, |_| Walk(3) > >];
    Tuned: [Escort(2) < sequence* < note, |_| Walk(3) > >];
    EditedChild: [Escort(1) < sequence* < note, note, |_| Walk(3) > >];
    EditedInside: [Checked(1) < sequence* < note, |_| Walk(3) > >];
    EditedInFront: [sequence* < note, Escort(1) < sequence* < note, |_| Walk(3) > > >];
}

fn goes_on<T: Node<World> + for<'de> Deserialize<'de>>(ticks: usize) -> (Vec<String>, String) {
    let mut tree: T = patch(&ticked(Old::new(), 1));
    (notes(&mut tree), log_of(&mut tree, &mut World::default(), ticks).join(", "))
}

#[test]
fn it_goes_on_with_the_new_programs_arguments() {
    assert_eq!(goes_on::<Old>(2), (vec![], "walk 2, walk 1, walk 1, give".into()));
    assert_eq!(goes_on::<Tuned>(2), (vec![], "walk 2, walk 1, walk 2".into()));
    let mut tuned: Tuned = patch_compactly(&ticked(Old::new(), 1)).unwrap();
    assert_eq!(log_of(&mut tuned, &mut World::default(), 2), ["walk 2", "walk 1", "walk 2"]);
    let mut unstarted: Tuned = patch_compactly(&Old::new()).unwrap();
    assert_eq!(log_of(&mut unstarted, &mut World::default(), 1), ["walk 2"]);
}

#[test]
fn an_edit_of_a_child_restarts_only_that() {
    let (notes, log) = goes_on::<EditedChild>(1);
    assert_eq!((notes, &*log), (vec!["sequence*".into()], "stop 2, note, note, walk 3"));
}

#[test]
fn an_edit_in_front_of_the_child_halts_it() {
    let (notes, log) = goes_on::<EditedInside>(1);
    assert_eq!((notes, &*log), (vec!["sequence*".into()], "stop 2, note, walk 1, note, walk 3"));
    assert!(patch_compactly::<EditedInside>(&ticked(Old::new(), 1)).is_none());
}

#[test]
fn a_restart_of_the_whole_node_runs_its_clean_up() {
    let (notes, log) = goes_on::<EditedInFront>(1);
    assert_eq!(
        (notes, &*log),
        (vec!["sequence*".into()], "stop 2, give, note, walk 1, note, walk 3")
    );
}

#[test]
fn a_running_branch_that_a_patch_puts_into_one_or_takes_out_is_halted() {
    versions! { Bare: [sequence* < note, |_| Walk(3) >]; }
    let mut wrapped: Old = patch(&ticked(Bare::new(), 1));
    assert_eq!(
        log_of(&mut wrapped, &mut World::default(), 1),
        ["stop 2", "walk 1", "note", "walk 3"]
    );
    let mut bare: Bare = patch(&ticked(Old::new(), 1));
    assert_eq!(notes(&mut bare), ["sequence*!"]);
    assert_eq!(log_of(&mut bare, &mut World::default(), 1), ["stop 2", "note", "walk 3"]);
}

#[test]
fn one_that_a_patch_puts_into_another_cleans_up_first() {
    bt! { #[derive(Serialize, Deserialize)] struct Noted < action > for World: sequence* < note, action > }
    versions! { Wrapped: [Noted < Escort(1) < sequence* < note, |_| Walk(3) > > >]; }
    let load = || (patch::<Wrapped>(&ticked(Old::new(), 1)), World::default());
    let (mut tree, mut world) = load();
    assert_eq!(
        log_of(&mut tree, &mut world, 1),
        ["stop 2", "give", "note", "walk 1", "note", "walk 3"]
    );
    let (mut tree, mut world) = load();
    tree.halt(&mut world);
    assert_eq!(world.log, ["stop 2", "give"]);
}

#[test]
fn one_that_is_handed_a_value_keeps_it() {
    versions! { Tree: [sequence* < let steps: u32 = |world| 2 + u32::from(world.alarm), Escort(steps) < note > >]; }
    let mut tree: Tree =
        toml::from_str(&toml::to_string(&ticked(Tree::new(), 1)).unwrap()).unwrap();
    let log = log_of(&mut tree, &mut World { alarm: true, ..World::default() }, 2);
    assert_eq!(log, ["walk 1", "note", "walk 2", "walk 1", "give"]);
}

#[test]
fn a_new_clock_moves_its_timers_but_not_those_that_it_has_paused() {
    const TEN: Duration = Duration::from_secs(10);
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Halting < paused, free > for World: join < Wait(TEN), pause_while(alarm) < paused >, free >
    }
    versions! { Tree: [Halting < sequence* < Wait(TEN), note >, sequence* < Wait(TEN), give > >]; }
    let at = |seconds, alarm| World { now: Duration::from_secs(seconds), alarm, log: Vec::new() };
    let mut tree = Tree::new();
    tree.tick(&mut at(1000, false));
    tree.tick(&mut at(1004, true));

    let mut tree: Tree = patch(&tree);
    save::shift_clock(&mut tree, Duration::from_secs(1004), Duration::ZERO);
    assert!(
        log_of(&mut tree, &mut at(0, false), 1).is_empty()
            && log_of(&mut tree, &mut at(5, false), 1).is_empty()
    );
    let end = &mut at(6, false);
    assert_eq!(
        (tree.tick(end), &end.log[..]),
        (Status::Success, &["note", "give"].map(String::from)[..])
    );
}

#[test]
fn what_was_saved_in_format_2_still_loads() {
    let described: Old = serde_json::from_str(include_str!("escort-2.json")).unwrap();
    let compact: Old = postcard::from_bytes(include_bytes!("escort-2.postcard")).unwrap();
    for mut tree in [described, compact] {
        assert_eq!(
            log_of(&mut tree, &mut World::default(), 2),
            ["walk 2", "walk 1", "walk 1", "give"]
        );
    }
}

/// Saves `old` after a tick in which `listen` runs, and gives the log of each of the next ticks as a `T`.
fn ticks_after_patch<T: Node<World> + for<'de> Deserialize<'de>, const N: usize>(
    mut old: impl Node<World> + Serialize,
) -> [String; N] {
    let world = &mut World { now: Duration::from_secs(1), ..World::default() };
    log_of(&mut old, world, 1);
    let mut new: T = patch(&old);
    [(); N].map(|()| log_of(&mut new, world, 1).join(" "))
}

#[test]
fn a_restart_waits_for_every_stop_that_a_patch_has_moved_into_one() {
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Stowing < left, right > for World: finally < join < left, right >, |_| Walk(3) >
    }
    versions! {
        Apart: [race < finally < listen, |_| Walk(4) >, finally < listen, Walk(5) >, stow: Stowing < listen, listen > >];
        Within: [stow: Stowing < finally < listen, |_| Walk(4) >, finally < listen, Walk(5) > >];
    }
    let ticks = ticks_after_patch::<Within, 5>(Apart::new());
    assert_eq!(
        ticks,
        ["walk 4 walk 5", "walk 3 walk 4", "walk 2 walk 3", "walk 1 walk 2", "walk 1 walk 3"]
    );
}

#[test]
fn a_new_one_waits_for_the_stops_in_its_children() {
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Both < left, right > for World: sequence* < note, join < left, right > >
    }
    versions! {
        Apart: [race < finally < listen, |_| Walk(2) >, finally < listen, Walk(3) > >];
        Within: [Both < finally < listen, |_| Walk(2) >, finally < listen, Walk(3) > >];
    }
    let ticks = ticks_after_patch::<Within, 3>(Apart::new());
    assert_eq!(ticks, ["walk 2 walk 3", "walk 1 walk 2", "walk 1 note"]);
}

#[test]
fn one_that_cleans_up_waits_for_them_too() {
    bt! { #[derive(Serialize, Deserialize)] struct Stowing < job > for World: finally < job, |_| Walk(3) > }
    versions! {
        Apart: [race < finally < listen, |_| Walk(4) >, stow: Stowing < note > >];
        Within: [stow: Stowing < sequence* < note, finally < listen, |_| Walk(4) > > >];
    }
    let ticks = ticks_after_patch::<Within, 4>(Apart::new());
    assert_eq!(ticks, ["walk 2 walk 4", "walk 3 walk 1", "walk 2", "walk 1 note"]);
}
