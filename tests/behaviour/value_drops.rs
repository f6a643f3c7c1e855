//! When values are dropped, and how much room they take.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::{Node, Status, Utility, bt};

use crate::stops::{Slow, arm};
use crate::world::{Act, World, a, b, in_both_forms, poll, stay};

thread_local! {
    static DROPPED: RefCell<Vec<u32>> = RefCell::default();
}

#[derive(PartialEq)]
struct Token(u32);

impl Drop for Token {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|dropped| dropped.push(self.0));
    }
}

fn dropped() -> Vec<u32> {
    DROPPED.take()
}

fn report(world: &mut World) {
    world.note(format!("{:?}", dropped()));
}

#[test]
fn values_end_last_first_after_the_clean_ups_that_see_them() {
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            assert_eq!(world.tick(&mut tree, "x=S"), "x 3 [] [2, 1] => Success");
            assert_eq!(world.tick(&mut tree, "x=F"), "x 3 [] [2, 1] => Failure");
            world.tick(&mut tree, "x=R");
            assert_eq!(world.halt(&mut tree), "-x 3 [] [2, 1]");
        },
        finally <
            sequence* <
                let one: Token = |_| Token(1),
                let two: Token = |_| Token(2),
                finally < Act("x"), sequence* < |w| w.note((one.0 + two.0).to_string()), report > >,
            >,
            report,
        >
    );
}

#[test]
fn a_displaced_value_is_dropped_before_the_next_task_starts() {
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            assert_eq!(world.tick(&mut tree, "a=F"), "a x => Running");
            assert_eq!((world.tick(&mut tree, "").as_str(), dropped()), ("a x => Running", vec![1, 1]));
            assert_eq!(world.tick(&mut tree, "a=S"), "a -x [2] 1 y => Running");
            assert_eq!((world.tick(&mut tree, "y=S").as_str(), dropped()), ("y 1 => Success", vec![1]));
        },
        reactive_fallback <
            sequence* <
                let one: Token = |_| Token(1),
                a,
                |w| { report(w); w.note(one.0.to_string()); Act("y") },
                |w| w.note(one.0.to_string()),
            >,
            sequence* < let _two: Token = |_| Token(2), |_| Act("x") >,
        >
    );
}

#[test]
fn a_clean_up_sees_its_value_after_a_panic() {
    let mut tree = bt! { for World: reactive_fallback <
        sequence* < let one = |_| Token(1), a, finally < |w| assert!(w.check("b")), |w| w.note(one.0.to_string()) > >,
        sequence* < let _two = |_| Token(2), stay >,
    > };
    let mut world = World::default();
    world.tick(&mut tree, "a=F");
    world.set("a=S b=F");
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut world))).is_err());
    assert_eq!(dropped(), [1, 2]);
    assert_eq!((world.halt(&mut tree).as_str(), dropped()), ("a -stay b 1", vec![1]));
}

#[test]
fn dropping_a_running_tree_drops_its_values() {
    let mut tree = bt! { for World: sequence* < let _one = |_| Token(1), poll > };
    World::default().tick(&mut tree, "");
    drop(tree);
    assert_eq!(dropped(), [1]);
}

#[test]
fn a_list_is_kept_only_while_a_checkpoint_has_a_place_in_it() {
    let mut tree = bt! { for World:
        sequence* < let list = |w| [Token(w.number)], checkpoint_for _ in list < poll > >
    };
    let mut world = World::default();
    world.tick(&mut tree, "poll=F");
    assert_eq!(dropped().len(), 0);
    world.number = 1;
    world.tick(&mut tree, "poll=S");
    assert_eq!(dropped(), [0, 1]);
    world.tick(&mut tree, "poll=R");
    tree.reset(&mut world);
    assert_eq!(dropped(), [1]);
}

#[test]
fn branches_that_cannot_run_together_share_their_room() {
    fn big(_: &World) -> [u8; 1000] {
        [0; 1000]
    }
    fn run(_: &World) -> Status {
        Status::Running
    }
    macro_rules! thousands {
        ($($tree:tt)*) => { size_of_val(&bt! { for World: $($tree)* }) / 1000 };
    }
    macro_rules! each_with_two {
        ($($word:tt)*) => {
            thousands!($($word)* < sequence* < let _x = big, b, let _y = big, run >, sequence* < let _x = big, let _y = big, run > >)
        };
    }
    assert_eq!(each_with_two!(fallback*), 2);
    assert_eq!(each_with_two!(sequence*), 2);
    assert_eq!(each_with_two!(reactive_fallback), 2);
    assert_eq!(each_with_two!(Utility(|_| [0.0, 1.0])), 2);
    assert_eq!(each_with_two!(race), 4);
    assert_eq!(thousands!(if* < let _x = big, run, sequence* < let _y = big, run > >), 1);
    assert_eq!(
        thousands!(reactive_match(|w| w.number) < 0 => sequence* < let _x = big, run >, _ => sequence* < let _y = big, run > >),
        1
    );
}

#[test]
fn a_stop_outside_its_scope_keeps_no_value() {
    for (answer, at_halt, after_stop) in [("~in=S", &[1][..], &[][..]), ("~in=R", &[], &[1])] {
        let mut tree = bt! { for World: #[allow(late_halt)] reactive_fallback <
            sequence* < a, let one = |_| Token(1), Slow("in"), finally < b, |_| one.0 > 0 > >,
            arm,
        > };
        let mut world = World::default();
        world.tick(&mut tree, "a=F");
        world.tick(&mut tree, "a=S");
        world.set(answer);
        tree.halt(&mut world);
        assert_eq!(dropped(), at_halt);
        world.set("~in=S");
        assert!(tree.stopping(&mut world));
        assert_eq!(dropped(), after_stop);
    }
}

#[test]
fn an_earlier_sibling_that_displaces_a_value_drops_it() {
    let mut tree = bt! { for World: reactive_sequence < fallback* < a, stay >, let _one = |_| Token(1), poll > };
    let mut world = World::default();
    world.tick(&mut tree, "");
    world.tick(&mut tree, "a=F");
    assert_eq!(dropped(), [1]);
}
