//! The flow of `parallel`, `race` and `join`.

use super::summary::Flow;
use super::ways::{FAILURE, FINISHED, Map, Marks, RUNNING, SUCCESS, Ways, only_if};

/// How many results of each kind end the node, and whether it `waits` for all its children first.
#[derive(Clone, Copy)]
pub struct Thresholds {
    pub successes: u16,
    pub failures: u16,
    pub waits: bool,
}

/// What the children up to some point can give.
#[derive(Clone, Copy)]
struct Tally {
    /// How many can succeed, and how many can fail.
    can: [u16; 2],
    /// How many must succeed, how many must fail, and how many must do either.
    must: [u16; 3],
    /// Whether one can give Running.
    runs: bool,
    /// Whether one cannot finish.
    is_stuck: bool,
    /// Whether the tick can get past them all.
    passes: bool,
    /// The results that they can decide.
    decided: Ways,
}

impl Tally {
    const NONE: Self =
        Self { can: [0; 2], must: [0; 3], runs: false, is_stuck: false, passes: true, decided: 0 };

    const fn count(&mut self, ways: Ways, limits: Thresholds) {
        if !self.passes {
            return;
        }
        self.can[0] += (ways & SUCCESS != 0) as u16;
        self.can[1] += (ways & FAILURE != 0) as u16;
        if ways != 0 && ways & RUNNING == 0 {
            self.must[ways as usize - 1] += 1;
        }
        self.runs |= ways & RUNNING != 0;
        self.is_stuck |= ways & FINISHED == 0;
        let [successes, failures, either] = self.must;
        let is_decided = successes >= limits.successes
            || failures >= limits.failures
            || successes + failures + either + 1 >= limits.successes + limits.failures;
        self.passes = ways != 0 && (limits.waits || !is_decided);
        if !limits.waits {
            self.decided |= self.reached(limits);
        }
    }

    const fn reached(&self, limits: Thresholds) -> Ways {
        only_if(self.can[0] >= limits.successes, SUCCESS)
            | only_if(self.can[1] >= limits.failures, FAILURE)
    }

    /// What the node can give, once all its children are counted.
    const fn results(&self, limits: Thresholds) -> Ways {
        self.decided
            | only_if(limits.waits && !self.is_stuck, self.reached(limits))
            | only_if(self.passes && self.runs, RUNNING)
    }

    /// What the node can give after each result of a counted child, which can give `own`.
    const fn after(&self, own: Ways, limits: Thresholds) -> Map {
        let mut others = *self;
        others.can[0] -= (own & SUCCESS != 0) as u16;
        others.can[1] -= (own & FAILURE != 0) as u16;
        let goes_on = others.reached(limits) | RUNNING;
        others.can = [others.can[0] + 1, others.can[1] + 1];
        let (helped, possible) = (others.reached(limits), self.results(limits));
        let success = helped & SUCCESS | only_if(limits.waits || limits.successes > 1, goes_on);
        let failure = helped & FAILURE | only_if(limits.waits || limits.failures > 1, goes_on);
        Map {
            always: 0,
            success: success & possible,
            failure: failure & possible,
            running: if limits.waits { RUNNING } else { goes_on } & possible,
        }
    }
}

/// The flow of a node over these `children`.
pub const fn flow(children: &[Flow], limits: Thresholds) -> Flow {
    let (mut all, mut rest) = (Tally::NONE, children);
    while let [child, later @ ..] = rest {
        all.count(child.can, limits);
        rest = later;
    }

    let mut flow = Flow::function(all.results(limits));
    let (mut before, mut free, mut rest) = (Tally::NONE, Tally::NONE, children);
    while let [child, later @ ..] = rest
        && before.passes
    {
        let map = all.after(child.can, limits);
        flow.include(child);
        flow.memories.add(child.memories, map);
        if free.passes {
            flow.obstacles.add(child.obstacles, Map::SAME);
            flow.exposed.add(child.exposed, map.or(before.decided));
        }
        before.count(child.can, limits);
        free.count(child.free, limits);
        rest = later;
    }
    flow.free = free.results(limits);
    if flow.is_unseen {
        flow.exposed = Marks::NONE;
    }
    flow
}

/// The same for thresholds that are known only at run time, which may decide it at once.
pub const fn flow_of_any(children: &[Flow], count: u16) -> Flow {
    let limits = Thresholds { successes: count + 1, failures: count + 1, waits: true };
    let unfinished = flow(children, limits);
    let mut flow = Flow { memories: Marks::NONE, ..unfinished };
    flow.memories.add(unfinished.memories, Map::SAME.or(FINISHED));
    flow.or(&Flow::function(FINISHED))
}
