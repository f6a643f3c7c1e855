//! What a tree requires of the kinds of its leaves: no starvation, and instant clean-ups.

use super::formula::{Formula, Term, Terms};
use crate::errors::Errors;
use crate::syntax::{Arguments, Kind, Mode, Node, Outcome, Word, literal};

const YES: Formula = Formula::Known(true);
const NO: Formula = Formula::Known(false);

/// Past this many steps, a `parallel` counts as a way round rather than slow down the build.
const MAX_THRESHOLD_STEPS: usize = 2048;

#[derive(Default)]
pub struct Conditions<'t> {
    pub terms: Terms,
    pub requirements: Vec<Requirement<'t>>,
}

pub enum Requirement<'t> {
    /// This child of a reactive node starves the later ones unless the formula holds.
    NoStarvation(&'t Node, Formula),
    /// This leaf of a clean-up can give Running if the formula holds.
    Instant(&'t Node, Formula),
}

/// A repaired tree is not what the user meant, so it gets no conditions.
pub fn conditions<'t>(root: &'t Node, errors: &Errors) -> Conditions<'t> {
    let mut conditions = Conditions::default();
    if errors.is_empty() {
        conditions.visit(root, false, false);
    }
    conditions
}

/// Whether a node, started afresh, has a way to Success and to Failure.
#[derive(Clone, Copy)]
struct Ways([Formula; 2]);

impl Ways {
    fn to(self, outcome: Outcome) -> Formula {
        self.0[outcome as usize]
    }

    fn split(outcome: Outcome, matching: Formula, other: Formula) -> Self {
        Self(if outcome == Outcome::Success { [matching, other] } else { [other, matching] })
    }
}

#[derive(Clone, Copy)]
struct Facts {
    /// All the ways.
    possible: Ways,
    /// The ways that start no task.
    free: Ways,
    /// Whether it may get through its first tick without starting a task.
    begins_free: Formula,
    runs: Formula,
}

impl<'t> Conditions<'t> {
    fn visit(&mut self, node: &'t Node, allowed: bool, in_clean_up: bool) -> Facts {
        let allowed = allowed || node.attributes.allows_starvation;
        let is_finally = node.word() == Some(Word::Finally);
        let children = node.children.iter().enumerate();
        let children: Vec<_> = children
            .map(|(position, child)| {
                self.visit(child, allowed, in_clean_up || is_finally && position == 1)
            })
            .collect();
        let both = Ways([YES, YES]);
        let (word, arguments) = match &node.kind {
            Kind::Word(word, arguments) => (*word, arguments),
            Kind::Custom(_) | Kind::Broken => {
                return Facts { possible: both, free: both, begins_free: YES, runs: YES };
            }
            Kind::Leaf(_) => {
                let free = self.terms.term(Term::TaskFree(node.number));
                let runs = self.terms.term(Term::Runs(node.number));
                if in_clean_up {
                    self.requirements.push(Requirement::Instant(node, runs));
                }
                return Facts { possible: both, free: Ways([free, free]), begins_free: free, runs };
            }
        };
        if !allowed {
            self.require_no_starvation(node, word, &children);
        }

        let possible: Vec<_> = children.iter().map(|child| (child.possible, YES)).collect();
        let free: Vec<_> = children.iter().map(|child| (child.free, child.begins_free)).collect();
        let possible = self.ways(word, arguments, &possible);
        let (free, begins_free) = match word {
            Word::Finally | Word::Preempt => (Ways([NO, NO]), NO),
            Word::Once | Word::Cooldown => (both, YES),
            Word::Checkpoint | Word::Match(_) => (
                self.ways(word, arguments, &free),
                self.terms.any(free.iter().map(|child| child.1)),
            ),
            _ if arguments
                .iter()
                .any(|argument| word != Word::Timeout && literal(argument).is_none()) =>
            {
                // A count that turns out to be 0 ticks nothing.
                (both, YES)
            }
            _ => (self.ways(word, arguments, &free), children[0].begins_free),
        };
        let runs = match word {
            Word::Loop(_) if arguments.only.as_ref().and_then(literal) != Some(1) => YES,
            _ => self.terms.any(children.iter().map(|child| child.runs)),
        };
        Facts { possible, free, begins_free, runs }
    }

    fn require_no_starvation(&mut self, node: &'t Node, word: Word, children: &[Facts]) {
        let mut later_runs = NO;
        for (position, child) in children.iter().enumerate().rev() {
            let moves_on: &[(Outcome, Formula)] = match word {
                Word::Chain(goes_on, Mode::Reactive) => &[(goes_on, later_runs)],
                Word::If(Mode::Reactive) if position == 0 => &[
                    (Outcome::Success, children[1].runs),
                    (Outcome::Failure, children.get(2).map_or(NO, |otherwise| otherwise.runs)),
                ],
                _ => &[],
            };
            let mut sound = YES;
            for &(outcome, later_runs) in moves_on {
                let reaches_running = self.terms.and(child.possible.to(outcome), later_runs);
                let harmless = self.terms.not(reaches_running);
                let lets_run = self.terms.or(child.free.to(outcome), harmless);
                sound = self.terms.and(sound, lets_run);
            }
            if sound != YES {
                self.requirements.push(Requirement::NoStarvation(&node.children[position], sound));
            }
            later_runs = self.terms.or(child.runs, later_runs);
        }
    }

    /// The ways through a word, from each child's ways and whether its first tick can be passed.
    fn ways(&mut self, word: Word, arguments: &Arguments, children: &[(Ways, Formula)]) -> Ways {
        use Outcome::{Failure, Success};
        let each = |outcome| children.iter().map(move |child| child.0.to(outcome));
        let count = |argument: &Option<_>| {
            argument.as_ref().and_then(literal).and_then(|count| usize::try_from(count).ok())
        };
        let (first, terms) = (children[0].0, &mut self.terms);
        match word {
            Word::Chain(goes_on, _) => {
                let gives_up = children.iter().rev().fold(NO, |later, (child, _)| {
                    let passes = terms.and(child.to(goes_on), later);
                    terms.or(child.to(goes_on.opposite()), passes)
                });
                Ways::split(goes_on, terms.all(each(goes_on)), gives_up)
            }
            // It keeps its place through a failure, so the earlier children are not repeated.
            Word::Checkpoint => Ways([terms.all(each(Success)), terms.any(each(Failure))]),
            Word::Match(_) => Ways([terms.any(each(Success)), terms.any(each(Failure))]),
            Word::If(_) => Ways([Success, Failure].map(|outcome| {
                let otherwise = children
                    .get(2)
                    .map_or(Formula::Known(outcome == Failure), |child| child.0.to(outcome));
                let then = terms.and(first.to(Success), children[1].0.to(outcome));
                let otherwise = terms.and(first.to(Failure), otherwise);
                terms.or(then, otherwise)
            })),
            Word::Race => {
                Ways([Success, Failure].map(|outcome| at_least(terms, 1, outcome, children)))
            }
            Word::Parallel => {
                let successes = count(&arguments.success).unwrap_or(children.len());
                let failures = count(&arguments.failure)
                    .unwrap_or(usize::MAX)
                    .min(children.len() - successes + 1);
                Ways([
                    at_least(terms, successes, Success, children),
                    at_least(terms, failures, Failure, children),
                ])
            }
            Word::Join => {
                let failures = count(&arguments.failure).unwrap_or(1);
                let finished: Vec<_> = children.iter().map(|child| terms.any(child.0.0)).collect();
                let finished = terms.all(finished);
                Ways([(Success, children.len() - failures + 1), (Failure, failures)].map(
                    |(outcome, needed)| {
                        let enough = at_least(terms, needed, outcome, children);
                        terms.and(finished, enough)
                    },
                ))
            }
            Word::Invert => Ways([first.to(Failure), first.to(Success)]),
            Word::Force(outcome) => Ways::split(outcome, terms.any(first.0), NO),
            Word::Loop(goes_on) if arguments.only.is_none() => {
                Ways::split(goes_on, NO, first.to(goes_on.opposite()))
            }
            Word::Timeout | Word::Cooldown => {
                Ways([first.to(Success), terms.or(first.to(Failure), children[0].1)])
            }
            Word::Loop(_) | Word::Once | Word::Finally | Word::Preempt => first,
        }
    }
}

/// Whether `needed` children, ticked in order, can give `outcome` while the others before them pass.
fn at_least(
    terms: &mut Terms,
    needed: usize,
    outcome: Outcome,
    children: &[(Ways, Formula)],
) -> Formula {
    let spare = children.len() - needed;
    if needed.min(spare) * children.len() > MAX_THRESHOLD_STEPS {
        return YES;
    }
    // `reaches[k]`: whether the children from here on can give it `k` times.
    let mut reaches = vec![NO; needed + 1];
    reaches[0] = YES;
    for (position, (ways, passes)) in children.iter().enumerate().rev() {
        for k in
            (needed.saturating_sub(position).max(1)..=needed.min(children.len() - position)).rev()
        {
            let counted = terms.and(ways.to(outcome), reaches[k - 1]);
            let skipped = terms.and(*passes, reaches[k]);
            reaches[k] = terms.or(counted, skipped);
        }
    }
    reaches[needed]
}
