//! The ways to leave a loop: dropping a `Runner`, its `shut_down`, and `shut_down` after `drive`.

use std::future::{pending, poll_fn};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use bt_core::{Node, Runner, Status, Wait, bt, drive, shut_down};

use crate::stops::{arm, tidy};
use crate::world::{World, a, b, go, ms};

#[test]
fn an_early_return_halts_the_tree() {
    fn work(world: &mut World) -> Option<()> {
        let mut runner = Runner::new(bt! { finally < go, a > }, world);
        while runner.tick() == Status::Running {
            runner.context.list.pop()?;
        }
        Some(())
    }
    let world = &mut World::default();
    assert_eq!(work(world), None);
    assert_eq!(world.transcript(), "+go go -go a");
}

#[test]
fn a_panic_in_a_leaf_or_in_the_loop_halts_the_tree() {
    let world = &mut World::default();
    let tree = bt! { for World: finally < parallel < go, |_| -> bool { panic!() } >, a > };
    assert!(catch_unwind(AssertUnwindSafe(|| Runner::new(tree, world).tick())).is_err());
    assert_eq!(world.transcript(), "+go go -go a");

    let work = || {
        let mut runner = Runner::new(bt! { finally < go, a > }, world);
        assert_eq!(runner.tick(), Status::Success);
    };
    assert!(catch_unwind(AssertUnwindSafe(work)).is_err());
    assert_eq!(world.transcript(), "+go go -go a");
}

#[test]
fn a_tree_that_has_finished_or_never_started_is_left_alone() {
    let world = &mut World::default();
    drop(Runner::new(bt! { finally < a, b > }, world));
    assert_eq!(Runner::new(bt! { finally < a, b > }, world).tick(), Status::Success);
    assert_eq!(world.transcript(), "a b");
}

#[test]
fn a_lone_leaf_is_halted_once_and_only_if_it_runs() {
    let world = &mut World::default();
    let mut leaf = arm(world);
    drop(Runner::new(&mut leaf, world));
    assert_eq!(world.transcript(), "+arm");
    let mut runner = Runner::new(leaf, world);
    runner.tick();
    runner.shut_down(|world| world.set("~arm=S"));
    assert_eq!(world.transcript(), "arm -arm ~arm ~arm");
}

#[test]
fn dropping_it_cuts_stops_short_and_forgets_nothing() {
    let mut tree = bt! { sequence* < once < a >, finally < finally < arm, tidy >, b > > };
    let world = &mut World::default();
    Runner::new(&mut tree, world).tick();
    assert_eq!(world.transcript(), "a +arm arm -arm ~arm +tidy tidy -tidy b");
    assert_eq!(world.tick(&mut tree, ""), "+arm arm => Running");
}

#[test]
fn shutting_it_down_waits_for_the_stops() {
    let world = &mut World::default();
    let tree: Box<dyn Node<World>> = Box::new(bt! { finally < arm, tidy > });
    let mut runner = Runner::new(tree, world);
    runner.tick();
    let mut answers = ["", "~arm=S", "tidy=S"].into_iter();
    runner.shut_down(|world| {
        world.note("|");
        world.set(answers.next().unwrap());
    });
    assert_eq!(world.transcript(), "+arm arm -arm ~arm | ~arm | ~arm +tidy tidy | tidy");
}

#[test]
fn shutting_down_does_not_sleep_if_all_stops_at_once() {
    let world = &mut World::default();
    let mut runner = Runner::new(bt! { finally < go, a > }, world);
    runner.tick();
    runner.shut_down(|_| unreachable!());
    assert_eq!(world.transcript(), "+go go -go a");
}

#[derive(Default)]
struct Wakes(AtomicU32);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// Polls a future once, and drops it.
fn poll_once<T>(future: impl Future<Output = T>) -> Poll<T> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

#[test]
fn dropping_drive_only_halts_and_shut_down_hands_a_clean_up_its_waker() {
    let park = |world: &mut World| {
        world.note("+park");
        let mut polls = 0;
        poll_fn(move |task| {
            polls += 1;
            task.waker().wake_by_ref();
            if polls < 4 { Poll::Pending } else { Poll::Ready(()) }
        })
    };
    let (mut tree, world) = (bt! { finally < go, sequence* < park, a > > }, &mut World::default());
    assert!(poll_once(drive(&mut tree, world, ms(10), |_| pending::<()>())).is_pending());
    assert_eq!(world.transcript(), "+go go -go +park");

    let counter = Arc::new(Wakes::default());
    let waker = Waker::from(Arc::clone(&counter));
    {
        let mut stop = pin!(shut_down(&mut tree, world, ms(10), |_| pending::<()>()));
        while stop.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {}
    }
    assert_eq!(counter.0.load(Ordering::Relaxed), 3);
    assert_eq!(world.transcript(), "a");
}

#[test]
fn shut_down_sleeps_for_a_period_or_until_the_deadline_of_a_clean_up() {
    fn alarm(mut tree: impl Node<World>) -> Option<u128> {
        let (world, mut alarm) = (&mut World::default(), None);
        tree.tick(world);
        let sleep_until = |time: std::time::Duration| {
            alarm = Some(time.as_millis());
            pending::<()>()
        };
        let is_pending = poll_once(shut_down(&mut tree, world, ms(10), sleep_until)).is_pending();
        assert_eq!(is_pending, alarm.is_some());
        alarm
    }
    assert_eq!(alarm(bt! { arm }), Some(10));
    assert_eq!(alarm(bt! { finally < go, Wait(ms(300)) > }), Some(300));
    assert_eq!(alarm(bt! { finally < go, a > }), None);
}
