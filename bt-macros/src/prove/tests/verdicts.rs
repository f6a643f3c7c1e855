//! What the random trees seldom or never contain.

use super::{complaints, parsed};
use crate::errors::Errors;
use crate::prove::explain::report::Report;
use crate::prove::{Delay, guarantees};

#[track_caller]
fn holds(guarantee: &str, tree: &str) {
    assert_eq!(complaints(&format!("#[ensure({guarantee})] {tree}")), "");
}

#[track_caller]
fn refused(guarantee: &str, tree: &str, expected: &str) {
    let complaints = complaints(&format!("#[ensure({guarantee})] {tree}"));
    assert!(complaints.contains(expected), "{complaints}");
}

#[test]
fn a_leaf_answers_to_its_function_its_type_and_its_label() {
    for leaf in ["robot::a", "a::<3>", "a(2.5)", "{ a }", "a: |r| r.go()", "other: a"] {
        refused("a only_after b", &format!("sequence* < {leaf}, b >"), "does not hold");
    }
    for leaf in ["Go", "Go(1)", "Go::new(1)", "Go { to: 1 }"] {
        refused("Go only_after b", &format!("sequence* < {leaf}, b >"), "does not hold");
    }
}

#[test]
fn the_restricted_name_covers_every_mention() {
    for leaf in
        ["(a)", "r#a", "a::to(2)", "<a>::new()", "|r| r.a()", "|r| m!(a)", "go(a)", "go as a"]
    {
        refused("a only_after b", &format!("sequence* < {leaf}, b >"), "does not hold");
    }
    refused("a only_after b", "sequence* < Mine(a) < x >, b >", "does not hold");
    refused("a only_after b", "sequence* < |r| bt! { a }.tick(r), b >", "counts as `a`");
    holds("a only_after b", r#"sequence* < |r| say("a"), ab, retry(|r| r.a) < x >, b, a >"#);
    let named = complaints("struct T(go: Go) for C: #[ensure(Go only_after b)] race < go, b >");
    assert!(named.contains("`go` counts as `Go`"), "{named}");
    refused("arm::a only_after b", "sequence* < a, b >", "does not hold");
    holds("arm::a only_after b", "sequence* < base::a, b, crate::arm::a >");
}

#[test]
fn the_condition_is_exactly_one_leaf() {
    for leaf in ["(b)", "r#b", "arm::b", "b(2)", "b: x"] {
        holds("a only_after b", &format!("sequence* < {leaf}, a >"));
    }
    holds("a only_after Go", "sequence* < if* < x, Go(1), Go::new(2) >, a >");
    for leaf in ["|r| b(r)", "not(b)", "b().inverted()"] {
        refused("a only_after b", &format!("sequence* < {leaf}, a >"), "only mentions it");
    }
    for [one, other] in [["b", "arm::b"], ["arm::b", "base::b"], ["b::<1>", "b::<2>"]] {
        refused("a only_after b", &format!("sequence* < {one}, {other}, a >"), "fits both");
    }
    holds("a only_after arm::b", "sequence* < arm::b, base::b, a >");
    refused("a only_after base::b", "sequence* < arm::b, a, base::b >", "does not hold");
}

#[test]
fn the_librarys_nodes_run_one_child_or_none() {
    for node in ["Utility(f)", "renamed::Weighted(w)"] {
        holds("a never_with b", &format!("{node} < a, b >"));
        holds("a only_after b", &format!("sequence* < {node} < b, b >, a >"));
        let never_fails = format!("fallback* < {node} < force_success < b > >, a >");
        refused("a only_after b", &never_fails, "can pick no child");
    }
}

#[test]
fn memory_counts_for_only_after_alone() {
    holds("a only_after b", "sequence* < once < b >, a >");
    holds("a only_after b", "sequence* < checkpoint_sequence < x, b, y, z >, a >");
    refused("a only_after b", "sequence* < once < fallback* < x, b > >, a >", "tick 1");
    refused("a only_after b", "sequence* < force_success < once < b > >, a >", "`b` fails");
    refused("a only_while b", "reactive_sequence < once < b >, a >", "as it did before");
}

#[test]
fn only_a_timeout_that_may_be_zero_fails_at_once() {
    let tree = |duration| format!("fallback* < timeout({duration}) < force_success < b > >, a >");
    refused("a only_after b", &tree("Duration::from_secs(1)"), "tick 2: `timeout");
    refused("a only_after b", &tree("Duration::from_secs(0)"), "tick 1: `timeout");
    refused("a only_after b", &tree("limit"), "tick 1: `timeout");
    refused("a only_after b", &tree("Ticks(1)"), "tick 2: `timeout");
    refused("a only_after b", &tree("Limit::from_level(1)"), "tick 1: `timeout");
}

#[test]
fn a_count_that_is_known_only_at_run_time_may_be_anything() {
    holds("a only_after b", "sequence* < repeat(3) < b >, a >");
    refused("a only_after b", "sequence* < repeat(n) < b >, a >", "has a count of 0");
    refused("a only_after b", "sequence* < parallel(success = k) < b, b >, a >", "success = 0");
    holds("a only_after b", "sequence* < parallel(failure = m) < x, b, y >, a >");
    refused("a only_after b", "sequence* < join(failure = m) < b, x, y >, a >", "`b` fails");
    refused(
        "a only_after b",
        "fallback* < join(failure = m) < force_success < b > >, a >",
        "failure = 0",
    );
}

#[test]
fn thresholds_are_counted_exactly() {
    let tree =
        |k| format!("sequence* < parallel(success = {k}) < b, x, b, x, b, x, b, x, x >, a >");
    holds("a only_after b", &tree(6));
    refused("a only_after b", &tree(5), "does not hold");
    refused("a only_after b", "fallback* < join(failure = 2) < x, y >, a, b >", "does not hold");
}

#[test]
fn a_parallel_fails_once_a_threshold_known_at_run_time_is_out_of_reach() {
    let tree = "fallback* < parallel(success = k) < x, force_success < b > >, a >";
    refused("a only_after b", tree, "does not hold");
}

#[test]
fn the_first_rounds_of_a_huge_count_are_followed_exactly() {
    // `b` is first reached in the second round, and left out in the third.
    let late = "if* < cooldown(d) < force_success < y > >, z, sequence* < once < b >, a > >";
    let tree = format!("repeat(1000000) < finally < force_success < x >, {late} > >");
    refused("a only_while b", &tree, "does not hold");
}

#[test]
fn only_a_word_is_refined_and_only_so_far() {
    let root = parsed("#[ensure(a only_after b)] race < a, b >");
    let (_, mut claim) = super::claims(&root).remove(0);
    assert!(!claim.refine(&root.children[0]));
    let precisions = [(); 5].map(|()| claim.refine(&root).then(|| claim.precision(&root)));
    assert_eq!(precisions, [Some(4), Some(16), Some(64), Some(128), None]);
}

#[test]
fn a_named_leaf_need_not_be_a_task() {
    // If `b` always displaced, the rounds would begin again on every tick.
    let tree = "reactive_sequence < invert < b >, sequence* < repeat(2) < x >, a > >";
    refused("a only_after b", tree, "does not hold");
}

#[test]
fn a_task_that_fails_at_once_has_still_displaced() {
    // `a` is reached only by starting the `if*` again.
    let later = "if* < cooldown(d) < force_success < x > >, repeat < force_success < b > >, a >";
    let tree = format!("reactive_fallback < force_failure < t >, {later} >");
    refused("a only_while b", &tree, "tick 2: `t` starts a task and so halts the branch");
}

#[test]
fn a_halt_from_above_runs_clean_ups() {
    refused("a only_after b", "finally < repeat < force_success < b > >, a >", "is halted");
}

#[test]
fn the_types_decide_whether_a_leaf_in_a_clean_up_is_running() {
    assert_eq!(complaints("finally < x, #[ensure(a only_while b)] sequence* < b, a > >"), "");
    let harmful = |source| guarantees(&parsed(source), &mut Errors::default())[0].harmful.clone();
    assert!(
        harmful("finally < x, #[ensure(a only_while b)] sequence* < b, a > >")[0]
            == [Delay::Run(3)]
    );
    let reactive = "#[ensure(a only_while b)] finally < x, reactive_if < fallback* < b, force_failure < y > >, a > >";
    assert!(harmful(reactive).iter().all(Vec::is_empty));
}

#[test]
fn a_users_node_matters_only_between_the_names() {
    holds("a only_while b", "reactive_sequence < b, a, Mine < x, y > >");
    holds("a only_while b", "Mine < reactive_sequence < b, a >, y >");
    holds("a only_after b", "sequence* < b, Mine < a > >");
    holds("a never_with b", "sequence* < Mine < b >, Mine < a > >");
    holds("a never_with b", "Mine < sequence* < a, b >, x >");
    holds("a only_while b", "reactive_sequence < b, Mine < a > >");
    refused(
        "a only_while b",
        "reactive_sequence < b, Mine < finally < x, a > > >",
        "through `Mine`",
    );
    refused("a only_after b", "sequence* < Mine < b >, a >", "through `Mine`");
    refused("a never_with b", "Mine < a, b >", "through `Mine`");
}

#[test]
fn a_fix_is_offered_only_if_it_is_proved() {
    refused("a only_while b", "if* < b, a >", "to `reactive_if`, which tests again on every tick");
    refused("a only_while b", "parallel < b, a >", "to `reactive_sequence`");
    refused("a only_after b", "sequence* < a, x, b >", "move `b` in front of `a`");
    refused("a never_with b", "join < a, b >", "to `sequence*`");
    let twice = "sequence* < p: sequence* < b, a >, q: sequence* < b, a > >";
    refused(
        "a only_while b",
        twice,
        "you change `p` to `reactive_sequence`, which starts at its first child on every tick, and change `q`",
    );
    let hopeless = complaints("#[ensure(a only_while b)] sequence* < force_success < b >, a >");
    assert!(hopeless.contains("does not hold") && !hopeless.contains("it holds if"), "{hopeless}");
}

#[test]
fn a_change_that_cuts_the_subject_off_is_no_fix() {
    let complaints = complaints("#[ensure(a never_with b)] join < force_failure < b >, a >");
    assert!(
        complaints.contains("does not hold") && !complaints.contains("holds if"),
        "{complaints}"
    );
}

#[test]
fn a_literal_threshold_counts_beside_an_unknown_one() {
    let tree = |k| {
        let parallel =
            format!("parallel(success = {k}, failure = m) < force_success < y >, a, b >");
        complaints(&format!("finally < x, #[ensure(a only_after b)] {parallel} >"))
    };
    assert_eq!(tree(1), "");
    assert!(tree(2).contains("does not hold"));
}

#[test]
fn a_new_value_starts_its_scope_afresh() {
    // `a` is reached only by starting the `if*` again.
    let scope = "if* < cooldown(d) < force_success < x > >, repeat < force_success < b > >, a >";
    for tree in ["reactive_sequence < let v = f, SCOPE >", "reactive_match(f) < v => SCOPE >"] {
        refused(
            "a only_after b",
            &tree.replace("SCOPE", scope).replace('x', "x(v)"),
            "another value",
        );
    }
    let holding = [
        "reactive_sequence < let _ = f, SCOPE >",
        "match*(f) < v => SCOPE >",
        "reactive_match(f) < _ => SCOPE >",
    ];
    for tree in holding {
        let tree = tree.replace("SCOPE", scope).replace('x', "x(v)");
        assert!(
            !complaints(&format!("#[ensure(a only_after b)] {tree}")).contains("another value")
        );
    }
}

#[test]
fn a_refusal_says_which_guess_it_rests_on() {
    let root = parsed("#[ensure(a only_after b)] repeat(9) < Ranked(f) < a, b > >");
    let (guarantee, claim) = super::claims(&root).remove(0);
    let report = Report::new(guarantee, &claim);
    assert!(report.depends_on(&root).contains("after more rounds of `repeat(9)`"));
    assert!(report.depends_on(&root.children[0]).contains("which children of `Ranked(f)`"));
}
