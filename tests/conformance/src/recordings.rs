//! Traces of other implementations, which must be matched call for call.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use bt_core::{Children, Control, Node, Status, bt};
use serde::Deserialize;

use crate::status;

include!(concat!(env!("OUT_DIR"), "/recordings.rs"));

type Replay = fn(&Case);

#[derive(Deserialize)]
struct Case {
    id: String,
    tree: String,
    /// The leaves' answers or `halt`, the tree's status, and the calls.
    steps: Vec<(String, Option<String>, String)>,
}

struct World {
    answers: String,
    calls: Vec<String>,
}

struct Leaf {
    number: usize,
    running: bool,
}

fn leaf(number: usize) -> Leaf {
    Leaf { number, running: false }
}

impl Node<World> for Leaf {
    fn tick(&mut self, world: &mut World) -> Status {
        world.calls.push(format!("{}{}", if self.running { 't' } else { 's' }, self.number));
        let answer = status(&world.answers[self.number..=self.number]);
        self.running = answer == Status::Running;
        answer
    }

    fn halt(&mut self, world: &mut World) {
        world.calls.push(format!("h{}", self.number));
        self.running = false;
    }
}

/// `KeepRunningUntilFailure` in BehaviorTree.CPP.
struct KeepRunning;

impl Control<World> for KeepRunning {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), child: &mut impl Children<World>, world: &mut World) -> Status {
        match child.tick(0, world) {
            Status::Success => Status::Running,
            status => status,
        }
    }
}

/// Replays the cases in the `chosen` places.
fn replay_file(name: &str, chosen: &[usize]) {
    let text = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(name)).unwrap();
    let cases: Vec<Case> =
        serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect();
    assert!(!chosen.is_empty(), "{name} has no cases");
    let trees: HashMap<_, _> = TREES.iter().copied().collect();
    for case in chosen.iter().map(|&at| &cases[at]) {
        trees[case.tree.as_str()](case);
    }
    println!("{name}: {} cases agree", chosen.len());
}

/// A closure, since a `dyn Node` would compile the observed tick of every tree as well.
fn replay(mut tree: impl Node<World>, case: &Case) {
    compare(case, &mut |world| {
        if world.answers == "halt" {
            tree.halt(world);
            return None;
        }
        Some(tree.tick(world))
    });
}

fn compare(case: &Case, step: &mut dyn FnMut(&mut World) -> Option<Status>) {
    for (number, (answers, result, calls)) in case.steps.iter().enumerate() {
        let mut world = World { answers: answers.clone(), calls: Vec::new() };
        let actual = (step(&mut world), world.calls.join(" "));
        let expected = (result.as_deref().map(status), calls.clone());
        assert_eq!(actual, expected, "{}, step {number} ({answers}): {}", case.id, case.tree);
    }
}
