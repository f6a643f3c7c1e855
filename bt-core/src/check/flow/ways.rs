//! Sets of results, and the leaves that a check follows up through a tree.

use crate::check::finding::{Culprit, Place};

/// A set of the results below.
pub type Ways = u8;

pub const SUCCESS: Ways = 1;
pub const FAILURE: Ways = 2;
pub const RUNNING: Ways = 4;
pub const FINISHED: Ways = SUCCESS | FAILURE;
pub const ANY: Ways = FINISHED | RUNNING;

/// `ways` if `condition` holds, and else none.
pub const fn only_if(condition: bool, ways: Ways) -> Ways {
    if condition { ways } else { 0 }
}

/// The results that a node can give after each result of one child.
#[derive(Clone, Copy)]
pub struct Map {
    /// Whatever the child does, or without it.
    pub always: Ways,
    pub success: Ways,
    pub failure: Ways,
    pub running: Ways,
}

impl Map {
    pub const SAME: Self = Self::to(SUCCESS, FAILURE);

    pub const fn to(success: Ways, failure: Ways) -> Self {
        Self { always: 0, success, failure, running: RUNNING }
    }

    pub const fn or(self, always: Ways) -> Self {
        Self { always, ..self }
    }

    pub const fn apply(self, ways: Ways) -> Ways {
        // Without calls, which are the costliest thing in a constant.
        self.always
            | ((ways & SUCCESS != 0) as u8 * self.success)
            | ((ways & FAILURE != 0) as u8 * self.failure)
            | ((ways & RUNNING != 0) as u8 * self.running)
    }
}

/// Culprits, each with a set of results. The first with each set stands for all that have it.
#[derive(Clone, Copy)]
pub struct Marks {
    /// A bit for each set that has one.
    present: u8,
    culprits: [Option<Culprit>; 8],
}

impl Marks {
    pub const NONE: Self = Self { present: 0, culprits: [None; 8] };

    pub const fn put(&mut self, ways: Ways, culprit: Culprit) {
        if self.present & 1 << ways == 0 {
            self.present |= 1 << ways;
            self.culprits[ways as usize] = Some(culprit);
        }
    }

    /// Takes out any one of them.
    pub const fn pop(&mut self) -> Option<(Ways, Culprit)> {
        if self.present == 0 {
            return None;
        }
        let mut ways = 0;
        while self.present & 1 << ways == 0 {
            ways += 1;
        }
        self.present ^= 1 << ways;
        match self.culprits[ways as usize].take() {
            Some(culprit) => Some((ways, culprit)),
            None => None,
        }
    }

    /// Adds those of a child, whose results `map` turns into the parent's.
    pub const fn add(&mut self, mut child: Self, map: Map) {
        while let Some((ways, culprit)) = child.pop() {
            self.put(map.apply(ways), culprit);
        }
    }

    /// Takes out those that have any of `wanted`.
    pub const fn take(&mut self, wanted: Ways) -> Self {
        let (mut all, mut taken) = (core::mem::replace(self, Self::NONE), Self::NONE);
        while let Some((ways, culprit)) = all.pop() {
            if ways & wanted == 0 { &mut *self } else { &mut taken }.put(ways, culprit);
        }
        taken
    }

    /// Every result that any of them has.
    pub const fn ways(&self) -> Ways {
        (self.present & 0b1010_1010 != 0) as u8 * SUCCESS
            + (self.present & 0b1100_1100 != 0) as u8 * FAILURE
            + (self.present & 0b1111_0000 != 0) as u8 * RUNNING
    }

    /// See [`Culprit::held_by`].
    pub const fn held_by(mut self, holder: Place) -> Self {
        let mut held = Self::NONE;
        while let Some((ways, culprit)) = self.pop() {
            held.put(ways, culprit.held_by(holder));
        }
        held
    }
}
