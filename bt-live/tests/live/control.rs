use std::sync::atomic::Ordering::SeqCst;

use bt_live::Live;
use serde_json::json;

use crate::page::{Page, extra};
use crate::program::Program;

fn controlled() -> (Live, Program, Page) {
    let live = Live::start(0).unwrap().allow_control();
    let program = Program::start(&live);
    let page = Page::watching(&live, 0);
    (live, program, page)
}

#[test]
fn by_default_a_page_can_only_watch() {
    let live = Live::start(0).unwrap();
    let (program, mut page) = (Program::start(&live), Page::open(&live));
    assert_eq!(page.next("hello")["control"], false);
    page.send("watch 0");
    page.node("shoot");
    for command in ["pause", "step", "resume", "break 2 started", "clear 2 failed"] {
        let error = page.ask(command, "error");
        assert!(error["message"].as_str().unwrap().contains("allow_control"));
        program.assert_runs();
    }
}

#[test]
fn each_step_is_one_tick() {
    let (_live, program, mut page) = controlled();
    page.node("shoot");
    page.send("pause");
    assert_eq!(page.until_held()["at"], json!(null));
    let (ticks, steps) = (program.ticks(), page.steps());
    for step in 1..=5 {
        page.send("step");
        page.until_held();
        assert_eq!((program.ticks(), page.steps()), (ticks + step, steps + step));
    }
    page.send("resume");
    // A page that reads nothing would release the program too, by its silence.
    assert_eq!(page.until(|line| line["held"] == false)["paused"], false);
    program.assert_runs();
}

#[test]
fn a_breakpoint_on_a_start_holds_the_tick_before_the_leaf_acts() {
    let (_live, program, mut page) = controlled();
    let shoot = page.node("shoot");
    page.send(&format!("break {shoot} started"));
    assert_eq!(page.until_held()["at"], json!([shoot, "started"]));
    assert_eq!(program.0.shots.load(SeqCst), program.ticks() - 1);
    let open = page.lines.iter().rfind(|line| line.is_array()).unwrap();
    assert_eq!(*open, json!([1, 0, 9, 11, 18, {"end": "open", "notes": []}]));

    let ticks = program.ticks();
    page.send("step");
    assert_eq!(page.until_held()["at"], json!(null));
    assert_eq!((program.0.shots.load(SeqCst), program.ticks()), (ticks, ticks));

    page.send(&format!("clear {shoot} started"));
    page.send("resume");
    program.assert_runs();
}

#[test]
fn a_breakpoint_on_a_failure_waits_for_one() {
    let (_live, program, mut page) = controlled();
    page.node("shoot");
    page.send("break 0 failed");
    page.until(|line| line["breakpoints"] == json!([[0, "failed"]]));
    program.assert_runs();
    program.0.is_jammed.store(true, SeqCst);
    assert_eq!(page.until_held()["at"], json!([0, "failed"]));
    let last = page.lines.iter().rfind(|line| line.is_array()).unwrap();
    assert_eq!(extra(last)["why"], json!([2, "shoot failed"]));
}

fn held_at_a_breakpoint() -> (Live, Program, Page) {
    let (live, program, mut page) = controlled();
    page.node("shoot");
    page.send("break 2 started");
    page.until_held();
    (live, program, page)
}

#[test]
fn a_page_that_closes_releases_the_program_though_another_watches() {
    let (live, program, page) = held_at_a_breakpoint();
    let mut other = Page::watching(&live, 0);
    other.until_held();
    drop(page);
    program.assert_runs();
    assert_eq!(other.until(|line| line["held"] == false)["breakpoints"], json!([]));
}

#[test]
fn a_page_that_falls_silent_releases_the_program() {
    let (_live, program, _page) = held_at_a_breakpoint();
    program.assert_runs();
}

#[test]
fn a_page_that_turns_to_another_agent_releases_the_first() {
    let (live, program, mut page) = held_at_a_breakpoint();
    let _other = live.attach("other", ());
    page.ask("watch 1", "reset");
    program.assert_runs();
    page.sync();
}

#[test]
fn what_cannot_be_done_is_answered_and_changes_nothing() {
    let (live, program, mut page) = controlled();
    page.node("shoot");
    for (command, refusal) in [
        ("watch 9", "there is no such agent"),
        ("watch -1", "this is not a command"),
        ("break 3 failed", "the agent has no such node"),
        ("break 1 \"exploded\"", "this is not a command"),
        ("", "this is not a command"),
    ] {
        assert_eq!(page.ask(command, "error")["message"], format!("{command}: {refusal}"));
    }
    let error = Page::open(&live).ask("pause", "error");
    assert_eq!(error["message"], "pause: no agent is being watched");
    program.assert_runs();
}
