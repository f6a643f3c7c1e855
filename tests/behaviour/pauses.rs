//! `pause_while`: what it halts, and what it keeps.

use std::future::pending;

use bt_core::{Deadline, Node, Status, Utility, Wait, bt};

use crate::stops::{Slow, arm, expect, play, tidy};
use crate::world::{Act, World, a, b, first, go, in_both_forms, ms, poll, stay, world_with};

fn held(world: &World) -> bool {
    world.number == 1
}

/// Pauses `tree` for a second, and gives the transcripts of the first tick in it and the first after.
fn interrupt(world: &mut World, tree: &mut impl Node<World>) -> [String; 2] {
    world.number = 1;
    let paused = world.tick(tree, "");
    world.now += ms(1000);
    assert_eq!(world.tick(tree, ""), "=> Running");
    world.number = 0;
    [paused, world.tick(tree, "")]
}

/// For a tree that comes to run `go`, and must do no more than start that again.
#[track_caller]
fn only_go_restarts(mut tree: impl Node<World>) {
    let world = &mut World::default();
    world.tick(&mut tree, "");
    assert_eq!(interrupt(world, &mut tree), ["-go => Running", "+go go => Running"]);
}

#[test]
fn the_running_leaf_starts_afresh_in_its_place() {
    in_both_forms!(only_go_restarts, pause_while(|w| held(w)) < sequence* < a, go as Act > >);
    in_both_forms!(only_go_restarts, pause_while(held) < sequence* < a, go as Act > >);
}

#[test]
fn every_word_keeps_its_progress() {
    macro_rules! paused {
        ($($child:tt)*) => { only_go_restarts(bt! { for World: pause_while(held) < $($child)* > }) };
    }
    paused!(fallback* < invert < a >, if* < b, once < go > > >);
    paused!(join < a, match*(|w| w.now.is_zero()) < true => go, false => stay > >);
    paused!(finally < sequence* < a, go >, b >);
    paused!(focus(|w| w) < sequence* < a, go > >);
    paused!(Utility(|_| [1.0]) < sequence* < a, go > >);
    paused!(pause_while(held) < sequence* < a, go > >);
}

#[test]
fn subtrees_keep_their_progress_in_tasks_and_boxes_too() {
    let steps = || bt! { sequence* < a, go > };
    let boxed = |_: &World| -> Box<dyn Node<World>> { Box::new(steps()) };
    only_go_restarts(bt! { pause_while(held) < steps() > });
    only_go_restarts(bt! { for World: pause_while(held) < |_| steps() > });
    only_go_restarts(bt! { pause_while(held) < boxed > });
}

#[test]
fn no_finished_round_is_done_again() {
    let mut tree = bt! { pause_while(held) < repeat(2) < sequence* < go, stay > > > };
    let world = &mut World::default();
    world.tick(&mut tree, "go=S");
    play(world, &mut tree, &[("go=R stay=S", "stay +go go => Running")]);
    interrupt(world, &mut tree);
    play(world, &mut tree, &[("go=S", "go +stay stay => Success")]);
}

#[test]
fn values_and_the_place_in_a_loop_stay() {
    let mut tree = bt! { for World: pause_while(held) <
        sequence* < let list = |w| std::mem::take(&mut w.list), for name in list < Act(name) > >
    > };
    let world = &mut world_with(&["x", "y"]);
    play(world, &mut tree, &[("x=S", "x y => Running")]);
    assert_eq!(interrupt(world, &mut tree), ["-y => Running", "y => Running"]);
}

#[test]
fn the_condition_may_read_a_value_or_a_parameter() {
    only_go_restarts(bt! { for World:
        sequence* < let limit = |_| 1, pause_while(|w| w.number == limit) < go > >
    });
    bt! { struct Named(limit: u32) for World: pause_while(|w| w.number == limit) < go as Act > }
    only_go_restarts(Named::new(1));
}

#[test]
fn all_running_leaves_are_halted_and_no_guard_is_asked() {
    let mut tree = bt! { pause_while(held) <
        reactive_sequence < let Some(name) = first, parallel < Act(name), go, poll > >
    > };
    let world = &mut world_with(&["x"]);
    world.tick(&mut tree, "");
    assert_eq!(
        interrupt(world, &mut tree),
        ["-x -go => Running", "first x +go go poll => Running"]
    );
}

#[test]
fn a_future_is_made_again() {
    let fetch = |world: &mut World| {
        world.note("+fetch");
        pending::<()>()
    };
    let (mut tree, world) = (bt! { pause_while(held) < fetch > }, &mut World::default());
    world.tick(&mut tree, "");
    assert_eq!(interrupt(world, &mut tree), ["=> Running", "+fetch => Running"]);
}

#[test]
fn a_pause_that_holds_at_the_start_enters_nothing() {
    expect(bt! { pause_while(|_| true) < finally < a, b > > }, &[("", "=> Running")]);
}

#[test]
fn timers_keep_the_time_that_is_left() {
    fn ends_a_second_late(mut tree: impl Node<World>, result: Status) {
        let world = &mut World::default();
        tree.tick(world);
        world.now = ms(4);
        interrupt(world, &mut tree);
        world.now = ms(1009);
        assert_eq!(tree.tick(world), Status::Running);
        world.now = ms(1010);
        assert_eq!(tree.tick(world), result);
    }
    ends_a_second_late(bt! { pause_while(held) < Wait(ms(10)) > }, Status::Success);
    ends_a_second_late(bt! { pause_while(held) < |_| Wait(ms(10)) > }, Status::Success);
    ends_a_second_late(bt! { pause_while(held) < timeout(ms(10)) < go > > }, Status::Failure);
    ends_a_second_late(
        bt! { pause_while(held) < repeat(2) < retry < cooldown(ms(10)) < a > > > > },
        Status::Success,
    );
}

#[test]
fn a_timeout_above_the_pause_runs_on() {
    let mut tree = bt! { timeout(ms(10)) < pause_while(|_| true) < go > > };
    let world = &mut World::default();
    world.tick(&mut tree, "");
    world.now = ms(10);
    play(world, &mut tree, &[("", "=> Failure")]);
}

#[test]
fn a_leaf_restarts_only_when_it_has_stopped() {
    in_both_forms!(
        |mut tree| {
            let world = &mut World::default();
            world.tick(&mut tree, "");
            world.number = 1;
            play(world, &mut tree, &[("", "-arm ~arm => Running"), ("", "~arm => Running")]);
            world.number = 0;
            let ticks = [("", "~arm => Running"), ("~arm=S", "~arm +arm arm => Running")];
            play(world, &mut tree, &ticks);
        },
        pause_while(held) < sequence* < a, arm as Slow > >
    );
}

#[test]
fn a_clean_up_goes_on_in_a_pause_and_so_do_its_timers() {
    let mut tree = bt! { pause_while(held) < finally < a, timeout(ms(5)) < tidy > > > };
    let world = &mut World::default();
    world.tick(&mut tree, "");
    world.number = 1;
    play(world, &mut tree, &[("", "tidy => Running")]);
    world.now = ms(5);
    play(world, &mut tree, &[("", "-tidy => Running")]);
    world.number = 0;
    play(world, &mut tree, &[("", "=> Success")]);
}

#[test]
fn a_halt_in_a_pause_runs_the_clean_ups_and_halts_no_leaf_twice() {
    let mut tree = bt! { pause_while(held) < finally < sequence* < a, go >, b > > };
    let world = &mut World::default();
    world.tick(&mut tree, "");
    world.number = 1;
    world.tick(&mut tree, "");
    assert_eq!(world.halt(&mut tree), "b");
    world.number = 0;
    play(world, &mut tree, &[("", "a +go go => Running")]);
}

#[test]
fn its_condition_needs_every_tick() {
    let mut tree = bt! { pause_while(held) < Wait(ms(10)) > };
    let world = &mut World::default();
    for number in [0, 1] {
        world.number = number;
        tree.tick(world);
        assert_eq!(tree.next_deadline(), Deadline::EveryTick);
    }
}

#[test]
fn a_pause_reaches_into_a_focus_that_is_idle_or_running() {
    let tree = &mut bt! { for World: pause_while(held) < sequence* <
        focus(|w| -> &mut World { w }) < force_success < cooldown(ms(10)) < a > > >,
        focus(|w| -> &mut World { w }) < finally < go, b > >,
    > > };
    let world = &mut World::default();
    world.tick(tree, "");
    assert_eq!(interrupt(world, tree), ["-go => Running", "+go go => Running"]);
    assert_eq!(world.halt(tree), "-go b");
    assert_eq!(world.tick(tree, ""), "+go go => Running");
}

#[test]
fn a_focus_that_reads_a_value_is_paused_only_while_it_runs() {
    let tree = &mut bt! { for World: pause_while(held) < sequence* <
        stay,
        let name = |_| "part",
        focus(|w| -> &mut World { w.note(name); w }) < arm >,
    > > };
    let world = &mut World::default();
    world.tick(tree, "");
    assert_eq!(interrupt(world, tree), ["-stay => Running", "+stay stay => Running"]);
    world.tick(tree, "stay=S");
    assert_eq!(world.halt(tree), "part -arm ~arm");
    assert!(tree.stopping(world));
    assert_eq!(world.transcript(), "part ~arm");
}

#[test]
fn the_condition_may_be_a_value() {
    let tree = bt! { for World: sequence* < let holds = |_| true, pause_while(holds) < go > > };
    expect(tree, &[("", "=> Running")]);
}

#[test]
fn a_tree_of_functions_and_timers_is_paused_too() {
    let tree = &mut bt! { for World: pause_while(held) < { bt! { timeout(ms(10)) < poll > } } > };
    let world = &mut World::default();
    world.tick(tree, "");
    assert_eq!(interrupt(world, tree), ["=> Running", "poll => Running"]);
}
