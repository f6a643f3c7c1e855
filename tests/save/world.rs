//! A context, some leaves, and a tree of them.

use std::convert::Infallible;
use std::time::Duration;

use bt_core::{Children, Clock, Control, Node, Status, Utility, Wait, bt};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Debug)]
pub struct World {
    pub now: Duration,
    pub alarm: bool,
    pub log: Vec<String>,
}

/// It wraps after 8 hours and 7 seconds.
impl bt_core::TickClock for World {
    fn ticks(&self) -> u32 {
        u32::try_from(self.now.as_secs()).unwrap().wrapping_sub(8 * 3600 + 7)
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walk(pub u32);

impl Node<World> for Walk {
    fn tick(&mut self, world: &mut World) -> Status {
        world.log.push(format!("walk {}", self.0));
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 { Status::Success } else { Status::Running }
    }

    fn halt(&mut self, world: &mut World) {
        world.log.push(format!("stop {}", self.0));
    }
}

/// Ticks its child on every nth tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Every(pub u8);

impl Control<World> for Every {
    type State = u8;
    const INITIAL: u8 = 0;

    fn tick(&self, ticks: &mut u8, child: &mut impl Children<World>, world: &mut World) -> Status {
        *ticks = ticks.wrapping_add(1) % self.0.max(1);
        if *ticks == 0 { child.tick(0, world) } else { Status::Running }
    }
}

/// Counts the ticks of its child, up to a limit.
#[derive(Serialize, Deserialize)]
pub struct UpTo(pub u8);

impl Control<World> for UpTo {
    type State = u8;
    const INITIAL: u8 = 0;

    fn tick(&self, ticks: &mut u8, child: &mut impl Children<World>, world: &mut World) -> Status {
        *ticks += 1;
        if *ticks > self.0 { Status::Failure } else { child.tick(0, world) }
    }

    fn is_possible(&self, ticks: &u8, _: Option<[bool; 1]>) -> bool {
        *ticks <= self.0
    }
}

pub fn alarm(world: &World) -> bool {
    world.alarm
}

pub fn second(world: &World) -> u64 {
    world.now.as_secs()
}

pub fn note(world: &mut World) {
    world.log.push("note".into());
}

pub fn listen(world: &mut World) -> Status {
    if world.now.as_secs().is_multiple_of(5) { Status::Failure } else { Status::Running }
}

bt! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Rest(seconds: u64) for World: sequence* < Wait(Duration::from_secs(seconds)), note >
}

bt! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Guard(steps: u32, rounds: u32) for World:
    reactive_fallback <
        sequence* < alarm, cooldown(Duration::from_secs(4)) < |_| Walk(2) > >,
        checkpoint_sequence <
            once < note >,
            repeat(rounds) < sequence* < |_| Walk(steps), Rest::new(2) > >,
            parallel(success = 2) < timeout(Duration::from_secs(3)) < listen >, |_| Rest::new(3), Every(2) < |_| Walk(2) > >,
            finally < join < retry(2) < listen >, |_| Walk(3) >, note >,
            match*(|world| world.now.as_secs() % 2) < 0 => |_| Walk(2), _ => note >,
            Utility::<fn(&World) -> [f32; 2]>(|_| [0.0, 1.0]) < note, |_| Walk(2) >,
        >,
    >
}

pub fn step(tree: &mut impl Node<World>, world: &mut World) -> Status {
    world.now += Duration::from_secs(1);
    world.alarm = world.now.as_secs() % 17 == 16;
    tree.tick(world)
}

pub fn after(ticks: usize) -> (Guard, World) {
    let (mut tree, mut world) = (Guard::new(3, 2), World::default());
    for _ in 0..ticks {
        step(&mut tree, &mut world);
    }
    (tree, world)
}

/// Always draws the same number.
impl rand_core::TryRng for World {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(7)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(7)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill(7);
        Ok(())
    }
}

impl bt_core::Random for World {
    fn rng(&mut self) -> &mut impl rand_core::Rng {
        self
    }
}
