//! Users' own control nodes.

use bt_core::{Children, Control, Node, Status, bt};

use crate::world::{Act, World, a, go, stay};

/// Does to its children what the context's list says, such as `tick 0`, and stays Running unless
/// that is `succeed`.
struct Puppet;

impl<const N: usize> Control<World, N> for Puppet {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), children: &mut impl Children<World>, world: &mut World) -> Status {
        for order in std::mem::take(&mut world.list) {
            let Some((verb, child)) = order.split_once(' ') else { return Status::Success };
            let child = child.parse().unwrap();
            match verb {
                "tick" => _ = children.tick(child, world),
                "instead" => _ = children.tick_instead(child, world),
                "again" => _ = children.tick_again(child, world),
                "halt" => children.halt(child, world),
                "result" => {
                    let result = children.tick(child, world);
                    world.note(format!("{result:?}"));
                }
                _ => world.note(children.is_running(child).to_string()),
            }
        }
        Status::Running
    }
}

fn order(orders: &'static str, tree: &mut impl Node<World>, world: &mut World) -> String {
    world.list = orders.split(", ").collect();
    world.tick(tree, "").replace(" => Running", "")
}

/// Writes down how it was entered.
struct Doorman;

impl Control<World> for Doorman {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), child: &mut impl Children<World>, world: &mut World) -> Status {
        world.note(format!("{:?}", child.entry()));
        child.tick(0, world)
    }
}

/// Counts its ticks, and keeps the count through its own end.
struct Odometer;

impl Control<World> for Odometer {
    type State = u32;
    const INITIAL: u32 = 100;

    fn tick(&self, ticks: &mut u32, child: &mut impl Children<World>, world: &mut World) -> Status {
        *ticks += 1;
        world.note(ticks.to_string());
        child.tick(0, world)
    }

    fn finish(&self, _: &mut u32) {}
}

#[test]
fn children_run_side_by_side_until_the_node_ends() {
    let (tree, world) = (&mut bt! { Puppet < Act("x"), go, Act("z") > }, &mut World::default());
    assert_eq!(order("tick 2, tick 1, tick 1, tick 0", tree, world), "z +go go go x");
    assert_eq!(order("succeed", tree, world), "-x -go -z => Success");
    assert_eq!(order("tick 2, tick 0", tree, world), "z x");
    assert_eq!(world.halt(tree), "-x -z");
}

#[test]
fn halt_stops_one_child_and_only_if_it_runs() {
    let (tree, world) = (&mut bt! { Puppet < Act("x"), go, Act("z") > }, &mut World::default());
    assert_eq!(
        order("tick 1, tick 2, runs 0, runs 1, runs 2", tree, world),
        "+go go z false true true"
    );
    assert_eq!(order("halt 0, halt 2, halt 2, runs 1, runs 2", tree, world), "-z true false");
}

#[test]
fn instead_halts_the_siblings_before_a_task_or_after_running() {
    let (tree, world) = (&mut bt! { Puppet < Act("x"), go, Act("z"), a > }, &mut World::default());
    assert_eq!(order("tick 0, tick 2, instead 3", tree, world), "x z a");
    assert_eq!(order("instead 1", tree, world), "-x -z +go go");
    assert_eq!(order("instead 2", tree, world), "z -go");
}

#[test]
fn a_child_that_does_not_exist_fails_and_displaces_nothing() {
    let (tree, world) = (&mut bt! { Puppet < go, stay > }, &mut World::default());
    let transcript = order("tick 1, result 2, instead 2, again 9, halt 2, runs 2", tree, world);
    assert_eq!(transcript, "+stay stay Failure false");
}

#[test]
fn entry_tells_a_fresh_start_from_another_go_and_from_a_resumption() {
    let (tree, world) =
        (&mut bt! { for World: Puppet < Doorman < Act("x") > > }, &mut World::default());
    assert_eq!(order("tick 0, again 0, halt 0", tree, world), "Fresh x Resumed x -x");
    world.set("x=S");
    assert_eq!(order("tick 0, again 0, tick 0", tree, world), "Fresh x Again x Fresh x");
}

#[test]
fn again_crosses_a_subtree_or_a_box_and_stops_at_a_sequence_or_a_task() {
    let inner = || bt! { Doorman < a > };
    let boxed: Box<dyn Node<World>> = Box::new(inner());
    let tree = &mut bt! { Puppet < inner(), boxed, sequence* < Doorman < a >, a >, |_| inner() > };
    let world = &mut World::default();
    order("tick 0, tick 1, tick 2, tick 3", tree, world);
    let transcript = order("again 0, again 1, again 2, again 3", tree, world);
    assert_eq!(transcript, "Again a Again a Fresh a a Fresh a");
}

#[test]
fn state_may_outlast_a_result_but_not_a_halt_in_mid_run_or_a_reset() {
    let (mut tree, mut world) = (bt! { Odometer < Act("x") > }, World::default());
    assert_eq!(world.tick(&mut tree, "x=S"), "101 x => Success");
    assert_eq!(world.halt(&mut tree), "");
    assert_eq!(world.tick(&mut tree, "x=R"), "102 x => Running");
    assert_eq!(world.halt(&mut tree), "-x");
    assert_eq!(world.tick(&mut tree, "x=S"), "101 x => Success");
    tree.reset(&mut world);
    assert_eq!(world.tick(&mut tree, ""), "101 x => Success");
}

#[test]
fn the_halt_hook_comes_after_the_children() {
    struct Farewell;

    impl Control<World, 2> for Farewell {
        type State = ();
        const INITIAL: () = ();

        fn tick(
            &self,
            (): &mut (),
            children: &mut impl Children<World>,
            world: &mut World,
        ) -> Status {
            children.tick(0, world)
        }

        fn halt(&self, (): &mut (), children: &mut impl Children<World>, world: &mut World) {
            assert!(!children.is_running(0));
            Act("farewell").halt(world);
        }
    }

    bt! { struct Named for World: Farewell < Act("x"), go as Act > }
    let (mut tree, mut world) = (Named::new(), World::default());
    world.tick(&mut tree, "");
    assert_eq!(world.halt(&mut tree), "-x -farewell");
}

#[test]
fn a_subtree_halts_an_earlier_sibling_before_a_later_branch_of_its_own_parent() {
    let urgent = bt! { sequence* < a, go > };
    let mut tree = bt! { Puppet < Act("x"), reactive_fallback < urgent, stay > > };
    let world = &mut World::default();
    world.set("a=F");
    assert_eq!(order("tick 0, tick 1", &mut tree, world), "x a +stay stay");
    world.set("a=S");
    assert_eq!(order("instead 1", &mut tree, world), "a -x -stay +go go");
}

#[test]
fn a_node_of_your_own_may_be_called_as_a_word_is() {
    struct Pipeline;

    impl Control<World> for Pipeline {
        type State = ();
        const INITIAL: () = ();

        fn tick(&self, (): &mut (), _: &mut impl Children<World>, world: &mut World) -> Status {
            world.poll("mine")
        }
    }

    assert_eq!(World::default().tick(&mut bt! { Pipeline < Act("x") > }, ""), "mine => Running");
}

#[test]
fn a_generic_tree_with_a_control_node_may_have_a_context_that_borrows() {
    struct Pass;
    impl<'a> Control<&'a str> for Pass {
        type State = u8;
        const INITIAL: u8 = 0;

        fn tick(
            &self,
            _: &mut u8,
            child: &mut impl Children<&'a str>,
            text: &mut &'a str,
        ) -> Status {
            child.tick(0, text)
        }
    }
    bt! { struct Is<T: AsRef<str>>(word: T) for &str: Pass < |text| *text == word.as_ref() > }
    assert_eq!(Is::new("hi").tick(&mut String::from("hi").as_str()), Status::Success);
}

#[test]
fn a_command_below_one_halts_what_is_out_of_reach_whatever_it_gives() {
    let mut tree = bt! { for World: reactive_fallback <
        sequence* < a, force_success < Puppet < |w| w.note("set"), go > > >,
        stay,
    > };
    let world = &mut World::default();
    world.tick(&mut tree, "a=F");
    world.set("a=S");
    assert_eq!(order("instead 0", &mut tree, world), "a -stay set");
}
