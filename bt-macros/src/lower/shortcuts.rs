//! Spares a tick its second `match` on the index.
//!
//! A part under a reactive node is resumed by way of its guards, after which the tick has to look at
//! the index again. An arm with its own copy of the guards can jump straight to the part.

use std::collections::HashMap;

use super::{Action, Block, Label, Part, PartId, Target, arm_for};
use crate::syntax::Outcome;

/// Each copy costs compile time, and the more guards, the less a `match` matters beside them.
const MOST_GUARDS: usize = 3;

/// The shortest way from a `match` to a part that is running.
pub struct Shortcut {
    /// The block with the `match`.
    pub from: Label,
    pub guards: Vec<Guard>,
    pub to: PartId,
}

/// A part that is ticked on the way.
pub struct Guard {
    pub part: PartId,
    pub displaces: PartId,
    /// The result after which the way goes on.
    pub passes: Outcome,
    /// Where the tick goes after the other result.
    pub otherwise: Target,
}

/// At most one for each part, from the first `match` that has one.
pub fn shortcuts(blocks: &[Block], parts: &[Part<'_>]) -> Vec<Shortcut> {
    let actions = blocks.iter().map(|block| (block.label, &block.action)).collect();
    let shortcut = |to| {
        let search = Search { actions: &actions, running: to };
        blocks.iter().filter(|block| block.action.tests_index()).find_map(|block| {
            let way = search.way(Target::Block(block.label), MOST_GUARDS)?;
            (way.matches > 1).then_some(Shortcut { from: block.label, guards: way.guards, to })
        })
    };
    (0..parts.len()).filter_map(shortcut).collect()
}

struct Search<'a> {
    actions: &'a HashMap<Label, &'a Action>,
    running: PartId,
}

#[derive(Default)]
struct Way {
    guards: Vec<Guard>,
    matches: usize,
}

impl Search<'_> {
    /// The way to the running part, past no more than so many `guards` and no word with state.
    fn way(&self, from: Target, guards: usize) -> Option<Way> {
        let Target::Block(label) = from else { return None };
        match self.actions[&label] {
            Action::Tick { part, .. } if *part == self.running => Some(Way::default()),
            &Action::Tick { part, displaces: Some(displaces), success, failure } => {
                let past = |passes, next, otherwise| {
                    let mut way = self.way(next, guards.checked_sub(1)?)?;
                    way.guards.insert(0, Guard { part, displaces, passes, otherwise });
                    Some(way)
                };
                let ways = [
                    past(Outcome::Success, success, failure),
                    past(Outcome::Failure, failure, success),
                ];
                ways.into_iter().flatten().min_by_key(|way| way.guards.len())
            }
            action @ Action::Dispatch { arms, otherwise } => {
                let way = self.way(arm_for(arms, *otherwise, Some(self.running)), guards)?;
                Some(Way { matches: way.matches + usize::from(action.tests_index()), ..way })
            }
            // If this halts the running part, no way leads on to it but through a loop.
            Action::Halt { next, .. } => self.way(*next, guards),
            _ => None,
        }
    }
}
