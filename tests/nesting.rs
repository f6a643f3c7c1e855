//! Compile time must not grow exponentially with the depth of a tree, or this file never builds.

use bt_core::{Node, Status, bt};

fn count(levels: &mut u32) {
    *levels += 1;
}

/// Wraps `count` in a subtree for each word.
macro_rules! nested {
    () => { bt! { count } };
    ([$($word:tt)*] $($rest:tt)*) => { bt! { $($word)* < count, { nested!($($rest)*) } > } };
}

#[test]
fn sixteen_levels_of_subtrees_compile_and_tick() {
    let mut tree = nested!(
        [sequence*] [checkpoint_sequence] [reactive_sequence] [checkpoint_sequence]
        [sequence*] [checkpoint_sequence] [parallel] [checkpoint_sequence]
        [sequence*] [checkpoint_sequence] [reactive_sequence] [checkpoint_sequence]
        [sequence*] [checkpoint_sequence] [join] [checkpoint_sequence]
    );
    let mut levels = 0;
    assert_eq!(tree.tick(&mut levels), Status::Success);
    assert_eq!(levels, 17);
}

#[test]
fn twelve_levels_of_named_trees_with_children_compile_and_tick() {
    bt! { struct Both < first, second > for u32: reactive_sequence < first, count, second > }
    let mut tree = bt! {
        Both < count, Both < count, Both < count, Both < count, Both < count, Both < count,
        Both < Both < Both < Both < Both < Both < count, count >, count >, count >, count >, count >, count >
        >>>>>>
    };
    let mut calls = 0;
    assert_eq!(tree.tick(&mut calls), Status::Success);
    assert_eq!(calls, 25);
}

#[test]
fn thirty_levels_of_values_compile_and_tick() {
    let mut tree = bt! { for u32: sequence* < let v = |sum| *sum,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        reactive_sequence < let v = |_| v + 1, sequence* < let v = |_| v + 1,
        |sum| *sum = v
    >>>>>>>>>>>>>>>>>>>>>>>>>>>>>>> };
    let mut sum = 100;
    assert_eq!(tree.tick(&mut sum), Status::Success);
    assert_eq!(sum, 130);
}
