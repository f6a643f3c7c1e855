//! The flow of the words that are more than a choice among their children.

use super::summary::Flow;
use super::ways::{ANY, FAILURE, FINISHED, Map, Marks, RUNNING, SUCCESS, Ways, only_if};
use crate::check::finding::{Cause, Culprit, Place};
use crate::check::table::Count;

impl Flow {
    /// Under a `repeat` or `retry`, which begins another round after the result `again`.
    pub const fn looped(mut self, again: Ways, count: Count, place: Place) -> Self {
        // A round that starts and ends in one tick gives Running, unless it is the last.
        let (can, free) = match count {
            Count::One => return self,
            Count::Several if self.is_textbook => (again | RUNNING, again | RUNNING),
            Count::Several => (again | RUNNING, RUNNING),
            Count::Endless => (RUNNING, RUNNING),
            Count::Unknown => (again | RUNNING, again | RUNNING),
        };
        self.memories.take(again);
        let round = Self { free, ..Self::function(can) };
        let mut flow = self.chained(again, &round);
        if self.can & again != 0 {
            flow.obstacles.put(again, Culprit::new(place, Cause::TakesTicks));
        }
        if let Count::Unknown = count { flow.or(&Self::function(again)) } else { flow }
    }

    pub const fn once(mut self, place: Place) -> Self {
        self.free |= self.can & FINISHED;
        // After a result, nothing below is ticked again.
        let exposed = core::mem::replace(&mut self.exposed, Marks::NONE);
        self.exposed.add(exposed, Map::to(0, 0));
        self.remember(self.can & FINISHED, place);
        self
    }

    pub const fn cooldown(mut self, place: Place) -> Self {
        if self.can & SUCCESS == 0 {
            return self;
        }
        self.remember(SUCCESS, place);
        // Its child does not start on every tick, whichever result the parent waits for.
        self.free |= SUCCESS;
        self.or(&Self::function(FAILURE))
    }

    /// A length of zero is no way round: nobody writes a `timeout` for that.
    pub const fn timeout(&self) -> Self {
        let map = Map { running: RUNNING | FAILURE, ..Map::SAME };
        let mut flow =
            Self { can: map.apply(self.can), exposed: Marks::NONE, memories: Marks::NONE, ..*self };
        flow.exposed.add(self.exposed, map);
        flow.memories.add(self.memories, map);
        flow
    }

    /// In a `checkpoint_sequence`, in front of the children that make up `rest`.
    pub const fn checkpoint(&self, rest: &Self, place: Place) -> Self {
        let mut flow = self.chained(SUCCESS, rest);
        let keeps_place = only_if(self.can & SUCCESS != 0, rest.can & (FAILURE | RUNNING));
        if keeps_place != 0 {
            // After a Success it begins at its first child, so only the other results can recur.
            flow.free |= rest.free & !SUCCESS;
            flow.exposed = Marks::NONE;
            flow.exposed.add(self.exposed, Map::to(0, FAILURE).or(rest.seen()));
            flow.exposed.add(rest.exposed, Map::SAME.or(self.seen() & !SUCCESS));
            flow.remember(keeps_place, place);
        }
        flow
    }

    /// Under a user's control node, beside the children that make up `rest`. It may do anything.
    pub const fn controlled(&self, rest: &Self) -> Self {
        let mut flow = Self::function(ANY);
        flow.include(self);
        flow.include(rest);
        flow.exposed.add(self.exposed, Map::SAME.or(ANY));
        flow.exposed.add(rest.exposed, Map::SAME.or(ANY));
        flow
    }

    const fn remember(&mut self, after: Ways, place: Place) {
        if after != 0 {
            self.memories.put(after, Culprit::new(place, Cause::Remembers));
        }
    }
}
