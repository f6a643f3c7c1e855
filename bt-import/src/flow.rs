//! Finds the late halts and the starvation that the macro would refuse, and the engine has.
//!
//! It follows the rules in the manual's page on errors. Where it is less exact than the macro, it
//! allows too much, so that the module still compiles.

use crate::branch::{Branch, Rule};
use crate::report::Report;
use crate::tree::{Outcome, TreeId};

/// A set of the results below.
type Ways = u8;

const SUCCESS: Ways = 1;
const FAILURE: Ways = 2;
const RUNNING: Ways = 4;
const FINISHED: Ways = SUCCESS | FAILURE;
const ANY: Ways = FINISHED | RUNNING;

fn way(outcome: Outcome) -> Ways {
    if outcome == Outcome::Success { SUCCESS } else { FAILURE }
}

fn only_if(condition: bool, ways: Ways) -> Ways {
    if condition { ways } else { 0 }
}

/// What follows `ways`, if Success leads to `success` and Failure to `failure`.
fn onwards(ways: Ways, success: Ways, failure: Ways) -> Ways {
    ways & RUNNING | only_if(ways & SUCCESS != 0, success) | only_if(ways & FAILURE != 0, failure)
}

#[derive(Clone)]
struct Flow<'a> {
    /// What it can ever give.
    can: Ways,
    /// The same, if its loops had an end.
    intended: Ways,
    /// What it can give in the tick in which it starts.
    at_once: Ways,
    /// The same, if it is started on every tick.
    every_tick: Ways,
    /// Whether it can be running a node leaf.
    halts: bool,
    /// The node leaves that its first tick can reach, each with what it can give without that leaf.
    exposed: Vec<(&'a Branch, Ways)>,
}

impl Flow<'_> {
    fn gives(ways: Ways) -> Self {
        Self {
            can: ways,
            intended: ways,
            at_once: ways,
            every_tick: ways,
            halts: false,
            exposed: Vec::new(),
        }
    }

    /// Goes on to one of two branches, by the result of this one.
    fn then(self, success: Self, failure: Self) -> Self {
        let Self { can, intended, at_once, .. } = self;
        let mut flow = Self {
            can: onwards(can, success.can, failure.can),
            intended: onwards(intended, success.intended, failure.intended),
            at_once: onwards(at_once, success.at_once, failure.at_once),
            every_tick: onwards(self.every_tick, success.every_tick, failure.every_tick),
            ..self.bypassed(|without| onwards(without, success.can, failure.can))
        };
        let others = [onwards(can, 0, failure.can), onwards(can, success.can, 0)];
        for (result, next, other) in [(SUCCESS, success, others[0]), (FAILURE, failure, others[1])]
        {
            flow.halts |= can & result != 0 && next.halts;
            if at_once & result != 0 {
                flow.exposed.extend(next.bypassed(|without| without | other).exposed);
            }
        }
        flow
    }

    /// Goes on to `next` after `result`, and ends with the other result.
    fn chained(self, result: Ways, next: Self) -> Self {
        if result == SUCCESS {
            self.then(next, Self::gives(FAILURE))
        } else {
            self.then(Self::gives(SUCCESS), next)
        }
    }

    fn or(self, other: Self) -> Self {
        Self::gives(FINISHED).then(self, other)
    }

    /// With each exposed leaf listed once.
    fn merged(mut self) -> Self {
        self.exposed.sort_by_key(|&(leaf, _)| std::ptr::from_ref(leaf));
        self.exposed.dedup_by(|later, kept| {
            let is_same = std::ptr::eq(later.0, kept.0);
            kept.1 |= only_if(is_same, later.1);
            is_same
        });
        self
    }

    fn bypassed(mut self, ways: impl Fn(Ways) -> Ways) -> Self {
        self.exposed.iter_mut().for_each(|(_, without)| *without = ways(*without));
        self
    }

    /// A node over `children` that gives `ways`, and may tick any of them.
    fn over(children: impl IntoIterator<Item = Self>, ways: Ways) -> Self {
        let mut flow = Self::gives(ways);
        for child in children {
            flow.halts |= child.halts;
            flow.exposed.extend(child.exposed);
        }
        flow
    }
}

struct Pass<'a, 'r> {
    /// By tree.
    flows: Vec<Flow<'a>>,
    report: &'r mut Report,
}

/// Marks in `trees` what must be allowed, and reports it. `order` has callers first.
pub fn allow_faults(trees: &[Branch], order: &[TreeId], report: &mut Report) {
    let mut pass = Pass { flows: vec![Flow::gives(ANY); trees.len()], report };
    for &tree in order.iter().rev() {
        pass.flows[tree] = pass.flow(&trees[tree]);
    }
}

impl<'a> Pass<'a, '_> {
    fn flow(&mut self, branch: &'a Branch) -> Flow<'a> {
        let children = branch.children.iter().map(|child| self.flow(child)).collect();
        self.combined(branch, children)
    }

    fn combined(&mut self, branch: &'a Branch, mut children: Vec<Flow<'a>>) -> Flow<'a> {
        let gives = Flow::gives;
        let mut last = || children.pop().unwrap_or(gives(FAILURE));
        match branch.rule {
            Rule::Command => gives(SUCCESS),
            Rule::Condition => gives(FINISHED),
            Rule::Polled => gives(ANY),
            Rule::Node => Flow { halts: true, exposed: vec![(branch, 0)], ..gives(ANY) },
            Rule::Wait => Flow { can: SUCCESS | RUNNING, intended: ANY, ..gives(RUNNING) },
            Rule::Call(tree) => self.flows[tree].clone(),
            Rule::Chain { passes, is_reactive } => {
                let mut rest = last();
                for (position, mut first) in children.into_iter().enumerate().rev() {
                    if is_reactive {
                        self.react(branch, position, &mut first, way(passes), &rest);
                    }
                    rest = first.chained(way(passes), rest);
                }
                rest
            }
            Rule::Checkpoint => fold(children, |first, rest| {
                let (resumed, again) = (rest.at_once & !SUCCESS, rest.every_tick & !SUCCESS);
                let skipped = rest.can;
                let exposed: Vec<_> =
                    rest.exposed.iter().map(|&(leaf, without)| (leaf, without | FAILURE)).collect();
                let is_hidden = first.at_once & SUCCESS == 0;
                let own = first.exposed.len();
                let mut flow = first.chained(SUCCESS, rest);
                flow.exposed[..own].iter_mut().for_each(|(_, without)| *without |= skipped);
                flow.exposed.extend(exposed.into_iter().filter(|_| is_hidden));
                Flow {
                    at_once: flow.at_once | resumed,
                    every_tick: flow.every_tick | again,
                    ..flow
                }
            }),
            Rule::If { is_reactive } => {
                let otherwise = if branch.children.len() == 3 { last() } else { gives(FAILURE) };
                let (then, mut test) = (last(), last());
                if is_reactive {
                    self.react(branch, 0, &mut test, SUCCESS, &then);
                    self.react(branch, 0, &mut test, FAILURE, &otherwise);
                }
                test.then(then, otherwise)
            }
            Rule::Match => fold(children, Flow::or),
            Rule::Invert => last().then(gives(FAILURE), gives(SUCCESS)),
            Rule::Force(outcome) => last().then(gives(way(outcome)), gives(way(outcome))),
            Rule::Rounds { count: Some(1), .. } | Rule::Rate => last(),
            Rule::Rounds { again, count } => {
                let intended = way(again) | RUNNING;
                let can = if count.is_some() { intended } else { RUNNING };
                last().chained(way(again), Flow { can, intended, ..gives(RUNNING) })
            }
            Rule::Once => {
                let flow = last().bypassed(|without| without & RUNNING);
                let kept = flow.can & FINISHED;
                Flow { at_once: flow.at_once | kept, every_tick: flow.every_tick | kept, ..flow }
            }
            Rule::Timeout => {
                let late = |ways| ways | only_if(ways & RUNNING != 0, FAILURE);
                let flow = last().bypassed(late);
                Flow { can: late(flow.can), intended: flow.intended | late(flow.can), ..flow }
            }
            Rule::Parallel { successes, failures, waits } => {
                parallel(children, successes, failures, waits)
            }
            Rule::Recovery { is_literal } => {
                let (remedy, task) = (last(), last());
                let flow = task.clone().chained(FAILURE, remedy.chained(SUCCESS, task.clone()));
                if is_literal { flow } else { flow.or(task) }.merged()
            }
            Rule::RoundRobin { wraps } => round_robin(children, wraps),
            Rule::Control => Flow::over(children, ANY).bypassed(|_| ANY),
        }
    }

    /// The reactive `node` starts its child at `position` on every tick, and after `result` goes back to `later`.
    fn react(
        &mut self,
        node: &Branch,
        position: usize,
        earlier: &mut Flow<'a>,
        result: Ways,
        later: &Flow<'a>,
    ) {
        if later.can & RUNNING == 0 {
            return;
        }
        let Some((place, id)) = &node.origin else { return };
        if earlier.intended & !earlier.every_tick & result != 0 {
            node.starves.set(true);
            let child =
                node.children[position].descendants().find_map(|(it, _)| it.origin.as_ref());
            let reason = format!(
                "starvation: the `{id}` at line {} starts this anew on every tick, and it gives Running first, which halts the later child that is running",
                place.line
            );
            self.report.warn(child.map_or(place, |child| &child.0), reason);
        }
        for (leaf, _) in
            earlier.exposed.extract_if(.., |(_, without)| later.halts && *without & result != 0)
        {
            if !leaf.halts_late.replace(true)
                && let Some((at, leaf)) = &leaf.origin
            {
                let reactive = if at.file == place.file {
                    format!("line {}", place.line)
                } else {
                    place.to_string()
                };
                let reason = format!(
                    "late halt: `{leaf}` is ticked before the `{id}` at {reactive} halts the later child, so that halt can undo what it commands"
                );
                self.report.warn(at, reason);
            }
        }
    }
}

/// Combines each child with all that follow it.
fn fold<'a>(children: Vec<Flow<'a>>, combine: impl Fn(Flow<'a>, Flow<'a>) -> Flow<'a>) -> Flow<'a> {
    children
        .into_iter()
        .rev()
        .reduce(|rest, first| combine(first, rest))
        .unwrap_or(Flow::gives(ANY))
}

fn round_robin(children: Vec<Flow<'_>>, wraps: bool) -> Flow<'_> {
    let results = |child: &Flow<'_>| Flow { exposed: Vec::new(), ..*child };
    let mut all: Vec<_> = children.iter().map(results).collect();
    let moves_on = all.iter().rev().skip(1).any(|child| child.can & SUCCESS != 0);
    let is_stuck = all.iter().any(|child| child.every_tick & FINISHED == 0);
    let mut flow = if wraps {
        fold(all, |one, rest| {
            one.clone().chained(FAILURE, rest.clone()).or(rest.chained(FAILURE, one))
        })
    } else {
        let last = all.pop().unwrap_or(Flow::gives(ANY));
        let mut from_here = last.then(Flow::gives(FAILURE), Flow::gives(FAILURE));
        let mut from_any = from_here.clone();
        for child in all.into_iter().rev() {
            from_here = child.chained(FAILURE, from_here);
            from_any = from_any.or(from_here.clone());
        }
        if moves_on { from_any } else { from_here }
    };
    flow.every_tick &= if is_stuck { RUNNING } else { ANY };
    let Flow { halts, exposed, .. } = Flow::over(children, ANY).bypassed(|_| ANY);
    Flow { halts, exposed, ..flow }
}

fn parallel(children: Vec<Flow<'_>>, successes: usize, failures: usize, waits: bool) -> Flow<'_> {
    let results = |of: fn(&Flow<'_>) -> Ways| {
        let count = |ways| children.iter().filter(|child| of(child) & ways != 0).count();
        let can_end = !waits || count(FINISHED) == children.len();
        only_if(can_end && count(SUCCESS) >= successes, SUCCESS)
            | only_if(can_end && count(FAILURE) >= failures, FAILURE)
            | only_if(count(RUNNING) > 0, RUNNING)
    };
    let (can, intended, at_once) =
        (results(|it| it.can), results(|it| it.intended), results(|it| it.at_once));
    let every_tick = results(|it| it.every_tick);
    let children = children.into_iter().enumerate().map(|(before, child)| {
        let decided = only_if(before >= successes, SUCCESS) | only_if(before >= failures, FAILURE);
        child.bypassed(|without| if without == 0 { only_if(!waits, decided) } else { ANY })
    });
    Flow { intended: intended | can, at_once, every_tick, ..Flow::over(children, can) }
}
