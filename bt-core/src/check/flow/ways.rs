//! Sets of results, as bits. rustc interprets all this, a microsecond to a few operations.

/// A set of the results below.
pub type Ways = u8;

pub const SUCCESS: Ways = 1;
pub const FAILURE: Ways = 2;
pub const RUNNING: Ways = 4;
pub const FINISHED: Ways = SUCCESS | FAILURE;
pub const ANY: Ways = FINISHED | RUNNING;

/// `ways` if `condition` holds, and else none.
#[inline]
pub const fn only_if(condition: bool, ways: Ways) -> Ways {
    if condition { ways } else { 0 }
}

/// What follows `ways`, if Success leads to `success` and Failure to `failure`.
#[inline]
pub const fn onwards(ways: Ways, success: Ways, failure: Ways) -> Ways {
    ways & RUNNING
        | match ways & FINISHED {
            SUCCESS => success,
            FAILURE => failure,
            FINISHED => success | failure,
            _ => 0,
        }
}

/// The results that a node can give after each result of one child.
#[derive(Clone, Copy)]
pub struct Map {
    pub success: Ways,
    pub failure: Ways,
    pub running: Ways,
}

impl Map {
    #[inline]
    pub const fn apply(self, ways: Ways) -> Ways {
        onwards(ways & FINISHED, self.success, self.failure)
            | only_if(ways & RUNNING != 0, self.running)
    }

    /// This, and `next` on what it gives.
    pub const fn and_then(self, next: Self) -> Self {
        Self {
            success: next.apply(self.success),
            failure: next.apply(self.failure),
            running: next.apply(self.running),
        }
    }

    /// Applies it to each of some sets.
    pub const fn apply_to_each(self, sets: Sets) -> Sets {
        let (mut mapped, mut ways) = (0, 0);
        while ways <= ANY && sets >> ways != 0 {
            if sets & 1 << ways != 0 {
                mapped |= 1 << self.apply(ways);
            }
            ways += 1;
        }
        mapped
    }
}

/// A set of [`Ways`], with a bit for each.
pub type Sets = u8;

/// For each set of results, the sets that have none of them.
pub const DISJOINT: [Sets; 8] = [0xff, 0x55, 0x33, 0x11, 0x0f, 0x05, 0x03, 0x01];
