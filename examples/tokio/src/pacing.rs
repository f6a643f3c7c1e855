//! Checks how often `drive` ticks on tokio, and what it does when its task is aborted.

use std::future::{pending, poll_fn, ready};
use std::pin::pin;
use std::time::Duration;

use bt_core::{Clock, Node, Status, Wait, bt};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep};

use crate::expect_log;
use crate::plant::Plant;
use crate::robot::{Robot, run};

pub async fn check() {
    aborting_the_task_halts_the_tree().await;
    a_long_wait_sleeps().await;
    a_guard_is_checked_every_period().await;
    an_endless_timeout_does_not_overflow_the_timer().await;
    a_backlog_takes_no_time().await;
    an_endless_loop_lets_other_tasks_run().await;
}

async fn aborting_the_task_halts_the_tree() {
    let plant = Plant::new();
    let tree =
        bt! { for Robot: finally < |r| r.go_async("drive", 20), |r| r.plant.log("lamp off") > };
    let task = tokio::spawn(run(tree, Robot::new(&plant), pending()));
    sleep(Duration::from_secs(5)).await;
    task.abort();
    assert!(task.await.is_err_and(|error| error.is_cancelled()));
    expect_log("An aborted task", &plant, &["0.00 s: drive", "5.00 s: lamp off"]);
}

async fn a_long_wait_sleeps() {
    let tree = bt! { for Robot: Wait(Duration::from_mins(10)) };
    let outcome = measure("A ten-minute wait", tree).await;
    assert_eq!(outcome, Outcome { status: Status::Success, seconds: 600, ticks: 2 });
}

async fn a_guard_is_checked_every_period() {
    let tree = bt! { for Robot:
        reactive_sequence < |r| r.now() < Duration::from_secs(3), |r| r.go_async("drive", 20) >
    };
    let outcome = measure("A guard that fails", tree).await;
    assert_eq!(outcome, Outcome { status: Status::Failure, seconds: 3, ticks: 31 });
}

async fn an_endless_timeout_does_not_overflow_the_timer() {
    let tree = bt! { for Robot: timeout(Duration::MAX) < |r| r.go_async("drive", 20) > };
    let outcome = measure("An endless timeout", tree).await;
    assert_eq!(outcome, Outcome { status: Status::Success, seconds: 20, ticks: 2 });
}

async fn a_backlog_takes_no_time() {
    let orders = Semaphore::new(100);
    let take_order = |_: &Robot| async { orders.acquire().await.unwrap().forget() };
    let outcome = measure("A backlog", bt! { for Robot: repeat(100) < take_order > }).await;
    assert_eq!(outcome, Outcome { status: Status::Success, seconds: 0, ticks: 100 });
}

async fn an_endless_loop_lets_other_tasks_run() {
    let other = tokio::spawn(async {});
    let tree = bt! { for Robot: retry < |_| ready(other.is_finished()) > };
    let outcome = measure("A loop that never waits", tree).await;
    assert_eq!((outcome.status, outcome.seconds), (Status::Success, 0));
}

#[derive(Debug, PartialEq)]
struct Outcome {
    status: Status,
    seconds: u64,
    ticks: u32,
}

async fn measure(title: &str, tree: impl Node<Robot>) -> Outcome {
    let (start, mut ticks) = (Instant::now(), 0);
    let mut running = pin!(run(tree, Robot::new(&Plant::new()), pending()));
    // `drive` ticks once whenever it is polled.
    let status = poll_fn(|task| {
        ticks += 1;
        running.as_mut().poll(task)
    })
    .await
    .expect("nothing asked it to quit");
    let seconds = start.elapsed().as_secs();
    println!("{title}: {status:?} after {seconds} s and {ticks} ticks");
    Outcome { status, seconds, ticks }
}
