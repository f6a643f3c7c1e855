//! A tree whose tasks are futures, with no allocator: each lives in a slot that is pinned here.

use core::pin::pin;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::time::Duration;

use bt_core::{Clock, Pinned, Status, Wait, bt, drive};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::{Instant, Timer};

/// How often a tree is ticked while it has a polled leaf or a guard.
pub const PERIOD: Duration = Duration::from_millis(100);

/// Stands for the pump's output pin.
pub static PUMP_IS_ON: AtomicBool = AtomicBool::new(false);

/// The soil's moisture in percent, as a sensor's interrupt would report it.
pub static MOISTURE: Signal<CriticalSectionRawMutex, u8> = Signal::new();

#[derive(Default)]
pub struct Greenhouse {
    pub moisture: u8,
}

impl Clock for Greenhouse {
    fn now(&self) -> Duration {
        Duration::from_micros(Instant::now().as_micros())
    }
}

/// Pumps until the soil is wet, for 30 s at most, and then lets the water soak in.
pub async fn water(greenhouse: &mut Greenhouse) -> Status {
    let (priming, pumping) = (pin!(None), pin!(None));
    let mut tree = bt! { for Greenhouse:
        sequence* <
            Pinned(priming, |_: &Greenhouse| Timer::after_secs(2)),
            timeout(Duration::from_secs(30)) < Pinned(pumping, pump) >,
            Wait(Duration::from_mins(10)),
        >
    };
    drive(&mut tree, greenhouse, PERIOD, sleep_until).await
}

/// Rounds up, since after a timer that ends too soon `drive` would spin until the time has come.
pub fn sleep_until(time: Duration) -> Timer {
    let micros = time.as_nanos().div_ceil(1000).try_into().ok();
    // Embassy's `Duration` rounds up to a tick of the timer, and its `Instant` rounds down.
    let since_boot = micros.and_then(embassy_time::Duration::try_from_micros);
    Timer::at(since_boot.map_or(Instant::MAX, |since_boot| Instant::MIN + since_boot))
}

fn pump(_: &Greenhouse) -> impl Future<Output = impl FnOnce(&mut Greenhouse) + use<>> + use<> {
    async {
        let _pump = Pump::start();
        let moisture = MOISTURE.wait().await;
        move |greenhouse: &mut Greenhouse| greenhouse.moisture = moisture
    }
}

/// A running pump. It stops when its future ends or is halted.
struct Pump;

impl Pump {
    fn start() -> Self {
        PUMP_IS_ON.store(true, Relaxed);
        Self
    }
}

impl Drop for Pump {
    fn drop(&mut self) {
        PUMP_IS_ON.store(false, Relaxed);
    }
}
