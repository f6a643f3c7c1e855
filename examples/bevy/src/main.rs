//! Runs a crowd of guards in a headless app. The one argument is their number.

mod body;
mod guard;
#[cfg(feature = "rival")]
mod rival;
mod shift;

use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use body::{Alarm, Body, SPEED};
use guard::Guard;
use shift::{Crowd, FRAME, Shift};

fn main() -> Result<(), std::num::ParseIntError> {
    let guards = std::env::args().nth(1).map_or(Ok(100_000), |count| count.parse())?;
    the_alarm_ends_with_the_trees("despawned", |guard| guard.despawn());
    the_alarm_ends_with_the_trees("relieved of their trees", |mut guard| {
        guard.remove::<Guard>();
    });
    the_alarm_ends_with_the_trees("given new trees", |mut guard| {
        guard.insert(Guard::new(SPEED));
    });

    println!("{guards} guards, whose trees take {} bytes each\n", size_of::<Guard>());
    println!("{}", Shift::HEADER);
    let mut app = crowd(guards);
    let ours = Shift::work(&mut app);
    println!("{}", ours.row("`bt!`", &ours));
    assert_eq!(app.world().resource::<Alarm>().level(), 0, "a guard left the alarm on");

    #[cfg(feature = "rival")]
    for (name, plugin) in rival::modes() {
        let theirs = Shift::work(&mut rival::crowd(guards, plugin));
        println!("{}", theirs.row(name, &ours));
        assert_eq!(theirs.checksum, ours.checksum, "the guards did different work");
    }
    Ok(())
}

fn crowd(guards: u64) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, guard::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app.world_mut().spawn_batch((0..guards).map(|seed| (Body::new(seed), Guard::new(SPEED))));
    app
}

impl Crowd for App {
    fn update(&mut self) {
        App::update(self);
    }

    fn sum(&mut self, of: fn(&Body) -> u64) -> u64 {
        self.world_mut().query::<&Body>().iter(self.world()).map(of).sum()
    }
}

/// Guards that lose their trees in mid-fight must still lower the alarm, which their `finally` does.
fn the_alarm_ends_with_the_trees(fate: &str, discard: fn(EntityWorldMut<'_>)) {
    let mut app = crowd(1000);
    for _ in 0..50 {
        app.update();
    }
    let world = app.world_mut();
    let fighting = world.resource::<Alarm>().level();
    assert!(fighting > 0, "no guard is in a fight");

    let guards: Vec<_> = world.query_filtered::<Entity, With<Guard>>().iter(world).collect();
    for guard in guards {
        discard(world.entity_mut(guard));
    }
    assert_eq!(world.resource::<Alarm>().level(), 0, "guards were {fate}, and left the alarm on");
    println!("{fighting} guards were {fate} in mid-fight, and each lowered its alarm");
}
