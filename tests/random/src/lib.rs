//! Runs random trees twice, compiled by `bt!` and in the interpreter, under the same random
//! results, halts, slow stops, pauses, resets, saves, clock jumps and panics. The two must agree call for call.

#![cfg(test)]

mod coverage;
mod patches;
mod plan;
mod promises;
mod reference;
mod script;
mod subject;
#[allow(dead_code, reason = "a sample of the trees does not have every leaf")]
mod world;

use std::fmt::Debug;

use bt_model::{State, Tree};
use fastrand::Rng;

use self::coverage::Coverage;
use self::plan::Case;
use self::promises::Promises;
use self::script::{Command, Script, Step, View};
use self::subject::Subject;

const RUNS: u64 = 24;
const STEPS: usize = 40;

#[test]
fn compiled_trees_agree_with_the_interpreter() {
    let (mut coverage, mut reports) = (Coverage::default(), Vec::new());
    for (case, build) in plan::cases().zip(world::COMPILED) {
        // Each run ends in a reset, so this one tree must then behave as a new one.
        let mut subject = build();
        let verdict =
            (0..RUNS).try_for_each(|run| compare(&case, run, &mut *subject, &mut coverage));
        reports.extend(verdict.err());
    }
    reports.sort_by_key(String::len);
    assert!(reports.is_empty(), "{} trees disagree:\n\n{}", reports.len(), reports.join("\n\n"));
    coverage.assert_complete();
}

/// An error tells the run up to the first difference.
fn compare(
    case: &Case,
    run: u64,
    subject: &mut dyn Subject,
    coverage: &mut Coverage,
) -> Result<(), String> {
    let tree = &case.tree;
    let mut rng = Rng::with_seed(case.seed.wrapping_mul(RUNS).wrapping_add(run));
    let (mut state, mut promises) = (State::new(tree), Promises::new(tree));
    let is_cut = tree.ids().any(|id| tree[id].template.is_some());
    let mut script = Script::new(tree, &mut rng);
    let (mut history, mut panicked) = (Vec::new(), false);

    while history.len() <= STEPS || panicked {
        let command = match rng.u8(..20) {
            roll if roll == 0 || history.len() >= STEPS => Command::Reset,
            roll if roll == 1 || panicked => Command::Halt,
            2 => Command::Stopping,
            _ => Command::Tick,
        };
        script.advance(&mut rng, !case.in_ticks);
        let was_broken = state.has_broken_clean_up();
        if case.saved && !panicked && !was_broken && history.len() % 3 == 2 {
            subject.reload();
        }
        let expected = reference::run(command, tree, &mut state, script.clone());
        coverage.note(tree, &expected);

        let observe = case.observed && rng.u8(..4) > 0;
        let actual = subject::run(command, subject, observe, script.clone());
        // An observer is promised nothing about the nodes that a panic interrupted.
        let is_calm = !panicked && expected.outcome.is_ok();
        let check_events = observe && is_calm && !was_broken;
        let timeline = |step: &Step| step.outside_templates(tree).timeline();
        let calls = |step: &Step| {
            let step = step.outside_templates(tree);
            if is_calm { step.seen_by_leaves() } else { step.without_releases().seen_by_leaves() }
        };
        panicked = expected.outcome.is_err();

        let verdict = same(&calls(&actual), &calls(&expected))
            .and_then(|()| {
                if check_events { same(&timeline(&actual), &timeline(&expected)) } else { Ok(()) }
            })
            .and_then(|()| promises.check(command, &actual))
            .and_then(|()| promises.check_clean_ups(command, &expected))
            .and_then(|()| match subject.view() {
                Some(view) if !is_cut && !panicked && !state.has_broken_clean_up() => {
                    same_view(view, tree, &state)
                }
                _ => Ok(()),
            });
        history.push((command, script.now, expected));
        verdict.map_err(|difference| report(case, &history, &difference))?;
    }
    Ok(())
}

fn same_view(mut view: View, tree: &Tree, state: &State) -> Result<(), String> {
    let expected = reference::view(tree, state);
    view.stopping.retain(|&id| reference::is_plain_leaf(tree, id));
    // The paths then lead to what is stopping or waiting too.
    if tree.ids().any(|id| state.is_stopping(id) || state.is_queued(id)) {
        view.paths.clone_from(&expected.paths);
    }
    same(&view, &expected)
}

fn same<T: PartialEq + Debug>(compiled: &T, interpreted: &T) -> Result<(), String> {
    if compiled == interpreted {
        return Ok(());
    }
    Err(format!("compiled:    {compiled:?}\ninterpreted: {interpreted:?}"))
}

fn report(case: &Case, history: &[(Command, u32, Step)], difference: &str) -> String {
    let form = if case.named { "named" } else { "inline" };
    let steps = history.iter().map(|(command, now, step)| {
        format!("  {command:?} at {now} ms: {:?}", step.seen_by_leaves())
    });
    let steps = steps.collect::<Vec<_>>().join("\n");
    format!("seed {}, {form}: {}\n{steps}\n{difference}", case.seed, case.tree)
}
