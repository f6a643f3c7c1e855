//! Leaves that are spelled the same in both forms: a status, and a call that gives a function.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bt_core::{Node, Status, bt};

use crate::world::{World, a, in_both_forms};

#[test]
fn a_status_is_a_leaf() {
    in_both_forms!(
        |mut tree| assert_eq!(World::default().tick(&mut tree, ""), "a => Running"),
        reactive_sequence < Status::Success, fallback* < Status::Failure, a >, bt_core::Status::Running >
    );
}

#[test]
fn a_call_may_give_a_condition() {
    fn between(least: u32, most: u32) -> impl Fn(&World) -> bool {
        move |world| (least..=most).contains(&world.number)
    }
    bt! {
        #[derive(Clone)]
        struct Near(most: u32) for World:
        sequence* < between(0, most), let least: u32 = |_| 2, between(least, 9) >
    }
    let results = [1, 2, 4].map(|number| {
        let mut world = World::default();
        world.number = number;
        Near::new(3).tick(&mut world)
    });
    assert_eq!(results, [Status::Failure, Status::Success, Status::Failure]);
}

#[test]
fn a_function_with_state_keeps_it_as_a_parameter() {
    fn from_call(nth: u32) -> impl Fn(&()) -> bool {
        let calls = AtomicU32::new(1);
        move |()| calls.fetch_add(1, Relaxed) >= nth
    }
    bt! { struct Kept<F: Fn(&()) -> bool>(test: F) for (): test }
    let (mut named, mut inline) = (Kept::new(from_call(2)), bt! { from_call(2) });
    for expected in [Status::Failure, Status::Success] {
        assert_eq!([named.tick(&mut ()), inline.tick(&mut ())], [expected; 2]);
    }
}

#[test]
fn a_call_may_borrow_state_that_outlives_it() {
    fn takes(left: &AtomicU32) -> impl Fn(&()) -> bool {
        |()| left.swap(0, Relaxed) > 0
    }
    bt! { struct Takes<'a>(left: &'a AtomicU32) for (): takes(left) }
    let left = AtomicU32::new(1);
    let mut tree = Takes::new(&left);
    assert_eq!([(); 2].map(|()| tree.tick(&mut ())), [Status::Success, Status::Failure]);
}
