//! How the run that breaks a guarantee is told.

use crate::tests::refusals;

/// Checks the run that breaks `a only_after b` or the like, up to the last tick of `a`.
#[track_caller]
fn assert_told(relation: &str, tree: &str, expected: &[&str]) {
    let errors = refusals(&format!("#[ensure(a {relation} b)] {tree}").parse().unwrap());
    let (run, _) = errors[0].message.split_once(", `a` is ticked, but").expect(&errors[0].message);
    assert_eq!(run.split("\n  ").skip(1).collect::<Vec<_>>(), expected);
}

#[test]
fn nodes_that_read_alike_are_told_apart_by_their_lines() {
    let run = ["tick 1: `x` (line 1) succeeds, `x` (line 2) succeeds, `y` succeeds"];
    assert_told("only_after", "sequence* < x,\n x, y, a, b >", &run);
}

#[test]
fn a_tick_of_more_than_16_events_loses_its_middle() {
    let names = |first, last| (first..=last).map(|number| format!("x{number}")).collect::<Vec<_>>();
    let tree = |last| format!("fallback* < {}, a, b >", names(1, last).join(", "));
    let fail = |first, last| format!("`{}` fails", names(first, last).join("` fails, `"));
    assert_told("only_after", &tree(16), &[&format!("tick 1: {}", fail(1, 16))]);
    let cut = format!("tick 1: {}, … 3 more …, {}", fail(1, 7), fail(11, 17));
    assert_told("only_after", &tree(17), &[&cut]);
}

#[test]
fn a_match_names_the_arm_that_it_picks() {
    let tree = "match*(f) < A => b, B => x, C => a, D => y >";
    assert_told("only_after", tree, &["tick 1: the arm `C` is picked"]);
}

#[test]
fn a_join_names_only_the_threshold_that_it_has() {
    let tree = "fallback* < join(failure = m) < force_success < b > >, a >";
    assert_told("only_after", tree, &["tick 1: `join(failure = m)` starts with failure = 0"]);
}

#[test]
fn a_branch_is_said_to_succeed_if_it_is_the_object() {
    let run = ["tick 1: `x` fails, `b` succeeds, `y` is running", "tick 2: `y` succeeds"];
    assert_told("only_while", "sequence* < b: invert < x >, y, a >", &run);
}

#[test]
fn each_checkpoint_is_told_once() {
    let tree = "p: checkpoint_sequence < x, q: checkpoint_sequence < b, y, z, w, a >, v >";
    let run = [
        "tick 1: `x` succeeds, `b` succeeds, `y` fails, so `p` fails and will start again",
        "tick 2: `p` goes on from its checkpoint, `q` goes on from its checkpoint, `y` succeeds, `z` succeeds, `w` succeeds",
    ];
    assert_told("only_while", tree, &run);
}

#[test]
fn a_finally_beside_the_fault_is_told_in_one_event() {
    let errors =
        refusals(&"#[ensure(a never_with b)] join < finally < x, y >, b, a >".parse().unwrap());
    let run = "tick 1: `x` is running, `b` is running, `a` is running, so";
    assert!(errors[0].message.contains(run), "{}", errors[0].message);
}
