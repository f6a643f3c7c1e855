//! `drive`, on an executor whose time jumps to the next alarm.

use std::cell::Cell;
use std::future::{pending, poll_fn, ready};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use bt_core::{Clock, Node, Status, Wait, bt, drive};

use crate::world::{Act, World, a, go, ms};

#[derive(Default)]
struct Flag(AtomicBool);

impl Wake for Flag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
struct Executor {
    now: Cell<Duration>,
    alarm: Cell<Option<Duration>>,
    woken: Arc<Flag>,
}

impl Executor {
    fn sleep_until(&self, time: Duration) -> impl Future<Output = ()> {
        poll_fn(move |_| {
            if self.now.get() >= time {
                return Poll::Ready(());
            }
            self.alarm.set(Some(time));
            Poll::Pending
        })
    }

    fn poll<T>(&self, future: Pin<&mut impl Future<Output = T>>) -> Poll<T> {
        future.poll(&mut Context::from_waker(&Waker::from(self.woken.clone())))
    }

    /// Drives `tree` with a period of 10 ms. Gives its result, and the time of each tick.
    fn run<'e>(&'e self, mut tree: impl Node<&'e Self>) -> (Status, Vec<u128>) {
        let mut ctx = self;
        let mut driven = pin!(drive(&mut tree, &mut ctx, ms(10), |time| self.sleep_until(time)));
        let mut times = Vec::new();
        while times.len() < 100 {
            times.push(self.now.get().as_millis());
            if let Poll::Ready(status) = self.poll(driven.as_mut()) {
                return (status, times);
            }
            let alarm = self.alarm.take();
            if !self.woken.0.swap(false, Ordering::Relaxed) {
                self.now.set(alarm.expect("something will wake the task"));
            }
        }
        panic!("the tree is still running after ticks at {times:?}");
    }
}

impl Clock for &Executor {
    fn now(&self) -> Duration {
        self.now.get()
    }
}

/// Polls `drive` at each of `times`, whatever it asked for. Gives what it asked of its timer.
fn alarms<'e, const N: usize>(
    executor: &'e Executor,
    mut tree: impl Node<&'e Executor>,
    period: Duration,
    times: [Duration; N],
) -> [Duration; N] {
    let mut ctx = executor;
    let mut driven = pin!(drive(&mut tree, &mut ctx, period, |time| executor.sleep_until(time)));
    times.map(|time| {
        executor.now.set(time);
        assert_eq!(executor.poll(driven.as_mut()), Poll::Pending);
        executor.alarm.take().expect("the timer is set for a later time")
    })
}

/// The [`alarms`] of a polled leaf with a period of 10 ms.
fn beats<const N: usize>(times: [u64; N]) -> [u128; N] {
    let polled = bt! { for &Executor: |_| Status::Running };
    alarms(&Executor::default(), polled, ms(10), times.map(ms)).map(|time| time.as_millis())
}

/// A future that is pending once, and wakes its task for the second poll.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "the context is a reference")]
fn yield_once(_: &&Executor) -> impl Future<Output = ()> + use<> {
    let mut polled = false;
    poll_fn(move |task| {
        if std::mem::replace(&mut polled, true) {
            return Poll::Ready(());
        }
        task.waker().wake_by_ref();
        Poll::Pending
    })
}

#[test]
fn it_sleeps_from_deadline_to_deadline() {
    let tree =
        bt! { for &Executor: sequence* < Wait(ms(250)), timeout(ms(33)) < |_| pending::<()>() > > };
    assert_eq!(Executor::default().run(tree), (Status::Failure, vec![0, 250, 283]));
}

#[test]
fn it_ticks_at_the_period_while_a_guard_must_be_checked() {
    let tree = bt! { for &Executor: sequence* < Wait(ms(5)), reactive_sequence < |_| true, Wait(ms(25)) > > };
    assert_eq!(Executor::default().run(tree), (Status::Success, vec![0, 5, 15, 25, 35]));
}

#[test]
fn a_late_timer_does_not_lower_the_rate() {
    assert_eq!(beats([0, 11, 21, 39, 40]), [10, 20, 30, 40, 50]);
}

#[test]
fn early_wake_ups_do_not_move_the_periodic_ticks() {
    assert_eq!(beats([0, 0, 3, 9, 10, 14, 21]), [10, 10, 10, 10, 20, 20, 30]);
}

#[test]
fn the_ticks_that_a_stall_missed_are_not_made_up() {
    assert_eq!(beats([0, 20, 1005, 1016]), [10, 30, 1015, 1025]);
}

#[test]
fn a_clock_that_goes_backwards_does_not_stop_the_periodic_ticks() {
    assert_eq!(beats([1000, 5, 16]), [1010, 15, 25]);
}

#[test]
fn the_time_that_a_tick_takes_is_part_of_the_period() {
    let work = |length| move |e: &&Executor| e.now.set(e.now.get() + ms(length));
    let (light, heavy) = (work(7), work(25));
    let tree = bt! { for &Executor: repeat(4) < light > };
    assert_eq!(Executor::default().run(tree), (Status::Success, vec![0, 10, 20, 30]));
    let tree = bt! { for &Executor: repeat(4) < heavy > };
    assert_eq!(Executor::default().run(tree), (Status::Success, vec![0, 25, 50, 75]));
}

#[test]
fn the_timer_is_never_set_more_than_a_day_ahead() {
    let days = |count: u64| Duration::from_secs(count * 24 * 60 * 60);
    let (executor, times) = (&Executor::default(), [0, 1, 9].map(days));
    let endless = bt! { for &Executor: timeout(Duration::MAX) < |_| pending::<()>() > };
    assert_eq!(alarms(executor, endless, ms(10), times), [1, 2, 10].map(days));
    let polled = bt! { for &Executor: |_| Status::Running };
    assert_eq!(alarms(executor, polled, Duration::MAX, times), [1, 2, 10].map(days));

    let long = bt! { for &Executor: Wait(days(1) + ms(5)) };
    assert_eq!(Executor::default().run(long), (Status::Success, vec![0, 86_400_000, 86_400_005]));
}

#[test]
fn the_waker_reaches_futures_in_subtrees_boxes_and_observed_trees() {
    let executor = Executor::default();
    let boxed: Box<dyn Node<&Executor>> = Box::new(bt! { yield_once });
    let mut tree = bt! { sequence* < yield_once, { bt! { once < yield_once > } }, boxed > };
    assert_eq!(executor.run(&mut tree), (Status::Success, vec![0; 4]));
    assert_eq!(executor.run(tree.observed(&mut |_| {})), (Status::Success, vec![0; 3]));
    assert_eq!(executor.run(bt! { yield_once }), (Status::Success, vec![0; 2]));
}

#[test]
fn a_round_whose_future_was_ready_is_followed_at_once_but_in_a_poll_of_its_own() {
    let executor = Executor::default();
    let tree = bt! { for &Executor: repeat(100) < |_| ready(()) > };
    assert_eq!(executor.run(tree), (Status::Success, vec![0; 100]));
    let tree = bt! { for &Executor: retry(3) < |_| ready(false) > };
    assert_eq!(executor.run(tree), (Status::Failure, vec![0; 3]));
}

#[test]
fn a_ready_future_counts_wherever_it_is_in_the_round() {
    let executor = Executor::default();
    let boxed: Box<dyn Node<&Executor>> = Box::new(bt! { for &Executor: |_| ready(()) });
    let mut tree = bt! { for &Executor: repeat(3) < sequence* <
        race < |_| pending::<()>(), boxed >,
        retry(2) < |_| true >,
    > > };
    assert_eq!(executor.run(&mut tree), (Status::Success, vec![0; 3]));
    assert_eq!(executor.run(tree.observed(&mut |_| {})), (Status::Success, vec![0; 3]));
}

#[test]
fn an_endless_loop_over_ready_futures_yields_after_every_round() {
    let (executor, rounds) = (Executor::default(), Cell::new(0));
    let mut tree =
        bt! { for &Executor: repeat < |_| ready(rounds.replace(rounds.get() + 1) < 9) > };
    let mut ctx = &executor;
    let mut driven = pin!(drive(&mut tree, &mut ctx, ms(10), |_| pending::<()>()));
    for round in 1..=3 {
        assert_eq!((executor.poll(driven.as_mut()), rounds.get()), (Poll::Pending, round));
        assert!(executor.woken.0.swap(false, Ordering::Relaxed));
    }
}

#[test]
fn a_round_without_a_future_waits_for_the_period() {
    let paced = (Status::Success, vec![0, 10, 20]);
    assert_eq!(Executor::default().run(bt! { for &Executor: repeat(3) < |_| true > }), paced);
    let skipped =
        bt! { for &Executor: retry < sequence* < |e| e.now() >= ms(20), |_| ready(()) > > };
    assert_eq!(Executor::default().run(skipped), paced);
    let after = bt! { for &Executor: sequence* < |_| ready(()), repeat(3) < |_| true > > };
    assert_eq!(Executor::default().run(after), paced);
}

#[test]
fn a_ready_future_that_is_a_guard_does_not_hasten_the_ticks() {
    let paced = (Status::Failure, vec![0, 10, 20]);
    let guard = |e: &&Executor| ready(e.now() < ms(20));
    let polled = bt! { for &Executor:
        #[allow(starvation)] reactive_sequence < guard, |_| Status::Running >
    };
    assert_eq!(Executor::default().run(polled), paced);
    let looping = bt! { for &Executor:
        #[allow(starvation)] reactive_sequence < guard, repeat < |_| true > >
    };
    assert_eq!(Executor::default().run(looping), paced);
    let in_a_loop = bt! { for &Executor:
        repeat < #[allow(starvation)] reactive_sequence < guard, |_| Status::Running > >
    };
    assert_eq!(Executor::default().run(in_a_loop), paced);
}

#[test]
fn a_timer_that_is_already_due_yields_to_other_tasks() {
    let executor = Executor::default();
    let (mut tree, mut ctx) = (bt! { for &Executor: repeat(2) < |_| true > }, &executor);
    let mut driven = pin!(drive(&mut tree, &mut ctx, Duration::ZERO, |_| ready(())));
    assert_eq!(executor.poll(driven.as_mut()), Poll::Pending);
    assert!(executor.woken.0.load(Ordering::Relaxed));
    assert_eq!(executor.poll(driven), Poll::Ready(Status::Success));
}

#[test]
fn dropping_it_halts_the_tree_only_in_mid_run() {
    for (answer, expected) in [("x=R", "x -x"), ("x=S", "x")] {
        let (mut node, mut world) = (Act("x"), World::default());
        world.set(answer);
        let _ =
            Executor::default()
                .poll(pin!(drive(&mut node, &mut world, ms(1), |_| pending::<()>())));
        assert_eq!(world.transcript(), expected);
    }
}

#[test]
fn dropping_it_before_its_first_poll_halts_a_tree_that_was_running() {
    let (mut tree, mut world) = (bt! { finally < go, a > }, World::default());
    world.tick(&mut tree, "");
    for expected in ["-go a", ""] {
        drop(drive(&mut tree, &mut world, ms(1), |_| pending::<()>()));
        assert_eq!(world.transcript(), expected);
    }
}

#[test]
fn it_does_not_halt_while_the_panic_of_a_leaf_unwinds() {
    let mut tree = bt! { for World: finally < parallel < go, |w| assert_eq!(w.number, 1) >, a > };
    let mut world = World::default();
    let driven = drive(&mut tree, &mut world, ms(1), |_| pending::<()>());
    assert!(catch_unwind(AssertUnwindSafe(|| Executor::default().poll(pin!(driven)))).is_err());
    assert_eq!(world.transcript(), "+go go");
    assert_eq!(world.halt(&mut tree), "-go a");
}
