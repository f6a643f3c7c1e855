//! The shortest sequence of steps that breaks a guarantee.

use std::collections::{BTreeSet, VecDeque};

use super::step::{Roles, Step};
use super::summary::Summary;

/// A breadth-first search, in which the node's parent ticks and halts it at will.
pub fn shortest_violation(summary: &Summary) -> Option<Vec<Step>> {
    let mut seen = BTreeSet::from([0]);
    let mut pending = VecDeque::from([(0, Vec::new())]);
    while let Some((from, so_far)) = pending.pop_front() {
        for &(step, state) in summary.states[from].edges() {
            let steps = || [so_far.as_slice(), &[step]].concat();
            if step.effect().needs || step.running == Roles::BOTH {
                return Some(steps());
            }
            if seen.insert(state) {
                pending.push_back((state, steps()));
            }
        }
    }
    None
}
