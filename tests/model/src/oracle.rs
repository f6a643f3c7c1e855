//! The world that a tree runs in.

use crate::{Kind, Leaf, NodeId};

/// What a tick gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Finished well.
    Success,
    /// Finished badly.
    Failure,
    /// Not finished.
    Running,
}

/// What happens to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// It is ticked, and was not running. What it displaces as it starts is halted first.
    Start,
    /// It gave a result.
    Result(Status),
    /// It was halted, after its children were.
    Halt,
    /// It waits for a stop: to start, to be ticked or to give its result.
    Waiting,
    /// A halted leaf, or the clean-up of a `finally`, has not come to its end at once.
    Stopping,
    /// It has now.
    Stopped,
    /// A `pause_while` holds its child.
    Paused,
}

/// A leaf panicked. The tree is left as it was at that moment, and must be halted next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panic;

/// Decides all that a tree does not, and hears all that it does.
#[expect(clippy::missing_errors_doc, reason = "an error is always the leaf's panic")]
pub trait Oracle {
    /// Ticks a leaf. A command must succeed, and an instant one must not give Running.
    fn tick(&mut self, id: NodeId, leaf: Leaf) -> Result<Status, Panic>;

    /// Which of `options` ways a `match` or a [`Pick`](crate::Kind::Pick) takes, from 0.
    fn choice(&mut self, id: NodeId, options: usize) -> usize;

    /// The scores of a `Utility`, where `None` is NaN. By default, one child or none beats any margin.
    fn scores(&mut self, id: NodeId, children: usize) -> Vec<Option<u8>> {
        let winner = self.choice(id, children + 1);
        (0..children).map(|child| (child == winner).then_some(0)).collect()
    }

    /// Stands for the scores or weights that a `Ranked`, a `Weighted` or a `random_fallback` reads at its start.
    fn survey(&mut self, _: NodeId) -> u64 {
        0
    }

    /// The child that such a node tries next, out of those that are `left`.
    fn pick(&mut self, id: NodeId, kind: Kind, _survey: u64, left: &[usize]) -> Option<usize> {
        let may_skip = kind != Kind::RandomFallback { is_weighted: false };
        left.get(self.choice(id, left.len() + usize::from(may_skip))).copied()
    }

    /// Makes a value for a `let` or a `match`. As a list, it has that many items.
    fn value(&mut self, id: NodeId) -> u32;

    /// Drops such a value.
    fn release(&mut self, _: NodeId, _value: u32) {}

    /// Shows a leaf one of the values in its scope. That of a loop is the item's position.
    fn show(&mut self, _binder: NodeId, _value: u32) {}

    /// Hears that a `checkpoint_for` starts past its first item.
    fn skip_items(&mut self, _: NodeId) {}

    /// The time in milliseconds.
    fn now(&mut self) -> u32;

    /// The value of an [`Argument::Read`](crate::Argument::Read).
    fn argument(&mut self, _: NodeId) -> u32 {
        1
    }

    /// What an [`Argument::Drawn`](crate::Argument::Drawn) adds to its lesser end: below `width`, unless that is 0.
    fn part_of(&mut self, id: NodeId, width: u32) -> u32 {
        if width > 1 && self.choice(id, 2) == 1 { width - 1 } else { 0 }
    }

    /// Hears what happens to every node.
    fn event(&mut self, _: NodeId, _: Event) {}

    /// Calls the function that makes a task.
    fn create(&mut self, _: NodeId) -> Result<(), Panic> {
        Ok(())
    }

    /// Halts a node leaf or a task leaf.
    fn halt(&mut self, _: NodeId) -> Result<(), Panic> {
        Ok(())
    }

    /// Whether such a leaf is still stopping.
    fn stopping(&mut self, _: NodeId) -> Result<bool, Panic> {
        Ok(false)
    }

    /// Whether a `pause_while` holds.
    fn pauses(&mut self, id: NodeId) -> bool {
        self.choice(id, 2) == 1
    }

    /// Drops a task leaf.
    fn discard(&mut self, _: NodeId) {}

    /// Has a node leaf forget, in a reset.
    fn forget(&mut self, _: NodeId) {}
}
