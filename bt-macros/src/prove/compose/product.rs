//! A rule together with the summaries of its children: every way in which it can take a turn.

use crate::prove::automata::step::Step;
use crate::prove::automata::summary::Summary;
use crate::prove::budget::{Budget, Exhausted};
use crate::prove::rules::Rule;
use crate::prove::rules::jumps::Graph;
use crate::prove::rules::turn::{Act, Choices, Situation, Turn};

pub struct Product<'a> {
    pub rule: Rule,
    /// Whether the object's Success counts for the rest of the run, as under `only_after`.
    pub lasts: bool,
    pub graph: Option<Graph>,
    pub children: Vec<&'a Summary>,
}

pub struct Move {
    pub step: Step,
    pub acts: Vec<Act>,
    pub to: Situation,
}

impl<'a> Product<'a> {
    pub fn new(rule: Rule, lasts: bool, children: Vec<&'a Summary>) -> Self {
        let graph = match rule {
            Rule::Jumps(word) => Some(Graph::lower(word, children.len())),
            _ => None,
        };
        Self { rule, lasts, graph, children }
    }

    /// Every tick and every halt that can follow `from`.
    pub fn moves(&self, from: Situation, budget: &mut Budget) -> Result<Vec<Move>, Exhausted> {
        let mut moves = Vec::new();
        let mut choices = Choices::default();
        loop {
            let mut turn = Turn::new(&self.children, &mut choices, from);
            let end = if from.is_running && turn.either() {
                Some(self.rule.halt(&mut turn))
            } else {
                self.rule.tick(&mut turn, self.lasts, self.graph.as_ref())
            };
            budget.spend(1 + turn.acts.len())?;
            if let Some(end) = end {
                turn.finish(end);
                if self.lasts {
                    turn.omit_repeats();
                }
                moves.push(Move { step: turn.step, acts: turn.acts, to: turn.situation });
            }
            if !choices.advance() {
                return Ok(moves);
            }
        }
    }
}
