//! The flow of the words that are more than a choice among their children.

use super::contents::Contents;
use super::summary::{EXPOSED, Flow, HALTS, RECURS, TEXTBOOK};
use super::ways::{ANY, FAILURE, FINISHED, Map, RUNNING, SUCCESS, Ways, only_if, onwards};
use crate::check::table::Count;

impl Flow {
    /// Under a `repeat` or `retry`, which begins another round after the result `again`.
    pub const fn looped(mut self, again: Ways, count: Count) -> Self {
        // A round that starts and ends in one tick gives Running, unless it is the last.
        let mut rest = Self::function(again | RUNNING);
        match count {
            Count::One => return self,
            Count::Several if self.traits & TEXTBOOK != 0 => rest.free = RUNNING,
            Count::Several => (rest.free, rest.excused) = (RUNNING, RUNNING),
            Count::Endless => rest = Self { intended: rest.intended, ..Self::function(RUNNING) },
            Count::Unknown => {}
        }
        self.restart_after(again);
        let flow = self.chained(again, rest);
        if let Count::Unknown = count { flow.or(Self::function(again)) } else { flow }
    }

    /// Under a `for`. An empty list is no way round, since nobody counts on that.
    pub const fn each(mut self) -> Self {
        self.restart_after(SUCCESS);
        let excused = self.excused | SUCCESS & !self.intended;
        Self { excused, ..self.or(Self::SUCCEEDS) }
    }

    pub const fn each_from_checkpoint(self) -> Self {
        self.each().remembering(only_if(self.can & SUCCESS != 0, self.can & (FAILURE | RUNNING)))
    }

    /// Under a `focus`, through which a command cannot halt anything, and so is as late as a node leaf.
    pub const fn focused(mut self, contents: Contents) -> Self {
        match contents {
            Contents::Nothing => self,
            Contents::Command => {
                let may_skip = self.seen() & FINISHED == FINISHED;
                self.exposed |= EXPOSED | RECURS | only_if(may_skip, FINISHED);
                self
            }
            Contents::Preempts => self.preempting(),
        }
    }

    pub const fn once(mut self) -> Self {
        self.free |= self.can & FINISHED;
        self.excused |= self.can & FINISHED;
        // After a result, nothing below is ticked again.
        self.exposed &= !(FINISHED | RECURS);
        let after_halt = Map { success: 0, failure: 0, running: RUNNING };
        self.memories = after_halt.apply_to_each(self.memories) & 1 << RUNNING;
        self.remembering(self.can & FINISHED)
    }

    pub const fn cooldown(mut self) -> Self {
        if self.can & SUCCESS == 0 {
            return self;
        }
        // Its child does not start on every tick, whichever result the parent waits for.
        self.excused |= SUCCESS;
        let flow = self.remembering(SUCCESS).or(Self::FAILS);
        // A leaf under a `once` that every Success comes through is never ticked after a cooldown.
        if self.exposed & (RECURS | SUCCESS) == 0 {
            Self { exposed: self.exposed, ..flow }
        } else {
            flow
        }
    }

    /// A `cooldown` that begins with any run that does not fail in its first tick.
    pub const fn recharge(mut self) -> Self {
        let after = if self.can & RUNNING == 0 { self.can & SUCCESS } else { self.can };
        if after == 0 {
            return self;
        }
        self.excused |= SUCCESS;
        self.remembering(after).or(Self::FAILS)
    }

    /// Right after a result it waits, so it is no way round on every tick.
    pub const fn rate_limit(self) -> Self {
        Self { excused: RUNNING, ..self.remembering(self.can).pausing() }
    }

    /// The task of a `recovery`.
    pub const fn recovered(mut self, mut remedy: Self, count: Count) -> Self {
        if remedy.can & SUCCESS != 0 {
            self.restart_after(FAILURE);
            remedy.restart_after(only_if(!matches!(count, Count::One), SUCCESS));
        }
        let flow = self.chained(FAILURE, remedy.chained(SUCCESS, self));
        if let Count::Unknown = count { flow.or(self) } else { flow }
    }

    /// In a `pipeline`, in front of the children that make up `rest`. Only its first tick is a sequence's.
    pub const fn piped(mut self, rest: Self) -> Self {
        if rest.can & RUNNING != 0 {
            self.restart_after(SUCCESS);
        }
        self.chained(SUCCESS, rest)
    }

    /// A length of zero is no way round: nobody writes a `timeout` for that.
    pub const fn timeout(self) -> Self {
        let map = Map { success: SUCCESS, failure: FAILURE, running: RUNNING | FAILURE };
        Self {
            can: map.apply(self.can),
            intended: self.intended | map.apply(self.can),
            exposed: self.exposed | map.apply(self.exposed),
            memories: map.apply_to_each(self.memories),
            ..self
        }
    }

    pub const fn finally(mut self, clean_up: Self) -> Self {
        let map = Map { success: self.can, failure: self.can, running: 0 };
        self.memories |= map.apply_to_each(clean_up.memories);
        self.traits |= HALTS;
        self.can |= clean_up.can & RUNNING;
        self.intended |= clean_up.can & RUNNING;
        self.preempting()
    }

    pub const fn pausing(self) -> Self {
        let Self { can, intended, free, excused, exposed, .. } = self;
        Self {
            can: can | RUNNING,
            intended: intended | RUNNING,
            free: free | RUNNING,
            excused: excused | RUNNING,
            exposed: exposed | only_if(exposed != 0, RUNNING),
            ..self
        }
    }

    /// In a `checkpoint_sequence`, in front of the children that make up `rest`.
    pub const fn checkpoint(self, rest: Self, is_first: bool) -> Self {
        let mut flow = self.then(rest, Self::FAILS);
        let keeps_place = only_if(self.can & SUCCESS != 0, rest.can & (FAILURE | RUNNING));
        if keeps_place != 0 {
            // After a Success it begins at its first child, so only the other results can recur.
            flow.free |= rest.free & !SUCCESS;
            flow.excused |= rest.excused & !SUCCESS;
            flow.exposed |= only_if(self.exposed & RECURS != 0, rest.seen());
            flow.exposed |= only_if(
                rest.exposed != 0,
                rest.exposed & !SUCCESS | onwards(self.seen(), 0, FAILURE),
            );
        }
        flow.remembering(only_if(is_first, keeps_place))
    }

    /// Under a user's control node, which may do anything.
    pub const fn controlled(self) -> Self {
        Self {
            exposed: only_if(self.exposed != 0, self.exposed | ANY),
            traits: self.traits,
            ..Self::POLLED
        }
    }

    pub const fn remembering(mut self, after: Ways) -> Self {
        if after != 0 {
            self.memories |= 1 << after;
        }
        self
    }
}
