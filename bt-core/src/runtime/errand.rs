//! What a loaded tree asks of its leaves and subtrees, without a context.

use core::fmt;
use core::time::Duration;

use super::aside::bit;
use super::{Context, trivial_traits};
use crate::Node;
use crate::inspect::source::{Number, Source};
use crate::timing::Time;

/// What a node knows of its own run.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Whether it is running, if it keeps track of that.
    pub runs: Option<bool>,
    /// See [`Root::may_have_stop`](super::Root::may_have_stop).
    pub is_unsettled: bool,
    /// See [`Root::owes_halts`](super::Root::owes_halts).
    pub owes_halts: bool,
}

impl Standing {
    pub(crate) const UNKNOWN: Self = Self { runs: None, is_unsettled: false, owes_halts: false };
    pub(crate) const IDLE: Self = Self { runs: Some(false), ..Self::UNKNOWN };

    /// Whether nothing in the node runs, stops or waits.
    #[inline]
    pub(crate) fn is_at_rest(self) -> bool {
        self.runs == Some(false) && !self.is_unsettled
    }
}

/// The step from the clock that a tree was saved by to the one that it goes on by.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub(crate) from: Duration,
    pub(crate) to: Duration,
    /// What is added to a counter that wraps.
    pub(crate) ticks: u32,
}

impl Shift {
    /// The reading of the new counter that stands for `ticks` on the old one, for a [`TickClock`](crate::TickClock).
    #[must_use]
    pub fn apply_to_ticks(self, ticks: u32) -> u32 {
        ticks.wrapping_add(self.ticks)
    }

    /// Moves the deadline of one of the library's timers.
    pub(crate) fn of_timer<T: Time>(self, deadline: T) -> T {
        deadline.moved(|time| self.apply(time), self.ticks)
    }

    /// The time on the new clock that stands for `time` on the old one, or zero if that would be before it began.
    #[must_use]
    pub fn apply(self, time: Duration) -> Duration {
        match self.to.checked_sub(self.from) {
            Some(ahead) => time.saturating_add(ahead),
            None => time.saturating_sub(self.from.saturating_sub(self.to)),
        }
    }
}

/// For every node of a tree that can be loaded.
pub enum Errand<'a> {
    /// Moves its times to another clock.
    Shift {
        /// By how much.
        shift: Shift,
        /// Whether it is below a pause, and so its timers hold the time that is left.
        is_frozen: bool,
    },
    /// Tells what the load did to it.
    Report(&'a mut dyn FnMut(Note)),
    /// For one subtree alone: its next load is to leave its parameters as they are.
    KeepSettings,
}

impl Errand<'_> {
    /// The same, for a node in a clean-up, which no pause above it reaches, or below a pause.
    #[inline]
    #[must_use]
    pub fn below(&mut self, is_in_clean_up: bool, is_paused: bool) -> Errand<'_> {
        match self {
            &mut Self::Shift { shift, is_frozen } => {
                Errand::Shift { shift, is_frozen: is_frozen && !is_in_clean_up || is_paused }
            }
            Self::Report(report) => Errand::Report(report),
            Self::KeepSettings => Errand::KeepSettings,
        }
    }

    /// What it asks of a timer that a pause freezes.
    #[inline]
    pub(crate) fn timer_shift(&self) -> Option<Shift> {
        if let Self::Shift { shift, is_frozen: false } = *self { Some(shift) } else { None }
    }
}

/// The hidden methods of `Node`, for generated code, which names the context by this.
#[expect(missing_docs, reason = "each is its namesake in `Node`")]
impl<C: ?Sized> Context<C> {
    #[inline]
    pub fn send(self, node: &mut impl Node<C>, errand: Errand<'_>) {
        node.run_errand(errand);
    }

    #[inline]
    pub fn is_blank(self, node: &impl Node<C>) -> bool {
        node.is_blank()
    }

    #[inline]
    #[must_use]
    pub fn keeps_settings<N: Node<C>>(self) -> bool {
        N::keeps_settings()
    }

    #[inline]
    pub fn is_at_rest(self, tree: &impl Node<C>) -> bool {
        tree.standing().is_at_rest()
    }
}

/// A place at which a loaded tree does not go on as the saved one would have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The name of the tree or subtree.
    pub tree: &'static str,
    /// The node, as it is written, without its children.
    pub node: &'static str,
    /// Its label.
    pub label: Option<&'static str>,
    /// Its line.
    pub line: u32,
    /// Whether it starts afresh, or has forgotten what it kept between runs.
    pub restarts: bool,
    /// Whether a halt or a clean-up was owed there that the tree can no longer give.
    pub lost_clean_up: bool,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match (self.restarts, self.lost_clean_up) {
            (true, false) => "starts afresh",
            (true, true) => "starts afresh, without a halt or a clean-up that it owed",
            (false, _) => "has lost a halt or a clean-up that it owed",
        };
        let (label, colon) = self.label.map_or(("", ""), |label| (label, ": "));
        write!(f, "`{label}{colon}{}` in `{}`, line {}, {what}", self.node, self.tree, self.line)
    }
}

/// What the last load did to a tree of fewer than `8 * BYTES` nodes. It is no part of the tree's state.
pub struct Notes<const BYTES: usize> {
    pub(crate) restarted: [u8; BYTES],
    pub(crate) lost: [u8; BYTES],
    /// See [`Errand::KeepSettings`].
    pub keeps_settings: bool,
}

trivial_traits!([const BYTES: usize] Notes<BYTES>);

impl<const BYTES: usize> Notes<BYTES> {
    /// Those of a new tree.
    pub const NONE: Self = Self { restarted: [0; BYTES], lost: [0; BYTES], keeps_settings: false };

    /// Does the tree's own share of an errand, and says whether the nodes in it have one too.
    #[inline]
    pub fn run(&mut self, errand: &mut Errand<'_>, tree: &'static str, source: &Source) -> bool {
        match errand {
            Errand::Shift { .. } => {}
            Errand::Report(report) => tell(tree, source, [&self.restarted, &self.lost], report),
            Errand::KeepSettings => self.keeps_settings = true,
        }
        !matches!(errand, Errand::KeepSettings)
    }
}

fn tell(tree: &'static str, source: &Source, bits: [&[u8]; 2], report: &mut dyn FnMut(Note)) {
    for (number, row) in (1 as Number..).zip(source.rows) {
        let [restarts, lost_clean_up] = bits.map(|bits| bit(bits, number.into()));
        if restarts || lost_clean_up {
            let (node, label, line) = (row.text(), row.label(), row.line());
            report(Note { tree, node, label, line, restarts, lost_clean_up });
        }
    }
}
