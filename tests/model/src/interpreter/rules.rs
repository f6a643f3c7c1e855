//! What each kind of node does in a tick. When one finishes, its caller halts what still runs.

use std::mem::take;

use super::stops::Rivals;
use super::{Interpreter, Outcome};
use crate::Status::{self, Failure, Running, Success};
use crate::state::Memory;
use crate::{Argument, Kind, Leaf, NodeId};

impl Interpreter<'_> {
    pub(super) fn apply_rule(&mut self, id: NodeId, starts: bool) -> Outcome {
        let children = &self.tree.children(id)[..];
        match self.tree[id].kind {
            Kind::Leaf(leaf) | Kind::Let(leaf) => {
                if !matches!(leaf, Leaf::Node | Leaf::Task) {
                    self.show_values(id);
                }
                let status = self.oracle.tick(id, leaf)?;
                if status == Success && self.tree[id].kind == Kind::Let(Leaf::Task) {
                    let value = self.oracle.value(id);
                    self.bind(id, value);
                }
                Ok(status)
            }
            Kind::BindingMatch | Kind::BindingReactiveMatch => self.binding_match(id, starts),
            Kind::For | Kind::CheckpointFor => self.each(id, starts),
            Kind::Focus => {
                let outside = take(&mut self.threatened);
                let outcome = self.tick(children[0]);
                self.threatened = outside;
                outcome
            }
            Kind::Wait(duration) => {
                Ok(if self.is_due(id, starts, duration) { Success } else { Running })
            }
            Kind::Sequence => self.resume(id, children, Success),
            Kind::Fallback => self.resume(id, children, Failure),
            Kind::ReactiveSequence => self.react(children, Success),
            Kind::ReactiveFallback => self.react(children, Failure),
            Kind::CheckpointSequence => self.checkpoint(id, children),
            Kind::Parallel { .. } | Kind::Race | Kind::Join { .. } => self.tally(id, starts),
            Kind::If => self.branch_once(id, children),
            Kind::ReactiveIf => {
                match self.tick_instead(children[0], Rivals::Later(children[1..].to_vec()))? {
                    Running => Ok(Running),
                    test => self.switch(&children[1..], usize::from(test == Failure)),
                }
            }
            kind @ (Kind::Match | Kind::ReactiveMatch) => {
                if starts || kind == Kind::ReactiveMatch {
                    self.memory[id].index = self.oracle.choice(id, children.len());
                }
                self.switch(children, self.memory[id].index)
            }
            Kind::Invert => self.map(children[0], Failure, Success),
            Kind::ForceSuccess => self.map(children[0], Success, Success),
            Kind::ForceFailure => self.map(children[0], Failure, Failure),
            Kind::Repeat(count) => self.rounds(id, starts, count, Success),
            Kind::Retry(count) => self.rounds(id, starts, count, Failure),
            Kind::PauseWhile => self.pause_while(id),
            Kind::Once => self.once(id),
            Kind::Finally => {
                let status = self.tick(children[0])?;
                if status != Running {
                    self.clean_up(id)?;
                }
                Ok(status)
            }
            Kind::Timeout(limit) if self.is_due(id, starts, limit) => Ok(Failure),
            Kind::Timeout(_) | Kind::Preempt | Kind::Subtree(_) => self.tick(children[0]),
            Kind::Cooldown(pause) => self.cooldown(id, starts, pause),
            Kind::Recharge(pause) => self.recharge(id, starts, pause),
            Kind::RateLimit { period, per_run: false } => self.rate_limit(id, period),
            Kind::RateLimit { period, per_run: true } => self.rate_per_run(id, starts, period),
            Kind::Backoff { count, delay } => self.backoff(id, starts, count, delay),
            Kind::Alongside => self.alongside(children, starts),
            Kind::Pipeline => self.pipeline(id, children),
            Kind::Recovery(count) => self.recovery(id, starts, count),
            Kind::RoundRobin { wraps } => self.round_robin(id, children, wraps),
            Kind::RandomFallback { .. } | Kind::Ranked | Kind::Weighted => {
                self.in_any_order(id, children, starts)
            }
            Kind::Utility { margin } => self.utility(id, children, starts, margin),
            Kind::Beside => self.beside(children),
            Kind::Pick => match self.oracle.choice(id, 2 * children.len()) {
                choice if choice >= children.len() => {
                    self.tick_beside(children, choice - children.len())
                }
                choice => {
                    self.tick_instead(children[choice], Rivals::Others(all_but(children, choice)))
                }
            },
        }
    }

    pub(super) fn resume(&mut self, id: NodeId, children: &[NodeId], go_on: Status) -> Outcome {
        while let Some(&child) = children.get(self.memory[id].index) {
            let status = self.tick(child)?;
            if status != go_on {
                return Ok(status);
            }
            self.memory[id].index += 1;
        }
        Ok(go_on)
    }

    fn react(&mut self, children: &[NodeId], go_on: Status) -> Outcome {
        for (index, &child) in children.iter().enumerate() {
            let later = &children[index + 1..];
            self.is_unbound = false;
            let status = self.tick_instead(child, Rivals::Later(later.to_vec()))?;
            if take(&mut self.is_unbound) && matches!(self.tree[child].kind, Kind::Let(_)) {
                return Ok(self.queue(later[0]));
            }
            if status != go_on {
                return Ok(status);
            }
        }
        Ok(go_on)
    }

    fn checkpoint(&mut self, id: NodeId, children: &[NodeId]) -> Outcome {
        self.memory[id].index = self.memory[id].kept.checkpoint;
        let outcome = self.resume(id, children, Success);
        self.memory[id].kept.checkpoint = self.memory[id].index % children.len();
        outcome
    }

    /// Ticks the unfinished children in order, until enough have succeeded or failed.
    fn tally(&mut self, id: NodeId, starts: bool) -> Outcome {
        let children = self.tree.children(id);
        for &child in &children {
            if starts || self.memory[child].live {
                match self.tick(child)? {
                    Success => self.memory[id].successes += 1,
                    Failure => self.memory[id].failures += 1,
                    Running => {}
                }
                let Memory { successes, failures, .. } = self.memory[id];
                if let Some(status) = self.tree[id].kind.decide(children.len(), successes, failures)
                {
                    return Ok(status);
                }
            }
        }
        Ok(Running)
    }

    fn branch_once(&mut self, id: NodeId, children: &[NodeId]) -> Outcome {
        if self.memory[id].index == 0 {
            self.memory[id].index = match self.tick(children[0])? {
                Running => return Ok(Running),
                Success => 1,
                Failure => 2,
            };
        }
        self.switch(children, self.memory[id].index)
    }

    /// Halts the other branches, then ticks the chosen one. One that is missing fails.
    pub(super) fn switch(&mut self, branches: &[NodeId], chosen: usize) -> Outcome {
        self.halt_all(&all_but(branches, chosen))?;
        branches.get(chosen).map_or(Ok(Failure), |_| self.tick_beside(branches, chosen))
    }

    pub(super) fn tick_beside(&mut self, children: &[NodeId], chosen: usize) -> Outcome {
        self.tick_among(children[chosen], Rivals::Others(all_but(children, chosen)))
    }

    fn map(&mut self, child: NodeId, success: Status, failure: Status) -> Outcome {
        Ok(match self.tick(child)? {
            Success => success,
            Failure => failure,
            Running => Running,
        })
    }

    fn rounds(
        &mut self,
        id: NodeId,
        starts: bool,
        count: Option<Argument>,
        again: Status,
    ) -> Outcome {
        if starts {
            self.memory[id].limit = count.map_or(1, |count| self.evaluate(id, count));
        }
        let mut may_tick = true;
        while self.memory[id].limit > 0 {
            if !may_tick {
                return Ok(Running);
            }
            may_tick = self.memory[id + 1].live;
            let status = self.tick(id + 1)?;
            if status != again {
                return Ok(status);
            }
            // Without a count, one more round is always left.
            self.memory[id].limit -= u32::from(count.is_some());
        }
        Ok(again)
    }

    fn once(&mut self, id: NodeId) -> Outcome {
        if let Some(result) = self.memory[id].kept.result {
            return Ok(result);
        }
        let status = self.tick(id + 1)?;
        self.memory[id].kept.result = (status != Running).then_some(status);
        Ok(status)
    }

    fn cooldown(&mut self, id: NodeId, starts: bool, pause: Argument) -> Outcome {
        if starts {
            if self.oracle.now() < self.memory[id].kept.cooling_until {
                return Ok(Failure);
            }
            self.memory[id].limit = self.evaluate(id, pause);
        }
        let status = self.tick(id + 1)?;
        if status == Success {
            self.memory[id].kept.cooling_until =
                self.oracle.now().saturating_add(self.memory[id].limit);
        }
        Ok(status)
    }

    fn beside(&mut self, children: &[NodeId]) -> Outcome {
        let mut all = Success;
        for child in 0..children.len() {
            match self.tick_beside(children, child)? {
                Success => {}
                Failure => return Ok(Failure),
                Running => all = Running,
            }
        }
        Ok(all)
    }

    /// Whether `duration` has passed since the node started.
    fn is_due(&mut self, id: NodeId, starts: bool, duration: Argument) -> bool {
        let now = self.oracle.now();
        if starts {
            let duration = self.evaluate(id, duration);
            self.memory[id].limit = now.saturating_add(duration);
            return duration == 0;
        }
        now >= self.memory[id].limit
    }

    pub(super) fn evaluate(&mut self, id: NodeId, argument: Argument) -> u32 {
        match argument {
            Argument::Fixed(value) => value,
            Argument::Read => self.oracle.argument(id),
            Argument::Drawn(one, other) => {
                one.min(other) + self.oracle.part_of(id, one.abs_diff(other))
            }
        }
    }
}

fn all_but(ids: &[NodeId], index: usize) -> Vec<NodeId> {
    ids.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &id)| id).collect()
}
