//! Recorders store changes, not ticks.

use bt_core::inspect::{Annotated, Event, LastEvents, Observer, Recording};
use bt_core::{Node, Status, bt};

use crate::robot::{Robot, at, charged, drive, grasp, ok};

/// Its ticks depend on the bits of the second, and have notes.
pub fn moody() -> impl Node<Robot> {
    let tree = bt! { for Robot: reactive_fallback <
        sequence* < |r| r.second & 1 > 0, force_success < grasp >, |r| r.second & 2 > 0 >,
        reactive_sequence < |r| r.second & 4 > 0, let _mood = |r| r.second & 8, drive >,
        sequence* < |r| r.second & 16 > 0, |_| bt! { invert < ok > } >,
    > };
    Annotated::new(tree).time().value("high", |r| r.second >> 5)
}

/// Seconds for [`moody`], in stretches. `None` is a halt.
pub fn moods(seed: u64) -> impl Iterator<Item = Option<u64>> {
    let (mut random, mut second) = (fastrand::Rng::with_seed(seed), 0);
    (0..150).map(move |_| {
        if random.u8(..4) == 0 {
            second ^= 1 << random.u8(..7);
        }
        (random.u8(..30) > 0).then_some(second)
    })
}

pub fn step(tree: &mut impl Node<Robot>, mood: Option<u64>, observer: &mut dyn Observer) {
    match mood {
        Some(second) => _ = tree.observed(observer).tick(&mut at(second)),
        None => tree.observed(observer).halt(&mut at(0)),
    }
}

fn holds_the_latest_events<const N: usize>(seed: u64) {
    let (mut tree, mut all) = (moody(), Vec::new());
    let (mut last, mut recording) = (LastEvents::<N>::new(), Recording::new());
    for mood in moods(seed) {
        let mut log = |event: Event| all.push(event);
        step(&mut tree.observed(&mut last).observed(&mut recording), mood, &mut log);
        let kept: Vec<_> = last.events().collect();
        assert!(all.ends_with(&kept), "seed {seed}");
        assert!(kept.len() >= all.len().min(N / 4), "seed {seed}");
        // The last lines may begin at different ticks.
        let end = |text: String| {
            text.lines().last()?.split([':', '-']).map_while(|it| it.parse::<u64>().ok()).last()
        };
        assert_eq!(end(last.to_string()), end(recording.to_string()), "seed {seed}");
        _ = last.replay_html(&tree.outline());
    }
    assert!(recording.events().eq(all.iter().copied()));
    assert!(recording.events().rev().eq(all.into_iter().rev()));
}

#[test]
fn a_recorder_of_any_size_gives_back_the_latest_events() {
    for seed in 0..3 {
        holds_the_latest_events::<5>(seed);
        holds_the_latest_events::<33>(seed);
        holds_the_latest_events::<100>(seed);
        holds_the_latest_events::<300>(seed);
    }
}

#[test]
fn quiet_ticks_take_no_room_though_the_time_and_values_change() {
    let tree = bt! { for Robot: reactive_sequence < charged, let _now = |r| r.second, |_| true > };
    let mut tree = Annotated::new(tree).time().value("second", |r| r.second);
    let mut last = LastEvents::<64>::new();
    tree.observed(&mut last).tick(&mut Robot { flat: true, ..at(0) });
    for second in 1..10_000 {
        tree.observed(&mut last).tick(&mut at(second));
    }
    assert!(last.to_string().starts_with("1: charged F -> F\n2-10000: charged S"), "{last}");
}

#[test]
fn a_change_to_a_tick_that_was_seen_lately_takes_little_room() {
    let mut tree = bt! { reactive_sequence < ok, ok, ok, ok, ok, ok, ok, ok, charged, drive > };
    let mut last = LastEvents::<4096>::new();
    for tick in 0..6_000 {
        tree.observed(&mut last).tick(&mut Robot { flat: tick % 10 == 5, ..at(0) });
    }
    assert!(last.to_string().starts_with("1-5: ok S"));
}

#[test]
fn a_recording_allocates_nothing_for_quiet_ticks() {
    let mut tree = Annotated::new(bt! { reactive_sequence < charged, drive > }).time();
    let mut recording = Recording::new();
    let mut tick =
        |second| assert_eq!(tree.observed(&mut recording).tick(&mut at(second)), Status::Running);
    (0..5).for_each(&mut tick);
    assert_eq!(allocation_counter::measure(|| (5..1000).for_each(tick)).count_total, 0);
}

#[test]
fn the_same_error_on_every_tick_takes_no_room() {
    let (mut tree, mut recording) = (bt! { grasp }, Recording::new());
    let mut tick = |second| _ = tree.observed(&mut recording).tick(&mut at(second));
    (0..10).for_each(&mut tick);
    assert_eq!(allocation_counter::measure(|| (10..2_000).for_each(tick)).bytes_current, 0);
}
