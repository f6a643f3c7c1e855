//! A save that is loaded into an edited tree.

use bt_core::save::Refusal;
use bt_core::{Node, Status, bt};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::formats::Format;
use crate::world::{Walk, World, alarm, note};
use crate::{log_of, notes, patch, patch_compactly, refusal, ticked, versions};

macro_rules! commands {
    ($($name:ident)*) => {$(
        fn $name(world: &mut World) {
            world.log.push(stringify!($name).into());
        }
    )*};
}

commands!(take release check shout);

fn attack(world: &mut World) -> Status {
    world.log.push("attack".into());
    Status::Running
}

mod before {
    use super::{Deserialize, Serialize, Walk, World, bt, take};
    bt! { #[derive(Serialize, Deserialize)] pub struct Prepare for World: sequence* < take > }
    bt! { #[derive(Serialize, Deserialize)] pub struct Go for World: sequence* < take, |_| Walk(9) > }
}

mod after {
    use super::{Deserialize, Serialize, Walk, World, bt, check, shout, take};
    bt! { #[derive(Serialize, Deserialize)] pub struct Prepare for World: sequence* < check, take > }
    bt! {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Go")]
        pub struct Leave(loud: bool) for World: sequence* < take, |_| Walk(9), if* < |_| loud, shout > >
    }
}

/// Saves the first tree after one tick, and perhaps another in which there is an alarm, and loads it as
/// the second. Compares the report, and the log of the next tick.
macro_rules! edited {
    ($($test:ident: $old:tt $(and an $alarm:ident)? to $new:tt restarts $notes:expr, logs $log:expr;)*) => {$(
        #[test]
        fn $test() {
            versions! { Old: $old; Patched: $new; }
            let (old, expected): (_, &[&str]) = (&mut ticked(Old::new(), 1), &$notes);
            $(old.tick(&mut World { $alarm: true, ..World::default() });)?
            let mut new: Patched = patch(old);
            assert_eq!(notes(&mut new), expected);
            // What the load has left to do is saved too.
            for mut new in [patch::<Patched>(&new), new] {
                assert_eq!(log_of(&mut new, &mut World::default(), 1), $log);
            }
        }
    )*};
}

// After the macro, which it uses.
#[cfg(full)]
mod rare;

edited! {
    an_edit_behind_the_running_leaf_goes_on:
        [sequence* < take, finally < attack, release > >] to [sequence* < take, finally < attack, release >, shout >]
        restarts [], logs ["attack"];
    so_does_one_in_a_branch_that_was_not_taken:
        [if* < alarm, shout, |_| Walk(9) >] to [if* < alarm, sequence* < check, shout >, |_| Walk(9) >]
        restarts [], logs ["walk 8"];
    or_in_another_arm:
        [match*(alarm) < true => shout, false => |_| Walk(9) >] to [match*(alarm) < true => check, false => |_| Walk(9) >]
        restarts [], logs ["walk 8"];
    or_in_a_clean_up_that_has_not_begun:
        [finally < |_| Walk(2), release >] to [finally < |_| Walk(2), sequence* < shout, release > >]
        restarts [], logs ["walk 1", "shout", "release"];
    an_inserted_check_runs_after_the_clean_up:
        [sequence* < take, finally < attack, release > >] to [sequence* < check, take, finally < attack, release > >]
        restarts ["sequence*"], logs ["release", "check", "take", "attack"];
    only_the_smallest_branch_restarts:
        [sequence* < take, finally < fallback* < alarm, |_| Walk(9) >, release > >]
        to [sequence* < take, finally < fallback* < alarm, invert < check >, |_| Walk(9) >, release > >]
        restarts ["fallback*"], logs ["stop 8", "check", "walk 9"];
    a_replaced_leaf_restarts_alone:
        [sequence* < take, finally < |_| Status::Running, release > >] to [sequence* < take, finally < attack, release > >]
        restarts ["attack"], logs ["attack"];
    a_node_of_the_same_type_is_not_taken_for_the_running_one:
        [sequence* < Walk(1), Walk(9) >] to [sequence* < Walk(2), Walk(1), Walk(9) >]
        restarts ["sequence*"], logs ["stop 8", "walk 2"];
    a_wrapped_branch_is_halted_and_cleaned_up:
        [sequence* < take, finally < |_| Walk(9), release > >] to [sequence* < take, race < attack, finally < |_| Walk(9), release > > >]
        restarts ["race"], logs ["stop 8", "release", "attack", "walk 9"];
    a_removed_clean_up_is_reported:
        [sequence* < take, finally < attack, release > >] to [sequence* < take, attack >]
        restarts ["attack!"], logs ["attack"];
    so_is_a_removed_leaf_that_was_owed_a_halt:
        [sequence* < take, |_| Walk(9), attack >] to [sequence* < take, attack >]
        restarts ["sequence*!"], logs ["take", "attack"];
    a_label_keeps_a_node_through_an_edit_of_its_text:
        [sequence* < greet: take, go: |_| Walk(9) >] to [sequence* < greet: shout, go: |world| Walk(u32::from(world.alarm)) >]
        restarts [], logs ["walk 8"];
    but_hides_no_check_below_it:
        [sequence* < greet: sequence* < take >, attack >] to [sequence* < greet: sequence* < check, take >, attack >]
        restarts ["sequence*"], logs ["check", "take", "attack"];
    nor_does_a_subtree:
        [sequence* < before::Prepare::new(), attack >] to [sequence* < after::Prepare::new(), attack >]
        restarts ["sequence*"], logs ["check", "take", "attack"];
    nor_does_once:
        [sequence* < once < take >, attack >] to [sequence* < once < sequence* < check, take > >, attack >]
        restarts ["sequence*", "once"], logs ["check", "take", "attack"];
    nor_does_a_checkpoint:
        [checkpoint_sequence < take, invert < shout > >] to [checkpoint_sequence < check, take, invert < shout > >]
        restarts ["checkpoint_sequence"], logs ["check", "take", "shout"];
    memory_follows_its_node:
        [sequence* < once < take >, once < shout > >] to [sequence* < once < check >, once < shout >, once < take > >]
        restarts [], logs ["check"];
    an_edited_subtree_that_is_yet_to_run_goes_on:
        [sequence* < |_| Walk(2), before::Prepare::new() >] to [sequence* < |_| Walk(2), after::Prepare::new() >]
        restarts [], logs ["walk 1", "check", "take"];
    a_subtree_can_be_renamed_and_gain_a_parameter:
        [before::Go::new()] to [after::Leave::new(true)]
        restarts [], logs ["walk 8"];
    a_child_of_a_parallel_restarts_beside_the_others:
        [parallel < |_| Walk(9), sequence* < attack > >] to [parallel < |_| Walk(9), sequence* < check, attack > >]
        restarts ["sequence*"], logs ["walk 8", "check", "attack"];
    a_new_child_restarts_the_parallel:
        [parallel < |_| Walk(9), attack >] to [parallel < |_| Walk(9), attack, check >]
        restarts ["parallel"], logs ["stop 8", "walk 9", "attack", "check"];
    a_pipeline_goes_on_past_an_edit_that_is_yet_to_come:
        [pipeline < take, |_| Walk(9), shout >] to [pipeline < take, |_| Walk(9), check >]
        restarts [], logs ["take", "walk 8"];
    and_restarts_for_one_that_it_has_passed:
        [pipeline < take, |_| Walk(9), shout >] to [pipeline < check, |_| Walk(9), shout >]
        restarts ["pipeline"], logs ["stop 8", "check", "walk 9"];
    a_clean_up_still_has_its_value:
        [sequence* < let id: u32 = |_| 7, finally < attack, |w| w.log.push(id.to_string()) > >]
        to [sequence* < let id: u32 = |_| 8, check, finally < attack, |w| w.log.push(id.to_string()) > >]
        restarts ["sequence*"], logs ["7", "check", "attack"];
    one_whose_value_is_gone_is_reported:
        [sequence* < let id: u32 = |_| 7, finally < attack, |w| w.log.push(id.to_string()) > >]
        to [sequence* < let id: u8 = |_| 8, finally < attack, |w| w.log.push(id.to_string()) > >]
        restarts ["sequence*!"], logs ["attack"];
    a_restarted_loop_begins_at_its_first_item:
        [sequence* < for steps in [1, 9] < finally < Walk(steps), |w| w.log.push(steps.to_string()) > > >]
        to [sequence* < checkpoint_for steps in [1, 9] < finally < Walk(steps), |w| w.log.push(steps.to_string()) > > >]
        restarts ["checkpoint_for steps in [1, 9]!"], logs ["walk 1", "1", "walk 9"];
}

versions! {
    Plain: [sequence* < take, finally < |_| Walk(9), release > >];
    Checked: [sequence* < check, take, finally < |_| Walk(9), release > >];
}

#[test]
fn every_format_follows_an_edit_or_refuses_it() {
    let old = ticked(Plain::new(), 1);
    for format in Format::all() {
        let new = format.read::<Checked>(&format.write(&old).unwrap());
        let log = new.map(|mut new| log_of(&mut new, &mut World::default(), 1).join(", ")).ok();
        let follows = format.is_self_describing();
        assert_eq!(log.as_deref(), follows.then_some("stop 8, release, check, take, walk 9"));
    }
}

#[test]
fn a_halt_or_a_reset_right_after_the_load_gives_what_is_owed() {
    for end in [Checked::halt, Checked::reset] {
        let (mut new, mut world) = (patch(&ticked(Plain::new(), 1)), World::default());
        end(&mut new, &mut world);
        assert_eq!(world.log, ["stop 8", "release"]);
        assert!(!new.stopping(&mut world));
    }
}

#[test]
fn a_restart_waits_for_a_slow_clean_up() {
    versions! {
        Old: [finally < sequence* < finally < attack, |_| Walk(2) > >, release >];
        Patched: [finally < sequence* < check, finally < attack, |_| Walk(2) > >, release >];
    }
    let (mut new, mut world): (Patched, _) = (patch(&ticked(Old::new(), 1)), World::default());
    assert_eq!(log_of(&mut new, &mut world, 1), ["walk 2"]);
    assert_eq!(log_of(&mut new, &mut world, 1), ["walk 1", "check", "attack"]);
}

#[test]
fn a_compact_save_tells_why_it_does_not_load() {
    bt! { #[derive(Deserialize)] struct Other for World: sequence* < note > }
    versions! { Outer: [before::Prepare::new()]; Inner: [after::Prepare::new()]; }
    macro_rules! why {
        ($tree:ty, $bytes:expr) => {{
            let bytes: &[u8] = &$bytes;
            assert!(postcard::from_bytes::<$tree>(bytes).is_err());
            Refusal::of::<$tree>(&mut postcard::Deserializer::from_bytes(bytes))
        }};
    }
    let save = postcard::to_vec(&ticked(Plain::new(), 1)).unwrap();
    assert_eq!(why!(Checked, save), Refusal::Edited);
    assert_eq!(why!(Inner, postcard::to_vec(&Outer::new()).unwrap()), Refusal::Edited);
    assert_eq!(why!(Other, save), Refusal::OtherTree);
    assert_eq!(why!(Plain, save[..save.len() - 1]), Refusal::Unreadable);
    assert_eq!(why!(Plain, [3, 0]), Refusal::Format(3));
    assert!(patch_compactly::<Plain>(&Plain::new()).is_some());
}

#[test]
fn a_save_from_another_tree_or_format_is_refused() {
    let mut save = json!(before::Prepare::new());
    assert_eq!(
        refusal::<before::Go>(save.clone()),
        "this save is from a different tree: `Prepare`, not `Go`. \
         If the tree was renamed, write `#[serde(rename = \"Prepare\")]` on it"
    );
    assert_eq!(
        refusal::<after::Leave>(json!(before::Go::new())),
        "this save has no value for the parameter `loud`"
    );
    save["format"] = json!(3);
    assert_eq!(
        refusal::<before::Prepare>(save),
        "this save has format 3, and this release of bt-core reads formats 1 to 2"
    );
}

#[test]
fn a_note_names_its_place() {
    let mut lines = Vec::new();
    let mut new: Checked = patch(&ticked(Plain::new(), 1));
    bt_core::save::report(&mut new, |note| {
        lines.push(note.to_string().replace(&note.line.to_string(), "N"));
    });
    assert_eq!(lines, ["`sequence*` in `Checked`, line N, starts afresh"]);
}
