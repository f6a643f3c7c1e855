//! Rarer mistakes than `tests/ui` shows. Each gets one error, and its look-alikes get none.

use proc_macro2::{Delimiter, Group};
use quote::quote;

use super::fuzz::expands;
use super::refusals;

/// Each expected error is the code that it underlines, and a part of its message.
#[track_caller]
fn check(source: &str, expected: &[(&str, &str)]) {
    let found = refusals(&source.parse().unwrap()).into_iter();
    let found: Vec<_> =
        found.map(|error| (error.span.source_text().unwrap_or_default(), error.message)).collect();
    let agrees = found
        .iter()
        .zip(expected)
        .all(|((code, message), expected)| code == expected.0 && message.contains(expected.1));
    assert!(agrees && found.len() == expected.len(), "{source}: {found:#?}");
    assert!(expands(source).is_ok(), "{source}: {:?}", expands(source));
}

#[test]
fn arguments_have_the_right_names_and_range() {
    check("retry(n = 3) < a >", &[("retry(n = 3)", "takes one argument, a count")]);
    check("join(success = 1) < a >", &[("success = 1", "write `join(failure = n)`")]);
    check("retry(4_294_967_295) < a >", &[]);
    check("retry(4_294_967_296) < a >", &[("4_294_967_296", "at most 4294967295")]);
}

#[test]
fn a_half_typed_function_is_left_to_rustc() {
    check("retry(|c| c.) < a >", &[]);
    check("match*(Robot::) < _ => a >", &[]);
    check(&format!("sequence* < |c| + 1, {} >", "a, ".repeat(200)), &[]);
    check("sequence* < |c| c.a 1, b >", &[]);
}

#[test]
fn a_node_takes_doc_comments_and_no_foreign_attribute() {
    check("/** Docs. */ #[allow(starvation)] a", &[]);
    check("#[allow(unused)] a", &[("unused", "a node can allow only")]);
    check(r#"#[allow(late_halt, lost_memory, unproved, reason = "meant",)] a"#, &[]);
    check("#[allow(late_halts)] a", &[("late_halts", "did you mean `late_halt`")]);
    check("#[ensure(a never_with !b)] join < a, b >", &[("!", "only a condition can be negated")]);
    check("#[deny(starvation)] a", &[("[deny(starvation)]", "a node takes only")]);
}

#[test]
fn the_children_of_a_users_node_are_not_taken_for_type_arguments() {
    check("Mine < match*(f) < A => a, _ => { b } > >", &[]);
    check("Mine < |c| c.a > (c.b + 1) >", &[]);
}

#[test]
fn a_missing_comma_is_told_from_an_operator() {
    let missing = "a comma is missing";
    check("sequence* < a |c| c.b >", &[("|", missing)]);
    check("sequence* < a #[allow(starvation)] b >", &[("#", missing)]);
    check("sequence* < a || b >", &[("a || b", "this is not a leaf")]);
    check("match*(f) < A => a B => b >", &[("B", missing)]);
}

#[test]
fn a_word_without_angle_brackets_is_refused_unless_it_may_be_a_function() {
    let brackets = "children go in angle brackets";
    check("checkpoint_sequence(a, b)", &[("checkpoint_sequence(a, b)", brackets)]);
    check("race(a, b)", &[]);
    check("reactive_sequence", &[]);
    check(
        "race[a, retry(0) < b >]",
        &[("race[a, retry(0) < b >]", brackets), ("0", "would never tick")],
    );
}

#[test]
fn stray_symbols_get_one_error() {
    check("*sequence* < a >", &[("*sequence*", "the star goes right after the word")]);
    check("sequence* < a >, b >", &[(">", "closes nothing")]);
    check("Walk<&T>::new()", &[("<&T>", "write `Walk::<…>`")]);
}

#[test]
fn a_mutable_name_is_refused_anywhere_in_a_pattern() {
    for pattern in ["A | B(mut x)", "(mut x)", "[A, mut x]", "A { b: mut x }", "(A, mut x)"] {
        check(&format!("match*(f) < {pattern} => a >"), &[("mut x", "a value cannot change")]);
    }
}

#[test]
fn a_pattern_is_refused_if_it_is_malformed_or_outside_a_match() {
    check("match*(f) < Mode::<u8>::A => a, Mode:: => b >", &[("Mode::", "this is not a pattern")]);
    check("sequence* < | A | B => a >", &[("| A | B", "only the children of `match*`")]);
}

#[test]
fn a_clean_up_may_have_a_loop() {
    check("finally < a, finally < b, repeat < c > > >", &[]);
    check("finally < a, finally < repeat < b >, c > >", &[]);
}

#[test]
fn a_leaf_of_unknown_type_is_quoted_unless_it_is_long() {
    let call = |length: usize| format!("{}()", "a".repeat(length - 2));
    let (short, long) = (call(40), call(41));
    check(&format!("struct T for C: {short}"), &[(&short, &format!("write `{short} as T`"))]);
    check(&format!("struct T for C: {long}"), &[(&long, "write `leaf as T`")]);
}

#[test]
fn nothing_is_proved_about_a_repaired_tree() {
    check("#[ensure(a only_after b)] sequense* < a, b >", &[("sequense*", "unknown word")]);
}

#[test]
fn a_guarantee_is_about_the_nodes_below_its_own() {
    let outside = "no leaf or label below this node";
    check("#[ensure(a only_after b)] b: invert < a >", &[("b", outside)]);
    check("sequence* < b, #[ensure(a only_after b)] invert < a > >", &[("b", outside)]);
}

#[test]
fn a_leaf_from_another_macro_keeps_its_name_in_braces() {
    let fragment = Group::new(Delimiter::None, quote!(b));
    assert!(refusals(&quote!(#[ensure(a only_after b)] sequence* < { #fragment }, a >)).is_empty());
}
