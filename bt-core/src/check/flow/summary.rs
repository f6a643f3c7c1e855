//! All that a parent needs to know of a branch, and how branches combine.

use super::ways::{ANY, DISJOINT, FAILURE, FINISHED, Map, RUNNING, SUCCESS, Sets, Ways, onwards};

/// The same for a branch whether it is written in place or is a subtree.
///
/// A branch *displaces* when it starts a task, enters a `finally` or `preempt`, or gives Running.
#[derive(Clone, Copy)]
pub struct Flow {
    /// What it can ever give.
    pub can: Ways,
    /// The same, if its loops had an end.
    pub intended: Ways,
    /// What it can give in the tick in which it starts, with no task, `finally` or `preempt`.
    pub free: Ways,
    /// The same, and the results of the words that count as ways round starvation.
    pub excused: Ways,
    /// If a node leaf in it can be ticked before anything has displaced: the two bits below, and
    /// what it can give without reaching that leaf.
    pub exposed: u8,
    /// For each word that remembers, and that nothing in the branch starts again: the results after
    /// which that word has something to remember. Running stands for a halt.
    pub memories: Sets,
    /// Any of the four below.
    pub traits: u8,
}

pub const EXPOSED: u8 = 8;
/// That leaf is not under a `once`.
pub const RECURS: u8 = 16;

/// It can be running something that has a halt.
pub const HALTS: u8 = 1;
/// It can displace, other than by giving Running.
pub const PREEMPTS: u8 = 2;
/// Some of it is `Class::Unseen`.
pub const UNSEEN: u8 = 4;
/// It has a node leaf under `#[allow(late_halt)]`, which asks for the textbook's trees. Those put
/// such a leaf in a loop, in front of a running child, as a matter of course.
pub const TEXTBOOK: u8 = 8;

impl Flow {
    pub const SUCCEEDS: Self = Self::function(SUCCESS);
    pub const FAILS: Self = Self::function(FAILURE);
    pub const DECIDES: Self = Self::function(FINISHED);
    pub const POLLED: Self = Self::function(ANY);
    pub const NODE: Self = Self { exposed: EXPOSED | RECURS, traits: HALTS, ..Self::POLLED };
    pub const TASK: Self = Self::NODE.preempting();
    /// It counts as a task in a fallback too, where it holds up the later children for ever.
    pub const WAIT: Self =
        Self { can: SUCCESS | RUNNING, free: RUNNING, excused: RUNNING, ..Self::POLLED };
    pub const UNSEEN: Self = Self { can: FINISHED, traits: UNSEEN, ..Self::POLLED };

    /// A function with these results.
    pub const fn function(ways: Ways) -> Self {
        Self {
            can: ways,
            intended: ways,
            free: ways,
            excused: ways,
            exposed: 0,
            memories: 0,
            traits: 0,
        }
    }

    /// The same, but it displaces as soon as it starts.
    pub const fn preempting(self) -> Self {
        Self { free: 0, excused: 0, exposed: 0, traits: self.traits | PREEMPTS, ..self }
    }

    /// What it is certain that it can give.
    pub const fn seen(self) -> Ways {
        if self.traits & UNSEEN == 0 { self.can } else { 0 }
    }

    /// Whether it can give `result`, but only after it has displaced.
    pub const fn starves(self, result: Ways) -> bool {
        self.intended & !self.excused & result != 0
    }

    /// Whether it can displace a later sibling, and leave their parent running.
    pub const fn interrupts(self) -> bool {
        self.traits & PREEMPTS != 0 || self.can & RUNNING != 0
    }

    /// Notes that it can be started again after any of these `results`.
    pub const fn restart_after(&mut self, results: Ways) {
        self.memories &= DISJOINT[results as usize];
    }

    /// Goes on to one of two branches, by the result of this one. Most words are made of this.
    pub const fn then(self, success: Self, failure: Self) -> Self {
        let mut flow = Self {
            can: onwards(self.can, success.can, failure.can),
            intended: onwards(self.intended, success.intended, failure.intended),
            free: onwards(self.free, success.free, failure.free),
            excused: onwards(self.excused, success.excused, failure.excused),
            ..self
        };
        if self.memories != 0 {
            let map = Map { success: success.can, failure: failure.can, running: RUNNING };
            flow.memories = map.apply_to_each(self.memories);
        }
        if self.can & SUCCESS != 0 {
            flow.traits |= success.traits;
            flow.memories |= success.memories;
        }
        if self.can & FAILURE != 0 {
            flow.traits |= failure.traits;
            flow.memories |= failure.memories;
        }
        if self.exposed | success.exposed | failure.exposed != 0 {
            flow.exposed = self.exposed_before(success, failure);
        }
        flow
    }

    const fn exposed_before(self, success: Self, failure: Self) -> u8 {
        let mut exposed =
            self.exposed & !ANY | onwards(self.exposed, success.seen(), failure.seen());
        if self.traits & UNSEEN == 0 {
            if self.free & SUCCESS != 0 && success.exposed != 0 {
                exposed |= success.exposed | onwards(self.can, 0, failure.seen());
            }
            if self.free & FAILURE != 0 && failure.exposed != 0 {
                exposed |= failure.exposed | onwards(self.can, success.seen(), 0);
            }
        }
        exposed
    }

    /// Goes on to `next` after `result`, and ends with the other result.
    pub const fn chained(self, result: Ways, next: Self) -> Self {
        if result == SUCCESS {
            self.then(next, Self::FAILS)
        } else {
            self.then(Self::SUCCEEDS, next)
        }
    }

    /// Is one of the two.
    pub const fn or(self, other: Self) -> Self {
        Self::DECIDES.then(self, other)
    }
}
