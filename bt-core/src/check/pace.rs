//! Whether a branch can take time to run, or to stop.

use super::class::Class;
use super::table::{Rule, Table, Typed};
use crate::inspect::source::Number;

/// What the kinds of its nodes allow, whichever of them a tick can reach.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Something in it can give Running.
    pub takes_time: bool,
    /// Something in it can be stopping. Any node of a user's can, for all that its type shows.
    pub lingers: bool,
}

impl Pace {
    const INSTANT: Self = Self { takes_time: false, lingers: false };
    const SLOW: Self = Self { takes_time: true, lingers: false };

    const fn or(self, other: Self) -> Self {
        Self {
            takes_time: self.takes_time || other.takes_time,
            lingers: self.lingers || other.lingers,
        }
    }
}

/// The pace of the branch at `top`, through its subtrees. The children of a template count where they are written.
pub(super) const fn pace(tree: Typed<'_>, top: Number) -> Pace {
    // Going backwards, a `finally` knows whether the first node that takes time is in its clean-up.
    let (mut all, mut node, mut first_slow) = (Pace::INSTANT, tree.table.last(top), 0);
    let mut slow_clean_up = false;
    while node >= top {
        let own = own_pace(tree, node);
        if own.takes_time && !matches!(tree.class(node), Class::Child(_)) {
            (all, first_slow) = (all.or(own), node);
        }
        slow_clean_up |= first_slow != 0
            && node > top
            && first_slow <= tree.table.last(node)
            && tree.table.is_clean_up(node);
        node -= 1;
    }
    Pace { lingers: all.lingers || slow_clean_up, ..all }
}

/// The pace of `node`, without its children.
pub(super) const fn own_pace(tree: Typed<'_>, node: Number) -> Pace {
    match tree.table.rules[node as usize - 1] {
        Rule::Leaf | Rule::Control | Rule::Utility | Rule::Weighted | Rule::Ranked => {
            tree.classes[node as usize - 1].pace()
        }
        Rule::Repeat(_)
        | Rule::Retry(_)
        | Rule::PauseWhile
        | Rule::RateLimit
        | Rule::RatePerRun => Pace::SLOW,
        _ => Pace::INSTANT,
    }
}

impl Class {
    pub(super) const fn pace(&self) -> Pace {
        match self {
            Self::Polled | Self::Wait | Self::Control => Pace::SLOW,
            Self::Node | Self::Slot | Self::Child(_) => Pace { takes_time: true, lingers: true },
            Self::Task(made) => made.pace().or(Pace::SLOW),
            Self::Tree(subtree) => subtree.pace,
            Self::Both(one, other) | Self::Either(one, other) => one.pace().or(other.pace()),
            Self::None
            | Self::Command
            | Self::Condition
            | Self::Unseen
            | Self::Utility
            | Self::Weighted
            | Self::Ranked => Pace::INSTANT,
        }
    }

    /// Whether any leaf or control node in it can give Running.
    #[must_use]
    pub const fn takes_time(&self) -> bool {
        self.pace().takes_time
    }
}

/// Whether anything in a tree can be stopping or paused, or be restarted by a load.
#[must_use]
pub const fn may_wait(table: &'static Table, classes: &[&'static Class]) -> bool {
    if table.saved.is_some() {
        return true;
    }
    // Functions and jumps alone cannot, and many trees have nothing else.
    let (mut node, mut may_linger) = (0, false);
    while node < table.rules.len() {
        match (table.rules[node], classes[node]) {
            (Rule::PauseWhile, _) => return true,
            (Rule::Finally, _)
            | (
                _,
                Class::Node | Class::Slot | Class::Task(_) | Class::Tree(_) | Class::Either(..),
            ) => may_linger = true,
            _ => {}
        }
        node += 1;
    }
    may_linger && pace(Typed { table, classes }, 1).lingers
}
