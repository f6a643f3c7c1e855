//! From all that a product can do to its summary.

use std::collections::BTreeMap;

use super::product::Product;
use crate::prove::automata::step::{End, Roles, Step};
use crate::prove::automata::summary::{State, Summary};
use crate::prove::budget::{Budget, Exhausted};
use crate::prove::rules::turn::Situation;

pub fn summarise(product: &Product<'_>, budget: &mut Budget) -> Result<Summary, Exhausted> {
    let states = determinise(product, budget)?;
    Ok(Summary { states: minimise(states, budget)? })
}

/// Numbers values in the order in which they are first seen.
struct Numbering<T> {
    list: Vec<T>,
    numbers: BTreeMap<T, usize>,
}

impl<T: Clone + Ord> Numbering<T> {
    fn new() -> Self {
        Self { list: Vec::new(), numbers: BTreeMap::new() }
    }

    fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.list.push(value.clone());
            self.list.len() - 1
        })
    }
}

/// The subset construction: a state is all the situations that the steps so far can lead to.
fn determinise(product: &Product<'_>, budget: &mut Budget) -> Result<Vec<State>, Exhausted> {
    let mut situations = Numbering::new();
    situations.number(Situation::default());
    let mut edges: Vec<Vec<(Step, usize)>> = Vec::new();
    while let Some(&from) = situations.list.get(edges.len()) {
        let moves = product.moves(from, budget)?.into_iter();
        let mut found: Vec<_> = moves.map(|it| (it.step, situations.number(it.to))).collect();
        found.sort_unstable();
        found.dedup();
        edges.push(found);
    }

    let mut subsets = Numbering::new();
    subsets.number((vec![0], Roles::NONE));
    let mut states = Vec::new();
    while let Some((subset, running)) = subsets.list.get(states.len()) {
        let is_running = situations.list[subset[0]].is_running;
        let mut state = State { is_running, running: *running, ..State::default() };
        let mut all: Vec<_> = subset.iter().flat_map(|&from| &edges[from]).copied().collect();
        budget.spend(all.len())?;
        all.sort();
        all.dedup();
        for alike in all.chunk_by(|left, right| left.0 == right.0) {
            let (step, subset) = (alike[0].0, alike.iter().map(|edge| edge.1).collect());
            let list = if step.end == End::Halted { &mut state.halts } else { &mut state.ticks };
            list.push((step, subsets.number((subset, step.running))));
        }
        states.push(state);
    }
    Ok(states)
}

/// Moore's algorithm. The states come in breadth-first order, and so do their classes.
fn minimise(states: Vec<State>, budget: &mut Budget) -> Result<Vec<State>, Exhausted> {
    let mut looks = Numbering::new();
    let mut classes: Vec<_> = states
        .iter()
        .map(|state| {
            let steps: Vec<_> = state.edges().map(|edge| edge.0).collect();
            looks.number((state.running, steps))
        })
        .collect();
    loop {
        let mut futures = Numbering::new();
        let mut finer = Vec::new();
        for (state, &class) in states.iter().zip(&classes) {
            let next: Vec<_> = state.edges().map(|edge| classes[edge.1]).collect();
            budget.spend(1 + next.len() / 4)?;
            finer.push(futures.number((class, next)));
        }
        if finer == classes {
            break;
        }
        classes = finer;
    }
    let mut kept = Vec::new();
    for (mut state, &class) in states.into_iter().zip(&classes) {
        if class == kept.len() {
            state
                .ticks
                .iter_mut()
                .chain(&mut state.halts)
                .for_each(|edge| edge.1 = classes[edge.1]);
            kept.push(state);
        }
    }
    Ok(kept)
}
