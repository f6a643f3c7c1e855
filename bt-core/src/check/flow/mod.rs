//! Starvation, late halts, lost memory and slow clean-ups: one pass from the leaves up.

mod parallel;
mod summary;
mod ways;
mod words;

use self::parallel::Thresholds;
pub(super) use self::summary::Flow;
use self::ways::{FAILURE, Marks, RUNNING, SUCCESS, Ways, only_if};
use super::class::Class;
use super::finding::{Cause, Culprit, Fault, Findings, Place};
use super::table::{Lint, Rule, Typed};
use crate::inspect::source::Number;

/// Spares a tree of nothing but functions and jumps the cost of [`analyse`].
pub(super) const fn may_find_fault(tree: Typed<'_>) -> bool {
    let (mut rules, mut classes) = (tree.table.rules, tree.classes);
    while let ([rule, later_rules @ ..], [class, later_classes @ ..]) = (rules, classes) {
        match (rule, class) {
            (Rule::Leaf, Class::Command | Class::Condition | Class::Polled)
            | (Rule::Sequence | Rule::ReactiveSequence, _)
            | (Rule::Fallback | Rule::ReactiveFallback, _) => {}
            _ => return true,
        }
        (rules, classes) = (later_rules, later_classes);
    }
    false
}

/// The flow of a tree of at most `N` nodes. Its faults go to `findings`.
pub(super) const fn analyse<const N: usize>(tree: Typed<'_>, findings: &mut Findings) -> Flow {
    // Going backwards, a node finds its children's flows on top of a stack that grows downwards.
    let (mut stack, mut top) = ([const { Flow::function(0) }; N], N);
    let mut analysis = Analysis { tree, findings };
    let mut node = tree.table.last(1);
    while node > 0 {
        let (mut count, mut child) = (0, node + 1);
        while child <= tree.table.last(node) {
            (count, child) = (count + 1, tree.table.last(child) + 1);
        }
        let children = stack.split_at_mut(top).1.split_at_mut(count as usize).0;
        let flow = analysis.node(node, children, count);
        top = top + count as usize - 1;
        stack[top] = flow;
        node -= 1;
    }
    stack[top]
}

struct Analysis<'a> {
    tree: Typed<'a>,
    findings: &'a mut Findings,
}

impl Analysis<'_> {
    const fn node(&mut self, node: Number, children: &mut [Flow], count: u16) -> Flow {
        let (rule, place) = (self.tree.rule(node), self.tree.table.place(node));
        let [first, ..] = *children else { return self.leaf(place) };
        let flow = match rule {
            Rule::Parallel(successes, failures) | Rule::Join(successes, failures) => {
                let waits = matches!(rule, Rule::Join(..));
                parallel::flow(children, Thresholds { successes, failures, waits })
            }
            Rule::AnyThreshold => parallel::flow_of_any(children, count),
            Rule::If | Rule::ReactiveIf => {
                let otherwise = if count == 3 { children[2] } else { Flow::function(FAILURE) };
                self.branches(first, [children[1], otherwise], matches!(rule, Rule::ReactiveIf))
            }
            Rule::Invert => first.mapped(FAILURE, SUCCESS),
            Rule::ForceSuccess => first.mapped(SUCCESS, SUCCESS),
            Rule::ForceFailure => first.mapped(FAILURE, FAILURE),
            Rule::Repeat(count) => first.looped(SUCCESS, count, place),
            Rule::Retry(count) => first.looped(FAILURE, count, place),
            Rule::Once => first.once(place),
            Rule::Timeout => first.timeout(),
            Rule::Cooldown => first.cooldown(place),
            Rule::Preempt => first.preempting(Culprit::new(place, Cause::Preempts)),
            Rule::Finally => {
                self.require_instant(self.tree.table.last(node + 1) + 1);
                let mut flow = Flow { halts: true, ..first };
                flow.memories.add(children[1].memories, ways::Map::to(first.can, first.can));
                flow.preempting(Culprit::new(place, Cause::Preempts))
            }
            // A score of NaN is a way round, and weights that are all zero are not.
            Rule::Utility => self.list(rule, children, place).or(&Flow::function(FAILURE)),
            Rule::Control => self.list(rule, children, place).controlled(&Flow::function(0)),
            Rule::Leaf
            | Rule::Sequence
            | Rule::ReactiveSequence
            | Rule::Fallback
            | Rule::ReactiveFallback
            | Rule::Checkpoint
            | Rule::Match
            | Rule::ReactiveMatch
            | Rule::Weighted => self.list(rule, children, place),
        };
        self.allowing(flow.settled(place), node)
    }

    const fn leaf(&mut self, place: Place) -> Flow {
        let class = self.tree.class(place.node);
        if let Some(culprit) = lost_memory(class, place)
            && !self.tree.table.allows(Lint::LostMemory, place.node)
        {
            self.findings.add(culprit.at(), Fault::LosesMemory(culprit));
        }
        self.allowing(Flow::leaf(class, place), place.node)
    }

    const fn allowing(&self, mut flow: Flow, node: Number) -> Flow {
        if !self.tree.table.allowed.is_empty() {
            if self.tree.table.allows(Lint::LateHalt, node) {
                flow.is_textbook |= flow.is_unseen || flow.exposed.pop().is_some();
                flow.exposed = Marks::NONE;
            }
            if self.tree.table.allows(Lint::LostMemory, node) {
                flow.memories = Marks::NONE;
            }
        }
        flow
    }

    /// A word with any number of children is that word over its first child and the rest.
    const fn list(&mut self, rule: Rule, children: &[Flow], place: Place) -> Flow {
        let (mut rest, mut position) = (children[children.len() - 1], children.len() - 1);
        while position > 0 {
            position -= 1;
            let mut first = children[position];
            let goes_on = match rule {
                Rule::Fallback | Rule::ReactiveFallback => FAILURE,
                _ => SUCCESS,
            };
            rest = match rule {
                Rule::ReactiveSequence | Rule::ReactiveFallback => {
                    self.react(&mut first, goes_on, &mut rest);
                    first.chained(goes_on, &rest)
                }
                Rule::ReactiveMatch | Rule::Utility => {
                    switch(&mut first, &mut rest);
                    first.or(&rest)
                }
                Rule::Match | Rule::Weighted => first.or(&rest),
                Rule::Checkpoint => first.checkpoint(&rest, place),
                Rule::Control => first.controlled(&rest),
                _ => first.chained(goes_on, &rest),
            };
        }
        rest
    }

    const fn branches(&mut self, mut test: Flow, mut branches: [Flow; 2], reactive: bool) -> Flow {
        let [then, otherwise] = &mut branches;
        if reactive {
            self.react(&mut test, SUCCESS, then);
            self.react(&mut test, FAILURE, otherwise);
            if test.can & SUCCESS != 0 && test.can & FAILURE != 0 {
                switch(then, otherwise);
            }
        }
        test.then(then, otherwise)
    }

    /// A reactive node starts `earlier` on every tick, and after `result` goes back to `later`.
    const fn react(&mut self, earlier: &mut Flow, result: Ways, later: &mut Flow) {
        if later.can & RUNNING == 0 {
            return;
        }
        if let Some((_, culprit)) = { earlier.obstacles }.take(result).pop()
            && !self.tree.table.allows(Lint::Starvation, culprit.outer.node)
        {
            self.findings.add(culprit.at(), Fault::Starves(culprit));
        }
        let mut exposed = earlier.exposed.take(only_if(later.halts, result));
        while let Some((_, culprit)) = exposed.pop() {
            self.findings.add(culprit.at(), Fault::HaltsLate(culprit));
        }
        earlier.memories.take(result);
        later.memories.take(only_if(earlier.interrupts(), RUNNING));
    }

    const fn require_instant(&mut self, clean_up: Number) {
        let mut node = clean_up;
        while node <= self.tree.table.last(clean_up) {
            if matches!(self.tree.rule(node), Rule::Leaf) && !self.tree.class(node).is_instant() {
                let culprit = Culprit::new(self.tree.table.place(node), Cause::TakesTicks);
                self.findings.add(culprit.at(), Fault::IsNotInstant(culprit));
            }
            node += 1;
        }
    }
}

/// Two branches of which either can be halted for the other, and be started again later.
const fn switch(one: &mut Flow, other: &mut Flow) {
    one.memories.take(other.can & RUNNING);
    other.memories.take(one.can & RUNNING);
}

/// A word in a task that nothing in that task starts again.
const fn lost_memory(class: &Class, place: Place) -> Option<Culprit> {
    match class {
        Class::Task(made) => match Flow::leaf(made, place).memories.pop() {
            Some((_, culprit)) => Some(culprit),
            None => lost_memory(made, place),
        },
        Class::Either(one, other) => match lost_memory(one, place) {
            None => lost_memory(other, place),
            culprit => culprit,
        },
        _ => None,
    }
}
