//! The nodes that choose their order of children.

use super::{Interpreter, Outcome};
use crate::Status::{Failure, Running, Success};
use crate::{Kind, NodeId};

impl Interpreter<'_> {
    pub(super) fn round_robin(&mut self, id: NodeId, children: &[NodeId], wraps: bool) -> Outcome {
        while self.memory[id].failures < children.len() {
            let turn = self.memory[id].kept.turn;
            let status = self.tick(children[turn])?;
            if status == Running {
                return Ok(Running);
            }
            self.memory[id].kept.turn = (turn + 1) % children.len();
            if turn + 1 == children.len() && !wraps {
                break;
            }
            if status == Success {
                return Ok(Success);
            }
            self.memory[id].failures += 1;
        }
        self.memory[id].kept.turn = 0;
        Ok(Failure)
    }

    pub(super) fn in_any_order(
        &mut self,
        id: NodeId,
        children: &[NodeId],
        starts: bool,
    ) -> Outcome {
        if starts {
            self.memory[id].survey = self.oracle.survey(id);
        }
        let mut next = (!starts).then_some(self.memory[id].index);
        loop {
            let memory = self.memory[id];
            let left: Vec<_> =
                (0..children.len()).filter(|it| memory.tried & 1 << it == 0).collect();
            if next.is_none() && !left.is_empty() {
                next = self.oracle.pick(id, self.tree[id].kind, memory.survey, &left);
            }
            let Some(child) = next.take() else { return Ok(Failure) };
            self.memory[id].index = child;
            match self.tick(children[child])? {
                Failure if self.tree[id].kind != Kind::Weighted => {
                    self.memory[id].tried |= 1 << child;
                }
                status => return Ok(status),
            }
        }
    }

    pub(super) fn utility(
        &mut self,
        id: NodeId,
        children: &[NodeId],
        starts: bool,
        margin: u8,
    ) -> Outcome {
        let scores = self.oracle.scores(id, children.len());
        let Some(top) = scores.iter().flatten().copied().max() else { return Ok(Failure) };
        let stays = !starts && scores[self.memory[id].index].is_some_and(|own| top - own <= margin);
        if !stays {
            self.memory[id].index = scores.iter().take_while(|&&score| score != Some(top)).count();
        }
        self.switch(children, self.memory[id].index)
    }
}
