//! `let`.

use bt_core::{Children, Control, Node, Status, Utility, bt};

use crate::any_tree::AnyTree;
use crate::results::Jammed;
use crate::world::{Act, World, a, b, first, in_both_forms, ms, stay, world_with};

#[test]
fn a_value_is_read_once_and_reaches_the_later_siblings() {
    in_both_forms!(
        |mut tree| {
            let mut world = world_with(&["x"]);
            assert_eq!(world.tick(&mut tree, ""), "first x => Running");
            world.list = vec!["y"];
            assert_eq!(world.tick(&mut tree, "x=S"), "x left x => Success");
            assert_eq!(world.tick(&mut tree, ""), "first y => Running");
        },
        sequence* < let Some(name): Option<&'static str> = first, Act(name), |w| w.note(format!("left {name}")) >
    );
}

#[test]
fn no_match_is_failure_and_displaces_nothing() {
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            assert_eq!(world.tick(&mut tree, ""), "first +stay stay => Running");
            assert_eq!(world.tick(&mut tree, ""), "first stay => Running");
            world.list.push("x");
            assert_eq!(world.tick(&mut tree, ""), "first -stay x => Running");
        },
        reactive_fallback < sequence* < let Some(name): Option<&'static str> = first, Act(name) >, stay as Act >
    );
}

#[test]
fn a_changed_value_restarts_the_branch_below_a_reactive_word() {
    let test = |mut tree: AnyTree| {
        let mut world = world_with(&["x"]);
        assert_eq!(world.tick(&mut tree, ""), "first x => Running");
        assert_eq!(world.tick(&mut tree, ""), "first x => Running");
        world.list = vec!["y"];
        assert_eq!(world.tick(&mut tree, ""), "first -x left x y => Running");
        world.list.clear();
        assert_eq!(world.tick(&mut tree, ""), "first -y left y => Failure");
    };
    in_both_forms!(test, reactive_sequence <
        let Some(name): Option<&'static str> = first,
        finally < Act(name), |w| w.note(format!("left {name}")) >,
    >);
    in_both_forms!(test, reactive_if <
        let Some(name): Option<&'static str> = first,
        finally < Act(name), |w| w.note(format!("left {name}")) >,
    >);
}

#[test]
fn only_the_names_that_are_bound_are_compared() {
    let mut tree =
        bt! { for World: reactive_sequence < let (_goal, _) = |w| (w.number, w.now), stay > };
    let mut world = World::default();
    world.tick(&mut tree, "");
    world.now = ms(5);
    assert_eq!(world.tick(&mut tree, ""), "stay => Running");
    world.number = 1;
    assert_eq!(world.tick(&mut tree, ""), "-stay +stay stay => Running");
}

#[test]
fn an_if_gives_the_names_to_its_first_branch() {
    let name = "other";
    let mut tree = bt! { reactive_if < let Some(name) = first, Act(name), Act(name) > };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, ""), "first other => Running");
    world.list.push("x");
    assert_eq!(world.tick(&mut tree, ""), "first -other x => Running");
    world.list.clear();
    assert_eq!(world.tick(&mut tree, ""), "first -x other => Running");
}

#[test]
fn an_err_goes_to_the_context() {
    fn count(world: &World) -> Result<u32, Jammed> {
        world.number.checked_sub(1).ok_or(Jammed)
    }
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            assert_eq!(world.tick(&mut tree, ""), "jammed => Failure");
            world.number = 1;
            assert_eq!(world.tick(&mut tree, ""), "=> Failure");
            world.number = 5;
            assert_eq!(world.tick(&mut tree, ""), "4 => Success");
        },
        sequence* < let Ok(left @ 1..): Result<u32, Jammed> = count, |w| w.note(left.to_string()) >
    );
}

#[test]
fn a_checkpoint_keeps_its_values_with_its_place() {
    in_both_forms!(
        |mut tree| {
            let mut world = world_with(&["x"]);
            assert_eq!(world.tick(&mut tree, "a=F"), "first a => Failure");
            world.list = vec!["y"];
            assert_eq!(world.tick(&mut tree, "a=S"), "a x => Running");
            assert_eq!(world.halt(&mut tree), "-x");
            assert_eq!(world.tick(&mut tree, "x=S"), "x => Success");
            assert_eq!(world.tick(&mut tree, ""), "first a y => Running");
            tree.reset(&mut world);
            world.list = vec!["z"];
            assert_eq!(world.tick(&mut tree, ""), "-y first a z => Running");
        },
        checkpoint_sequence < let Some(name): Option<&'static str> = first, a, Act(name) >
    );
}

#[test]
fn the_arguments_of_words_see_values() {
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            world.number = 2;
            assert_eq!(world.tick(&mut tree, "b=F"), "a => Running");
            world.number = 9;
            assert_eq!(world.tick(&mut tree, ""), "a a b a b a x => Running");
            world.now = ms(10);
            assert_eq!(world.tick(&mut tree, ""), "x => Running");
            world.now = ms(11);
            assert_eq!(world.tick(&mut tree, ""), "-x => Failure");
        },
        sequence* <
            let count: u32 = |w| w.number,
            repeat(count) < a >,
            parallel(success = count, failure = 2) < a, b, a, b >,
            join(failure = |_| count) < b, a >,
            timeout(|w| ms((count + w.number).into())) < Act("x") >,
        >
    );
}

#[test]
fn control_nodes_see_values() {
    struct Pick(usize);

    impl Control<World, 2> for Pick {
        type State = ();
        const INITIAL: () = ();

        fn tick(
            &self,
            (): &mut (),
            children: &mut impl Children<World>,
            world: &mut World,
        ) -> Status {
            children.tick(self.0, world)
        }
    }

    in_both_forms!(
        |mut tree| {
            let mut world = world_with(&["x", "y"]);
            assert_eq!(world.tick(&mut tree, ""), "b a => Success");
            world.list.clear();
            assert_eq!(world.tick(&mut tree, ""), "a b => Success");
        },
        sequence* <
            let list: Vec<&'static str> = |w| w.list.clone(),
            Utility(|_| [0.5, if list.is_empty() { 0.0 } else { 1.0 }]) < a, b >,
            Pick(list.is_empty().into()) < a, b >,
        >
    );
}

#[test]
fn a_cooldown_around_a_subtree_that_is_handed_a_value_lasts() {
    fn greet(name: &'static str) -> impl Node<World> {
        bt! { for World: move |w| w.note(name) }
    }
    let mut tree = bt! { sequence* < let Some(name) = first, cooldown(ms(5)) < greet(name) > > };
    let mut world = world_with(&["x"]);
    assert_eq!(world.tick(&mut tree, ""), "first x => Success");
    assert_eq!(world.tick(&mut tree, ""), "first => Failure");
}

#[test]
fn a_cancelled_run_leaves_nothing_for_the_next() {
    let mut tree = bt! { for (i32, i32): sequence* <
        let goal = |robot| robot.1,
        |robot| {
            robot.0 += (goal - robot.0).signum();
            if robot.0 == goal { Status::Success } else { Status::Running }
        },
    > };
    let mut robot = (0, 9);
    tree.tick(&mut robot);
    tree.halt(&mut robot);
    robot.1 = -4;
    while tree.tick(&mut robot) == Status::Running {}
    assert_eq!(robot.0, -4);
}

#[test]
fn a_guarantee_can_name_a_source() {
    let mut tree = bt! {
        #[ensure(Act only_while first)]
        reactive_sequence < let Some(name) = first, Act(name) >
    };
    assert_eq!(world_with(&["x"]).tick(&mut tree, ""), "first x => Running");
}
