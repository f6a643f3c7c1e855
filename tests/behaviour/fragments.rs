//! An `$expr` from a user's `macro_rules!` keeps its grouping inside a tree.

use bt_core::{Node, Status, bt};

struct Set(i32);

impl Node<i32> for Set {
    fn tick(&mut self, value: &mut i32) -> Status {
        *value = self.0;
        Status::Success
    }
}

fn result(mut tree: impl Node<i32>) -> i32 {
    let mut value = 0;
    while tree.tick(&mut value) == Status::Running {}
    value
}

#[test]
fn a_sum_is_doubled_whole_in_every_position() {
    macro_rules! doubled {
        ($sum:expr) => {{
            bt! { struct Closure for i32: |value| *value = $sum * 2 }
            bt! { struct Stored for i32: Set(2 * $sum) }
            [
                result(bt! { for i32: |value| *value = $sum * 2 }),
                result(bt! { Set($sum * 2) }),
                result(bt! { for i32: repeat($sum * 2) < |value| *value += 1 > }),
                result(Closure::new()),
                result(Stored::new()),
            ]
        }};
    }
    assert_eq!(doubled!(1 + 2), [6; 5]);
}

#[test]
fn a_condition_is_negated_whole() {
    macro_rules! negated {
        ($condition:expr) => {
            bt! { for i32: |_| !$condition }
        };
    }
    let (near, armed) = (true, true);
    assert_eq!(negated!(near || armed).tick(&mut 0), Status::Failure);
}

#[test]
fn a_method_or_a_call_applies_to_the_whole_fragment() {
    macro_rules! applied {
        ($number:expr, $function:expr) => {
            bt! { for i32: |value| *value = $function($number.abs()) }
        };
    }
    let three = 3_i32;
    assert_eq!(result(applied!(-three, |n| n + 1)), 4);
    assert_eq!(result(applied!(-3_i32, |n| n + 1)), 4);
}

#[test]
fn types_and_patterns_that_read_as_expressions_still_work() {
    macro_rules! matching {
        ($ty:ty, $pattern:pat) => {
            bt! { match*(|value: $ty| *value) < $pattern => Set(1), _ => Set(2) > }
        };
    }
    assert_eq!(result(matching!(&i32, 0 | 7)), 1);
    assert_eq!(result(matching!(&i32, 1..=7)), 2);
}

#[test]
fn a_literal_or_a_fragment_that_is_handed_on_stays_whole() {
    macro_rules! absolute {
        ($number:literal) => {
            bt! { for i32: |value| *value = $number.abs() }
        };
        ($number:expr) => {
            bt! { for i32: |value| *value = $number.abs() }
        };
    }
    macro_rules! handed_on {
        ($number:expr) => {
            absolute!($number)
        };
    }
    let three = 3_i32;
    assert_eq!(result(absolute!(-3_i32)), 3);
    assert_eq!(result(handed_on!(-3_i32)), 3);
    assert_eq!(result(handed_on!(-three)), 3);
}
