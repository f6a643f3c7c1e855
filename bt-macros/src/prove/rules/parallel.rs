//! `parallel`, `race` and `join`.
//!
//! Their children are summarised in groups, two groups at a time. A group does not know the
//! thresholds' state, so it reports how many children finished and offers to stop after each.
//! The [`Tally`] at the top keeps the offers that agree with the thresholds.

use super::turn::{Memory, Note, Turn};
use crate::prove::automata::step::End;
use crate::syntax::{Arguments, Outcome, Word};

const OUTCOMES: [Outcome; 2] = [Outcome::Success, Outcome::Failure];

/// How a group counts the children that give one outcome.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Count {
    /// Not at all: it is the result if every child finishes.
    Last,
    UpTo(u16),
    /// Not at all, as the threshold is too high: any such child may be the one that reaches it.
    Guessed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Counting {
    counts: [Count; 2],
    /// Whether the node waits for all its children, as `join` does.
    waits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tally {
    pub counting: Counting,
    children: u16,
    /// `None` if known only at run time.
    thresholds: [Option<u16>; 2],
}

impl Counting {
    pub fn member(self, turn: &mut Turn<'_>) -> Option<End> {
        refuse_if_decided(turn)?;
        let End::Gives(outcome) = turn.tick(0).end else { return Some(End::Running) };
        let count = self.counts[outcome as usize];
        turn.step.counts[outcome as usize] = u16::from(matches!(count, Count::UpTo(_)));
        let may_decide = !self.waits && count != Count::Last;
        if may_decide && count == Count::Guessed {
            turn.note(Note::Guess);
        }
        let decides = may_decide && turn.either();
        self.admit(turn, if decides { End::Decides(outcome) } else { End::AllEnded })
    }

    pub fn group(self, turn: &mut Turn<'_>) -> Option<End> {
        refuse_if_decided(turn)?;
        for half in 0..2 {
            if turn.starts() || turn.is_running(half) {
                let step = turn.tick(half);
                turn.step.counts = [0, 1].map(|side| turn.step.counts[side] + step.counts[side]);
                if let End::Decides(_) = step.end {
                    return self.admit(turn, step.end);
                }
            }
        }
        self.admit(turn, if turn.running().is_some() { End::Running } else { End::AllEnded })
    }

    /// Refuses to go past a threshold, which keeps the counts, and so the summaries, small.
    fn admit(self, turn: &mut Turn<'_>, end: End) -> Option<End> {
        for outcome in OUTCOMES {
            let Count::UpTo(limit) = self.counts[outcome as usize] else { continue };
            let count = &mut turn.step.counts[outcome as usize];
            let total = &mut turn.situation.memory.counts[outcome as usize];
            if self.waits {
                *count = (limit - *total).min(*count);
            } else if *total + *count >= limit + u16::from(end == End::Decides(outcome)) {
                return None;
            }
            *total += *count;
        }
        if end != End::Running {
            let kept = if let End::Decides(outcome) = end { Some(outcome) } else { None };
            turn.situation.memory = Memory { kept, ..Memory::default() };
        }
        Some(end)
    }
}

fn refuse_if_decided(turn: &Turn<'_>) -> Option<()> {
    turn.situation.memory.kept.is_none().then_some(())
}

impl Tally {
    /// Thresholds up to `precision` are counted exactly.
    pub fn new(word: Word, arguments: &Arguments, children: u16, precision: u16) -> Self {
        let thresholds = arguments.literal_thresholds(word, children);
        let up_to = |limit| if limit <= precision { Count::UpTo(limit) } else { Count::Guessed };
        let waits = word == Word::Join;
        let counts = match thresholds {
            [_, failures] if waits => [Count::Last, up_to(failures.unwrap_or(children))],
            [Some(successes), Some(failures)] => {
                [successes, failures.min(children + 1 - successes)].map(|limit| {
                    if limit == children && limit > 1 { Count::Last } else { up_to(limit) }
                })
            }
            _ => [up_to(children); 2],
        };
        Self { counting: Counting { counts, waits }, children, thresholds }
    }

    pub fn tick(self, turn: &mut Turn<'_>) -> Option<End> {
        if turn.starts()
            && let Some(outcome) = self.start(turn)
        {
            return Some(End::Gives(outcome));
        }
        let Counting { counts, waits } = self.counting;
        let step = turn.tick(0);
        for outcome in OUTCOMES {
            let Count::UpTo(_) = counts[outcome as usize] else { continue };
            let left = &mut turn.situation.memory.counts[outcome as usize];
            let count = step.counts[outcome as usize];
            let agrees =
                if step.end == End::Decides(outcome) { count == *left } else { count < *left };
            if !waits && !agrees {
                return None;
            }
            *left = left.saturating_sub(count);
        }
        let outcome = match step.end {
            End::Decides(outcome) => outcome,
            End::AllEnded if waits && counts[1] == Count::Guessed => {
                turn.note(Note::Guess);
                OUTCOMES[turn.choose(2)]
            }
            End::AllEnded if waits => OUTCOMES[usize::from(turn.situation.memory.counts[1] == 0)],
            End::AllEnded => OUTCOMES[counts.iter().position(|&count| count == Count::Last)?],
            end => return Some(end),
        };
        Some(End::Gives(outcome))
    }

    /// Reads the thresholds. Returns the result if they decide it before any child is ticked.
    fn start(self, turn: &mut Turn<'_>) -> Option<Outcome> {
        let out_of_reach = self.children + 1;
        let is_guessed = self.counting.counts.contains(&Count::Guessed);
        let [successes, mut failures] = self.thresholds.map(|known| {
            known.unwrap_or_else(|| {
                let options: Vec<_> = if is_guessed {
                    vec![1, 0, out_of_reach]
                } else {
                    (0..=out_of_reach).collect()
                };
                options[turn.choose(options.len())]
            })
        });
        if self.thresholds.contains(&None) {
            turn.note(Note::Thresholds([successes, failures]));
        }
        if !self.counting.waits {
            failures = failures.min(out_of_reach - successes);
        }
        let left = [successes, failures];
        turn.situation.memory.counts = left;
        OUTCOMES.into_iter().find(|&outcome| left[outcome as usize] == 0)
    }
}
