//! `let … = await`, and what else tasks and futures may give.

use std::future::{poll_fn, ready};
use std::pin::pin;
use std::task::Poll;

use bt_core::{Deadline, Node, Pinned, Producer, Status, bt};

use crate::any_tree::AnyTree;
use crate::results::Jammed;
use crate::world::{Act, World, a, first, in_both_forms, stay, world_with};

/// Gives `value` on its second poll.
async fn slowly<T>(value: T) -> T {
    let mut has_waited = false;
    poll_fn(
        |_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await;
    value
}

fn look_up(world: &mut World) -> impl Future<Output = Result<&'static str, Jammed>> + use<> {
    slowly(first(world).ok_or(Jammed))
}

/// Gives the first of the list, once there is one.
struct Watch;

impl Producer<World> for Watch {
    type Output = &'static str;

    fn poll(&mut self, world: &mut World) -> Poll<&'static str> {
        first(world).map_or(Poll::Pending, Poll::Ready)
    }

    fn halt(&mut self, world: &mut World) {
        world.note("-watch");
    }

    fn next_deadline(&self) -> Deadline {
        Deadline::OnWake
    }
}

fn assert_looks_up(tree: &mut impl Node<World>) {
    let mut world = World::default();
    assert_eq!(world.tick(tree, ""), "first => Running");
    assert_eq!(world.tick(tree, ""), "jammed => Failure");
    world.list.push("x");
    assert_eq!(world.tick(tree, ""), "first => Running");
    assert_eq!(world.tick(tree, ""), "x => Running");
}

#[test]
fn a_future_gives_a_value_or_an_error() {
    in_both_forms!(
        |mut tree| assert_looks_up(&mut tree),
        sequence* < let Ok(name): Result<&'static str, Jammed> = await look_up, Act(name) >
    );
    let slot = pin!(None);
    assert_looks_up(
        &mut bt! { sequence* < let Ok(name) = await Pinned(slot, look_up), Act(name) > },
    );
}

#[test]
fn a_future_may_be_made_from_a_value() {
    let test = |tree: &mut dyn Node<World>| {
        let (mut world, mut tree) = (world_with(&["x"]), tree);
        assert_eq!(world.tick(&mut tree, ""), "first => Running");
        assert_eq!(world.tick(&mut tree, ""), "x => Running");
    };
    in_both_forms!(
        |mut tree| test(&mut tree),
        sequence* < let name: Option<&'static str> = first, let Some(name): Option<&'static str> = await slowly(name), Act(name) >
    );
    let slot = pin!(None);
    test(&mut bt! { for World:
        sequence* < let name = first, let Some(name) = await Pinned(slot, |_| slowly(name)), Act(name) >
    });
}

#[test]
fn a_producer_is_a_task() {
    let test = |mut tree: AnyTree| {
        let mut world = World::default();
        assert_eq!(world.tick(&mut tree, "a=F"), "a +stay stay => Running");
        assert_eq!(world.tick(&mut tree, "a=S"), "a -stay first => Running");
        assert_eq!(tree.next_deadline(), Deadline::OnWake);
        assert_eq!(world.halt(&mut tree), "-watch");
        world.list.push("x");
        assert_eq!(world.tick(&mut tree, ""), "a first x => Running");
    };
    in_both_forms!(test, reactive_fallback < sequence* < a, let name: &'static str = await |_| Watch, Act(name) >, stay as Act >);
    in_both_forms!(test, reactive_fallback < sequence* < a, let name: &'static str = await Watch, Act(name) >, stay as Act >);
}

#[test]
fn the_function_of_a_task_may_fail() {
    fn pick<T>(world: &mut World, task: T) -> Result<T, Jammed> {
        first(world).map(|_| task).ok_or(Jammed)
    }
    fn act(world: &mut World) -> Result<Act, Jammed> {
        pick(world, Act("x"))
    }
    let test = |mut tree: AnyTree| {
        assert_eq!(World::default().tick(&mut tree, ""), "first jammed => Failure");
        assert!(world_with(&["x"]).tick(&mut tree, "x=S").ends_with("=> Success"));
    };
    in_both_forms!(test, act as Act);
    test(AnyTree::new(bt! { for World: |w| pick(w, ready(true)) }));
    test(AnyTree::new(bt! { for World: sequence* < let _ = await |w| pick(w, Watch) > }));
    in_both_forms!(test, sequence* < let _: u8 = await |w| pick(w, ready(1)) >);
}

#[test]
fn a_future_that_gives_running_is_made_again_on_the_next_tick() {
    let mut tree = bt! { for World: |w| ready(w.poll("poll")) };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, ""), "poll => Running");
    assert_eq!(tree.next_deadline(), Deadline::EveryTick);
    assert_eq!(world.tick(&mut tree, "poll=F"), "poll => Failure");
    assert_eq!(bt! { for World: |_| ready(Status::Success) }.tick(&mut world), Status::Success);
}

#[test]
fn a_future_may_give_a_result_of_a_closure() {
    let mut tree = bt! { for World: |w| {
        ready(first(w).ok_or(Jammed).map(|name| move |w: &mut World| w.note(name)))
    } };
    assert_eq!(World::default().tick(&mut tree, ""), "first jammed => Failure");
    assert_eq!(world_with(&["x"]).tick(&mut tree, ""), "first x => Success");
}
