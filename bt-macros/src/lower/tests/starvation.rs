//! The formulas for starvation, evaluated as rustc would: for a `task`, a `poll` and an instant `check`.

use crate::errors::Errors;
use crate::lower::formula::Terms;
use crate::lower::{Formula, Requirement, Term, conditions};
use crate::tests::parsed;

fn starves(tree: &str) -> bool {
    let root = parsed(tree);
    let names: Vec<_> = root.descendants().map(|node| node.head.to_string()).collect();
    let conditions = conditions(&root, &Errors::default());
    let mut values = Vec::<bool>::new();
    for &term in &conditions.terms.list {
        values.push(match term {
            Term::TaskFree(leaf) => names[usize::from(leaf) - 1] != "task",
            Term::Runs(leaf) => names[usize::from(leaf) - 1] != "check",
            Term::And(left, right) => values[left] && values[right],
            Term::Or(left, right) => values[left] || values[right],
            Term::Not(inner) => !values[inner],
        });
    }
    conditions.requirements.iter().any(|requirement| match *requirement {
        Requirement::NoStarvation(_, Formula::Known(is_sound)) => !is_sound,
        Requirement::NoStarvation(_, Formula::Term(is_sound)) => !values[is_sound],
        Requirement::Instant(..) => false,
    })
}

/// Whether `guard` must start a task to give Success, and to give Failure.
#[track_caller]
fn assert_needs_task(guard: &str, expected: [bool; 2]) {
    let words = ["reactive_sequence", "reactive_fallback"];
    assert_eq!(
        words.map(|word| starves(&format!("{word} < {guard}, poll >"))),
        expected,
        "{guard}"
    );
}

const ALWAYS: [bool; 2] = [true, true];
const TO_SUCCEED: [bool; 2] = [true, false];
const TO_FAIL: [bool; 2] = [false, true];
const NEVER: [bool; 2] = [false, false];

#[test]
fn a_choice_needs_a_task_if_every_way_to_that_result_does() {
    assert_needs_task("fallback* < check, task >", TO_FAIL);
    assert_needs_task("if* < check, task >", TO_SUCCEED);
    assert_needs_task("if* < check, task, task >", ALWAYS);
    assert_needs_task("match*(f) < A => task, _ => task >", ALWAYS);
    assert_needs_task("match*(f) < A => task, _ => check >", NEVER);
    assert_needs_task("checkpoint_sequence < task, check >", TO_SUCCEED);
}

#[test]
fn a_timeout_fails_without_a_task_if_its_child_can_begin_without_one() {
    assert_needs_task("timeout(d) < task >", ALWAYS);
    assert_needs_task(
        "timeout(d) < checkpoint_sequence < task, force_success < poll > > >",
        TO_SUCCEED,
    );
}

#[test]
fn a_count_is_a_way_round_if_it_may_be_zero() {
    assert_needs_task("repeat(2) < task >", ALWAYS);
    assert_needs_task("repeat(n) < task >", NEVER);
    assert_needs_task("repeat < task >", TO_FAIL);
}

#[test]
fn a_loop_can_be_starved_unless_it_has_one_round() {
    assert!(starves("reactive_sequence < task, repeat(2) < check > >"));
    assert!(!starves("reactive_sequence < task, repeat(1) < check > >"));
}

#[test]
fn a_parallel_node_needs_a_task_if_its_threshold_does() {
    assert_needs_task("parallel < check, task >", TO_SUCCEED);
    assert_needs_task("parallel < task, check >", ALWAYS);
    assert_needs_task("race < check, task >", NEVER);
    assert_needs_task("join < sequence* < check, task >, check >", TO_SUCCEED);
    assert_needs_task("join(failure = 2) < sequence* < check, task >, check >", NEVER);
}

#[test]
fn a_threshold_that_is_too_costly_to_follow_is_a_way_round() {
    let parallel = |needed, of| format!("parallel(success = {needed}) < {} >", "task, ".repeat(of));
    assert_needs_task(&parallel(32, 64), ALWAYS);
    assert_needs_task(&parallel(32, 65), TO_FAIL);
    assert_needs_task(&parallel(100, 100), ALWAYS);
}

#[test]
fn a_term_that_adds_nothing_is_left_out() {
    let terms = &mut Terms::default();
    let [a, b, c] = [1, 2, 3].map(|leaf| terms.term(Term::Runs(leaf)));
    let (both, either) = (terms.and(a, b), terms.or(a, b));
    assert_eq!([terms.or(a, a), terms.or(a, both), terms.and(a, either)], [a; 3]);
    assert_ne!(terms.or(c, both), c);
}
