//! Named trees that take children. The random trees compare them with the same nodes written in place.

use std::time::Duration;

use bt_core::inspect::{Event, LastFailure};
use bt_core::{Clock, Deadline, Node, OnError, Status, TickClock, Ticks, Wait, bt};

use crate::any_tree::AnyTree;
use crate::world::{Act, Tally, World, a, b, first, go, in_both_forms, ms, stay, world_with};

bt! {
    /// Holds a token while its child runs.
    #[derive(Clone, Debug, PartialEq)]
    struct WithToken < action > for World:
    sequence* < a, finally < sequence* < |w| w.note("take"), action >, |w| w.note("give") > >
}

bt! {
    #[derive(Clone, Debug, PartialEq)]
    struct Patient(tries: u32, name: &'static str) < task, remedy, > for World:
    retry(tries) < fallback* < task, force_failure < sequence* < |w| w.note(name), remedy > > > >
}

#[test]
fn the_children_run_in_their_places() {
    in_both_forms!(
        |mut tree| {
            let world = &mut World::default();
            assert_eq!(world.tick(&mut tree, ""), "a take b +go go => Running");
            assert_eq!(world.tick(&mut tree, "go=S"), "go give => Success");
            assert_eq!(world.tick(&mut tree, "go=R"), "a take b +go go => Running");
            assert_eq!(world.halt(&mut tree), "-go give");
            assert_eq!(world.tick(&mut tree, "a=F"), "a => Failure");
        },
        WithToken < sequence* < b, go as Act > >
    );
}

#[test]
fn it_takes_parameters_and_several_children() {
    let test = |mut tree: AnyTree| {
        let world = &mut World::default();
        assert_eq!(world.tick(&mut tree, "a=F"), "a oops +go go => Running");
        assert_eq!(world.tick(&mut tree, "go=S"), "go a oops +go go => Failure");
    };
    in_both_forms!(test, Patient(2, "oops") < a, go as Act >);
    in_both_forms!(test, Patient::new(1 + 1, "oops") < a, go as Act >);
}

#[test]
fn children_see_the_values_and_parameters_of_the_tree_that_they_are_written_in() {
    bt! {
        struct Errand(prefix: String) for World:
        sequence* < let Some(place): Option<&'static str> = first, WithToken < sequence* < |w| w.note(prefix), Act(place) > > >
    }
    let (tree, world) = (&mut Errand::new("to".into()), &mut world_with(&["well"]));
    assert_eq!(world.tick(tree, ""), "first a take to well => Running");
    assert_eq!(world.halt(tree), "-well give");
}

#[test]
fn it_has_values_of_its_own() {
    bt! {
        struct EachOf(list: Vec<u32>) < visit > for World:
        sequence* < let base: u32 = |w| w.number, for item in list < sequence* < |w| w.number = base + item, visit > > >
    }
    let tree = &mut bt! { for World: EachOf(vec![1, 2]) < |w| w.note(w.number.to_string()) > };
    let world = &mut World::default();
    assert_eq!([(); 2].map(|()| world.tick(tree, "")), ["1 2 => Success", "3 4 => Success"]);
}

#[test]
fn a_value_among_its_arguments_is_read_at_each_start() {
    in_both_forms!(
        |mut tree| {
            let world = &mut world_with(&["one"]);
            assert_eq!(world.tick(&mut tree, "a=F"), "first a one +go go => Running");
            assert_eq!(world.halt(&mut tree), "-go");
            world.list = vec!["two"];
            assert_eq!(world.tick(&mut tree, "go=S"), "first a two +go go => Failure");
            world.list = vec!["three"];
            assert_eq!(world.tick(&mut tree, ""), "first a three +go go => Failure");
        },
        sequence* < let Some(name): Option<&'static str> = first, Patient(1, name) < a, go as Act > >
    );
}

#[test]
fn new_values_change_only_what_is_made_of_them() {
    bt! { struct Announced(name: &'static str) < action > for World: sequence* < Act(name), action > }
    bt! {
        struct Call(name: &'static str) < action > for World:
        sequence* < Tally::new(0), once < b >, Announced(name) < action > >
    }
    in_both_forms!(
        |mut tree| {
            let world = &mut world_with(&["one"]);
            assert_eq!(world.tick(&mut tree, "one=S"), "first #1 b one a => Success");
            world.list = vec!["two"];
            assert_eq!(world.tick(&mut tree, ""), "first #2 two => Running");
        },
        sequence* < let Some(name): Option<&'static str> = first, Call(name) < a > >
    );
}

#[test]
fn it_and_its_user_can_hold_the_same_leaf_for_a_context_that_borrows() {
    struct Legs<'a>(&'a mut u32);
    struct Walk;
    impl Node<Legs<'_>> for Walk {
        fn tick(&mut self, legs: &mut Legs<'_>) -> Status {
            *legs.0 += 1;
            Status::Success
        }
    }
    bt! { struct After < action > for Legs<'_>: sequence* < Walk, action > }
    bt! { struct Tree for Legs<'_>: After < Walk > }
    let mut steps = 0;
    Tree::new().tick(&mut Legs(&mut steps));
    assert_eq!(steps, 2);
}

#[test]
fn a_public_tree_can_use_a_private_one() {
    mod inner {
        use crate::world::{World, a, b};

        bt_core::bt! { struct Unless < action > for World: fallback* < a, action > }
        bt_core::bt! { pub struct Tree for World: Unless < b > }
    }
    assert_eq!(World::default().tick(&mut inner::Tree::new(), "a=F"), "a b => Success");
}

#[test]
fn a_pause_reaches_its_children_between_its_runs() {
    let tree = &mut bt! { for World: pause_while(|w| w.number == 1) < sequence* <
        let tries = |_| 1,
        Patient(tries, "cooling") < cooldown(ms(10)) < a >, b >,
    > > };
    let world = &mut World::default();
    let steps = [(0, 0), (1, 1), (20, 0)].map(|(now, number)| {
        (world.now, world.number) = (ms(now), number);
        world.tick(tree, "")
    });
    assert_eq!(steps, ["a => Success", "=> Running", "cooling b => Failure"]);
}

#[test]
fn its_commands_come_after_the_halts_that_its_child_will_cause() {
    bt! { struct WithGoal < action > for World: sequence* < |w| w.note("set"), action > }
    let world = &mut World::default();
    let displaces = &mut bt! { reactive_fallback < sequence* < a, WithGoal < go > >, stay > };
    world.tick(displaces, "a=F");
    assert_eq!(world.tick(displaces, "a=S"), "a -stay set +go go => Running");
    let may_move_on = &mut bt! { reactive_fallback < sequence* < a, WithGoal < b > >, stay > };
    world.tick(may_move_on, "a=F");
    assert_eq!(world.tick(may_move_on, "a=S b=F"), "a set b stay => Running");
}

#[test]
fn its_slow_clean_up_holds_up_what_displaces_it() {
    bt! { struct Stowing < work > for World: finally < work, Wait(ms(5)) > }
    in_both_forms!(
        |mut tree| {
            let world = &mut World::default();
            world.tick(&mut tree, "");
            assert_eq!(world.tick(&mut tree, "a=F"), "a => Running");
            world.now = ms(5);
            assert_eq!(world.tick(&mut tree, ""), "a next => Running");
        },
        reactive_if < a, Stowing < |_| Status::Running >, |w| w.poll("next") >
    );
}

#[test]
fn it_keeps_its_memory_until_a_reset() {
    bt! {
        #[derive(Clone, Debug, PartialEq)]
        struct Counted < action > for World: sequence* < Tally::new(0), once < action > >
    }
    bt! { #[derive(Clone, Debug, PartialEq)] struct Tree for World: Counted < a > }
    let (tree, world) = (&mut Tree::new(), &mut World::default());
    assert_eq!(world.tick(tree, ""), "#1 a => Success");
    assert_eq!(world.tick(&mut tree.clone(), ""), "#2 => Success");
    tree.reset(world);
    assert_eq!(*tree, Tree::new());
}

#[test]
fn one_can_use_another_and_hand_its_child_on() {
    bt! { struct Twice < action > for World: repeat(2) < WithToken < action > > }
    let (tree, world) = (&mut bt! { Twice < Twice < go > > }, &mut World::default());
    assert_eq!(world.tick(tree, ""), "a take a take +go go => Running");
    assert_eq!(world.halt(tree), "-go give give");
}

#[test]
fn it_can_serve_any_context_or_one_that_borrows_and_be_in_a_constant() {
    bt! { struct Late<C: Clock>(delay: Duration) < action > for C: sequence* < Wait(delay), action > }
    bt! { const struct Tree for World: Late(ms(2)) < a > }
    let (tree, world) = (&mut const { Tree::new() }, &mut World::default());
    assert_eq!(world.tick(tree, ""), "=> Running");
    world.now = ms(2);
    assert_eq!(world.tick(tree, ""), "a => Success");

    bt! { struct IfPositive < action > for &i32: sequence* < |number| **number > 0, action > }
    bt! { struct Even for &i32: IfPositive < |number| **number % 2 == 0 > }
    let mut tree = Even::new();
    assert_eq!(
        [-2, 1, 2].map(|number| tree.tick(&mut &number) == Status::Success),
        [false, false, true]
    );
}

#[test]
fn it_can_have_a_focus_and_a_time_in_ticks() {
    struct Board(u32, u32);
    impl TickClock for Board {
        fn ticks(&self) -> u32 {
            self.0
        }
    }
    bt! { struct Bump for u32: |count| *count += 1 }
    bt! {
        struct Limit(limit: Ticks) < action > for Board:
        fallback* < timeout(limit) < action >, sequence* < Wait(limit), focus(|board| &mut board.1) < Bump::new() > > >
    }
    let (mut tree, mut board) =
        (bt! { for Board: Limit(Ticks(2)) < Status::Running > }, Board(0, 0));
    while tree.tick(&mut board) == Status::Running {
        board.0 += 1;
    }
    assert_eq!((board.0, board.1), (4, 1));
}

#[test]
fn a_function_can_be_its_parameter() {
    bt! { struct While<F: Fn(&World) -> bool>(test: F) < action > for World: reactive_sequence < test, action > }
    let (tree, world) = (&mut bt! { While(|w| w.number == 0) < go > }, &mut World::default());
    assert_eq!(world.tick(tree, ""), "+go go => Running");
    world.number = 1;
    assert_eq!(world.tick(tree, ""), "-go => Failure");
}

#[test]
fn its_deadline_is_the_soonest_of_its_own_and_its_childrens() {
    bt! { struct Limited < action > for World: timeout(ms(10)) < action > }
    for (wait, soonest) in [(5, 5), (20, 10)] {
        let tree = &mut bt! { for World: Limited < Wait(ms(wait)) > };
        assert_eq!(tree.next_deadline(), Deadline::EveryTick);
        World::default().tick(tree, "");
        assert_eq!(tree.next_deadline(), Deadline::At(ms(soonest)));
    }
}

#[test]
fn it_shows_as_one_node_to_which_its_errors_belong() {
    struct Gate;
    impl OnError<&'static str> for Gate {
        fn on_error(&mut self, _: &'static str) {}
    }
    bt! { struct Unlocked < action > for Gate: sequence* < |_| Err::<(), _>("rusty"), action > }

    let tree = &mut bt! { WithToken < sequence* < b, go > > };
    World::default().tick(tree, "");
    assert_eq!(tree.running().to_string(), "WithToken › sequence*[1] › go");

    let mut last = LastFailure::default();
    bt! { for Gate: Unlocked < |_| true > }.observed(&mut last).tick(&mut Gate);
    assert_eq!(last.reason().unwrap().to_string(), r#"Unlocked failed: "rusty""#);

    bt! { struct Forced < action > for Gate: fallback* < |_| Err::<(), _>("stuck"), Unlocked < action > > }
    bt! { for Gate: Forced < |_| true > }.observed(&mut last).tick(&mut Gate);
    assert_eq!(last.reason().unwrap().to_string(), r#"Forced failed: "rusty""#);
}

#[test]
fn what_is_made_of_a_value_lasts_for_the_run() {
    bt! { struct Counting(from: u32) < action > for World: repeat(2) < sequence* < Tally::new(from), action > > }
    let tree = &mut bt! { for World: sequence* < let from = |_| 5, Counting(from) < a > > };
    let world = &mut World::default();
    assert_eq!([(); 2].map(|()| world.tick(tree, "")), ["#6 a => Running", "#7 a => Success"]);
}

#[test]
fn a_checkpoint_in_it_or_in_a_child_belongs_to_the_item_of_a_loop() {
    bt! { struct Steps < step > for World: checkpoint_sequence < a, step > }
    bt! { struct Visit < head, tail > for World: for _item in [1, 2] < sequence* < head, force_success < tail > > > }
    let (world, twice) = (&mut World::default(), "a b a b => Success");
    let around = &mut bt! { for World: for _item in [1, 2] < force_success < Steps < b > > > };
    assert_eq!(world.tick(around, "b=F"), twice);
    bt! { struct Numbered(number: u32) < step > for World: checkpoint_sequence < a, |_| number > 0, step > }
    let made =
        &mut bt! { for World: for item in [1, 2] < force_success < Numbered(item) < b > > > };
    assert_eq!(world.tick(made, ""), twice);
    let within = &mut bt! { for World: Visit < |_| true, checkpoint_sequence < a, b > > };
    assert_eq!(world.tick(within, ""), twice);
}

#[test]
fn an_observer_sees_its_children_and_none_of_its_own_nodes() {
    let (mut tree, mut events) = (bt! { WithToken < go > }, Vec::new());
    let (mut note, world) = (|event: Event| events.push(event.to_string()), &mut World::default());
    tree.observed(&mut note).tick(world);
    tree.observed(&mut note).halt(world);
    assert_eq!(
        events.join(", "),
        "WithToken started, go started, go running, WithToken running, go halted, WithToken halted"
    );
}

#[test]
fn each_of_many_children_has_its_place() {
    bt! { struct Backwards < p, q, r, s > for World: sequence* < s, r, q, p > }
    let tree = &mut bt! { Backwards < go, b, |w| w.note("r"), a > };
    assert_eq!(World::default().tick(tree, ""), "a r b +go go => Running");
}
