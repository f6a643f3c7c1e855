//! Divides a tree into machines: which nodes become jumps, and which become parts.

use std::ops::Range;

use super::chunk::{self, Piece};
use super::{Machine, Part, PartId, PartKind, graph};
use crate::syntax::{Mode, Node, Number, Outcome, Word};

/// The nodes of one machine that become jumps, with its parts as their leaves.
pub struct Flow {
    pub shape: Shape,
    /// For a chunk, the number of its first node.
    pub node: Number,
    pub parts: Range<PartId>,
    pub children: Vec<Flow>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Part,
    /// Goes on to the next child after this outcome.
    Chain(Outcome, Mode),
    If(Mode),
    /// Gives these for the child's Success and Failure.
    Map(Outcome, Outcome),
    /// Its first part is its own state.
    Decorator(Decorator),
    /// Its first part is its own state. A run of its children is a `checkpoint_sequence` too.
    Checkpoint,
    /// Its only child is the body, and its last part the clean-up.
    Finally,
    Preempt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decorator {
    /// Acts only when it starts and when it finishes.
    Plain,
    Timeout,
    /// Begins another round after this outcome.
    Loop(Outcome),
}

impl Shape {
    pub fn of(node: &Node) -> Self {
        match node.word() {
            Some(Word::Chain(goes_on, mode)) => Self::Chain(goes_on, mode),
            Some(Word::If(mode)) => Self::If(mode),
            Some(Word::Invert) => Self::Map(Outcome::Failure, Outcome::Success),
            Some(Word::Force(outcome)) => Self::Map(outcome, outcome),
            Some(Word::Once | Word::Cooldown) => Self::Decorator(Decorator::Plain),
            Some(Word::Timeout) => Self::Decorator(Decorator::Timeout),
            Some(Word::Loop(goes_on)) => Self::Decorator(Decorator::Loop(goes_on)),
            Some(Word::Checkpoint) => Self::Checkpoint,
            Some(Word::Finally) => Self::Finally,
            Some(Word::Preempt) => Self::Preempt,
            _ => Self::Part,
        }
    }

    pub fn is_reactive(self) -> bool {
        matches!(self, Self::Chain(_, Mode::Reactive) | Self::If(Mode::Reactive))
    }
}

pub fn machine(root: &Node) -> Machine<'_> {
    let mut builder = Builder::new(chunk::weight(root));
    let flow = builder.node(root, false, 0);
    builder.finish(&flow)
}

struct Builder<'t> {
    parts: Vec<Part<'t>>,
    /// That of the whole machine, before it is cut.
    weight: usize,
}

impl<'t> Builder<'t> {
    fn new(weight: usize) -> Self {
        Self { parts: Vec::new(), weight }
    }

    fn finish(self, flow: &Flow) -> Machine<'t> {
        let is_bare = matches!(flow.shape, Shape::Part);
        let blocks = if is_bare { Vec::new() } else { graph::blocks(flow, &self.parts) };
        Machine { parts: self.parts, blocks, is_insulated: self.weight > chunk::INSULATED }
    }

    fn part(&mut self, node: &'t Node, kind: PartKind<'t>, guarded: bool) -> Flow {
        let id = self.parts.len();
        self.parts.push(Part { node, kind, guarded });
        Flow { shape: Shape::Part, node: node.number, parts: id..id + 1, children: Vec::new() }
    }

    fn node(&mut self, node: &'t Node, guarded: bool, level: usize) -> Flow {
        match Shape::of(node) {
            Shape::Part if node.children.is_empty() => self.part(node, PartKind::Leaf, guarded),
            Shape::Part => {
                let children = node.children.iter().map(machine).collect();
                self.part(node, PartKind::Branch(children), guarded)
            }
            Shape::Decorator(_) => {
                let own = self.part(node, PartKind::Decorator, guarded);
                let flow = self.children(node, &node.children, guarded, level);
                Flow { parts: own.parts.start..flow.parts.end, ..flow }
            }
            Shape::Finally => {
                let (body, clean_up) = node.children.split_at(1);
                let flow = self.children(node, body, guarded, level);
                let kind = PartKind::CleanUp(node.number, machine(&clean_up[0]));
                let own = self.part(&clean_up[0], kind, guarded);
                Flow { parts: flow.parts.start..own.parts.end, ..flow }
            }
            _ => self.children(node, &node.children, guarded, level),
        }
    }

    /// Lowers `node` as if it had only these `children`.
    fn children(
        &mut self,
        node: &'t Node,
        children: &'t [Node],
        guarded: bool,
        level: usize,
    ) -> Flow {
        let (shape, first) = (Shape::of(node), self.parts.len());
        if matches!(shape, Shape::Checkpoint) {
            let numbers = children[0].number..=children[children.len() - 1].number;
            self.part(node, PartKind::Checkpoint(numbers), guarded);
        }
        let pieces = if self.weight > chunk::WHOLE {
            chunk::divide(shape, children, level)
        } else {
            children.iter().map(Piece::Keep).collect()
        };
        let children = pieces.into_iter().enumerate().map(|(position, piece)| {
            let guarded = guarded || shape.is_reactive() && position > 0;
            match piece {
                Piece::Keep(child) => self.node(child, guarded, level + 1),
                Piece::Cut(run) => {
                    let mut chunk = Builder::new(self.weight);
                    let flow = match run {
                        [child] => chunk.node(child, false, 0),
                        _ => chunk.children(node, run, false, 0),
                    };
                    self.part(&run[0], PartKind::Chunk(chunk.finish(&flow)), guarded)
                }
            }
        });
        let children = children.collect();
        Flow { shape, node: node.number, parts: first..self.parts.len(), children }
    }
}
