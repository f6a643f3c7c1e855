//! What a tree remembers between ticks.

use crate::interpreter::Interpreter;
use crate::{Kind, Leaf, NodeId, Oracle, Panic, Status, Tree};

/// What one node remembers. Each kind uses the few fields that it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    /// It has started, and has neither finished nor been halted.
    pub live: bool,
    /// The child that it is at.
    pub index: usize,
    pub successes: usize,
    pub failures: usize,
    /// Its argument, or for a `timeout` or a `Wait`, its deadline.
    pub limit: u32,
    /// A `finally` has yet to begin its clean-up.
    pub owes_clean_up: bool,
    pub kept: Kept,
}

/// What outlasts a run of its node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kept {
    pub checkpoint: usize,
    pub result: Option<Status>,
    pub cooling_until: u32,
    /// What a `let` or a `match` has bound, or the position of a loop's item.
    pub value: Option<u32>,
}

/// The state of one [`Tree`], which every method must be given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(Vec<Memory>);

#[expect(clippy::missing_errors_doc, reason = "an error is always a leaf's panic")]
impl State {
    /// The state of a new tree.
    #[must_use]
    pub fn new(tree: &Tree) -> Self {
        Self(vec![Memory::default(); tree.ids().len()])
    }

    /// Ticks the root.
    pub fn tick(&mut self, tree: &Tree, oracle: &mut dyn Oracle) -> Result<Status, Panic> {
        Interpreter::new(tree, &mut self.0, oracle).tick(0)
    }

    /// Halts the root.
    pub fn halt(&mut self, tree: &Tree, oracle: &mut dyn Oracle) -> Result<(), Panic> {
        Interpreter::new(tree, &mut self.0, oracle).halt(0)
    }

    /// Halts the root, and has every node forget.
    pub fn reset(&mut self, tree: &Tree, oracle: &mut dyn Oracle) -> Result<(), Panic> {
        self.halt(tree, oracle)?;
        Interpreter::new(tree, &mut self.0, oracle).forget_places(0);
        *self = Self::new(tree);
        forget(tree, 0, oracle);
        Ok(())
    }

    /// Whether a node is running.
    #[must_use]
    pub fn is_running(&self, id: NodeId) -> bool {
        self.0[id].live
    }
}

fn forget(tree: &Tree, id: NodeId, oracle: &mut dyn Oracle) {
    match tree[id].kind {
        Kind::Leaf(Leaf::Node) => oracle.forget(id),
        // After the halt, a task holds nothing.
        kind if kind.is_task() => {}
        _ => tree.children(id).into_iter().for_each(|child| forget(tree, child, oracle)),
    }
}
