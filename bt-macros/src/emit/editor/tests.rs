//! What is in the sketch. `.ci/checks/editor` shows that rust-analyzer makes use of it.

use quote::quote;

use crate::errors::Errors;
use crate::parse;

/// Checks that the sketch of `tree` has these pieces in this order, spaces aside.
#[track_caller]
fn assert_sketched(tree: &str, pieces: &[&str]) {
    let input = parse::input(format!("[bt] {tree}").parse().unwrap(), &mut Errors::default());
    let sketch = super::block(&input, &quote!(for_closures)).to_string().replace(' ', "");
    let mut rest = sketch.as_str();
    for piece in pieces {
        let found = rest.split_once(&piece.replace(' ', ""));
        rest = found.unwrap_or_else(|| panic!("`{piece}` is not in `{rest}`")).1;
    }
}

#[test]
fn words_are_paths_and_a_lone_name_may_become_one() {
    assert_sketched(
        "if* < seq, ret(3), match*(f) < _ => invert < a::b > > >",
        &["(seq, ret,)", "vocabulary::r#if,", "vocabulary::r#match,", "vocabulary::invert,)"],
    );
}

#[test]
fn untyped_closures_come_last() {
    assert_sketched(
        "retry(|c| c.n) < race < { move |c| A { b: c } }, |c: &C| c.b, (|c| c.d), go(A { b: 1 }), &mut e > >",
        &[
            ".leaf((|c| c.d))",
            ".leaf(go(A { b: 1 }))",
            ".leaf(&mut e)",
            "for_closures",
            ".leaf(|c: &C| c.b)",
            ".reader(|c| c.n)",
            ".writer({ move |c| A { b: c } })",
        ],
    );
}

#[test]
fn arguments_are_there_even_if_they_or_their_word_do_not_parse() {
    assert_sketched("parallel(success = k, failure = m) < a >", &["= (k);", "= (m);"]);
    assert_sketched("retry(limits.) < a >", &["= (limits.);"]);
    assert_sketched("race[a]", &["::NEW; let _ = __context.leaf(a);"]);
}

#[test]
fn a_loop_binds_its_item_and_a_focus_has_a_context_of_its_own() {
    assert_sketched("for stop in route < go(stop) >", &["items(&(route))", "ref stop", "go(stop)"]);
    assert_sketched(
        "focus(|c| &mut c.arm) < lift >",
        &[".leaf(lift)", ".lens(", "|c| &mut c.arm)"],
    );
}

#[test]
fn what_can_see_a_value_stands_behind_its_binder() {
    assert_sketched(
        "sequence* < before(1), let n = |c| c.n, plain, after(n) >",
        &["before(1)", ".leaf(plain)", "for_closures", ".writer(|c| c.n)", "ref n", "after(n)"],
    );
    assert_sketched(
        "match*(mood) < Calm => rest(2), Angry(k) if k > 1 => go(k) >",
        &["rest(2)", "for_closures", "(mood)", "Angry(ref k)", "(k > 1)", "go(k)"],
    );
}
