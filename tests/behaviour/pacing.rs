//! Delays between attempts and starts, and durations that are drawn. The random trees cover their rules.

use std::time::Duration;

use bt_core::{Clock, Deadline, Node, Random, Status, Wait, bt};
use rand_core::Rng;

use crate::weighted::Dice;
use crate::world::{Act, World, a, b, go, in_both_forms, ms};

/// The milliseconds below `end` at which `a` is called, if it always gives this `answer`.
fn calls(tree: &mut impl Node<World>, answer: &'static str, end: u64) -> Vec<u64> {
    let mut world = World::default();
    let is_called = |&now: &u64| {
        world.now = ms(now);
        world.tick(tree, answer).starts_with("a ")
    };
    (0..end).filter(is_called).collect()
}

#[test]
fn retry_sleeps_between_attempts_and_not_after_the_last() {
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            assert_eq!(world.tick(&mut tree, "a=F"), "a => Running");
            assert_eq!(tree.next_deadline(), Deadline::At(ms(10)));
            world.now = ms(10);
            assert_eq!(world.tick(&mut tree, ""), "a => Failure");
        },
        retry(2, delay = ms(10)) < a >
    );
}

#[test]
fn a_delay_grows_up_to_its_limit() {
    let mut tree = bt! { retry(delay = ms(2), backoff = 3, max_delay = ms(20)) < a > };
    assert_eq!(calls(&mut tree, "a=F", 70), [0, 2, 8, 26, 46, 66]);
}

#[test]
fn a_delay_that_grows_for_ever_does_not_overflow() {
    let mut tree = bt! { retry(delay = Duration::MAX / 2, backoff = 9, max_delay = ms(1)) < a > };
    assert_eq!(calls(&mut tree, "a=F", 100).len(), 100);
}

#[test]
fn a_rate_limit_holds_under_any_parent_and_after_any_result() {
    assert_eq!(calls(&mut bt! { rate_limit(ms(4)) < a > }, "a=S", 10), [0, 4, 8]);
    assert_eq!(calls(&mut bt! { retry < rate_limit(ms(4)) < a > > }, "a=F", 10), [0, 4, 8]);
}

#[test]
fn a_rate_limit_sleeps_until_it_is_due() {
    let (mut tree, mut world) = (bt! { rate_limit(ms(4)) < a > }, World::default());
    assert_eq!([(); 2].map(|()| world.tick(&mut tree, "")), ["a => Success", "=> Running"]);
    assert_eq!(tree.next_deadline(), Deadline::At(ms(4)));
}

#[test]
fn a_cooldown_from_the_start_outlasts_a_halt_but_ignores_a_failed_condition() {
    let mut tree = bt! { cooldown(ms(10), from_start = true) < sequence* < a, go > > };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, "a=F"), "a => Failure");
    assert_eq!(world.tick(&mut tree, "a=S"), "a +go go => Running");
    world.now = ms(9);
    assert_eq!(world.halt(&mut tree), "-go");
    assert_eq!(world.tick(&mut tree, ""), "=> Failure");
    world.now = ms(10);
    assert_eq!(world.tick(&mut tree, ""), "a +go go => Running");
}

#[test]
fn arguments_may_mention_a_value() {
    in_both_forms!(
        |mut tree| assert_eq!(calls(&mut tree, "a=F", 12), [0, 3, 9]),
        sequence* <
            let (tries, pause): (u32, Duration) = |_| (3, ms(3)),
            rate_limit(pause * 9) < cooldown(pause, from_start = true) < retry(tries, delay = pause, backoff = 2) < a > > >,
        >
    );
    in_both_forms!(
        |mut tree| assert_eq!(World::default().tick(&mut tree, "a=F"), "a b a => Failure"),
        sequence* < let tries: u32 = |_| 1, recovery(tries) < a, b > >
    );
}

#[test]
fn a_helper_ends_its_main_action_only_by_failing() {
    let mut tree = bt! { for World: alongside < Act("drive"), Act("speak"), Act("blink") > };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, "speak=F"), "drive speak -drive => Failure");
    assert_eq!(world.tick(&mut tree, "speak=S"), "drive speak blink => Running");
    assert_eq!(world.tick(&mut tree, ""), "drive blink => Running");
    assert_eq!(world.tick(&mut tree, "drive=S"), "drive -blink => Success");
}

/// Its clock stands at zero.
struct Table(Dice);

impl Clock for Table {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

impl Random for Table {
    fn rng(&mut self) -> &mut impl Rng {
        &mut self.0
    }
}

/// The deadlines after a start with the least draw, and with the middle one.
fn deadlines(mut tree: impl Node<Table>) -> [Deadline; 2] {
    [0, 1 << 63].map(|draw| {
        let table = &mut Table(Dice(draw));
        tree.reset(table);
        assert_eq!(tree.tick(table), Status::Running);
        tree.next_deadline()
    })
}

#[test]
fn a_range_is_drawn_from_at_each_start() {
    const NEVER: Duration = Duration::MAX;
    bt! { struct Named(most: Duration) for Table: timeout(ms(10)..most) < Wait(NEVER) > }
    bt! { struct Pause for Table: Wait(ms(10)..ms(30)) }
    bt! { struct Valued for Table: sequence* < let most: Duration = |_| ms(30), retry(delay = ms(10)..most) < |_| false > > }
    let expected = [10, 20].map(|time| Deadline::At(ms(time)));
    assert_eq!(deadlines(Named::new(ms(30))), expected);
    assert_eq!(deadlines(Valued::new()), expected);
    assert_eq!(deadlines(Pause::new()), expected);
    assert_eq!(deadlines(bt! { for Table: |_| Wait(ms(10)..=ms(30)) }), expected);
    assert_eq!(
        deadlines(bt! { for Table: retry(delay = ms(30)..=ms(10)) < |_| false > }),
        expected
    );
    let valued = bt! { for Table: sequence* < let most = |_| ms(30), timeout(ms(10)..most) < Wait(NEVER) > > };
    assert_eq!(deadlines(valued), expected);
}

#[test]
fn a_range_may_be_of_seconds_or_of_ages() {
    let between = |least, most| {
        let range = Duration::from_secs(least)..Duration::from_secs(most);
        deadlines(bt! { for Table: Wait(range) })
    };
    let at = |seconds| Deadline::At(Duration::from_secs(seconds));
    assert_eq!(between(2, 4), [at(2), at(3)]);
    assert_eq!(between(1 << 40, 1 << 40), [at(1 << 40); 2]);
    assert_eq!(between(1 << 40, (1 << 40) + 2), [at(1 << 40), at((1 << 40) + 1)]);
}
