//! A guard's tree as a component, the system that ticks it, and the observer that halts it.

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bt_core::{Clock, Node, Status, Wait, bt};

use crate::body::{Alarm, Body, LOOK_AROUND, Point, REST, STRIKES};

bt! {
    /// Walks its round, looks into noises and fights intruders until its shift is over.
    #[derive(Component)]
    pub struct Guard(speed: i32) for Npc<'_>:
    if* <
        |n| n.body.is_on_duty(),
        fallback* <
            recover: sequence* <
                |n| n.body.is_hurt(),
                |n| Walk::new(n.body.infirmary(), speed),
                Wait(REST),
                |n| n.body.heal(),
            >,
            fight: sequence* <
                |n| n.body.sees_intruder(),
                finally <
                    sequence* <
                        |n| n.alarm.raise(),
                        fallback* <
                            sequence* <
                                |n| n.body.pursue(speed).map_or(Status::Running, Status::from),
                                retry(STRIKES) < |n| n.body.strike() >,
                                |n| n.body.arrest(),
                            >,
                            |n| n.body.give_up(),
                        >,
                    >,
                    |n| n.alarm.lower(),
                >,
            >,
            investigate: sequence* <
                |n| n.body.heard_noise(),
                |n| Walk::new(n.body.noise(), speed),
                Wait(LOOK_AROUND),
                |n| n.body.dismiss_noise(),
            >,
            patrol: reactive_sequence <
                |n| !n.body.is_disturbed(),
                sequence* < |n| Walk::new(n.body.post(), speed), |n| n.body.pick_next_post() >,
            >,
        >,
        |n| n.body.go_home(),
    >
}

/// What one guard's leaves may touch, borrowed for one tick.
pub struct Npc<'a> {
    body: Mut<'a, Body>,
    alarm: &'a Alarm,
    time: &'a Time,
}

impl Clock for Npc<'_> {
    fn now(&self) -> Duration {
        self.time.elapsed()
    }
}

struct Walk {
    goal: Point,
    speed: i32,
}

impl Walk {
    fn new(goal: Point, speed: i32) -> Self {
        Self { goal, speed }
    }
}

impl Node<Npc<'_>> for Walk {
    fn tick(&mut self, npc: &mut Npc<'_>) -> Status {
        if npc.body.step_towards(self.goal, self.speed) { Status::Success } else { Status::Running }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Alarm>().add_systems(Update, tick_guards).add_observer(halt_guard);
}

fn tick_guards(mut guards: Query<(&mut Guard, &mut Body)>, alarm: Res<Alarm>, time: Res<Time>) {
    guards.par_iter_mut().for_each(|(mut guard, body)| {
        guard.tick(&mut Npc { body, alarm: &alarm, time: &time });
    });
}

/// Dropping a tree halts nothing. `Discard` comes before a despawn, a removal and a replacement, while the
/// entity is still whole. No tick follows, so `reset` runs the clean-ups that `halt` would leave waiting.
fn halt_guard(
    discarded: On<Discard<Guard>>,
    mut guards: Query<(&mut Guard, &mut Body)>,
    alarm: Res<Alarm>,
    time: Res<Time>,
) {
    if let Ok((mut guard, body)) = guards.get_mut(discarded.entity) {
        guard.reset(&mut Npc { body, alarm: &alarm, time: &time });
    }
}
