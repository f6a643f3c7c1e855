//! The macro reads a named tree's spellings, not its types. These are the less obvious ones.

use std::cell::Cell;

use bt_core::{Children, Control, Node, Status, bt};
use serde::{Deserialize, Serialize};

struct Say {
    text: String,
}

impl Node<String> for Say {
    fn tick(&mut self, said: &mut String) -> Status {
        said.push_str(&self.text);
        Status::Success
    }
}

fn say(text: impl ToString + Copy) -> Say {
    Say { text: text.to_string() }
}

fn said(mut tree: impl Node<String>) -> String {
    let mut said = String::new();
    while tree.tick(&mut said) == Status::Running {}
    said
}

#[test]
fn leaves_and_arguments_are_evaluated_in_the_order_of_writing() {
    fn next(counter: &Cell<u32>) -> u32 {
        counter.replace(counter.get() + 1)
    }
    bt! {
        struct Numbered(counter: &Cell<u32>) for String:
        sequence* < say(next(counter)) as Say, repeat(next(counter)) < say(next(counter)) as Say > >
    }
    let counter = &Cell::new(1);
    let inline =
        bt! { sequence* < say(next(counter)), repeat(next(counter)) < say(next(counter)) > > };
    assert_eq!(said(inline), "133");
    assert_eq!(said(Numbered::new(&Cell::new(1))), "133");
}

#[test]
fn a_label_a_path_or_a_string_does_not_read_a_parameter() {
    mod other {
        pub fn text(said: &mut String) {
            said.push('c');
        }
    }
    bt! {
        struct Moves(text: String) for String:
        sequence* < Say { text }, |_| Say { text: "{text}".into() }, other::text >
    }
    assert_eq!(said(Moves::new("a".into())), "a{text}c");
}

#[test]
fn the_first_branch_of_a_task_shows_its_type() {
    bt! {
        struct Chooses for String:
        sequence* <
            |said| if said.is_empty() { Say { text: "a".into() } } else { say('x') },
            |said| match said.len() { 1 => Say { text: "b".into() }, _ => say('x') },
            (|_| say('c')) as Say,
        >
    }
    assert_eq!(said(Chooses::new()), "abc");
}

#[test]
fn a_stub_compiles() {
    bt! { struct Unfinished for String: fallback* < Say { text: "a".into() }, |_| todo!() > }
    assert_eq!(said(Unfinished::new()), "a");
    assert_eq!(said(bt! { fallback* < say('b'), |_| panic!("never reached") > }), "b");
}

#[test]
fn derives_may_be_conditional() {
    bt! {
        #[cfg_attr(test, derive(Clone, Default), cfg_attr(test, derive(Serialize, Deserialize)))]
        struct On(times: u32) for String: repeat(times + 2) < |said| said.push('a') >
    }
    bt! {
        // `Say` has neither, so this compiles only if they are left out.
        #[cfg_attr(not(test), derive(Clone, Serialize))]
        struct Off for String: sequence* < |_| Say { text: "b".into() }, |_| true >
    }
    let save = serde_json::to_string(&On::default().clone()).unwrap();
    assert_eq!(said(serde_json::from_str::<On>(&save).unwrap()), "aa");
    assert_eq!(said(Off::new()), "b");
}

#[test]
fn a_generic_subtree_may_serve_a_context_that_borrows() {
    struct View<'a>(&'a mut u32);
    bt! { struct Twice<N: for<'a> Node<View<'a>>>(child: N) for View<'_>: repeat(2) < child > }

    let (mut tree, mut count) = (Twice::new(bt! { for View<'_>: |view| *view.0 += 1 }), 0);
    while tree.tick(&mut View(&mut count)) == Status::Running {}
    assert_eq!(count, 2);
}

#[test]
#[deny(deprecated, unused_variables)]
fn lint_attributes_reach_the_leaves() {
    bt! {
        #[deprecated]
        #[allow(unused_variables)]
        struct Old for String: |said| true
    }
    #[expect(deprecated)]
    let tree = Old::new();
    assert_eq!(said(tree), "");
}

/// The count that five ticks leave.
fn after_five_ticks(mut tree: impl Node<u32>) -> u32 {
    let mut count = 0;
    for _ in 0..5 {
        tree.tick(&mut count);
    }
    count
}

#[test]
fn a_control_node_that_a_function_makes_is_made_once() {
    struct Budget {
        left: Cell<u32>,
    }

    #[expect(non_snake_case)]
    fn Budget(runs: u32) -> Budget {
        Budget { left: Cell::new(runs) }
    }

    impl Control<u32> for Budget {
        type State = ();
        const INITIAL: () = ();

        fn tick(&self, (): &mut (), child: &mut impl Children<u32>, count: &mut u32) -> Status {
            let Some(left) = self.left.get().checked_sub(1) else { return Status::Failure };
            self.left.set(left);
            child.tick(0, count)
        }
    }

    bt! { struct Named for u32: Budget(3) < |count| *count += 1 > }
    assert_eq!(after_five_ticks(Named::new()), 3);
    assert_eq!(after_five_ticks(bt! { for u32: Budget(3) < |count| *count += 1 > }), 3);
}

#[test]
fn a_parameter_hides_an_item_however_either_is_spelled() {
    fn add(count: &mut u32) {
        *count += 100;
    }

    bt! { struct Raw(r#add: fn(&mut u32)) for u32: add }
    bt! { struct Plain(add: fn(&mut u32)) for u32: |count| r#add(count) }
    bt! { #[allow(non_snake_case)] struct Upper(N: u32) for u32: once < repeat(N) < add > > }
    assert_eq!(after_five_ticks(Raw::new(|count| *count += 1)), 5);
    assert_eq!(after_five_ticks(Plain::new(|count| *count += 1)), 5);
    assert_eq!(after_five_ticks(Upper::new(2)), 200);
}

#[test]
fn the_function_of_a_match_is_made_once() {
    fn turns() -> impl Fn(&u32) -> bool {
        let is_first = Cell::new(true);
        move |_| is_first.replace(false)
    }

    let tree = bt! { for u32: match*(turns()) < true => |count| *count += 1, false => |_| true > };
    assert_eq!(after_five_ticks(tree), 1);
}
