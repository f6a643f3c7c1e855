//! Works out the flow of each node from those of its children, and finds the faults on the way.

use super::blame::{Question, blame};
use super::contents::contents;
use super::parallel::{self, Thresholds};
use super::summary::{Flow, HALTS, TEXTBOOK, UNSEEN};
use super::turns;
use super::ways::{FAILURE, FINISHED, RUNNING, SUCCESS, Ways, only_if};
use crate::check::class::Class;
use crate::check::finding::{Culprit, Fault, Findings};
use crate::check::table::{Lint, MAX_NODES, Rule, Typed};
use crate::inspect::source::Number;

pub struct Pass<'a> {
    pub tree: Typed<'a>,
    /// Where the faults go, if they are wanted.
    pub findings: Option<&'a mut Findings>,
    /// For [`blame`]: the nodes after the first of these count as harmless. If there are more,
    /// they say the same of the subtree at that node.
    pub limits: &'a [Number],
    /// Where the flow of each node goes, unless this is empty.
    pub flows: &'a mut [Flow],
    /// For a template: the flows of its children, unless this is empty.
    pub children: &'a [Flow],
}

impl<'a> Pass<'a> {
    pub const fn new(tree: Typed<'a>) -> Self {
        Self { tree, findings: None, limits: &[], flows: &mut [], children: &[] }
    }

    #[expect(clippy::large_stack_arrays, reason = "it runs in rustc, and cannot allocate")]
    pub const fn branch(&mut self, top: Number) -> Flow {
        // Going backwards, a node finds its children's flows on top of a stack that grows downwards.
        let (mut stack, mut height) = ([Flow::FAILS; MAX_NODES], MAX_NODES);
        let table = self.tree.table;
        let is_adjusted = !table.allowed.is_empty() || !self.limits.is_empty();
        let (is_recorded, mut node) = (!self.flows.is_empty(), table.last(top));
        while node >= top {
            let rule = table.rules[node as usize - 1];
            let mut flow = if let Rule::Leaf = rule {
                self.leaf(node)
            } else if let Rule::Let(can_fail) = rule {
                if can_fail { Flow::DECIDES } else { Flow::SUCCEEDS }
            } else {
                let count = table.children(node);
                let children = stack.split_at(height).1.split_at(count as usize).0;
                height += count as usize;
                self.word(node, children, count)
            };
            if flow.can & RUNNING == 0 {
                flow.traits &= !HALTS;
            }
            height -= 1;
            stack[height] = if is_adjusted { self.adjusted(flow, node) } else { flow };
            if is_recorded {
                self.flows[node as usize - 1] = flow;
            }
            node -= 1;
        }
        stack[height]
    }

    const fn leaf(&mut self, node: Number) -> Flow {
        let class = self.tree.classes[node as usize - 1];
        if let Class::Task(_) | Class::Either(..) = class
            && loses_memory(class, &[])
        {
            self.refuse(Question::LosesMemory, node);
        }
        match class {
            Class::Child(child) if !self.children.is_empty() => self.children[child.position],
            _ => flow_of(class, self.limits_below(node)),
        }
    }

    /// The [`limits`](Self::limits) for the subtree or template at `node`.
    pub(super) const fn limits_below(&self, node: Number) -> &'a [Number] {
        match self.limits {
            [limit, inner @ ..] if *limit == node => inner,
            _ => &[],
        }
    }

    const fn word(&mut self, node: Number, children: &[Flow], count: u16) -> Flow {
        let (rule, first) = (self.tree.rule(node), children[0]);
        match rule {
            Rule::Parallel(successes, failures) | Rule::Join(successes, failures) => {
                let waits = matches!(rule, Rule::Join(..));
                parallel::flow(children, Thresholds { successes, failures, waits })
            }
            Rule::AnyThreshold => parallel::flow_of_any(children, count),
            Rule::If | Rule::ReactiveIf => {
                let (mut test, mut then) = (first, children[1]);
                let mut otherwise = if count == 3 { children[2] } else { Flow::FAILS };
                if let Rule::ReactiveIf = rule {
                    self.react(node, 0, &mut test, SUCCESS, &mut then);
                    self.react(node, 0, &mut test, FAILURE, &mut otherwise);
                    if test.can & FINISHED == FINISHED {
                        switch(&mut then, &mut otherwise);
                    }
                }
                test.then(then, otherwise)
            }
            Rule::Invert => first.then(Flow::FAILS, Flow::SUCCEEDS),
            Rule::ForceSuccess => first.then(Flow::SUCCEEDS, Flow::SUCCEEDS),
            Rule::ForceFailure => first.then(Flow::FAILS, Flow::FAILS),
            Rule::Repeat(count) => first.looped(SUCCESS, count),
            Rule::Retry(count) => first.looped(FAILURE, count),
            Rule::Once => first.once(),
            Rule::Timeout => first.timeout(),
            Rule::Cooldown => first.cooldown(),
            Rule::Recharge => first.recharge(),
            Rule::RateLimit => first.rate_limit(),
            Rule::RatePerRun => first,
            Rule::Alongside => parallel::alongside(children),
            Rule::Recovery(count) => first.recovered(children[1], count),
            Rule::RoundRobin(wraps) => turns::round_robin(children, wraps),
            Rule::RandomFallback(may_skip) => turns::in_any_order(children, may_skip),
            Rule::Ranked => turns::in_any_order(children, true),
            Rule::Preempt => first.preempting(),
            Rule::For => first.each(),
            Rule::CheckpointFor => first.each_from_checkpoint(),
            Rule::Focus => first.focused(contents(self.tree, node)),
            Rule::RebindingMatch => {
                let mut flow = self.list(node, Rule::ReactiveMatch, children);
                flow.restart_after(RUNNING);
                flow
            }
            Rule::Finally => first.finally(children[1]),
            Rule::PauseWhile => first.pausing(),
            // A score of NaN is a way round, and weights that are all zero are not.
            Rule::Utility => self.list(node, rule, children).or(Flow::FAILS),
            Rule::Control => self.list(node, rule, children).controlled(),
            Rule::Template => self.template(node, children),
            Rule::Leaf
            | Rule::Let(_)
            | Rule::Sequence
            | Rule::ReactiveSequence
            | Rule::Fallback
            | Rule::ReactiveFallback
            | Rule::Checkpoint
            | Rule::Pipeline
            | Rule::Match
            | Rule::ReactiveMatch
            | Rule::Weighted => self.list(node, rule, children),
        }
    }

    /// A word with any number of children is that word over its first child and the rest.
    const fn list(&mut self, node: Number, rule: Rule, children: &[Flow]) -> Flow {
        let mut position = children.len() - 1;
        let mut rest = children[position];
        while position > 0 {
            position -= 1;
            let mut first = children[position];
            rest = match rule {
                Rule::Sequence => first.then(rest, Flow::FAILS),
                Rule::Fallback => first.then(Flow::SUCCEEDS, rest),
                Rule::ReactiveSequence | Rule::ReactiveFallback => {
                    let result = if let Rule::ReactiveSequence = rule { SUCCESS } else { FAILURE };
                    self.react(node, position, &mut first, result, &mut rest);
                    first.chained(result, rest)
                }
                Rule::ReactiveMatch | Rule::Utility => {
                    switch(&mut first, &mut rest);
                    first.or(rest)
                }
                Rule::Checkpoint => first.checkpoint(rest, position == 0),
                Rule::Pipeline => first.piped(rest),
                _ => first.or(rest),
            };
        }
        rest
    }

    /// The reactive `node` starts its child at `position` on every tick, and after `result` goes
    /// back to `later`.
    const fn react(
        &mut self,
        node: Number,
        position: usize,
        earlier: &mut Flow,
        result: Ways,
        later: &mut Flow,
    ) {
        if later.can & RUNNING == 0 {
            return;
        }
        let table = self.tree.table;
        if earlier.starves(result) && !table.allows(Lint::Starvation, node) {
            self.refuse(Question::Starves(result), table.child(node, position));
        }
        if later.traits & HALTS != 0 && earlier.exposed & result != 0 {
            self.refuse(Question::HaltsLate(result), table.child(node, position));
            // The nodes above need not report it again.
            earlier.exposed = 0;
        }
        if earlier.memories | later.memories != 0 {
            earlier.restart_after(result);
            let is_let = matches!(self.tree.rule(table.child(node, position)), Rule::Let(_));
            later.restart_after(only_if(earlier.interrupts() || is_let, RUNNING));
        }
    }

    /// Reports the node in `branch` that is to blame for the answer to `question`.
    pub(super) const fn refuse(&mut self, question: Question, branch: Number) {
        if let Some(findings) = &self.findings
            && !findings.is_full()
            && !self.tree.table.allows(question.lint(), branch)
        {
            self.report(question, blame(self.tree, self.children, branch, question));
        }
    }

    pub(super) const fn report(&mut self, question: Question, culprit: Culprit) {
        if let Some(findings) = &mut self.findings
            && !self.tree.table.allows(question.lint(), culprit.outer.node)
        {
            let fault = match question {
                Question::Starves(_) => Fault::Starves(culprit),
                Question::HaltsLate(_) => Fault::HaltsLate(culprit),
                Question::LosesMemory => Fault::LosesMemory(culprit),
            };
            findings.add(culprit.at(), fault);
        }
    }

    /// Takes out what is allowed of `node`, or what it is not to be blamed for.
    const fn adjusted(&self, mut flow: Flow, node: Number) -> Flow {
        let table = self.tree.table;
        if (flow.exposed != 0 || flow.traits & UNSEEN != 0) && table.allows(Lint::LateHalt, node) {
            (flow.exposed, flow.traits) = (0, flow.traits | TEXTBOOK);
        }
        if flow.memories != 0 && table.allows(Lint::LostMemory, node) {
            flow.memories = 0;
        }
        if let [limit, ..] = self.limits
            && node > *limit
        {
            flow = Flow { excused: flow.intended, exposed: 0, memories: 0, ..flow };
        }
        flow
    }
}

/// Two branches of which either can be halted for the other, and be started again later.
const fn switch(one: &mut Flow, other: &mut Flow) {
    one.restart_after(other.can & RUNNING);
    other.restart_after(one.can & RUNNING);
}

/// The flow of a leaf. See [`Pass::limits`].
const fn flow_of(class: &Class, limits: &[Number]) -> Flow {
    match class {
        Class::Command => Flow::SUCCEEDS,
        Class::Condition => Flow::DECIDES,
        Class::Polled => Flow::POLLED,
        Class::Node | Class::Slot => Flow::NODE,
        Class::Wait => Flow::WAIT,
        Class::Task(_) => Flow::TASK,
        Class::Tree(subtree) if limits.is_empty() => subtree.flow,
        Class::Tree(subtree) => Pass { limits, ..Pass::new(subtree.tree) }.branch(1),
        Class::Either(one, other) => flow_of(one, &[]).or(flow_of(other, &[])),
        Class::Child(child) => child.flow,
        _ => Flow::UNSEEN,
    }
}

/// Whether it makes a task with a word in it that nothing in that task starts again.
pub const fn loses_memory(class: &Class, limits: &[Number]) -> bool {
    match class {
        Class::Task(Class::Node) => false,
        Class::Task(made) => flow_of(made, limits).memories != 0 || loses_memory(made, limits),
        Class::Either(one, other) => loses_memory(one, &[]) || loses_memory(other, &[]),
        _ => false,
    }
}
