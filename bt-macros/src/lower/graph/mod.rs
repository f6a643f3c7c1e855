//! Turns a machine's [`Flow`] into blocks and jumps. Only a new round jumps backwards.
//!
//! While a part is ticked, the index names that part, or nothing, or a part in a later child of a
//! reactive node above it. That one is halted when the tick leaves the reactive node.

mod decorators;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::block::{Action, Block, Label, PartId, Target};
use super::flow::{Flow, dispatch, reentry, start};
use super::machine::{Part, PartKind};
use crate::syntax::{Mode, Number, Outcome, Shape};

pub fn blocks(root: &Flow, parts: &[Part<'_>]) -> Vec<Block> {
    let mut graph = Graph { parts, blocks: Vec::new() };
    graph.push(Label::Entry, dispatch(root));
    let exits = Exits {
        success: Target::Return(Outcome::Success),
        failure: Target::Return(Outcome::Failure),
    };
    graph.flow(root, exits, None);
    without_unreachable(graph.blocks)
}

/// Where a node goes when it finishes.
#[derive(Clone, Copy)]
struct Exits {
    success: Target,
    failure: Target,
}

impl Exits {
    fn after(self, outcome: Outcome) -> Target {
        match outcome {
            Outcome::Success => self.success,
            Outcome::Failure => self.failure,
        }
    }

    /// Goes to `matching` after `outcome`, and to `other` after its opposite.
    fn split(outcome: Outcome, matching: Target, other: Target) -> Self {
        match outcome {
            Outcome::Success => Self { success: matching, failure: other },
            Outcome::Failure => Self { success: other, failure: matching },
        }
    }
}

struct Graph<'a, 't> {
    parts: &'a [Part<'t>],
    blocks: Vec<Block>,
}

impl Graph<'_, '_> {
    fn push(&mut self, label: Label, action: Action) {
        self.blocks.push(Block { label, action });
    }

    /// Adds the blocks of `flow`. A part from `displaces` on may be running meanwhile.
    fn flow(&mut self, flow: &Flow, exits: Exits, displaces: Option<PartId>) {
        let Some(PartKind::End(reach)) = self.parts[flow.ends.clone()].first().map(|it| &it.kind)
        else {
            return self.word(flow, exits, displaces);
        };
        let own = decorators::own_exits(flow);
        self.word(
            flow,
            if reach.is_kept { Exits { success: own.success, ..exits } } else { own },
            displaces,
        );
        for outcome in [Outcome::Failure, Outcome::Success] {
            let release = Action::Release { parts: flow.ends.clone(), next: exits.after(outcome) };
            self.push(Label::Exit(flow.node, outcome), release);
        }
    }

    fn word(&mut self, flow: &Flow, exits: Exits, displaces: Option<PartId>) {
        match flow.shape {
            Shape::Part | Shape::Branch(_) | Shape::Focus => {
                let (part, Exits { success, failure }) = (flow.parts.start, exits);
                self.push(Label::Tick(part), Action::Tick { part, displaces, success, failure });
            }
            Shape::Map(success, failure) => {
                let exits = Exits { success: exits.after(success), failure: exits.after(failure) };
                self.flow(&flow.children[0], exits, displaces);
            }
            Shape::Chain(goes_on, mode) => self.chain(flow, goes_on, mode, exits, displaces),
            Shape::If(mode) => self.branches(flow, mode, exits, displaces),
            Shape::Decorator(kind) => self.decorator(flow, kind, exits, displaces),
            Shape::Checkpoint => self.checkpoint(flow, exits, displaces),
            Shape::Finally => self.finally(flow, exits, displaces),
            Shape::Preempt => self.preempt(flow, exits, displaces),
        }
    }

    fn chain(
        &mut self,
        flow: &Flow,
        goes_on: Outcome,
        mode: Mode,
        exits: Exits,
        displaces: Option<PartId>,
    ) {
        let gives_up = exits.after(goes_on.opposite());
        for pair in flow.children.windows(2) {
            let (child, next) = (&pair[0], &pair[1]);
            if mode == Mode::Remembers {
                self.flow(child, Exits::split(goes_on, start(next), gives_up), displaces);
            } else {
                let leave = Target::Block(Label::Leave(flow.node));
                self.flow(
                    child,
                    Exits::split(goes_on, reentry(next), leave),
                    Some(next.parts.start),
                );
                self.resume(next);
            }
        }
        self.flow(&flow.children[flow.children.len() - 1], exits, displaces);
        if mode == Mode::Reactive {
            self.leave(flow, gives_up);
        }
    }

    fn branches(&mut self, flow: &Flow, mode: Mode, exits: Exits, displaces: Option<PartId>) {
        let (test, then, otherwise) = (&flow.children[0], &flow.children[1], flow.children.get(2));
        if mode == Mode::Remembers {
            let failure = otherwise.map_or(exits.failure, start);
            self.flow(test, Exits { success: start(then), failure }, displaces);
            return flow.children[1..]
                .iter()
                .for_each(|branch| self.flow(branch, exits, displaces));
        }
        let switch_to = |branch: &Flow| Target::Block(Label::Switch(branch.parts.start));
        let test_exits = match otherwise {
            Some(otherwise) => Exits { success: switch_to(then), failure: switch_to(otherwise) },
            None => {
                Exits { success: reentry(then), failure: Target::Block(Label::Leave(flow.node)) }
            }
        };
        self.flow(test, test_exits, Some(then.parts.start));
        for (branch, other) in [(Some(then), otherwise), (otherwise, Some(then))] {
            let Some(branch) = branch else { continue };
            if let Some(other) = other {
                let within = self.numbers(other, other);
                self.push(
                    Label::Switch(branch.parts.start),
                    Action::Halt { node: flow.node, within, next: reentry(branch) },
                );
            }
            self.resume(branch);
            self.flow(branch, exits, displaces);
        }
        self.leave(flow, exits.failure);
    }

    fn resume(&mut self, child: &Flow) {
        self.push(Label::Resume(child.parts.start), dispatch(child));
    }

    fn leave(&mut self, flow: &Flow, next: Target) {
        let Some(second) = flow.children.get(1) else { return };
        let within = self.numbers(second, flow);
        self.push(Label::Leave(flow.node), Action::Halt { node: flow.node, within, next });
    }

    /// The numbers of the nodes from the start of `first` to the last part of `last`.
    fn numbers(&self, first: &Flow, last: &Flow) -> RangeInclusive<Number> {
        first.node..=self.parts[last.parts.end - 1].number()
    }
}

/// Drops the blocks that no tick reaches, such as those after a `force_failure` in a sequence.
fn without_unreachable(blocks: Vec<Block>) -> Vec<Block> {
    // An arm of a dispatch is taken only if its part has run, so a fresh start decides what is live.
    let mut reached = HashSet::from([Label::Entry]);
    for block in &blocks {
        if reached.contains(&block.label) {
            if let Label::Enter(node) = block.label {
                // A `timeout` is revisited only when it is resumed.
                reached.insert(Label::Revisit(node));
            }
            let targets = match &block.action {
                Action::Dispatch { otherwise, .. } => vec![Target::Block(*otherwise)],
                action => action.targets(),
            };
            reached.extend(targets.into_iter().filter_map(|target| match target {
                Target::Block(label) => Some(label),
                Target::Return(_) => None,
            }));
        }
    }
    let mut live: Vec<_> =
        blocks.into_iter().filter(|block| reached.contains(&block.label)).collect();
    for block in &mut live {
        if let Action::Dispatch { arms, .. } = &mut block.action {
            arms.retain(|arm| reached.contains(&arm.0));
        }
    }
    live
}
