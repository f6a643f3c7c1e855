//! Decides one claim.

use std::collections::BTreeMap;

use super::automata::search::shortest_violation;
use super::automata::step::End;
use super::budget::{Budget, Exhausted};
use super::claim::Claim;
use super::plan::{Cache, Planner};
use super::rules::turn::Note;
use super::story::{self, Event};
use crate::syntax::Node;

pub enum Verdict<'t> {
    Holds,
    /// The shortest run that breaks it. The last scene stops where it does.
    Broken(Vec<Scene<'t>>),
    /// It depends on this user's node, or on more of this word's count than can be followed.
    DependsOn(&'t Node),
    TooLarge,
}

/// One tick or halt of the annotated node.
pub struct Scene<'t> {
    pub events: Vec<Event<'t>>,
    pub end: End,
    /// The subject that is ticked too early after those events.
    pub offender: Option<&'t Node>,
}

pub fn decide<'t>(claim: &Claim<'t>, cache: &mut Cache<'t>) -> Verdict<'t> {
    decide_in_two_tries(claim, cache, &mut [Budget::PROOF; 2])
}

/// Branches with too many states may have no bearing on the claim, so a second try leaves them out.
/// Each try has its own budget.
pub fn decide_in_two_tries<'t>(
    claim: &Claim<'t>,
    cache: &mut Cache<'t>,
    budgets: &mut [Budget; 2],
) -> Verdict<'t> {
    let mut try_with = |is_sliced| {
        let budget = &mut budgets[usize::from(is_sliced)];
        decide_within(&mut Claim { is_sliced, ..claim.clone() }, cache, budget)
    };
    match try_with(false) {
        Verdict::TooLarge => match try_with(true) {
            Verdict::DependsOn(node) if node.word().is_some() => Verdict::TooLarge,
            verdict => verdict,
        },
        verdict => verdict,
    }
}

/// A rule that guesses allows all that its node can do, and more. So a proof stands as it is, and a
/// violation stands if it involves no guess; otherwise those nodes are looked at more closely,
/// and the `claim` keeps that.
pub fn decide_within<'t>(
    claim: &mut Claim<'t>,
    cache: &mut Cache<'t>,
    budget: &mut Budget,
) -> Verdict<'t> {
    let mut last_refined = None;
    loop {
        let run = match attempt(claim, cache, budget) {
            Ok(Some(run)) => run,
            Ok(None) => return Verdict::Holds,
            Err(Exhausted) => return last_refined.map_or(Verdict::TooLarge, Verdict::DependsOn),
        };
        let guesses =
            run.iter().flat_map(|scene| &scene.events).filter(|it| it.note == Note::Guess);
        let vague: BTreeMap<_, _> = guesses.map(|event| (event.node.number, event.node)).collect();
        let Some(&first) = vague.values().next() else { return Verdict::Broken(run) };
        last_refined = vague
            .into_values()
            .filter(|node| claim.refine(node))
            .max_by_key(|node| node.children.len());
        if last_refined.is_none() {
            return Verdict::DependsOn(first);
        }
    }
}

/// Whether it is proved with no closer look. A proof that runs out of budget says no.
pub fn holds_as_it_is<'t>(claim: &Claim<'t>, cache: &mut Cache<'t>, budget: &mut Budget) -> bool {
    let planned = Planner { claim, cache, budget }.node(claim.node, claim.in_clean_up);
    planned.is_ok_and(|piece| shortest_violation(&piece.summary).is_none())
}

fn attempt<'t>(
    claim: &Claim<'t>,
    cache: &mut Cache<'t>,
    budget: &mut Budget,
) -> Result<Option<Vec<Scene<'t>>>, Exhausted> {
    let piece = Planner { claim, cache, budget }.node(claim.node, claim.in_clean_up)?;
    let Some(steps) = shortest_violation(&piece.summary) else { return Ok(None) };
    let story = story::tell(&piece, &steps, budget)?.into_iter().zip(steps);
    let mut run: Vec<_> =
        story.map(|(events, step)| Scene { events, end: step.end, offender: None }).collect();
    if let Some(last) = run.last_mut()
        && let Some(violation) = last.events.iter().position(|event| event.note == Note::Needs)
    {
        last.offender = Some(last.events[violation].node);
        last.events.truncate(violation);
    }
    Ok(Some(run))
}
