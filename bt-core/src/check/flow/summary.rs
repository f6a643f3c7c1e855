//! All that a parent needs to know of a branch, and how two branches combine.

use super::ways::{ANY, FAILURE, FINISHED, Map, Marks, RUNNING, SUCCESS, Ways, only_if};
use crate::check::class::Class;
use crate::check::finding::{Cause, Culprit, Place};

/// The same for a branch whether it is written in place or is a subtree.
///
/// A branch *displaces* when it starts a task, enters a `finally` or `preempt`, or gives Running.
#[derive(Clone, Copy)]
pub struct Flow {
    /// What it can ever give.
    pub can: Ways,
    /// What it can give in the tick in which it starts, with no task, `finally` or `preempt`.
    pub free: Ways,
    /// Whether it can be running something that has a halt.
    pub halts: bool,
    /// Whether it can displace, other than by giving Running.
    pub preempts: bool,
    /// Whether any of it is [`Class::Unseen`].
    pub is_unseen: bool,
    /// Whether it has a node leaf under `#[allow(late_halt)]`, which asks for the textbook's trees.
    /// Those put such a leaf in a loop, in front of a running child, as a matter of course.
    pub is_textbook: bool,
    /// What displaces, with the results that cannot be had without displacing.
    pub obstacles: Marks,
    /// The node leaves that can be ticked before anything has displaced, with the results that can
    /// be had without reaching them.
    pub exposed: Marks,
    /// The words that remember, and that nothing in the branch starts again, with the results
    /// after which they have something to remember. Running stands for a halt.
    pub memories: Marks,
}

impl Flow {
    /// A function with these results.
    pub const fn function(ways: Ways) -> Self {
        Self {
            can: ways,
            free: ways,
            halts: false,
            preempts: false,
            is_unseen: false,
            is_textbook: false,
            obstacles: Marks::NONE,
            exposed: Marks::NONE,
            memories: Marks::NONE,
        }
    }

    pub const fn leaf(class: &Class, place: Place) -> Self {
        match class {
            Class::Command => Self::function(SUCCESS),
            Class::Condition => Self::function(FINISHED),
            Class::Polled => Self::function(ANY),
            Class::Node | Class::Slot => {
                let cause = if let Class::Slot = class { Cause::IsSlot } else { Cause::IsNode };
                let mut flow = Self { halts: true, ..Self::function(ANY) };
                flow.exposed.put(0, Culprit::new(place, cause));
                flow
            }
            Class::Wait => {
                let mut flow = Self { free: RUNNING, ..Self::function(SUCCESS | RUNNING) };
                // What stands after a wait in a fallback is starved as well.
                flow.obstacles.put(FINISHED, Culprit::new(place, Cause::TakesTicks));
                flow
            }
            Class::Task(_) => Self { halts: true, ..Self::function(ANY) }
                .preempting(Culprit::new(place, Cause::StartsTask)),
            Class::Tree(subtree) => Self {
                obstacles: subtree.flow.obstacles.held_by(place),
                exposed: subtree.flow.exposed.held_by(place),
                memories: subtree.flow.memories.held_by(place),
                ..subtree.flow
            },
            Class::Either(one, other) => Self::leaf(one, place).or(&Self::leaf(other, place)),
            _ => Self { can: FINISHED, is_unseen: true, ..Self::function(ANY) },
        }
    }

    /// The same, but it displaces as soon as it starts.
    pub const fn preempting(self, culprit: Culprit) -> Self {
        let mut obstacles = Marks::NONE;
        obstacles.put(self.intended() & FINISHED, culprit);
        Self { free: 0, preempts: true, obstacles, exposed: Marks::NONE, ..self }
    }

    /// What it can give, or could if its loops had an end.
    const fn intended(&self) -> Ways {
        self.can | self.obstacles.ways()
    }

    /// What it can give for certain.
    pub const fn seen(&self) -> Ways {
        if self.is_unseen { 0 } else { self.can }
    }

    /// Whether it can displace a later sibling, and leave their parent running.
    pub const fn interrupts(&self) -> bool {
        self.preempts || self.can & RUNNING != 0
    }

    /// Goes on to one of two branches, by the result of this one. Most words are made of this.
    pub const fn then(&self, success: &Self, failure: &Self) -> Self {
        let onwards = Map::to(success.can, failure.can);
        let mut flow = Self {
            can: onwards.apply(self.can),
            free: Map::to(success.free, failure.free).apply(self.free),
            ..Self::function(0)
        };
        flow.include(self);
        flow.obstacles.add(self.obstacles, Map::to(success.intended(), failure.intended()));
        flow.exposed.add(self.exposed, Map::to(success.seen(), failure.seen()));
        flow.memories.add(self.memories, onwards);
        flow.follow(self, SUCCESS, success, failure);
        flow.follow(self, FAILURE, failure, success);
        flow.without_needless_obstacles()
    }

    /// Takes in the branch `next`, to which `first` goes after `result`, and else to `other`.
    const fn follow(&mut self, first: &Self, result: Ways, next: &Self, other: &Self) {
        if first.can & result != 0 {
            self.include(next);
            self.memories.add(next.memories, Map::SAME);
        }
        if first.free & result != 0 {
            self.obstacles.add(next.obstacles, Map::SAME);
            if !first.is_unseen {
                let around = only_if(first.can & FINISHED != result, other.seen());
                self.exposed.add(next.exposed, Map::SAME.or(around | first.can & RUNNING));
            }
        }
    }

    /// Notes what a child that can be reached can do.
    pub const fn include(&mut self, child: &Self) {
        self.halts |= child.halts;
        self.preempts |= child.preempts;
        self.is_unseen |= child.is_unseen;
        self.is_textbook |= child.is_textbook;
    }

    /// Gives `success` for a Success, and `failure` for a Failure.
    pub const fn mapped(&self, success: Ways, failure: Ways) -> Self {
        self.then(&Self::function(success), &Self::function(failure))
    }

    /// Goes on to `next` after `result`, and ends with the other result.
    pub const fn chained(&self, result: Ways, next: &Self) -> Self {
        if result == SUCCESS {
            self.then(next, &Self::function(FAILURE))
        } else {
            self.then(&Self::function(SUCCESS), next)
        }
    }

    /// Is one of the two.
    pub const fn or(&self, other: &Self) -> Self {
        Self::function(FINISHED).then(self, other)
    }

    const fn without_needless_obstacles(mut self) -> Self {
        let (mut all, blocked) = (self.obstacles, FINISHED & !self.free);
        self.obstacles = Marks::NONE;
        while let Some((ways, culprit)) = all.pop() {
            if ways & blocked != 0 {
                self.obstacles.put(ways & blocked, culprit);
            }
        }
        self
    }

    /// Completes the flow of the word at `place`, which is to blame where nothing below it is.
    pub const fn settled(self, place: Place) -> Self {
        let mut flow = self.without_needless_obstacles();
        let unexplained = flow.can & FINISHED & !flow.free & !flow.obstacles.ways();
        if unexplained != 0 {
            flow.obstacles.put(unexplained, Culprit::new(place, Cause::TakesTicks));
        }
        flow.halts &= flow.can & RUNNING != 0;
        flow
    }
}
