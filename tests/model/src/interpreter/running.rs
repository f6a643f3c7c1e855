//! The words that keep an action going: beside others, after a failure, or at a pace.

use super::{Interpreter, Outcome};
use crate::Status::{Failure, Running, Success};
use crate::{Argument, Holder, Kind, MAX_DELAY, NodeId};

impl Interpreter<'_> {
    pub(super) fn alongside(&mut self, children: &[NodeId], starts: bool) -> Outcome {
        let status = self.tick(children[0])?;
        for &helper in children[1..].iter().filter(|_| status == Running) {
            if (starts || self.is_chosen(helper)) && self.tick(helper)? == Failure {
                return Ok(Failure);
            }
        }
        Ok(status)
    }

    pub(super) fn pipeline(&mut self, id: NodeId, children: &[NodeId]) -> Outcome {
        for &child in &children[..self.memory[id].index] {
            self.again = Some(child);
            let status = self.tick(child)?;
            self.again = None;
            if status == Failure {
                return Ok(Failure);
            }
        }
        self.resume(id, children, Success)
    }

    pub(super) fn recovery(&mut self, id: NodeId, starts: bool, count: Argument) -> Outcome {
        if starts {
            self.memory[id].limit = self.evaluate(id, count);
        }
        let children = self.tree.children(id);
        loop {
            let child = self.memory[id].index;
            match (child, self.tick(children[child])?) {
                (0, Failure) if self.memory[id].limit > 0 => {}
                (1, Success) => self.memory[id].limit -= 1,
                (_, status) => return Ok(status),
            }
            self.memory[id].index = 1 - child;
        }
    }

    pub(super) fn backoff(
        &mut self,
        id: NodeId,
        starts: bool,
        count: Option<Argument>,
        delay: Argument,
    ) -> Outcome {
        if starts {
            self.memory[id].limit = count.map_or(1, |count| self.evaluate(id, count));
        } else if !self.is_chosen(id + 1) && self.oracle.now() < self.memory[id].due {
            return Ok(Running);
        }
        let status = if self.memory[id].limit == 0 { Failure } else { self.tick(id + 1)? };
        if status != Failure || count.is_some() && self.memory[id].limit <= 1 {
            return Ok(status);
        }
        let least = match delay {
            Argument::Fixed(delay) => delay.max(1),
            Argument::Drawn(one, other) => one.min(other).max(1),
            Argument::Read => 1,
        };
        let delay = self.evaluate(id, delay) << self.memory[id].failures;
        self.memory[id].due = self.oracle.now().saturating_add(delay.min(MAX_DELAY));
        self.memory[id].limit -= u32::from(count.is_some());
        // Further doublings change nothing, and a search must come to an end.
        self.memory[id].failures += usize::from(least << self.memory[id].failures < MAX_DELAY);
        Ok(Running)
    }

    pub(super) fn recharge(&mut self, id: NodeId, starts: bool, pause: Argument) -> Outcome {
        if !starts {
            return self.tick(id + 1);
        }
        let now = self.oracle.now();
        if now < self.memory[id].kept.cooling_until {
            return Ok(Failure);
        }
        let status = self.tick(id + 1)?;
        if status != Failure {
            self.hold_back(id, now, pause);
        }
        Ok(status)
    }

    pub(super) fn rate_limit(&mut self, id: NodeId, period: Argument) -> Outcome {
        if !self.is_chosen(id + 1) {
            let now = self.oracle.now();
            if now < self.memory[id].kept.cooling_until {
                return Ok(Running);
            }
            self.hold_back(id, now, period);
        }
        self.tick(id + 1)
    }

    pub(super) fn rate_per_run(&mut self, id: NodeId, starts: bool, period: Argument) -> Outcome {
        let now = self.oracle.now();
        if starts && !self.is_ticked_again(id) {
            self.hold_back(id, now, period);
        } else if !self.is_chosen(id + 1) && now < self.memory[id].kept.cooling_until {
            return Ok(Running);
        }
        let status = self.tick(id + 1)?;
        if status == Success {
            self.hold_back(id, now, period);
        }
        Ok(status)
    }

    /// Whether it is a child that a `pipeline` has passed, or the root of a subtree there.
    fn is_ticked_again(&self, id: NodeId) -> bool {
        let is_holder =
            |it| matches!(self.tree[it].kind, Kind::Subtree(Holder::Value | Holder::Boxed));
        self.again.is_some_and(|child| child <= id && (child..id).all(is_holder))
    }

    fn hold_back(&mut self, id: NodeId, from: u32, length: Argument) {
        self.memory[id].kept.cooling_until = from.saturating_add(self.evaluate(id, length));
    }
}
