//! Where the tokens are split, and what is handed to `syn`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use super::nesting::{MAX_OPERATORS, shallow_prefix};
use super::{fragments, limits};
use crate::errors::Errors;
use crate::syntax::MAX_LEVELS;
use crate::syntax::text::as_written;

fn tokens(source: &str) -> TokenStream {
    source.parse().unwrap()
}

#[test]
fn a_leaf_ends_at_its_own_comma() {
    for (leaf, head) in [
        ("|c| f::<A, B>(c)", "|c| f::<A, B>(c)"),
        ("|c: &Pair<A, B>| c.0", "|c: &Pair<A, B>| c.0"),
        ("make() as fn(&C) -> bool", "make()"),
        ("make() as Pair<A, B>", "make()"),
        ("make![a, b]", "make![a, b]"),
        ("a", "a"),
    ] {
        let mut errors = Errors::default();
        let source = tokens(&format!("[bt_core] race < {leaf}, {{ b }} >"));
        let children = super::input(source, &mut errors).root.children;
        assert!(errors.is_empty(), "{leaf}: {}", errors.into_tokens());
        let heads: Vec<_> = children.into_iter().map(|child| as_written(child.head)).collect();
        assert_eq!(heads, [head, "{ b }"]);
    }
}

fn gets_parentheses(fragment: &str, next: &str) -> bool {
    let (fragment, next) = (Group::new(Delimiter::None, tokens(fragment)), tokens(next));
    let first = fragments::parenthesise(quote!(#fragment #next)).into_iter().next();
    matches!(first, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis)
}

#[test]
fn a_fragment_gets_parentheses_if_its_neighbours_could_split_it() {
    for next in [".abs()", "(x)", "[0]", "as u8", "* 2"] {
        assert!(
            ["a + b", "-a", "-1", "|c| c"].iter().all(|it| gets_parentheses(it, next)),
            "{next}"
        );
        assert!(!["a", "1", "f(x)"].iter().any(|it| gets_parentheses(it, next)), "{next}");
    }
    for next in ["", ", b", ">", "=> a", "{}", "else"] {
        assert!(gets_parentheses("a + b", next), "{next}");
        assert!(!["-a", "-1", "|c| c"].iter().any(|it| gets_parentheses(it, next)), "{next}");
    }
    assert!(!gets_parentheses(&format!("{} a", "a + ".repeat(MAX_OPERATORS + 1)), ""));
}

/// How many operators count as leading to `HERE`. `None` if `syn` does not look there.
fn depth(code: &str) -> Option<usize> {
    let fits = |&extra: &usize| {
        let code = Vec::from_iter(tokens(&code.replace("HERE", &" - ".repeat(extra))));
        shallow_prefix(&code) == code.len()
    };
    let fitting = (0..=MAX_OPERATORS + 1).collect::<Vec<_>>().partition_point(fits);
    (MAX_OPERATORS + 1).checked_sub(fitting)
}

#[track_caller]
fn assert_depths(cases: &[(&str, usize)]) {
    for &(code, expected) in cases {
        assert_eq!(depth(code), Some(expected), "{code}");
    }
}

#[test]
fn each_operator_is_a_level() {
    assert_depths(&[
        ("HERE", 0),
        ("a::b: 'a HERE", 0),
        ("a + b + HERE", 2),
        ("a * 1 & c && HERE", 4),
        ("a(b)(c) HERE", 2),
        ("return HERE", 1),
        ("if a {} else HERE", 2),
        ("!|a, b| HERE", 3),
    ]);
}

#[test]
fn brackets_and_what_types_are_made_of_are_six_levels() {
    assert_depths(&[
        ("(HERE)", 6),
        ("!(!(HERE))", 14),
        ("a != (HERE)", 8),
        ("&'a &mut *HERE", 19),
        ("A<HERE", 6),
        ("fn() -> HERE", 8),
    ]);
    assert_eq!(depth("m!(HERE)"), None);
}

#[test]
fn a_separator_goes_back_to_where_its_list_began() {
    assert_depths(&[
        ("!a, HERE", 0),
        ("a || b, HERE", 0),
        ("|a| b, HERE", 0),
        ("A<u8>, HERE", 0),
        ("A<fn() -> u8, HERE", 6),
        ("{ !a; HERE }", 6),
        ("A if a < b => c, HERE", 0),
        ("if a {} b + HERE", 1),
    ]);
}

#[test]
fn brackets_nest_as_deep_as_a_tree() {
    let is_refused = |levels: usize| {
        limits::refuse_deep_brackets(&tokens(&("(".repeat(levels) + &")".repeat(levels)))).is_err()
    };
    assert_eq!([MAX_LEVELS, MAX_LEVELS + 1].map(is_refused), [false, true]);
}
