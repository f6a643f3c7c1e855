//! What a halt does after a leaf's panic has been caught.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::{Node, Status, bt};

use crate::world::{Act, World, a, b, go};

/// Panics at whatever is done to it while the context's number is 1.
struct Fragile;

impl Node<World> for Fragile {
    fn tick(&mut self, world: &mut World) -> Status {
        assert_ne!(world.number, 1);
        Status::Running
    }

    fn halt(&mut self, world: &mut World) {
        world.note("-fragile");
        assert_ne!(world.number, 1);
    }
}

/// The transcript of `action`, which must panic.
fn crash<T>(world: &mut World, action: impl FnOnce(&mut World) -> T) -> String {
    world.number = 1;
    assert!(catch_unwind(AssertUnwindSafe(|| action(world))).is_err());
    world.number = 0;
    world.transcript()
}

#[test]
fn a_task_that_panics_in_its_first_tick_is_halted_and_a_node_is_not() {
    let world = &mut World::default();
    let mut task = bt! { finally < |_| Fragile, a > };
    crash(world, |world| task.tick(world));
    assert_eq!(world.halt(&mut task), "-fragile a");

    let mut node = bt! { finally < Fragile, a > };
    crash(world, |world| node.tick(world));
    assert_eq!(world.halt(&mut node), "a");
}

#[test]
fn a_second_halt_finishes_what_a_panic_interrupted() {
    let (mut tree, world) =
        (bt! { finally < parallel < Fragile, go >, a > }, &mut World::default());
    world.tick(&mut tree, "");
    assert_eq!(crash(world, |world| tree.halt(world)), "-fragile");
    assert_eq!(world.halt(&mut tree), "-go a");
    assert_eq!(world.tick(&mut tree, ""), "+go go => Running");
}

#[test]
fn a_task_whose_halt_panics_is_dropped_with_all_that_it_holds() {
    let mut tree = bt! { for World: |_| bt! { parallel < Fragile, Act("x") > } };
    let world = &mut World::default();
    world.tick(&mut tree, "");
    assert_eq!(crash(world, |world| tree.halt(world)), "-fragile");
    assert_eq!(world.halt(&mut tree), "");
    assert_eq!(world.tick(&mut tree, ""), "x => Running");
}

#[test]
fn a_halt_finishes_a_clean_up_that_was_entered_within_a_clean_up() {
    let fragile = |world: &mut World| assert_ne!(world.number, 1);
    let (mut tree, world) = (bt! { finally < a, finally < fragile, b > > }, &mut World::default());
    assert_eq!(crash(world, |world| tree.tick(world)), "a");
    assert_eq!(world.halt(&mut tree), "b");
}
