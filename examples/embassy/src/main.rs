//! Runs the greenhouse on a mock clock, and checks its results and how often its tree was ticked.

#![no_std]
#![no_main]

mod greenhouse;

use core::future::poll_fn;
use core::pin::pin;
use core::sync::atomic::Ordering::Relaxed;

use bt_core::{Node, Pinned, Status, Wait, bt, drive};
use cortex_m_semihosting::{debug, hprintln};
use embassy_executor::Spawner;
use embassy_futures::yield_now;
use embassy_time::{Duration, Instant, MockDriver, Timer};
use panic_semihosting as _;

use greenhouse::{Greenhouse, MOISTURE, PERIOD, PUMP_IS_ON, sleep_until, water};

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    spawner.spawn(pass_time().unwrap());

    let dry = measure("The tank is empty", water).await;
    assert_eq!(dry, Outcome { status: Status::Failure, seconds: 32, ticks: 3, moisture: 0 });

    spawner.spawn(soil().unwrap());
    let wet = measure("The soil gets wet", water).await;
    // One tick is for the timeout that did not expire, since embassy cannot cancel a timer.
    assert_eq!(wet, Outcome { status: Status::Success, seconds: 610, ticks: 5, moisture: 80 });

    // A timer that is rounded down ends after 1 s, too soon, and the tree is ticked without a pause.
    let late = measure("A wait just over a second", wait_a_nanosecond_more).await;
    assert_eq!(late, Outcome { status: Status::Success, seconds: 2, ticks: 2, moisture: 0 });

    plain_ticks_can_poll_a_timer();

    debug::exit(debug::EXIT_SUCCESS);
}

async fn wait_a_nanosecond_more(greenhouse: &mut Greenhouse) -> Status {
    let mut tree = bt! { for Greenhouse: Wait(core::time::Duration::new(1, 1)) };
    drive(&mut tree, greenhouse, PERIOD, sleep_until).await
}

/// The waker of `tick` is not one of embassy's, so this panics without a `generic-queue` feature.
fn plain_ticks_can_poll_a_timer() {
    let slot = pin!(None);
    let mut tree = bt! { for (): Pinned(slot, |(): &()| Timer::after_secs(1)) };
    assert_eq!(tree.tick(&mut ()), Status::Running);
    MockDriver::get().advance(Duration::from_secs(1));
    assert_eq!(tree.tick(&mut ()), Status::Success);
}

#[embassy_executor::task]
async fn soil() {
    Timer::after_secs(10).await;
    assert!(PUMP_IS_ON.load(Relaxed));
    MOISTURE.signal(80);
}

/// Moves the clock on a second at a time, and lets the tasks that this wakes run in between.
#[embassy_executor::task]
async fn pass_time() {
    loop {
        for _ in 0..8 {
            yield_now().await;
        }
        MockDriver::get().advance(Duration::from_secs(1));
    }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    status: Status,
    seconds: u64,
    ticks: u32,
    moisture: u8,
}

async fn measure(title: &str, work: impl AsyncFnOnce(&mut Greenhouse) -> Status) -> Outcome {
    let (start, mut greenhouse, mut ticks) = (Instant::now(), Greenhouse::default(), 0);
    let status = {
        let mut working = pin!(work(&mut greenhouse));
        // `drive` ticks once whenever it is polled.
        poll_fn(|task| {
            ticks += 1;
            working.as_mut().poll(task)
        })
        .await
    };
    let seconds = start.elapsed().as_secs();
    hprintln!("{}: {:?} after {} s and {} ticks", title, status, seconds, ticks);
    assert!(!PUMP_IS_ON.load(Relaxed), "the pump was left on");
    Outcome { status, seconds, ticks, moisture: greenhouse.moisture }
}
