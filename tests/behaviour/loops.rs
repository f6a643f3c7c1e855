//! `for` and `checkpoint_for`.

use bt_core::{Node, Status, bt};

use crate::any_tree::AnyTree;
use crate::world::{Act, World, a, b, in_both_forms, stay, world_with};

type List = Vec<&'static str>;

fn list(world: &World) -> List {
    world.list.clone()
}

#[test]
fn it_is_a_sequence_over_a_list_that_cannot_change() {
    in_both_forms!(
        |mut tree| {
            let mut world = world_with(&["x", "y", "z"]);
            assert_eq!(world.tick(&mut tree, "x=S"), "x y => Running");
            world.list.remove(0);
            assert_eq!(world.tick(&mut tree, "y=S"), "y z => Running");
            assert_eq!(world.tick(&mut tree, "z=F"), "z => Failure");
            assert_eq!(world.tick(&mut tree, "z=R"), "y z => Running");
            assert_eq!(world.halt(&mut tree), "-z");
            assert_eq!(world.tick(&mut tree, "z=S"), "y z => Success");
            world.list.clear();
            assert_eq!(world.tick(&mut tree, ""), "=> Success");
        },
        sequence* < let names: List = list, for name in names < Act(name) > >
    );
}

#[test]
fn the_list_may_be_a_constant_or_a_parameter() {
    const NAMES: [&str; 2] = ["x", "y"];
    bt! { struct Visit(names: List) for World: for name in names < Act(name) > }
    fn visit(names: List) -> impl Node<World> {
        bt! { for World: for name in names < Act(name) > }
    }
    let test = |mut tree: AnyTree| {
        assert_eq!(World::default().tick(&mut tree, "x=S"), "x y => Running");
    };
    in_both_forms!(test, for name in NAMES < Act(name) >);
    in_both_forms!(test, for name in ["x", "y"] < Act(name) >);
    in_both_forms!(test, for (name, _) in &[("x", 1), ("y", 2)] < Act(name) >);
    in_both_forms!(test, sequence* < let all: List = |_| vec!["w", "x", "y"], for name in all[1..].iter() < Act(name) > >);
    test(AnyTree::new(Visit::new(NAMES.to_vec())));
    test(AnyTree::new(visit(NAMES.to_vec())));
}

#[test]
fn loops_nest_and_lend_items_that_are_not_copy() {
    let mut tree = bt! { for World: sequence* <
        let rows = |_| vec![vec!["x".to_owned(), "y".to_owned()], vec![], vec!["z".to_owned()]],
        for row in rows < for cell in row < |w| w.note(format!("{cell}/{}", row.len())) > >,
    > };
    assert_eq!(World::default().tick(&mut tree, ""), "x/2 y/2 z/1 => Success");
}

#[test]
fn an_empty_list_displaces_nothing() {
    let mut tree = bt! {
        #[allow(starvation)]
        reactive_sequence < sequence* < let names = list, for name in names < Act(name) > >, stay >
    };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, ""), "+stay stay => Running");
    assert_eq!(world.tick(&mut tree, ""), "stay => Running");
    world.list.push("x");
    assert_eq!(world.tick(&mut tree, ""), "-stay x => Running");
}

#[test]
fn a_checkpoint_for_keeps_its_place_while_the_list_is_equal() {
    in_both_forms!(
        |mut tree| {
            let mut world = world_with(&["x", "y", "z"]);
            assert_eq!(world.tick(&mut tree, "x=S"), "a b x b y => Running");
            assert_eq!(world.tick(&mut tree, "a=F"), "a -y => Failure");
            assert_eq!(world.tick(&mut tree, "a=S y=F"), "a y => Failure");
            assert_eq!(world.tick(&mut tree, "y=S"), "a y b z => Running");
            world.halt(&mut tree);
            world.list = vec!["x", "y", "w"];
            assert_eq!(world.tick(&mut tree, ""), "a b x b y b w => Running");
            tree.reset(&mut world);
            assert_eq!(world.tick(&mut tree, "w=S"), "-w a b x b y b w => Success");
            assert_eq!(world.tick(&mut tree, "x=R"), "a b x => Running");
        },
        reactive_sequence <
            a,
            sequence* <
                let (names, _): (List, u32) = |w| { w.number += 1; (list(w), w.number) },
                checkpoint_for name in names < checkpoint_sequence < b, Act(name) > >,
            >,
        >
    );
}

#[test]
fn a_checkpoint_belongs_to_its_item_also_in_a_subtree() {
    let test = |mut tree: AnyTree| {
        assert_eq!(World::default().tick(&mut tree, "b=F"), "a b a b => Success");
    };
    test(AnyTree::new(bt! { for _ in [1, 2] < force_success < checkpoint_sequence < a, b > > > }));
    let steps = || bt! { checkpoint_sequence < a, b > };
    test(AnyTree::new(bt! { for _ in [1, 2] < force_success < steps() > > }));
    let boxed: Box<dyn Node<World>> = Box::new(steps());
    test(AnyTree::new(bt! { for World: for _ in [1, 2] < force_success < boxed > > }));
}

#[test]
fn a_once_below_a_loop_is_not_forgotten() {
    let mut tree = bt! { for _ in [1, 2] < sequence* < once < a >, b > > };
    assert_eq!(World::default().tick(&mut tree, ""), "a b b => Success");
}

#[test]
fn two_loops_over_one_value_each_compare_their_own_list() {
    let mut tree = bt! { for World: sequence* <
        let (left, right) = |w| (["x", "y"], list(w)),
        parallel < checkpoint_for name in left < Act(name) >, checkpoint_for name in right < Act(name) > >,
    > };
    let mut world = world_with(&["x", "z"]);
    assert_eq!(world.tick(&mut tree, "x=S"), "x y x z => Running");
    world.halt(&mut tree);
    world.list = vec!["x", "w"];
    assert_eq!(world.tick(&mut tree, ""), "y x w => Running");
}

#[test]
fn a_loop_that_is_entered_again_while_it_stops_begins_at_its_first_item() {
    #[derive(Default)]
    struct Robot {
        is_allowed: bool,
        log: Vec<String>,
    }

    let mut tree = bt! { for Robot: reactive_if < |r| r.is_allowed,
        for stop in [1, 2] < finally <
            |r| { r.log.push(format!("to {stop}")); if stop == 1 { Status::Success } else { Status::Running } },
            |r| { r.log.push(format!("leave {stop}")); if stop == 2 && r.log.len() < 6 { Status::Running } else { Status::Success } },
        > >,
        |_| Status::Running,
    > };
    let mut robot = Robot::default();
    for is_allowed in [true, false, true, true] {
        robot.is_allowed = is_allowed;
        tree.tick(&mut robot);
    }
    assert_eq!(robot.log[2..7], ["to 2", "leave 2", "leave 2", "leave 2", "to 1"]);
}

#[test]
fn a_checkpoint_loses_its_list_to_an_earlier_arm_whose_value_fits_its_pattern() {
    let mut tree = bt! { for World: match*(|world| (world.number, list(world))) <
        (1, _) => a,
        (_, names) => checkpoint_for name in names < Act(name) >,
    > };
    let mut world = world_with(&["x", "y"]);
    assert_eq!(world.tick(&mut tree, "x=S y=F"), "x y => Failure");
    world.number = 1;
    assert_eq!(world.tick(&mut tree, "a=S"), "a => Success");
    world.number = 0;
    assert_eq!(world.tick(&mut tree, ""), "x y => Failure");
}

#[test]
fn the_turn_of_a_round_robin_outlasts_an_item() {
    let mut tree =
        bt! { for World: for _item in [1, 2] < round_robin(wrap_around = true) < a, b > > };
    assert_eq!(World::default().tick(&mut tree, ""), "a b => Success");
}

#[test]
fn a_checkpoint_keeps_its_list_while_another_branch_has_values() {
    let mut tree = bt! { for World: if* <
        a,
        sequence* < let items = list, checkpoint_for item in items < Act(item) > >,
        sequence* < let other = list, |w| w.note(other.concat()) >,
    > };
    let mut world = world_with(&["x", "y"]);
    assert_eq!(world.tick(&mut tree, "x=S y=F"), "a x y => Failure");
    assert_eq!(world.tick(&mut tree, "a=F"), "a xy => Success");
    world.list.push("z");
    assert_eq!(world.tick(&mut tree, "a=S"), "a x y => Failure");
}
