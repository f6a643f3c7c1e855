//! `next_deadline`: how long a loop may sleep.

use std::future::{Pending, pending};
use std::task::Waker;

use bt_core::Deadline::{self, At, EveryTick, OnWake};
use bt_core::{Node, Utility, Wait, Weighted, bt, tick_with_waker};

use crate::weighted::Dice;
use crate::world::{Act, World, a, go, ms, poll};

fn never(_: &World) -> Pending<()> {
    pending()
}

fn wait(length: u64) -> Wait {
    Wait(ms(length))
}

/// The deadline after one tick at 100 ms.
fn deadline(mut tree: impl Node<World>) -> Deadline {
    let mut world = World::default();
    world.now = ms(100);
    tick_with_waker(&mut tree, &mut world, Waker::noop());
    tree.next_deadline()
}

#[test]
fn a_leaf_says_when_it_needs_a_tick() {
    assert_eq!(deadline(bt! { poll }), EveryTick);
    assert_eq!(deadline(bt! { Act("x") }), EveryTick);
    assert_eq!(deadline(bt! { go }), EveryTick);
    assert_eq!(deadline(bt! { for World: wait(5) }), At(ms(105)));
    assert_eq!(deadline(bt! { |_: &World| wait(5) }), At(ms(105)));
    assert_eq!(deadline(bt! { never }), OnWake);
}

#[test]
fn a_tree_that_is_not_running_should_be_ticked() {
    assert_eq!(bt! { never }.next_deadline(), EveryTick);
    assert_eq!(deadline(bt! { sequence* < wait(0), a > }), EveryTick);
}

#[test]
fn nodes_that_remember_their_child_pass_its_deadline_on() {
    let tree = bt! {
        sequence* < a, if* < a, invert < checkpoint_sequence < a, once < retry < repeat(2) <
            cooldown(ms(1)) < match*(|_| ()) < () => finally < wait(5), a > > >
        > > > > > >, never >
    };
    assert_eq!(deadline(tree), At(ms(105)));

    let mut weighted = bt! { for Dice: Weighted([1]) < wait(5) > };
    weighted.tick(&mut Dice(0));
    assert_eq!(weighted.next_deadline(), At(ms(5)));
}

#[test]
fn subtrees_of_every_kind_pass_their_deadline_on() {
    bt! { struct Named for World: timeout(ms(9)) < Wait(ms(5)) > }
    assert_eq!(deadline(bt! { Named::new() }), At(ms(105)));
    assert_eq!(deadline(bt! { { Box::new(Named::new()) as Box<dyn Node<World>> } }), At(ms(105)));
    assert_eq!(deadline(bt! { for World: for length in [0, 5] < wait(length) > }), At(ms(105)));
    let mut tree = Named::new();
    assert_eq!(deadline(tree.observed(&mut |_| {})), At(ms(105)));
}

#[test]
fn the_soonest_of_the_running_children_counts() {
    assert_eq!(deadline(bt! { parallel < a, wait(9), never, wait(5) > }), At(ms(105)));
    assert_eq!(deadline(bt! { join < a, never > }), OnWake);
    assert_eq!(deadline(bt! { race < wait(5), poll > }), EveryTick);
}

#[test]
fn a_timeout_brings_a_deadline_forward() {
    assert_eq!(deadline(bt! { timeout(ms(3)) < never > }), At(ms(103)));
    assert_eq!(deadline(bt! { for World: timeout(ms(3)) < wait(5) > }), At(ms(103)));
    assert_eq!(deadline(bt! { timeout(ms(3)) < poll > }), EveryTick);
    assert_eq!(deadline(bt! { sequence* < timeout(ms(3)) < a >, never > }), OnWake);
}

#[test]
fn whatever_decides_again_needs_every_tick() {
    assert_eq!(deadline(bt! { reactive_sequence < a, sequence* < a, never > > }), EveryTick);
    assert_eq!(deadline(bt! { reactive_if < a, never > }), EveryTick);
    assert_eq!(deadline(bt! { reactive_match(|_| ()) < () => never > }), EveryTick);
    assert_eq!(deadline(bt! { Utility(|_: &World| [1.0]) < never > }), EveryTick);
    assert_eq!(deadline(bt! { repeat < a > }), EveryTick);
    assert_eq!(deadline(bt! { pipeline < a, never > }), EveryTick);
}

#[test]
fn the_first_child_of_a_reactive_node_has_no_guard_to_check() {
    assert_eq!(deadline(bt! { reactive_sequence < never, a > }), OnWake);
    assert_eq!(deadline(bt! { reactive_if < never, a > }), OnWake);
    assert_eq!(deadline(bt! { pipeline < never, a > }), OnWake);
}

#[test]
fn a_clean_up_below_a_guard_needs_every_tick() {
    assert_eq!(deadline(bt! { for World: finally < a, wait(5) > }), At(ms(105)));
    assert_eq!(
        deadline(bt! { for World: reactive_sequence < a, finally < a, wait(5) > > }),
        EveryTick
    );
}

#[test]
fn a_clean_up_that_is_owed_waits_for_the_stop_of_its_body() {
    let tree = bt! { for World: race < finally < finally < never, wait(5) >, a >, a > };
    assert_eq!(deadline(tree), At(ms(105)));
}

#[test]
fn a_clean_up_that_is_over_has_no_say() {
    let tree = bt! { for World: sequence* < finally < a, a >, finally < a, wait(5) > > };
    assert_eq!(deadline(tree), At(ms(105)));
    let tree = bt! { for World: finally < finally < a, a >, wait(5) > };
    assert_eq!(deadline(tree), At(ms(105)));
}

#[test]
fn an_awaited_future_that_has_no_waker_needs_every_tick() {
    bt! { struct Named for World: sequence* < let _count: u8 = await |_| pending(), a > }
    assert_eq!(deadline(Named::new()), OnWake);
    let mut tree = Named::new();
    tree.tick(&mut World::default());
    assert_eq!(tree.next_deadline(), EveryTick);
}
