//! Building, ticking and describing a tree allocate nothing.

use std::fmt::{self, Write};
use std::future::{Pending, pending};
use std::pin::pin;
use std::time::Duration;

use allocation_counter::measure;
use bt_core::inspect::Event;
use bt_core::{Clock, Node, Pinned, Status, Utility, Wait, Weighted, bt};

use crate::weighted::Dice;
use crate::world::ms;

impl Clock for Dice {
    fn now(&self) -> Duration {
        ms(self.0)
    }
}

fn even(dice: &Dice) -> bool {
    dice.0.is_multiple_of(2)
}

fn pause(_: &Dice) -> Wait {
    Wait(ms(2))
}

fn never(_: &Dice) -> Pending<()> {
    pending()
}

/// Counts bytes instead of keeping them.
struct Sink(usize);

impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}

#[test]
fn no_node_allocates() {
    bt! { struct Named for Dice: reactive_if < even, pause as Wait, Wait(ms(1)) > }
    let (mut sink, mut events) = (Sink(0), 0);
    let allocations = measure(|| {
        let (slot, mut borrowed) = (pin!(None), Named::new());
        let mut tree = bt! { for Dice: join <
            checkpoint_sequence < once < even >, retry(2) < even >, repeat(2) < pause > >,
            race < cooldown(ms(3)) < pause >, finally < Named::new(), even > >,
            reactive_match(|dice| dice.0 % 2) < 0 => pause, _ => { &mut borrowed as &mut dyn Node<Dice> } >,
            timeout(ms(4)) < Pinned(slot, never) >,
            Weighted([1, 1]) < pause, Utility(|_: &Dice| [1.0]) < pause > >,
            sequence* < let lengths = |_| [1, 2], checkpoint_for length in lengths < Wait(ms(length)) > >,
        > };
        for time in 0..20 {
            tree.tick(&mut Dice(time));
            tree.observed(&mut |_: Event| events += 1).tick(&mut Dice(time));
            write!(sink, "{tree}{}{:?}", tree.running(), tree.next_deadline()).unwrap();
        }
        tree.reset(&mut Dice(0));
    });
    assert_eq!(allocations.count_total, 0);
    assert!(sink.0 > 0 && events > 0);
}

#[test]
fn a_future_costs_one_box_when_its_tree_is_built() {
    let mut tree = None;
    assert_eq!(measure(|| tree = Some(bt! { never })).count_total, 1);
    let mut tree = tree.unwrap();
    let restarts = measure(|| {
        for _ in 0..3 {
            assert_eq!(tree.tick(&mut Dice(0)), Status::Running);
            tree.halt(&mut Dice(0));
        }
    });
    assert_eq!(restarts.count_total, 0);
}
