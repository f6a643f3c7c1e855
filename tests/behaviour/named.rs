//! Trees as types with names.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;

use bt_core::{Node, Status, Wait, bt};

use crate::world::{Act, Tally, World, a, b, go, ms, poll};

mod public {
    use crate::world::{Act, World, a};

    bt_core::bt! {
        /// Has every derive that needs the same of its parts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(align(32))]
        pub(super) struct Errand(name: &'static str, tries: u32) for World:
        sequence* < a, retry(tries) < |w| -> Act { w.start(name) } > >
    }
}

use public::Errand;

#[test]
fn parameters_reach_closures_and_arguments() {
    let (mut tree, mut world) = (Errand::new("fetch", 2), World::default());
    assert_eq!(world.tick(&mut tree, "fetch=F"), "a +fetch fetch => Running");
    assert_eq!(world.tick(&mut tree, ""), "+fetch fetch => Failure");
}

#[test]
fn attributes_and_derives_go_on_the_struct() {
    let (mut tree, mut world) = (Errand::new("fetch", 2), World::default());
    world.tick(&mut tree, "");
    let mut copy = tree;
    let distinct = HashSet::from([tree, copy, Errand::new("fetch", 2), Errand::new("fetch", 3)]);
    assert_eq!(distinct.len(), 3);
    assert_eq!(world.tick(&mut copy, ""), "fetch => Running");
    assert!(format!("{tree:?}").contains(r#"Act("fetch")"#));
    assert!(format!("{tree:?}").contains("At(_)"), "a function shows as `_`");
    assert_eq!(align_of::<Errand>(), 32);
}

#[test]
fn a_tree_that_is_configured_out_leaves_nothing_behind() {
    bt! { #[cfg(not(test))] struct Chosen for World: sequence* < a, missing > }
    bt! { #[cfg(test)] struct Chosen for World: sequence* < b, a > }
    assert_eq!(World::default().tick(&mut Chosen::new(), ""), "b a => Success");
}

#[test]
fn default_needs_no_parameters_or_else_a_derive() {
    bt! { struct Bare for World: a }
    bt! { #[derive(Default)] struct Counted(from: u32) for World: Tally(from) }

    #[derive(Default)]
    struct Agent {
        bare: Bare,
        counted: Counted,
    }

    let (mut agent, mut world) = (Agent::default(), World::default());
    assert_eq!(world.tick(&mut agent.bare, ""), "a => Success");
    assert_eq!(world.tick(&mut agent.counted, ""), "#1 => Success");
}

#[test]
fn a_const_struct_fits_in_a_static_and_crosses_threads() {
    bt! {
        const struct Pause(length: u64, rounds: u32) for World:
        sequence* < repeat(rounds) < a >, Wait(ms(length)), go as Act >
    }
    static TREE: Mutex<Pause> = Mutex::new(Pause::new(10, 1));
    let tick_at = |time| {
        let mut world = World::default();
        world.now = ms(time);
        world.tick(&mut *TREE.lock().unwrap(), "")
    };
    assert_eq!(thread::spawn(move || tick_at(0)).join().unwrap(), "a => Running");
    assert_eq!(tick_at(10), "+go go => Running");
}

#[test]
fn a_tree_is_send_and_sync_even_if_its_context_is_not() {
    type Local = std::rc::Rc<u8>;
    bt! { struct Shared for Local: |local| **local == 1 }
    fn tick(mut tree: impl Node<Local> + Send + Sync) -> Status {
        tree.tick(&mut Local::new(1))
    }
    assert_eq!(tick(Shared::new()), Status::Success);
    assert_eq!(tick(bt! { for Local: |local| **local == 2 }), Status::Failure);
}

#[test]
fn every_way_to_show_a_type_keeps_the_state_of_a_node() {
    fn tally(from: u32) -> Tally {
        Tally(from)
    }

    const SIXTY: Tally = Tally(60);

    bt! {
        struct Tallies(given: Tally) for World:
        sequence* <
            Tally::default(), Tally::new(10), Tally(20), Tally { ..Tally(30) }, tally(40) as Tally,
            given, SIXTY as Tally, Box::new(Tally(70)) as Box<dyn Node<World>>,
        >
    }
    let (mut tree, mut world) = (Tallies::new(Tally(50)), World::default());
    world.tick(&mut tree, "");
    assert_eq!(world.tick(&mut tree, ""), "#2 #12 #22 #32 #42 #52 #62 #72 => Success");
}

#[test]
fn every_way_to_show_a_type_makes_a_task() {
    bt! {
        struct Tasks for World:
        parallel < go as Act, |_| Act("implied"), |w| -> Act { w.start("returned") }, |w| w.start("ascribed") as Act >
    }
    let (mut tree, mut world) = (Tasks::new(), World::default());
    world.tick(&mut tree, "");
    assert_eq!(world.tick(&mut tree, ""), "go implied returned ascribed => Running");
    assert_eq!(world.halt(&mut tree), "-go -implied -returned -ascribed");
}

#[test]
fn a_closure_may_return_any_result_without_becoming_a_task() {
    bt! {
        struct Results for World:
        sequence* < |_| Status::Success, |w| -> bool { a(w) }, |w| -> () { w.note("unit") }, |w| -> Status { poll(w) } >
    }
    assert_eq!(World::default().tick(&mut Results::new(), ""), "a unit poll => Running");
}

#[test]
fn closures_borrow_the_parameters_that_are_not_copy() {
    bt! {
        struct Greet(name: String, marks: Vec<char>) for World:
        sequence* < |w| w.note(format!("hello {name}")), |w| w.note(marks.iter().collect::<String>()) >
    }
    let (mut tree, mut world) = (Greet::new("you".into(), vec!['!', '?']), World::default());
    for _ in 0..2 {
        assert_eq!(world.tick(&mut tree, ""), "hello you !? => Success");
    }
}

#[test]
fn a_tree_is_generic_over_nodes_constants_and_lifetimes() {
    bt! {
        struct Stubborn<'n, N: Node<World>, const TRIES: u32>(name: &'n str, child: N) for World:
        sequence* < |w| w.note(name), retry(TRIES) < child > >
    }
    let name = String::from("local");
    let (mut tree, mut world) = (Stubborn::<_, 2>::new(&name, Act("x")), World::default());
    assert_eq!(world.tick(&mut tree, "x=F"), "local x => Running");
    assert_eq!(world.tick(&mut tree, ""), "x => Failure");
}

#[test]
fn a_tree_is_generic_over_its_context() {
    bt! { struct Push<T>(item: T) for Vec<T> where T: Copy + PartialEq: fallback* < |list| list.contains(&item), |list| list.push(item) > }
    let (mut tree, mut list) = (Push::new('x'), vec!['w']);
    tree.tick(&mut list);
    tree.tick(&mut list);
    assert_eq!(list, ['w', 'x']);
}

#[test]
fn a_parameter_may_be_a_function() {
    bt! {
        struct Both<F: Fn(&mut World) -> bool>(pointer: fn(&mut World) -> bool, generic: F) for World:
        sequence* < pointer, generic >
    }
    assert_eq!(World::default().tick(&mut Both::new(b, a), ""), "b a => Success");
}

#[test]
fn a_clone_of_an_inline_tree_goes_its_own_way() {
    let (mut tree, mut world) = (bt! { sequence* < Tally(0), go > }, World::default());
    world.tick(&mut tree, "");
    let mut clone = tree.clone();
    assert_eq!(world.halt(&mut tree), "-go");
    assert_eq!(world.tick(&mut clone, "go=S"), "go => Success");
    assert_eq!(world.tick(&mut clone, ""), "#2 +go go => Success");
}
