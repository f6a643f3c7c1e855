//! The ways in which people write a `let`, and use what it binds.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bt_core::{Children, Control, Node, Status, bt};

use crate::world::{Act, World, a, first, world_with};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Plan {
    steps: Vec<&'static str>,
    speed: u32,
}

fn plan(world: &World) -> Plan {
    Plan { steps: world.list.clone(), speed: world.number }
}

#[test]
fn a_copy_value_comes_by_value_and_any_other_by_reference() {
    let mut tree = bt! { sequence* <
        let Plan { steps, speed } = plan,
        |w| {
            let (steps, speed): (&Vec<_>, u32) = (steps, speed);
            w.note(format!("{steps:?} {speed}"));
        },
    > };
    assert_eq!(world_with(&["x"]).tick(&mut tree, ""), r#"["x"] 0 => Success"#);
}

#[test]
fn a_later_let_shadows_and_may_use_an_earlier_one() {
    let n = 1;
    let mut tree = bt! { for World: sequence* <
        move |w| w.note(n.to_string()),
        let n = move |_| n + 1,
        let n = n * 10,
        let n = |w| w.number as usize + n,
        |w| w.note(n.to_string()),
        |n| n.note("own"),
    > };
    assert_eq!(World::default().tick(&mut tree, ""), "1 20 own => Success");
}

#[test]
fn a_call_with_a_value_may_give_any_kind_of_leaf() {
    fn is(name: &'static str) -> impl Fn(&World) -> bool {
        move |world| world.list.contains(&name)
    }
    fn start(name: &'static str) -> impl Fn(&mut World) -> Act {
        move |world| world.start(name)
    }
    fn count_down(mut left: usize) -> impl FnMut(&mut World) -> Status {
        move |world| {
            left -= 1;
            world.note(left.to_string());
            if left > 0 { Status::Running } else { Status::Success }
        }
    }
    fn measure(name: &'static str) -> impl Fn(&World) -> usize {
        move |world| name.len() + world.list.len()
    }
    async fn fetch(length: usize) -> bool {
        std::future::ready(length == 2).await
    }
    let mut tree = bt! { sequence* <
        let Some(name) = first,
        is(name),
        let length = measure(name),
        { length > 1 },
        count_down(length),
        fetch(length),
        start(name),
    > };
    let mut world = world_with(&["x"]);
    assert_eq!(world.tick(&mut tree, ""), "first 1 => Running");
    assert_eq!(world.tick(&mut tree, ""), "0 +x x => Running");
}

#[test]
fn a_closure_keeps_its_own_way_of_capturing() {
    fn build(prefix: String) -> impl Node<World> {
        bt! { for World: sequence* < let Some(name) = first, move |w| w.note(format!("{prefix}{name}")) > }
    }
    fn without_captures() -> impl Node<World> {
        bt! { for World: sequence* < let Some(name) = first, |w| w.note(name), |w: &World| w.list == [name] > }
    }
    let mut seen = Vec::new();
    let mut world = world_with(&["x"]);
    world.tick(&mut bt! { sequence* < let Some(name) = first, |_| seen.push(name) > }, "");
    assert_eq!(seen, ["x"]);
    assert_eq!(world.tick(&mut build("to ".into()), ""), "first to x => Success");
    assert_eq!(world.tick(&mut without_captures(), ""), "first x => Success");
    assert_eq!(size_of_val(&without_captures()), size_of::<Option<Option<&str>>>());
}

#[test]
fn a_context_may_borrow() {
    struct Npc<'a> {
        health: &'a mut u32,
        log: &'a mut Vec<u32>,
    }
    macro_rules! check {
        ($($tree:tt)*) => {
            bt! { struct Named for Npc<'_>: $($tree)* }
            let (mut inline, mut named) = (bt! { for Npc<'_>: $($tree)* }, Named::new());
            for start in [3, 4] {
                let (mut health, mut log) = (start, Vec::new());
                inline.tick(&mut Npc { health: &mut health, log: &mut log });
                named.tick(&mut Npc { health: &mut health, log: &mut log });
                assert_eq!(log, [start, 1, 2, start + 1, 1, 2]);
            }
        };
    }
    check! {
        sequence* <
            let before: u32 = |npc| *npc.health,
            focus(|npc| &mut *npc.health as &mut u32) < |health| *health = before + 1 >,
            match*(|npc| -> Option<u32> { npc.health.checked_sub(1) }) <
                Some(old) if old == before => repeat(|npc| *npc.health - old) < |npc| npc.log.push(old) >,
                _ => |_| false,
            >,
            for item in [1, 2] < |npc| npc.log.push(item) >,
        >
    }
}

#[test]
fn a_named_tree_with_values_has_its_derives_and_a_const_new() {
    bt! {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        const struct Errand(extra: u32) for World:
        fallback* <
            sequence* < let Some(name): Option<&'static str> = first, Act(name) >,
            sequence* < let plan: Plan = plan, |w| w.number = plan.speed + extra, Act("rest") >,
        >
    }
    const NEW: Errand = Errand::new(3);
    let (mut tree, mut world) = (NEW, World::default());
    assert_eq!((world.tick(&mut tree, "").as_str(), world.number), ("first rest => Running", 3));
    assert_ne!(tree.clone(), NEW);
    tree.halt(&mut world);
    assert_eq!(tree, NEW);
}

#[test]
fn a_generic_tree_may_hold_a_value_of_its_parameter_type() {
    bt! {
        struct Show<T: ToString + Clone + PartialEq>(shown: T) for World:
        reactive_sequence < let copy: T = |_| shown.clone(), |w| w.note(copy.to_string()), Act("x") >
    }
    assert_eq!(World::default().tick(&mut Show::new(7), ""), "7 x => Running");
}

#[test]
fn values_and_loops_show_in_the_outline() {
    let mut tree = bt! { sequence* < let plan = plan, for step in plan.steps < Act(step) > > };
    world_with(&["x"]).tick(&mut tree, "");
    assert_eq!(tree.running().to_string(), "sequence*[1] › for step in plan.steps › Act(step)");
    assert!(tree.outline().to_string().contains("let plan = plan"));
}

#[test]
fn a_source_may_be_a_plain_value() {
    bt! {
        struct Sum(first: u32) for u32:
        sequence* < let step: u32 = 2, let list: [u32; 2] = [first, 7], for item in list < |sum| *sum += item * step > >
    }
    let mut inline = bt! { for u32:
        sequence* < let step = 2, let list = vec![3, 7], for item in list < |sum| *sum += item * step > >
    };
    let mut sums = [0, 0];
    assert_eq!(
        [Sum::new(3).tick(&mut sums[0]), inline.tick(&mut sums[1])],
        [bt_core::Status::Success; 2]
    );
    assert_eq!(sums, [20, 20]);
}

#[test]
fn a_source_may_compare_without_brackets() {
    let mut tree = bt! { for u32: sequence* <
        let level = |level| *level,
        let low = level < 3,
        let step = if level > 1 && low { 10 } else { 20 },
        |level| *level += step,
    > };
    let mut level = 2;
    tree.tick(&mut level);
    assert_eq!(level, 12);
}

#[test]
fn trees_that_differ_only_in_a_value_are_unequal_and_hash_differently() {
    bt! {
        #[derive(Debug, PartialEq, Eq, Hash)]
        struct Errand for World:
        fallback* <
            sequence* < let Some(_name): Option<&'static str> = first, Act("go") >,
            sequence* < let _plan: Plan = plan, let _pace: u8 = |_| 1, Act("rest") >,
        >
    }
    let starts: [(&[_], _); 4] = [(&["a"], 0), (&["b"], 0), (&[], 1), (&[], 2)];
    let started = |&(list, number): &(&[&'static str], u32)| {
        let (mut tree, mut world) = (Errand::new(), world_with(list));
        world.number = number;
        world.tick(&mut tree, "");
        tree
    };
    let hash = |tree: &Errand| BuildHasherDefault::<DefaultHasher>::new().hash_one(tree);
    for one in &starts {
        for other in &starts {
            let (tree, twin) = (started(one), started(other));
            assert_eq!([tree == twin, hash(&tree) == hash(&twin)], [one == other; 2]);
        }
        let mut halted = started(one);
        halted.halt(&mut World::default());
        assert_eq!(hash(&halted), hash(&Errand::new()));
    }
}

#[test]
fn a_control_node_that_mentions_a_value_is_halted() {
    struct Announce(u32);

    impl Control<World> for Announce {
        type State = ();
        const INITIAL: () = ();

        fn tick(&self, (): &mut (), child: &mut impl Children<World>, world: &mut World) -> Status {
            child.tick(0, world)
        }

        fn halt(&self, (): &mut (), _: &mut impl Children<World>, world: &mut World) {
            world.note(format!("halted {}", self.0));
        }
    }

    let mut tree =
        bt! { for World: sequence* < let n = |w| w.number, Announce(n) < |_| Status::Running > > };
    let mut world = World::default();
    for number in [1, 2] {
        world.number = number;
        world.tick(&mut tree, "");
        assert_eq!(world.halt(&mut tree), format!("halted {number}"));
    }
}

#[test]
fn a_leaf_may_show_the_context_after_a_value_is_made_and_used() {
    let mut tree = bt! { sequence* < let name = |w| w.list[0], Act(name.trim()), a > };
    assert_eq!(world_with(&[" x "]).tick(&mut tree, ""), "x => Running");
}

#[test]
fn a_value_that_nothing_can_outlast_is_never_compared() {
    struct Key;
    let mut tree = bt! { for World: sequence* < let _key = |_| Key, reactive_sequence < a, let _key = |_| Key > > };
    assert_eq!(World::default().tick(&mut tree, ""), "a => Success");
}

#[test]
fn a_pattern_may_bind_the_whole_and_a_part() {
    let mut tree = bt! { for World: sequence* <
        let whole @ (part, _) = |_| (1, 2),
        |w| w.note(format!("{part} {whole:?}")),
    > };
    assert_eq!(World::default().tick(&mut tree, ""), "1 (1, 2) => Success");
}
