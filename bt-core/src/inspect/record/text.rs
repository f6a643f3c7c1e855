//! A recording as text that is short enough to assert in a test.

use core::{fmt, iter, mem};

use super::{Recorder, Store, ending};
use crate::Status;
use crate::inspect::{Change, Delay, Event};

/// One tick of the tree, or one halt.
struct Step<I> {
    events: iter::Take<I>,
    /// `None` if a leaf panicked, and nothing was observed since.
    ending: Option<Change>,
}

fn steps<I: Iterator<Item = Event> + Clone>(mut rest: I) -> impl Iterator<Item = Step<I>> {
    iter::from_fn(move || {
        let (events, mut length) = (rest.clone(), 0);
        let ending = rest.by_ref().inspect(|_| length += 1).find_map(ending);
        (length > 0).then(|| Step { events: events.take(length), ending })
    })
}

impl<I: Iterator<Item = Event> + Clone> Step<I> {
    /// The results and halts of the leaves, but for those that only pass on a subtree's, and
    /// the delays of all nodes.
    fn leaves(&self) -> impl Iterator<Item = Event> {
        let (mut last_parent, mut is_waiting) = (None, false);
        self.events.clone().filter(move |&Event { node, change }| {
            let holds_subtree = mem::replace(&mut last_parent, node.parent()) == Some(node.id());
            // A leaf that waits is not called, though it counts as Running.
            let was_waiting =
                mem::replace(&mut is_waiting, change == Change::Delay(Delay::Waiting));
            match change {
                Change::Delay(_) | Change::Stopped => true,
                change => {
                    node.is_leaf() && !holds_subtree && !was_waiting && change != Change::Start
                }
            }
        })
    }

    fn reads_as(&self, other: &Self) -> bool {
        self.ending == other.ending && self.leaves().eq(other.leaves())
    }
}

fn abbreviated(change: Change) -> &'static str {
    match change {
        Change::Result(Status::Success) => "S",
        Change::Result(Status::Failure) => "F",
        Change::Result(Status::Running) => "R",
        _ => change.name(),
    }
}

impl<S: Store> fmt::Display for Recorder<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = steps(self.events()).peekable();
        let (mut tick, mut is_cut) = (self.first_tick(), self.is_cut);
        while let Some(step) = steps.next() {
            if step.ending == Some(Change::Halt) {
                f.write_str("halt:")?;
            } else {
                let first = tick;
                while steps.next_if(|next| !is_cut && next.reads_as(&step)).is_some() {
                    tick += 1;
                }
                if tick == first { write!(f, "{tick}:") } else { write!(f, "{first}-{tick}:") }?;
                tick += 1;
            }

            let mut separator = "";
            if mem::take(&mut is_cut) {
                f.write_str(" ...")?;
                separator = ",";
            }
            for Event { node, change } in step.leaves() {
                match node.own_label() {
                    Some(label) => write!(f, "{separator} {label} {}", abbreviated(change))?,
                    None => write!(f, "{separator} {node} {}", abbreviated(change))?,
                }
                separator = ",";
            }
            if let Some(result @ Change::Result(_)) = step.ending {
                write!(f, " -> {}", abbreviated(result))?;
            }
            if steps.peek().is_some() {
                f.write_str("\n")?;
            }
        }
        Ok(())
    }
}

impl<S: Store> fmt::Debug for Recorder<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.events()).finish()
    }
}
