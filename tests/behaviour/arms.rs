//! What the arms of a `match` bind, and their guards.

use bt_core::bt;

use crate::world::{Act, World, a, b, in_both_forms, stay, world_with};

#[derive(Clone, Copy)]
enum Alert {
    Heard(&'static str),
    Seen { who: &'static str, range: u32 },
    Calm,
}

fn alert(world: &World) -> Alert {
    match world.list[..] {
        [at] => Alert::Heard(at),
        [who, _] => Alert::Seen { who, range: world.number },
        _ => Alert::Calm,
    }
}

#[test]
fn a_reactive_match_restarts_an_arm_whose_names_change() {
    in_both_forms!(
        |mut tree| {
            let mut world = world_with(&["x"]);
            assert_eq!(world.tick(&mut tree, ""), "x => Running");
            assert_eq!(world.tick(&mut tree, ""), "x => Running");
            world.list = vec!["y"];
            assert_eq!(world.tick(&mut tree, ""), "-x y => Running");
            world.list = vec!["foe", ""];
            assert_eq!(world.tick(&mut tree, ""), "-y foe => Running");
            world.number = 2;
            assert_eq!(world.tick(&mut tree, ""), "foe => Running");
            world.number = 3;
            assert_eq!(world.tick(&mut tree, ""), "-foe +stay stay => Running");
            (world.list, world.number) = (vec!["player", ""], 0);
            assert_eq!(world.tick(&mut tree, ""), "stay => Running");
        },
        reactive_match(alert) <
            Alert::Heard(at) => Act(at),
            Alert::Seen { who, range } if who != "player" && range < 3 => Act(who),
            _ => stay as Act,
        >
    );
}

#[test]
fn a_starred_match_keeps_what_it_bound() {
    in_both_forms!(
        |mut tree| {
            let mut world = world_with(&["x"]);
            world.tick(&mut tree, "");
            world.list = vec!["y"];
            assert_eq!(world.tick(&mut tree, "x=S"), "x after x => Success");
        },
        match*(|w| w.list.first().copied() as Option<&'static str>) <
            Some(name) => sequence* < Act(name), |w| w.note(format!("after {name}")) >,
            None => |_| false,
        >
    );
}

#[test]
fn a_name_that_only_the_guard_uses_restarts_nothing() {
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            for (number, expected) in [(1, "+stay stay"), (2, "stay"), (7, "-stay x"), (8, "x")] {
                world.number = number;
                assert_eq!(world.tick(&mut tree, ""), format!("{expected} => Running"));
            }
        },
        reactive_match(|w| w.number) < n if n < 5 => stay as Act, n if n > 9 => |_| false, _ => Act("x") >
    );
}

#[test]
fn arms_with_the_same_shape_compare_their_own_names() {
    let mut tree = bt! { for World: reactive_match(|w| (w.number, w.list[0])) <
        (number, _) if number > 0 => |w| { w.note(number.to_string()); w.start("x") },
        (_, name) => Act(name),
    > };
    let mut world = world_with(&["y"]);
    world.tick(&mut tree, "");
    world.list = vec!["z"];
    assert_eq!(world.tick(&mut tree, ""), "-y z => Running");
}

#[test]
fn a_match_can_be_over_a_value_and_its_guards_can_use_one() {
    let mut tree = bt! { sequence* <
        let seen = alert,
        let limit = |w| w.number + 1,
        match*(seen) < Alert::Seen { who, range } if range < limit => Act(who), _ => stay >,
    > };
    assert_eq!(world_with(&["foe", ""]).tick(&mut tree, ""), "foe => Running");
    assert!(
        tree.running()
            .to_string()
            .contains("Alert::Seen { who, range } if range < limit: Act(who)")
    );
}

#[test]
fn the_closure_may_say_what_it_returns() {
    let mut tree = bt! { for World: sequence* <
        let base = |_| 1_u8,
        match*(|_| -> u32 { base.into() }) < 1 => a, _ => b >,
        match*(|_| -> u8 { Default::default() }) < 0 => a, 1..=255 => b >,
    > };
    assert_eq!(World::default().tick(&mut tree, ""), "a a => Success");
}

#[test]
fn a_match_on_a_value_need_bind_nothing() {
    in_both_forms!(
        |mut tree| assert_eq!(World::default().tick(&mut tree, ""), "a => Success"),
        sequence* < let base: u8 = |_| 1, match*(|_| base) < 1 => a, _ => b > >
    );
}
