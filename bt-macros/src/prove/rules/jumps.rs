//! The words that are lowered to jumps. Their rules are not restated here: this runs the blocks
//! that [`lower`] makes of them, as the generated `tick` does.

use proc_macro2::TokenStream;

use super::turn::Turn;
use crate::lower::{self, Action, Block, Label, Machine, PartId, Target};
use crate::prove::automata::step::End;
use crate::syntax::{Kind, Node, Number, Word};

/// The blocks of a machine, and the numbers of its parts.
pub struct Graph {
    blocks: Vec<Block>,
    numbers: Vec<Number>,
}

impl Graph {
    /// The machine of one word, with a part for each child.
    pub fn lower(word: Word, children: usize) -> Self {
        let node = |kind, children| Node::new(TokenStream::new(), kind, children);
        let parts = (0..children).map(|_| node(Kind::Broken, Vec::new())).collect();
        let mut root = node(Kind::Word(word, Box::default()), parts);
        root.renumber(1);
        Self::of(lower::tree(&root))
    }

    pub fn of(machine: Machine<'_>) -> Self {
        let numbers = machine.parts.iter().map(|part| part.node.number).collect();
        Self { blocks: machine.blocks, numbers }
    }

    pub fn tick(&self, turn: &mut Turn<'_>) -> End {
        let mut next = Target::Block(Label::Entry);
        for block in &self.blocks {
            if next == Target::Block(block.label) {
                let Some(target) = self.perform(&block.action, turn) else { return End::Running };
                next = target;
            }
        }
        match next {
            Target::Return(outcome) => End::Gives(outcome),
            Target::Block(label) => unreachable!("the jump to {label:?} does not go forward"),
        }
    }

    /// Where the tick goes next, unless a part gives Running.
    fn perform(&self, action: &Action, turn: &mut Turn<'_>) -> Option<Target> {
        let index: Option<PartId> = turn.running();
        match action {
            Action::Dispatch { arms, otherwise, .. } => {
                Some(lower::arm_for(arms, *otherwise, index))
            }
            Action::Tick { part, displaces, success, failure } => {
                let later = index.filter(|&index| displaces.is_some_and(|first| index >= first));
                match turn.tick_displacing(*part, later).end {
                    End::SUCCESS => Some(*success),
                    End::FAILURE => Some(*failure),
                    _ => {
                        if let Some(later) = later {
                            turn.halt(later);
                        }
                        None
                    }
                }
            }
            Action::Halt { within, next, .. } => {
                if let Some(part) = index
                    && within.contains(&self.numbers[part])
                {
                    turn.halt(part);
                }
                Some(*next)
            }
            Action::Queue { next, .. } | Action::Withhold { next, .. } => Some(*next),
            _ => unreachable!("a decorator has a rule, and is not lowered for a proof"),
        }
    }
}
