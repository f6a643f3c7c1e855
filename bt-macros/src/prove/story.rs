//! From the steps of a summary back to what each leaf does in them.

use std::collections::BTreeMap;

use crate::prove::automata::step::{End, Step};
use crate::prove::budget::{Budget, Exhausted};
use crate::prove::plan::Piece;
use crate::prove::rules::turn::{Act, Note, Situation};
use crate::syntax::Node;

#[derive(Clone, Copy)]
pub struct Event<'t> {
    pub node: &'t Node,
    pub note: Note,
}

/// What happens in each of `steps`, which the summary of `piece` can take from its first state.
pub fn tell<'t>(
    piece: &Piece<'t>,
    steps: &[Step],
    budget: &mut Budget,
) -> Result<Vec<Vec<Event<'t>>>, Exhausted> {
    if steps.is_empty() {
        return Ok(Vec::new());
    }
    let turns = plainest_turns(piece, steps, budget)?;
    let mut stories = Vec::new();
    for (position, child) in piece.children.iter().enumerate() {
        let steps = turns.iter().flatten().filter_map(|act| match *act {
            Act::Child(child, step) | Act::Displaced(child, step) if child == position => {
                Some(step)
            }
            _ => None,
        });
        stories.push(tell(child, &steps.collect::<Vec<_>>(), budget)?.into_iter());
    }
    let mut next = |child: usize| stories[child].next().into_iter().flatten();
    let events = |acts: &Vec<Act>| {
        let mut events = Vec::<Event<'t>>::new();
        let mut start_of_act = 0;
        for &act in acts {
            match act {
                Act::Child(child, _) => {
                    start_of_act = events.len();
                    events.extend(next(child));
                }
                Act::Displaced(child, _) => {
                    let before = events[start_of_act..].iter();
                    let at = start_of_act
                        + before.take_while(|it| it.note != Note::HasDisplaced).count();
                    let yields = Event { node: piece.children[child].node, note: Note::Yields };
                    events.splice(at..at, [yields].into_iter().chain(next(child)));
                }
                Act::Note(note @ Note::Picks(half)) => {
                    let arm = piece.children[half].node;
                    events.extend(
                        (arm.number != piece.node.number).then_some(Event { node: arm, note }),
                    );
                }
                Act::Note(note) => events.push(Event { node: piece.node, note }),
            }
        }
        events
    };
    Ok(turns.iter().map(events).collect())
}

/// The turns of the piece's own rule that show as `steps` and are easiest to follow.
fn plainest_turns(
    piece: &Piece<'_>,
    steps: &[Step],
    budget: &mut Budget,
) -> Result<Vec<Vec<Act>>, Exhausted> {
    let product = piece.product();
    // For each step, the cheapest way to each situation: its cost, where from, and its last turn.
    let mut levels =
        vec![BTreeMap::from([(Situation::default(), (0, Situation::default(), Vec::new()))])];
    for (position, step) in steps.iter().enumerate() {
        let mut level = BTreeMap::<Situation, (usize, Situation, Vec<Act>)>::new();
        for (&from, &(so_far, ..)) in &levels[position] {
            for turn in product.moves(from, budget)?.into_iter().filter(|turn| turn.step == *step) {
                let cost = so_far + turn.acts.iter().map(cost).sum::<usize>();
                if level.get(&turn.to).is_none_or(|best| cost < best.0) {
                    level.insert(turn.to, (cost, from, turn.acts));
                }
            }
        }
        levels.push(level);
    }
    let cheapest = levels[steps.len()].iter().min_by_key(|entry| entry.1.0);
    let mut at = *cheapest.expect("a summary takes only steps that its rule can take").0;
    let mut turns = Vec::new();
    for level in levels[1..].iter().rev() {
        let (_, from, acts) = &level[&at];
        turns.push(acts.clone());
        at = *from;
    }
    turns.reverse();
    Ok(turns)
}

/// About how many events an act is told in.
fn cost(act: &Act) -> usize {
    match act {
        Act::Child(_, Step { end: End::AllEnded, .. }) => 2,
        _ => 1,
    }
}
