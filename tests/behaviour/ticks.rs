//! Time in the ticks of a counter that wraps. The random trees run every timed word across the wrap.

use bt_core::Status::{Failure, Running, Success};
use bt_core::{Deadline, Node, TickClock, Ticks, Wait, bt};

struct Counter(u32);

impl TickClock for Counter {
    fn ticks(&self) -> u32 {
        self.0
    }
}

const LAST: u32 = u32::MAX;
const HALF: u32 = 1 << 31;

#[test]
fn a_wait_and_a_timeout_count_across_the_wrap() {
    bt! { struct Named(limit: u32) for Counter: timeout(Ticks(limit)) < Wait(Ticks(3)) > }
    let run = |mut tree: Named| [LAST - 1, LAST, 0, 1].map(|now| tree.tick(&mut Counter(now)));
    assert_eq!(run(Named::new(4)), [Running, Running, Running, Success]);
    assert_eq!(run(Named::new(2)), [Running, Running, Failure, Running]);
}

#[test]
fn a_cooldown_that_ended_half_a_wrap_ago_is_over() {
    let mut trees: [Box<dyn Node<Counter>>; 3] = [
        Box::new(bt! { for Counter: cooldown(Ticks(5)) < |_| true > }),
        Box::new(bt! { for Counter: cooldown(Ticks(5), from_start = true) < |_| true > }),
        Box::new(bt! { for Counter: rate_limit(Ticks(5)) < |_| true > }),
    ];
    for tree in &mut trees {
        let times = [LAST - 1, 2, 3, HALF + 99, 0];
        let starts = times.map(|now| tree.tick(&mut Counter(now)) == Success);
        assert_eq!(starts, [true, false, true, true, true]);
    }
}

#[test]
fn a_length_past_half_the_range_counts_as_that() {
    let mut tree = bt! { for Counter: Wait(Ticks(LAST)) };
    let statuses = [0, 1, HALF - 2, HALF - 1].map(|now| tree.tick(&mut Counter(now)));
    assert_eq!(statuses, [Running, Running, Running, Success]);
}

#[test]
fn a_timer_in_ticks_asks_for_every_tick() {
    let mut tree = bt! { for Counter: |counter| Wait(Ticks(counter.0)) };
    tree.tick(&mut Counter(9));
    assert_eq!(tree.next_deadline(), Deadline::EveryTick);
}

#[test]
fn a_reset_leaves_a_tree_that_equals_a_new_one() {
    bt! {
        #[derive(Debug, PartialEq)]
        struct Timers for Counter: cooldown(Ticks(5)) < timeout(|counter| Ticks(counter.0)) < |_| true > >
    }
    let (mut tree, counter) = (Timers::new(), &mut Counter(7));
    tree.tick(counter);
    tree.reset(counter);
    assert_eq!(tree, Timers::new());
}

#[test]
fn a_cooldown_is_over_one_tick_short_of_a_whole_wrap() {
    let mut tree = bt! { for Counter: cooldown(Ticks(5)) < |_| true > };
    assert_eq!([7, 7, 6].map(|now| tree.tick(&mut Counter(now))), [Success, Failure, Success]);
}
