//! Makes sure that the runs reach what they are meant to test.

use std::collections::{BTreeMap, HashSet};

use bt_model::Status::{Failure, Running, Success};
use bt_model::depth::is_full;
use bt_model::{Event, Kind, Tree};

use crate::script::{Call, Step};

/// Every word, two of them with bindings, five kinds of leaf, three of `let`, `Wait`, `Ranked`, `Utility`,
/// `Weighted`, a `retry` and a `cooldown` with options, three kinds of subtree, and two users' nodes.
const KINDS: usize = 32 + 2 + 5 + 3 + 4 + 2 + 3 + 2;

/// Each way to be held up.
const DELAYS: [(&str, Event); 16] = [
    ("Leaf(Polled)", Event::Waiting),
    ("Leaf(Node)", Event::Waiting),
    ("Leaf(Task)", Event::Waiting),
    ("ReactiveSequence", Event::Waiting),
    ("ReactiveFallback", Event::Waiting),
    ("ReactiveIf", Event::Waiting),
    ("Timeout", Event::Waiting),
    ("Race", Event::Waiting),
    ("Pick", Event::Waiting),
    ("Finally", Event::Waiting),
    ("Finally", Event::Stopped),
    ("Leaf(Node)", Event::Stopped),
    ("Let(Task)", Event::Stopped),
    ("Subtree(Task)", Event::Stopped),
    ("Subtree(Boxed)", Event::Stopped),
    ("PauseWhile", Event::Paused),
];

#[derive(Default)]
pub struct Coverage {
    events: HashSet<(Kind, Event)>,
    panics: usize,
}

impl Coverage {
    pub fn note(&mut self, tree: &Tree, step: &Step) {
        self.panics += usize::from(step.outcome.is_err());
        for call in &step.calls {
            if let Call::Event(id, event) = *call {
                self.events.insert((tree[id].kind, event));
            }
        }
    }

    pub fn assert_complete(&self) {
        assert!(self.panics > 0, "no leaf panicked");
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for &(kind, event) in &self.events {
            kinds.entry(name(kind)).or_default().push(event);
        }
        if !is_full() {
            return assert!(kinds.len() > KINDS / 2, "only {:?} ran", kinds.keys());
        }
        assert_eq!(kinds.len(), KINDS, "only {:?} ran", kinds.keys());
        let drawn = self.events.iter().filter(|it| format!("{:?}", it.0).contains("Drawn"));
        let drawn: HashSet<_> = drawn.map(|it| name(it.0)).collect();
        for kind in ["Wait", "Timeout", "Cooldown", "Backoff"] {
            assert!(drawn.contains(kind), "{kind}: no range");
        }
        for (kind, event) in DELAYS {
            assert!(kinds[kind].contains(&event), "{kind}: no {event:?}");
        }
        for (kind, seen) in &kinds {
            let impossible: &[_] = match kind.as_str() {
                "Leaf(Command)" | "Let(Command)" => {
                    &[Event::Result(Failure), Event::Result(Running), Event::Halt]
                }
                "Leaf(Instant)" | "Let(Instant)" => &[Event::Result(Running), Event::Halt],
                "ForceSuccess" | "Wait" => &[Event::Result(Failure)],
                "ForceFailure" => &[Event::Result(Success)],
                _ => &[],
            };
            let results = [Success, Failure, Running].map(Event::Result);
            // Even an instant `let` runs while it waits for a stop that reads its last value.
            let has_waited = kind.starts_with("Let") && seen.contains(&Event::Waiting);
            for event in results.into_iter().chain([Event::Start, Event::Halt]) {
                if has_waited && matches!(event, Event::Result(Running) | Event::Halt) {
                    continue;
                }
                assert_ne!(seen.contains(&event), impossible.contains(&event), "{kind}: {event:?}");
            }
        }
    }
}

/// A kind without its arguments.
fn name(kind: Kind) -> String {
    let mut text = format!("{kind:?}");
    if !matches!(kind, Kind::Leaf(_) | Kind::Let(_) | Kind::Subtree(_)) {
        text.truncate(text.find(['(', ' ']).unwrap_or(text.len()));
    }
    text
}
