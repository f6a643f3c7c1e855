//! The mock hardware: sensors, and action servers that go on moving for a while after a cancel.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, sleep};

/// What the servers, the robot and the checks share.
#[derive(Clone)]
pub struct Plant {
    pub start: Instant,
    state: Arc<Mutex<State>>,
    power: watch::Sender<bool>,
}

#[derive(Default)]
pub struct State {
    pub battery_low: bool,
    pub person_near: bool,
    pub emergency_stop: bool,
    /// How many motions are under way.
    pub motions: u32,
    /// How many began while another was.
    pub overlaps: u32,
    pub log: Vec<String>,
}

impl Plant {
    pub fn new() -> Self {
        Self { start: Instant::now(), state: Arc::default(), power: watch::Sender::new(true) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics with the lock")
    }

    pub fn log(&self, line: &str) {
        self.state().log.push(format!("{:.2} s: {line}", self.start.elapsed().as_secs_f32()));
    }

    /// Ends every motion at once, and has the servers refuse new ones.
    pub fn cut_power(&self) {
        self.log("power off");
        self.power.send_replace(false);
    }
}

pub struct Server {
    plant: Plant,
    /// How long it takes to honour a cancel.
    braking: Duration,
    is_idle: watch::Sender<bool>,
}

/// A goal that a server has been sent.
pub struct Goal {
    /// Dropping it asks the server to cancel.
    pub cancel: Option<oneshot::Sender<()>>,
    /// Whether the goal was reached. It comes when the motion has ended.
    pub result: oneshot::Receiver<bool>,
}

impl Server {
    pub fn new(plant: &Plant, braking: Duration) -> Self {
        Self { plant: plant.clone(), braking, is_idle: watch::Sender::new(true) }
    }

    pub fn send(&self, name: &'static str, seconds: u64) -> Goal {
        let ((cancel, cancelled), (report, result)) = (oneshot::channel(), oneshot::channel());
        let goal = Goal { cancel: Some(cancel), result };
        let (plant, braking, is_idle) = (self.plant.clone(), self.braking, self.is_idle.clone());
        let mut power = plant.power.subscribe();
        if !*power.borrow() {
            let _ = report.send(false);
            return goal;
        }
        plant.log(name);
        is_idle.send_replace(false);
        let mut state = self.plant.state();
        state.overlaps += state.motions.min(1);
        state.motions += 1;

        tokio::spawn(async move {
            let brake = async {
                let _ = cancelled.await;
                sleep(braking).await;
            };
            let ending = tokio::select! {
                biased;
                _ = power.wait_for(|on| !on) => "dead",
                () = brake => "cancelled",
                () = sleep(Duration::from_secs(seconds)) => "done",
            };
            plant.log(&format!("{name}: {ending}"));
            plant.state().motions -= 1;
            is_idle.send_replace(true);
            // The client may have gone.
            let _ = report.send(ending == "done");
        });
        goal
    }

    /// Ready when the server has no goal.
    pub fn idle(&self) -> impl Future<Output = ()> + use<> {
        let mut is_idle = self.is_idle.subscribe();
        async move {
            let _ = is_idle.wait_for(|is_idle| *is_idle).await;
        }
    }
}
