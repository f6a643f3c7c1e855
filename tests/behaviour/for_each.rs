//! `ForEach`.

use std::cell::Cell;

use bt_core::{ForEach, Node, bt};

use crate::world::{Act, World, stay};

fn list(world: &World) -> &[&'static str] {
    &world.list
}

fn visit_each() -> ForEach<impl Fn(&World) -> &[&'static str], impl FnMut(&&'static str) -> Act, Act>
{
    ForEach::new(list, |&name: &&'static str| Act(name))
}

fn world_with(list: &[&'static str]) -> World {
    let mut world = World::default();
    world.list = list.to_vec();
    world
}

#[test]
fn it_is_a_sequence_over_the_items() {
    let (mut tree, mut world) = (bt! { visit_each() }, world_with(&["x", "y", "z"]));
    assert_eq!(world.tick(&mut tree, "x=S"), "x y => Running");
    assert_eq!(world.tick(&mut tree, ""), "y => Running");
    assert_eq!(world.tick(&mut tree, "y=F"), "y => Failure");
    assert_eq!(world.tick(&mut tree, "y=S z=S"), "x y z => Success");
    assert_eq!(world.tick(&mut tree, ""), "x y z => Success");
}

#[test]
fn a_halt_loses_the_place() {
    let (mut tree, mut world) = (bt! { visit_each() }, world_with(&["x", "y"]));
    world.tick(&mut tree, "x=S");
    assert_eq!(world.halt(&mut tree), "-y");
    assert_eq!(world.halt(&mut tree), "");
    assert_eq!(world.tick(&mut tree, ""), "x y => Running");
}

#[test]
fn a_kept_place_survives_a_halt_and_not_a_reset() {
    let (mut tree, mut world) = (bt! { { visit_each().keeping_place() } }, world_with(&["x", "y"]));
    world.tick(&mut tree, "x=S");
    assert_eq!(world.halt(&mut tree), "-y");
    assert_eq!(world.tick(&mut tree, ""), "y => Running");
    tree.reset(&mut world);
    assert_eq!(world.tick(&mut tree, ""), "-y x y => Running");
}

#[test]
fn an_item_displaces_as_a_task_does_and_an_empty_list_does_not() {
    let mut tree = bt! { #[allow(starvation)] reactive_sequence < visit_each(), stay > };
    let mut world = world_with(&[]);
    assert_eq!(world.tick(&mut tree, ""), "+stay stay => Running");
    assert_eq!(world.tick(&mut tree, ""), "stay => Running");
    world.list.push("x");
    assert_eq!(world.tick(&mut tree, ""), "-stay x => Running");
}

#[test]
fn the_list_may_shrink_under_a_running_item() {
    let (mut tree, mut world) = (bt! { visit_each() }, world_with(&["x", "y", "z"]));
    world.tick(&mut tree, "x=S");
    world.list.clear();
    assert_eq!(world.tick(&mut tree, "y=S"), "y => Success");
}

#[test]
fn items_added_during_a_tick_wait_for_the_next() {
    let mut tree = ForEach::new(list, |&name| bt! { move |w: &mut World| w.list.push(name) });
    let mut world = world_with(&["x", "y"]);
    assert_eq!(world.tick(&mut tree, ""), "=> Running");
    assert_eq!(world.list, ["x", "y", "x", "y"]);
}

#[test]
fn with_nothing_to_displace_the_list_is_read_once_for_a_start() {
    let reads = Cell::new(0);
    let each = ForEach::new(
        |world: &World| {
            reads.set(reads.get() + 1);
            list(world)
        },
        |&name| Act(name),
    );
    world_with(&["x"]).tick(&mut bt! { for World: each }, "");
    assert_eq!(reads.get(), 1);
}

#[test]
fn the_running_item_shows_in_the_path() {
    let each = ForEach::new(list, |&name| bt! { for World: invert < item: Act(name) > });
    let mut tree = bt! { for World: each };
    world_with(&["x"]).tick(&mut tree, "");
    assert_eq!(tree.running().to_string(), "each › invert › item: Act(name)");
}

#[test]
fn the_closure_takes_its_type_from_the_tree() {
    let add = |&item: &u32| bt! { for (Vec<u32>, u32): move |data| data.1 += item };
    let mut tree = bt! { for (Vec<u32>, u32): ForEach::new(|data| &data.0, add).keeping_place() };
    let mut data = (vec![3, 4], 0);
    bt_core::Node::tick(&mut tree, &mut data);
    assert_eq!(data.1, 7);
}
