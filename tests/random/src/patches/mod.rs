//! Saves a random tree at a random tick, and loads it into an edited one.
//!
//! From there on, every leaf is promised what it is in any run: a halt if it runs, and nothing beside it
//! that it displaces. No leaf runs unless those in front of it have let it, which is `only_after` for
//! every leaf at once. And each clean-up that was owed runs once, unless the load has reported a loss.

mod plan;

use std::collections::HashMap;
use std::marker::PhantomData;

use bt_core::{Node, save};
use bt_model::depth::{is_full, share};
use bt_model::{Kind, Leaf, NodeId, Status, Tree};
use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::plan::Plan;
use crate::promises::Promises;
use crate::script::{Call, Command, Script};
use crate::subject::{self, Plain, Subject};
use crate::world::{PATCHED, World};

const RUNS: u64 = 150;

pub struct Loaded {
    tree: Box<dyn Subject>,
    restarts: bool,
    has_lost: bool,
}

/// The old side of an edit.
pub trait Patch {
    fn old(&mut self) -> &mut dyn Subject;

    /// For each node in the order of writing, whether it runs.
    fn running(&self) -> Vec<bool>;

    fn load(&self) -> Loaded;
}

pub struct Patchable<Old, New>(Plain<Old>, PhantomData<New>);

impl<Old, New> Patchable<Old, New> {
    pub fn new(old: Old) -> Self {
        Self(Plain(old), PhantomData)
    }
}

impl<Old, New> Patch for Patchable<Old, New>
where
    Old: Node<World> + Serialize,
    New: Node<World> + Serialize + DeserializeOwned + 'static,
{
    fn old(&mut self) -> &mut dyn Subject {
        &mut self.0
    }

    fn running(&self) -> Vec<bool> {
        let mut running = Vec::new();
        self.0.0.outline().for_each(|path| running.push(path.is_running()));
        running
    }

    fn load(&self) -> Loaded {
        let load = |save: String| {
            serde_json::from_str::<New>(&save).unwrap_or_else(|it| panic!("{it}: {save}"))
        };
        let (mut restarts, mut has_lost) = (false, false);
        let mut tree = load(serde_json::to_string(&self.0.0).unwrap());
        save::report(&mut tree, |note| {
            (restarts, has_lost) = (restarts || note.restarts, has_lost || note.lost_clean_up);
        });
        // The load of an unedited tree refuses a state that no run can reach.
        let tree = Box::new(Plain(load(serde_json::to_string(&tree).unwrap())));
        Loaded { tree, restarts, has_lost }
    }
}

#[derive(Default, Debug)]
struct Seen {
    went_on: usize,
    restarted: usize,
    lost: usize,
    clean_ups: usize,
}

#[test]
fn an_edited_tree_keeps_its_promises() {
    let mut seen = Seen::default();
    for (plan, build) in plan::all().zip(PATCHED) {
        for run in 0..RUNS {
            let (mut rng, mut calls) = (Rng::with_seed(plan.seed * RUNS + run), Vec::new());
            let verdict = check(&plan, &mut *build(), &mut rng, &mut seen, &mut calls);
            let [old, new] = plan.absent.each_ref().map(|it| (&it.branches, &it.words));
            assert_eq!(verdict, Ok(()), "{}\nwithout {old:?}, then {new:?}\n{calls:?}", plan.whole);
        }
    }
    let Seen { went_on, restarted, lost, clean_ups } = seen;
    assert!(went_on > share(1000) && restarted > share(200), "{seen:?}");
    if is_full() {
        assert!(clean_ups > 20 && (1..restarted).contains(&lost), "{seen:?}");
    }
}

fn check(
    plan: &Plan,
    patch: &mut dyn Patch,
    rng: &mut Rng,
    seen: &mut Seen,
    calls: &mut Vec<Vec<Call>>,
) -> Result<(), String> {
    let tree = &plan.whole;
    let (mut script, mut promises) = (Script::new(tree, rng).without_panics(), Promises::new(tree));
    let (before, after, mut results) = (rng.usize(1..8), rng.usize(..2) * 10, HashMap::new());
    let mut step = |command, subject: &mut dyn Subject, side: usize, is_promised: bool| {
        script.advance(rng, true);
        let step = subject::run(command, subject, false, script.clone());
        calls.push(step.calls.clone());
        for call in &step.calls {
            if let Call::Tick(id, Ok(status)) = *call {
                is_let_through(plan, side, id, &results)?;
                results.insert(id, status);
            }
        }
        if is_promised {
            promises.follow_all(command, &step)?;
        }
        Ok::<_, String>(step)
    };
    for _ in 0..before {
        step(Command::Tick, patch.old(), 0, true)?;
    }
    let old_nodes = tree.ids().filter(|&id| is_present(plan, 0, id));
    let owed: Vec<_> = old_nodes
        .zip(patch.running())
        .filter(|&(id, runs)| runs && tree[id].kind == Kind::Finally)
        .collect();
    let Loaded { tree: mut new, restarts, has_lost } = patch.load();
    *if restarts { &mut seen.restarted } else { &mut seen.went_on } += 1;
    seen.lost += usize::from(has_lost);

    let mut later = Vec::new();
    for _ in 0..after {
        later.extend(step(Command::Tick, &mut *new, 1, !has_lost)?.calls);
    }
    later.extend(step(Command::Halt, &mut *new, 1, !has_lost)?.calls);
    let mut has_stopped = false;
    for _ in 0..200 {
        let stopping = step(Command::Stopping, &mut *new, 1, !has_lost)?;
        later.extend(stopping.calls);
        has_stopped = stopping.outcome == Ok(None);
        if has_stopped {
            break;
        }
    }
    // A clean-up may go on for ever.
    if has_lost || !has_stopped {
        return Ok(());
    }
    promises.check_ended()?;
    for (finally, _) in owed {
        // Its body has been ticked, and it has not begun: else it waits to start, or is stopping.
        let Some(leaf) = first_check(tree, tree.span(finally + 1).end) else { continue };
        let ticks = |calls: &[Call], ids: std::ops::Range<NodeId>| {
            calls
                .iter()
                .filter(|call| matches!(call, Call::Tick(id, _) if ids.contains(id)))
                .count()
        };
        let earlier = calls[..before].concat();
        let last = |ids: std::ops::Range<NodeId>| {
            earlier.iter().rposition(|it| ticks(&[*it], ids.clone()) > 0)
        };
        if last(tree.span(finally + 1)) <= last(leaf..leaf + 1)
            || !(0..2).all(|side| is_present(plan, side, leaf))
        {
            continue;
        }
        seen.clean_ups += 1;
        match ticks(&later, leaf..leaf + 1) {
            0 => return Err(format!("the clean-up of {finally} is lost, and not reported")),
            2.. if after == 0 => return Err(format!("the clean-up of {finally} runs twice")),
            _ => {}
        }
    }
    Ok(())
}

/// The instant leaf that each run of a branch ticks once, at its start.
fn first_check(tree: &Tree, id: NodeId) -> Option<NodeId> {
    match tree[id].kind {
        Kind::Leaf(Leaf::Instant | Leaf::Command) => Some(id),
        Kind::Sequence | Kind::Invert => first_check(tree, id + 1),
        _ => None,
    }
}

fn is_present(plan: &Plan, side: usize, id: NodeId) -> bool {
    let (tree, absent) = (&plan.whole, &plan.absent[side]);
    let is_dropped_with =
        |word: &NodeId| (tree.span(word + 1).end..tree.span(*word).end).contains(&id);
    !absent.words.contains(&id)
        && !absent.words.iter().any(is_dropped_with)
        && !tree.upwards(id).any(|above| absent.branches.contains(&above))
}

/// Whether each leaf in front of `id`, in a sequence or a fallback above it, last gave what lets that go on.
fn is_let_through(
    plan: &Plan,
    side: usize,
    id: NodeId,
    results: &HashMap<NodeId, Status>,
) -> Result<(), String> {
    let tree = &plan.whole;
    for (child, parent) in tree.upwards(id).zip(tree.upwards(id).skip(1)) {
        let onwards = match tree[parent].kind {
            // A clean-up comes when all that is above it may have ended.
            Kind::Finally if child != parent + 1 => break,
            Kind::Sequence | Kind::ReactiveSequence | Kind::CheckpointSequence => Status::Success,
            Kind::Fallback | Kind::ReactiveFallback => Status::Failure,
            _ => continue,
        };
        for front in tree.children(parent).into_iter().take_while(|&it| it < child) {
            let is_check =
                matches!(tree[front].kind, Kind::Leaf(_)) && is_present(plan, side, front);
            if is_check && results.get(&front) != Some(&onwards) {
                return Err(format!("leaf {id} runs without leaf {front}"));
            }
        }
    }
    Ok(())
}
