//! Futures as tasks, `next_deadline` and `drive`, with no async runtime.

use std::cell::{Cell, RefCell};
use std::future::{Pending, pending, poll_fn, ready};
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use bt_core::inspect::Event;
use bt_core::{Clock, Deadline, Node, Pinned, Status, Wait, bt, drive, tick_with_waker};

const SECOND: Duration = Duration::from_secs(1);

#[derive(Default)]
struct World {
    now: Rc<Cell<Duration>>,
    /// Every live future of `hold` has a clone.
    held: Rc<()>,
    clean_ups: u32,
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now.get()
    }
}

#[derive(Default)]
struct Wakes(AtomicU32);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Relaxed);
    }
}

fn never(_: &World) -> Pending<()> {
    pending()
}

fn hold(world: &World) -> impl Future<Output = ()> + use<> {
    let held = Rc::clone(&world.held);
    async move {
        pending::<()>().await;
        drop(held);
    }
}

fn wake_at_once(_: &World) -> impl Future<Output = ()> + use<> {
    poll_fn(|task| {
        task.waker().wake_by_ref();
        Poll::Pending
    })
}

fn deadline_after_a_tick(mut tree: impl Node<World>) -> Deadline {
    assert_eq!(tick_with_waker(&mut tree, &mut World::default(), Waker::noop()), Status::Running);
    tree.next_deadline()
}

/// Drives `tree` to its end on a clock that jumps to every deadline, and gives those.
fn deadlines_slept_for(mut tree: impl Node<World>) -> Vec<Duration> {
    let (mut world, sleeps) = (World::default(), RefCell::new(Vec::new()));
    let now = Rc::clone(&world.now);
    let sleep_until = |time| {
        sleeps.borrow_mut().push(time);
        pending::<()>()
    };
    let mut driving = pin!(drive(&mut tree, &mut world, SECOND, sleep_until));
    for round in 0..100 {
        if driving.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
            return sleeps.take();
        }
        now.set(sleeps.borrow()[round]);
    }
    panic!("the tree never ended");
}

#[test]
fn the_waker_reaches_futures_in_subtrees_boxes_tasks_and_observed_trees() {
    let boxed: Box<dyn Node<World>> = Box::new(bt! { wake_at_once });
    let subtree = bt! { invert < wake_at_once > };
    let mut tree =
        bt! { for World: join < wake_at_once, subtree, boxed, |_| bt! { wake_at_once } > };
    let counter = Arc::new(Wakes::default());
    let (waker, world) = (Waker::from(Arc::clone(&counter)), &mut World::default());

    tick_with_waker(&mut tree, world, &waker);
    assert_eq!(counter.0.load(Relaxed), 4);
    tick_with_waker(&mut tree.observed(&mut |_: Event| {}), world, &waker);
    assert_eq!(counter.0.load(Relaxed), 8);
}

#[test]
fn a_halt_drops_boxed_and_pinned_futures() {
    let (slot, mut world) = (pin!(None), World::default());
    let mut tree = bt! { for World: parallel < hold, Pinned(slot, hold) > };
    tree.tick(&mut world);
    assert_eq!(Rc::strong_count(&world.held), 3);
    tree.halt(&mut world);
    assert_eq!(Rc::strong_count(&world.held), 1);
}

#[test]
fn the_next_deadline_is_the_soonest_that_a_running_node_needs() {
    assert_eq!(deadline_after_a_tick(bt! { never }), Deadline::OnWake);
    assert_eq!(deadline_after_a_tick(bt! { timeout(SECOND) < never > }), Deadline::At(SECOND));
    let waits = bt! { race < Wait(3 * SECOND), never, Wait(2 * SECOND) > };
    assert_eq!(deadline_after_a_tick(waits), Deadline::At(2 * SECOND));
}

#[test]
fn polled_leaves_and_guards_need_every_tick() {
    let polled = bt! { for World: race < never, |_| Status::Running > };
    assert_eq!(deadline_after_a_tick(polled), Deadline::EveryTick);
    let guarded = bt! { for World: reactive_sequence < |_| true, never > };
    assert_eq!(deadline_after_a_tick(guarded), Deadline::EveryTick);
}

#[test]
fn drive_sleeps_for_a_period_only_while_the_tree_needs_every_tick() {
    let tree = bt! { for World:
        sequence* < Wait(600 * SECOND), retry < |w| w.now() >= 602 * SECOND >, Wait(5 * SECOND) >
    };
    assert_eq!(deadlines_slept_for(tree), [600, 601, 602, 607].map(Duration::from_secs));
}

#[test]
fn drive_asks_for_another_poll_if_its_sleep_is_over_at_once() {
    let (mut tree, mut world) = (bt! { for World: Wait(SECOND) }, World::default());
    let counter = Arc::new(Wakes::default());
    let driving = pin!(drive(&mut tree, &mut world, SECOND, |_| ready(())));
    assert!(driving.poll(&mut Context::from_waker(&Arc::clone(&counter).into())).is_pending());
    assert_eq!(counter.0.load(Relaxed), 1);
}

#[test]
fn dropping_drive_halts_the_tree() {
    let mut tree = bt! { for World: finally < never, |w| w.clean_ups += 1 > };
    let mut world = World::default();
    let mut driving = Box::pin(drive(&mut tree, &mut world, SECOND, |_| pending::<()>()));
    assert!(driving.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    drop(driving);
    assert_eq!(world.clean_ups, 1);
}
