//! The two ways in which a stop holds up a node. Both mirror `bt-core/src/runtime/wait.rs`.

use super::turn::{Note, Turn};
use crate::prove::automata::step::End;
use crate::syntax::Outcome;

/// Gives Running for any number of ticks before it enters its child.
pub fn queue(turn: &mut Turn<'_>) -> End {
    if turn.is_running(0) || !turn.perhaps(Note::Waits) {
        return turn.tick(0).end;
    }
    // A `finally` makes way before it waits.
    if turn.starts() && turn.either() {
        turn.displace();
    }
    End::Running
}

/// Keeps its child's result back for any number of ticks, unless that result is the `prompt` one.
pub fn withhold(turn: &mut Turn<'_>, prompt: Option<Outcome>) -> End {
    let end = turn.situation.memory.kept.map_or_else(|| turn.tick(0).end, End::Gives);
    match end {
        End::Gives(outcome) if Some(outcome) != prompt && turn.perhaps(Note::Waits) => {
            turn.situation.memory.kept = Some(outcome);
            End::Running
        }
        end => end,
    }
}
