//! Observers that keep events, and answer questions about them afterwards.

#[cfg(feature = "alloc")]
mod growing;
mod ring;
#[cfg(feature = "alloc")]
mod shape;
mod text;

use super::source::Role;
use super::{Change, Event, NodeInfo, Observer};
use crate::Status;

/// Keeps every event, in 8 bytes each. Its methods are [`Recorder`]'s.
#[cfg(feature = "alloc")]
pub type Recording = Recorder<growing::Growing>;

/// Keeps the last `N` events and never allocates. Its methods are [`Recorder`]'s.
pub type LastEvents<const N: usize> = Recorder<ring::Ring<N>>;

/// An [`Observer`] that keeps the events of one tree: a [`LastEvents`], or with the feature `alloc`,
/// a `Recording`.
///
/// It displays as a line for each tick: what the leaves gave, then what the tree gave. Ticks that
/// read the same share a line.
///
/// ```
/// use bt_core::inspect::LastEvents;
/// use bt_core::{Node, Status, bt};
///
/// fn drive(_: &mut u32) -> Status { Status::Running }
///
/// let mut tree = bt! { for u32: reactive_sequence < charged: |level| *level > 0, drive > };
/// let mut recorder = LastEvents::<64>::new();
/// for mut level in [2, 1, 0] {
///     tree.observed(&mut recorder).tick(&mut level);
/// }
/// assert_eq!(
///     recorder.to_string(),
///     "1-2: charged S, drive R -> R\n\
///      3: charged F, drive halted -> F",
/// );
/// assert_eq!(recorder.cause_of_failure().unwrap().label(), Some("charged"));
/// ```
#[derive(Clone)]
pub struct Recorder<S> {
    store: S,
    /// How many ticks ended before the oldest event that is kept.
    lost_ticks: u64,
    /// Whether the oldest tick has lost its first events.
    is_cut: bool,
}

/// Where a [`Recorder`] keeps its events.
pub trait Store {
    /// Holds no event.
    const EMPTY: Self;

    /// Adds an event, and gives back the one that made room for it.
    fn push(&mut self, event: Event) -> Option<Event>;

    /// Oldest first.
    fn events(&self) -> impl DoubleEndedIterator<Item = Event> + Clone;
}

impl<S: Store> Recorder<S> {
    /// A recorder that has seen nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { store: S::EMPTY, lost_ticks: 0, is_cut: false }
    }

    /// The events that it holds, oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = Event> + Clone {
        self.store.events()
    }

    /// The leaf that decided the tree's latest Failure, if the tree has failed.
    ///
    /// Below an `invert`, that is a leaf that succeeded. It is a control node if the node made the
    /// result itself, as an expired `timeout` does, or if the deciding event is no longer kept.
    #[must_use]
    pub fn cause_of_failure(&self) -> Option<NodeInfo> {
        let mut status = Status::Failure;
        let mut earlier = self.events().rev();
        let mut cause = earlier.find(|event| ending(*event) == Some(Change::Result(status)))?.node;
        for Event { node, change } in earlier {
            if node == cause && change == Change::Start {
                break;
            }
            let deciding =
                if cause.role() == Role::Invert { Role::Invert.apply(status) } else { status };
            if change == Change::Result(deciding)
                && node.parent() == Some(cause.id())
                && !node.is_clean_up()
            {
                (cause, status) = (node, deciding);
            }
        }
        Some(cause)
    }

    /// The number of the oldest tick that it holds, from 1.
    pub(super) fn first_tick(&self) -> u64 {
        self.lost_ticks + 1
    }
}

/// How the tick or halt of a whole tree ended, if this is its last event.
fn ending(event: Event) -> Option<Change> {
    (event.node.depth() == 0 && matches!(event.change, Change::Result(_) | Change::Halt))
        .then_some(event.change)
}

impl<S: Store> Default for Recorder<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Store> Observer for Recorder<S> {
    fn event(&mut self, event: Event) {
        if let Some(lost) = self.store.push(event) {
            let ending = ending(lost);
            self.is_cut = ending.is_none();
            self.lost_ticks += u64::from(matches!(ending, Some(Change::Result(_))));
        }
    }
}
