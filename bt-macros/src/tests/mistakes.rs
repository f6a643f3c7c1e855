//! Rarer mistakes than `tests/ui` shows. Each gets one error, and its look-alikes get none.

use proc_macro2::{Delimiter, Group};
use quote::quote;

use super::fuzz::expands;
use super::{expansion, refusals};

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
    check("retry(n = 3) < a >", &[("n", "no such argument: write `retry(3) < a >`")]);
    check("recovery < a, b >", &[("recovery", "takes one argument, a count")]);
    check("recovery(0) < a, b >", &[("0", "never tick its remedy")]);
    check("alongside < a >", &[("alongside", "at least two children")]);
    check("retry(3, d) < a >", &[("d", "it takes `delay = d`")]);
    check("retry(delay = d, most = e) < a >", &[("most", "no such argument")]);
    check("round_robin(wraps = false) < a >", &[("wraps", "no such argument")]);
    check("retry(delay = 5) < a >", &[("5", "has a unit")]);
    check("retry(backoff = 2) < a >", &[("2", "add `delay = d`")]);
    check("retry(delay = d, backoff = 1.5) < a >", &[("1.5", "a whole number")]);
    check("retry(delay = d, delay = e) < a >", &[("delay", "given twice")]);
    check("cooldown(d, from_start) < a >", &[("from_start", "`from_start = true`")]);
    check("cooldown(d, from_start = yes) < a >", &[("yes", "write `true` or `false`")]);
    check("round_robin(false) < a >", &[("false", "`wrap_around = false`")]);
    check("timeout(1..3) < a >", &[("1..3", "has a unit")]);
    check("timeout(..d) < a >", &[("..d", "between two ends")]);
    check("random_fallback([1]) < a, b >", &[("[1]", "one weight for each child")]);
    check("sequence* < let m = f, Utility(g).margin(m) < a > >", &[("m", "cannot be a value")]);
    check("struct T for C: Utility(g).margin(f()) < a >", &[("f()", "make it a parameter")]);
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

#[test]
fn a_wrong_source_or_future_gets_one_error() {
    check("sequence* < let a = invert < b >, c >", &[("invert", "a branch gives no value")]);
    check("await invert < b >", &[("await", "only a future is awaited")]);
    check("await go as Go", &[("await", "only a future is awaited")]);
    for source in ["sequence* < let a = let b = f, c >", "await a + b"] {
        assert_eq!(refusals(&source.parse().unwrap()).len(), 1, "{source}");
    }
}

#[test]
fn the_list_of_a_named_tree_calls_nothing() {
    for list in ["*a", "&a", "a.b", "a[0]"] {
        check(&format!("struct T(a: A) for C: for b in {list} < c >"), &[]);
    }
    check("struct T(a: A) for C: for b in *a.f() < c >", &[("*a.f()", "made anew for each item")]);
}

#[test]
fn a_focus_in_a_named_tree_needs_its_type_only_if_the_code_below_reads_it() {
    let tree = |below| format!("struct T for C: focus(|c| &mut c.a) < {below} >");
    for below in ["Go", "|_| true", "retry(3) < Go >"] {
        check(&tree(below), &[]);
    }
    for below in ["go", "timeout(D) < Go >", "random_fallback < Go >", "retry(|c| c.n) < Go >"] {
        check(&tree(below), &[("focus(|c| &mut c.a)", "must know the context")]);
    }
}

#[test]
fn a_value_of_a_named_tree_is_offered_the_type_that_its_pattern_suggests() {
    for (pattern, ty) in [("Ok(a)", "Result<T, E>"), ("Some(a)", "Option<T>"), ("a", "T")] {
        let help = format!("`let {pattern}: {ty} = …`");
        check(&format!("struct T for C: sequence* < let {pattern} = f, g >"), &[(pattern, &help)]);
    }
}

#[test]
fn what_follows_a_childs_end_gets_one_error_and_hides_no_earlier_one() {
    check(
        "sequence* < retry(x = 1) < a >, retry(y = 1) < a >, invert < b > c retry(z = 1) < d > >",
        &[("x", "no such"), ("y", "no such"), ("c", "a child ends in front of this")],
    );
}

#[test]
fn a_loop_has_one_list() {
    check("for item in < a >", &[("for item in", "write a list between")]);
    let two = |word| format!("sequence* < let a = f, let b = g, {word} item in [a, b] < h > >");
    check(&two("for"), &[]);
    check(&two("checkpoint_for"), &[("[a, b]", "comes from several")]);
}

#[test]
fn a_named_tree_keeps_no_function_that_a_let_has_to_compute() {
    let tree =
        |source| format!("struct T for C: sequence* < let a: A = f, let b: B = {source}, g >");
    check(&tree("[f, g][0]"), &[("[f, g][0]", "cannot keep the function")]);
    check(&tree("[f, g][a]"), &[]);
    check(&tree("await [f, g][0]"), &[]);
}

#[test]
fn a_value_has_any_pattern_and_any_type() {
    check("sequence* < let Some(1..=3) = f, let a: fn() -> A<B> = g, let b: A<B, C> = h, i >", &[]);
    check("sequence* < let 3.. = f, for (a, b) in L < g > >", &[]);
}

#[test]
fn a_let_that_is_cut_short_ends_at_its_comma() {
    check("sequence* < let a, let b = f, g >", &[("let a", "needs a source")]);
    check("sequence* < let a: A, let b = f, g >", &[("let a: A", "needs a source")]);
    check("sequence* < let a; let b = f, g >", &[("let a", "needs a source"), (";", "")]);
}

#[test]
fn a_context_is_no_loop() {
    check("for C: for a in L < b >", &[]);
    check("for C<D>: for a in L < b >", &[]);
}

#[test]
fn only_a_wait_refuses_a_closure_and_only_a_utility_has_a_margin() {
    check(
        "sequence* < Wait(|c| c.d), Go(|c| c.d), Wait(|c| c.d, 1) >",
        &[("Wait(|c| c.d)", "not a closure")],
    );
    check("sequence* < let m = f, Mine(g).margin(m) < a > >", &[]);
}

#[test]
fn a_lone_name_after_a_missing_comma_is_not_looked_up() {
    let is_left_out =
        |child| expansion(&format!("sequence* < invert < a > {child} >")).contains("Broken");
    assert_eq!(["go", "go(1)"].map(is_left_out), [true, false]);
}
