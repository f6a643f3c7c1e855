//! The times, errors and values that go with the events.

use std::task::Poll;
use std::time::Duration;

use bt_core::inspect::{Annotated, Event, Note, Observer};
use bt_core::{Node, Producer, Ranked, Status, Ticks, Utility, Wait, bt};

use crate::robot::{Robot, SECOND, at, drive, fail, grasp, ok};

#[derive(Default)]
struct Log {
    has_events: bool,
    lines: Vec<String>,
}

impl Observer for Log {
    fn event(&mut self, event: Event) {
        self.lines.extend(self.has_events.then(|| event.to_string()));
    }

    fn note(&mut self, note: Note<'_>) {
        self.lines.push(note.to_string());
    }
}

/// The notes of some ticks, a second apart.
fn notes(mut tree: impl Node<Robot>, ticks: u64) -> Vec<String> {
    let mut log = Log::default();
    for second in 0..ticks {
        tree.observed(&mut log).tick(&mut at(second));
    }
    log.lines
}

fn left(notes: Vec<String>) -> Vec<String> {
    notes.into_iter().filter(|note| note.ends_with("left")).collect()
}

type Attempt<T> = Result<T, &'static str>;

struct Detect(Attempt<u8>);

impl Producer<Robot> for Detect {
    type Output = Attempt<u8>;

    fn poll(&mut self, _: &mut Robot) -> Poll<Attempt<u8>> {
        Poll::Ready(self.0)
    }
}

#[test]
fn an_error_comes_between_the_start_and_the_failure() {
    let mut log = Log { has_events: true, ..Log::default() };
    bt! { grasp }.observed(&mut log).tick(&mut at(0));
    assert_eq!(log.lines, ["grasp started", r#"grasp: error "slipped""#, "grasp failed"]);
}

#[test]
fn every_kind_of_leaf_tells_its_error() {
    fn polled(_: u8) -> impl Fn(&mut Robot) -> Attempt<Status> {
        |_| Err("h")
    }
    bt! { struct Named for Robot: i: |_| Attempt::<()>::Err("i").map(drop) }
    let boxed: Box<dyn Node<Robot>> = Box::new(bt! { for Robot: j: |_| Attempt::<()>::Err("j") });
    let tree = bt! { for Robot: fallback* <
        a: |_| Attempt::<bool>::Err("a"),
        b: |_| Attempt::<Wait>::Err("b"),
        c: |_| async { Attempt::<()>::Err("c") },
        d: |_| async { |_: &mut Robot| Attempt::<()>::Err("d") },
        e: |_| Attempt::<std::future::Ready<()>>::Err("e"),
        sequence* < f: let Ok(_n) = |_| Attempt::<u8>::Err("f"), ok >,
        sequence* < g: let Ok(_n) = await |_| Detect(Err("g")), ok >,
        sequence* < let n = |_| 0, h: polled(n) >,
        Named::new(),
        boxed,
    > };
    let mut errors = notes(tree, 1);
    errors.retain(|note| note.contains(": error "));
    assert_eq!(errors.len(), 10);
    for (error, label) in errors.iter().zip('a'..) {
        assert!(error.starts_with(label) && error.ends_with(&format!("\"{label}\"")), "{error}");
    }
}

#[test]
fn a_let_tells_its_value_if_that_is_debug() {
    struct Opaque;
    bt! { struct Named for Robot: sequence* < let _d: u8 = |_| 4, let _e: Opaque = |_| Opaque > }
    let tree = bt! { for Robot: sequence* <
        let _a = |_| (1, "one"), let _b = |_| Opaque, let Ok(_c) = await |_| Detect(Ok(3)), Named::new(),
    > };
    let values = notes(tree, 1);
    let values: Vec<_> = values.iter().map(|it| it.split_once(": value ").unwrap().1).collect();
    assert_eq!(values, [r#"(1, "one")"#, "3", "4"]);
}

#[test]
fn timers_tell_the_time_and_what_is_left() {
    assert_eq!(
        notes(bt! { timeout(SECOND) < drive > }, 2),
        ["time 0ns", "timeout(SECOND): 1s left", "time 1s", "timeout(SECOND): 0ns left"]
    );
    assert_eq!(
        left(notes(bt! { for Robot: sequence* < Wait(SECOND), |_| Wait(SECOND) > }, 3)),
        ["Wait(SECOND): 1s left", "|_| Wait(SECOND): 1s left"]
    );
    let rest = 3 * SECOND;
    assert_eq!(
        left(notes(bt! { cooldown(rest) < ok > }, 4)),
        ["cooldown(rest): 2s left", "cooldown(rest): 1s left"]
    );
}

#[test]
fn a_word_that_holds_its_child_back_tells_for_how_long() {
    let rest = 3 * SECOND;
    let waits = |word| [2, 1].map(|seconds| format!("{word}: {seconds}s left"));
    assert_eq!(left(notes(bt! { rate_limit(rest) < ok > }, 4)), waits("rate_limit(rest)"));
    assert_eq!(
        left(notes(bt! { cooldown(rest, from_start = true) < ok > }, 4)),
        waits("cooldown(rest, from_start = true)")
    );
    assert_eq!(
        left(notes(bt! { pipeline < rate_limit(rest, per_run = true) < ok >, drive > }, 4)),
        waits("rate_limit(rest, per_run = true)")
    );
    let delay = 2 * SECOND;
    assert_eq!(
        left(notes(bt! { retry(2, delay = delay) < invert < ok > > }, 3)),
        waits("retry(2, delay = delay)")
    );
}

#[test]
fn a_delay_of_zero_is_no_timer_that_ran_out() {
    assert_eq!(notes(bt! { retry(2, delay = Duration::ZERO) < fail > }, 2), [""; 0]);
}

#[test]
fn ranked_tells_the_scores_at_its_start() {
    let tree = bt! { for Robot: Ranked(|_| [-0.5, 2.0]) < drive, fail > };
    assert_eq!(notes(tree, 2), ["drive: score -0.5", "fail: score 2.0"]);
}

#[test]
fn a_score_is_told_without_the_margin() {
    let tree = bt! { for Robot: Utility(|_| [2.0, 1.0]).margin(0.5) < drive, ok > };
    assert_eq!(notes(tree, 2), ["drive: score 2.0", "ok: score 1.0"].repeat(2));
}

#[test]
fn utility_tells_the_score_of_each_child() {
    let tree = bt! { for Robot: Utility(|_| [0.5, f32::NAN, 2.0]) < invert < ok >, ok, drive > };
    assert_eq!(notes(tree, 1), ["invert: score 0.5", "ok: score NaN", "drive: score 2.0"]);
}

#[test]
fn picked_values_are_read_before_each_observed_tick_and_no_other() {
    let reads = std::cell::Cell::new(0);
    let tree = bt! { for Robot: |r| r.flat = true };
    let mut tree = (Annotated::new(tree).time())
        .value("flat", |r| r.flat)
        .value("reads", |_| reads.replace(reads.get() + 1));
    assert_eq!(tree.tick(&mut at(0)), Status::Success);
    assert_eq!(notes(tree, 1), ["time 0ns", "flat = false", "reads = 0"]);
}

#[test]
fn a_function_picks_a_value_from_a_context_that_borrows() {
    struct Npc<'a>(&'a mut u32);
    fn steps(npc: &Npc<'_>) -> u32 {
        *npc.0
    }
    let mut tree = Annotated::new(bt! { for Npc<'_>: |npc| *npc.0 += 1 }).value("steps", steps);
    let mut log = Log::default();
    for mut count in [1, 5] {
        tree.observed(&mut log).tick(&mut Npc(&mut count));
    }
    assert_eq!(log.lines, ["steps = 1", "steps = 5"]);
}

#[test]
fn a_halt_of_an_annotated_tree_tells_the_time() {
    let (mut tree, mut log) = (Annotated::new(bt! { drive }).time(), Log::default());
    tree.tick(&mut at(0));
    log.has_events = true;
    tree.observed(&mut log).halt(&mut at(1));
    assert_eq!(log.lines, ["time 1s", "drive halted"]);
}

#[test]
fn other_words_and_timers_in_ticks_tell_no_time() {
    let tree = bt! { for Robot: once < repeat < timeout(Ticks(2)) < Wait(Ticks(1)) > > > };
    assert_eq!(notes(tree, 2), [""; 0]);
}
