//! The smallest deterministic automaton that takes the same sequences of steps as a node.
//!
//! It forgets whatever neither the parent nor the guarantee can see, so a branch of hundreds of
//! nodes usually has the summary of one leaf.

use super::step::{Roles, Step};

/// A new node is in the first state. Nodes that behave alike have equal summaries.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Summary {
    pub states: Vec<State>,
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub is_running: bool,
    pub running: Roles,
    /// Each with the state that it leads to.
    pub ticks: Vec<(Step, usize)>,
    pub halts: Vec<(Step, usize)>,
}

impl State {
    pub fn edges(&self) -> impl Iterator<Item = &(Step, usize)> {
        self.ticks.iter().chain(&self.halts)
    }
}
