//! What survives a halt, and that nothing survives a reset.

use std::rc::Rc;

use bt_core::{Node, Status, Wait, bt};

use crate::world::{Act, Tally, World, a, b, go, in_both_forms, ms};

bt! {
    #[derive(Debug, PartialEq)]
    struct Keeper for World:
    checkpoint_sequence < once < a >, cooldown(ms(100)) < b >, Tally(0), go as Act >
}

fn assert_forgets(mut tree: impl Node<World>) {
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, ""), "a b #1 +go go => Running");
    assert_eq!(world.halt(&mut tree), "-go");
    assert_eq!(world.tick(&mut tree, ""), "+go go => Running");
    tree.reset(&mut world);
    assert_eq!(world.transcript(), "-go");
    assert_eq!(world.tick(&mut tree, ""), "a b #1 +go go => Running");
}

#[test]
fn reset_halts_and_then_has_every_node_forget() {
    assert_forgets(Keeper::new());
}

#[test]
fn reset_reaches_through_subtrees_and_pointers() {
    assert_forgets(bt! { for World: invert < Keeper::new() > });
    assert_forgets(bt! { { Box::new(Keeper::new()) as Box<dyn Node<World>> } });
    let mut borrowed = Keeper::new();
    assert_forgets(bt! { for World: { &mut borrowed } });
}

#[test]
fn reset_reaches_into_a_clean_up() {
    let (mut tree, mut world) = (bt! { finally < a, once < b > > }, World::default());
    assert_eq!(world.tick(&mut tree, ""), "a b => Success");
    assert_eq!(world.tick(&mut tree, ""), "a => Success");
    tree.reset(&mut world);
    assert_eq!(world.tick(&mut tree, ""), "a b => Success");
}

#[test]
fn only_a_reset_makes_a_tree_that_keeps_something_equal_a_new_one() {
    let (mut tree, mut world) = (Keeper::new(), World::default());
    world.tick(&mut tree, "go=S");
    assert_ne!(tree, Keeper::new());
    tree.reset(&mut world);
    assert_eq!(tree, Keeper::new());
}

#[test]
fn any_other_tree_equals_a_new_one_once_it_is_finished_or_halted() {
    bt! {
        #[derive(Debug, PartialEq)]
        struct Busy for World:
        timeout(ms(50)) < repeat(3) < parallel <
            a,
            join < b, Wait(ms(20)) >,
            match*(|w| w.number) < 1 => a, _ => finally < go as Act, b > >,
            cooldown(ms(5)) < Act("x") >,
        > > >
    }
    let (mut tree, mut world) = (Busy::new(), World::default());
    world.now = ms(7);
    world.tick(&mut tree, "");
    assert_ne!(tree, Busy::new());
    world.halt(&mut tree);
    assert_eq!(tree, Busy::new());
    world.tick(&mut tree, "");
    assert_eq!(world.tick(&mut tree, "x=F"), "go x -go b => Failure");
    assert_eq!(tree, Busy::new());
}

#[test]
fn dropping_a_tree_drops_its_task_and_halts_nothing() {
    struct Holding(#[expect(dead_code)] Rc<()>);

    impl Node<World> for Holding {
        fn tick(&mut self, _: &mut World) -> Status {
            Status::Running
        }

        fn halt(&mut self, _: &mut World) {
            unreachable!("there is no context to halt with");
        }
    }

    let shared = Rc::new(());
    let mut tree = bt! { finally < |_| Holding(shared.clone()), a > };
    assert_eq!(World::default().tick(&mut tree, ""), "=> Running");
    assert_eq!(Rc::strong_count(&shared), 2);
    drop(tree);
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[test]
fn reset_reaches_into_a_focus() {
    in_both_forms!(assert_forgets, focus(|world| -> &mut World { world }) < Keeper::new() >);
}

#[test]
fn to_forget_leaves_a_run_whole() {
    bt! { struct Then(number: u32) < action > for World: sequence* < Tally::new(number), action > }
    let mut tree = bt! { for World: sequence* <
        let number = |_| 5,
        join < |w| w.check("x"), Then(number) < sequence* < once < a >, go > > >,
        |w| w.note(number.to_string()),
    > };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, ""), "x #6 a +go go => Running");
    tree.forget();
    assert_eq!(world.tick(&mut tree, "go=S"), "go 5 => Success");
    assert_eq!(world.tick(&mut tree, "x=F"), "x #6 a +go go => Failure");
}
