//! Where a tree is, in the terms of its own nodes.

use super::plan::Plan;
use crate::inspect::source::Number;
use crate::runtime::{Around, Aside, Branch, CleanUp, Context, Index, Life, Phase, Point, Stage};
use crate::words::{Checkpoint, Counter};

/// One fact about one node. The order is part of the format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Running,
    Waiting,
    Queued,
    Succeeded,
    Failed,
    Stopping,
    Halting,
    Entered,
    Owed,
    CleaningUp,
    Paused,
    Checkpoint,
}

impl Mark {
    pub const ALL: [Self; 12] = [
        Self::Running,
        Self::Waiting,
        Self::Queued,
        Self::Succeeded,
        Self::Failed,
        Self::Stopping,
        Self::Halting,
        Self::Entered,
        Self::Owed,
        Self::CleaningUp,
        Self::Paused,
        Self::Checkpoint,
    ];

    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Waiting => "waiting",
            Self::Queued => "queued",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Stopping => "stopping",
            Self::Halting => "halting",
            Self::Entered => "entered",
            Self::Owed => "owed",
            Self::CleaningUp => "cleaning up",
            Self::Paused => "paused",
            Self::Checkpoint => "checkpoint",
        }
    }

    #[inline]
    pub const fn set(self) -> MarkSet {
        MarkSet(1 << self as u16)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MarkSet(u16);

impl MarkSet {
    pub const NONE: Self = Self(0);
    pub const DECIDED: Self = Self::of(&[Mark::Succeeded, Mark::Failed]);
    /// Those that say that a tick goes on at the node.
    pub const LIVE: Self =
        Self::of(&[Mark::Running, Mark::Waiting, Mark::Queued]).or(Self::DECIDED);
    pub const STOPS: Self =
        Self::of(&[Mark::Stopping, Mark::Halting, Mark::Owed, Mark::CleaningUp]);
    /// Those that a tick sees without an alarm.
    pub const SETTLED: Self =
        Self::of(&[Mark::Running, Mark::Entered, Mark::Paused, Mark::Checkpoint]);

    pub const fn of(mut marks: &[Mark]) -> Self {
        let mut all = Self::NONE;
        while let [mark, rest @ ..] = marks {
            (all, marks) = (all.or(mark.set()), rest);
        }
        all
    }

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub const fn has(self, mark: Mark) -> bool {
        self.has_any(mark.set())
    }

    #[inline]
    pub const fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The first and the last node of each chunk that a machine has for a part.
pub(super) type Chunks<'a> = &'a [(Number, Number)];

/// The chunk that holds `node`.
#[inline]
pub(super) fn chunk_of(chunks: Chunks<'_>, node: Number) -> Option<(Number, Number)> {
    chunks.iter().copied().find(|&(first, last)| (first..=last).contains(&node))
}

/// Collects the marks of a tree, part by part.
pub struct Marks<'a> {
    plan: &'static Plan,
    room: &'a mut [(Number, Mark)],
    len: usize,
}

impl<'a> Marks<'a> {
    pub(super) const BLANK: (Number, Mark) = (0, Mark::Running);

    /// The macro has counted the `room` that `collect` can need.
    #[inline]
    pub(super) fn collect(
        plan: &'static Plan,
        room: &'a mut [(Number, Mark)],
        collect: impl FnOnce(&mut Self),
    ) -> &'a [(Number, Mark)] {
        let mut marks = Self { plan, room, len: 0 };
        collect(&mut marks);
        &marks.room[..marks.len]
    }

    #[inline]
    fn push(&mut self, node: Number, mark: Mark) {
        self.room[self.len] = (node, mark);
        self.len += 1;
    }

    /// Those of a machine, whose nodes are in the `scope` with this root.
    #[inline]
    pub fn machine<C: ?Sized, I: Index<C>>(
        &mut self,
        _: Context<C>,
        index: &I,
        scope: Number,
        chunks: Chunks<'_>,
    ) {
        let (aside, named) = (index.get().aside, I::NODES[index.position()]);
        if aside.point().is_some() || aside.has_stop() {
            self.unsettled(index.point(), I::NODES, aside, scope, chunks);
        } else if named != 0 && chunk_of(chunks, named).is_none() {
            self.push(named, Mark::Running);
        }
    }

    /// That a branch, a chunk or a clean-up is stopping follows from the marks in it.
    #[cold]
    fn unsettled(
        &mut self,
        Point { node, stage }: Point,
        nodes: &[Number],
        aside: impl Aside,
        scope: Number,
        chunks: Chunks<'_>,
    ) {
        let mark = match stage {
            Stage::Runs => Mark::Running,
            Stage::Starts => Mark::Waiting,
            Stage::Queues => Mark::Queued,
            Stage::Succeeds => Mark::Succeeded,
            Stage::Fails => Mark::Failed,
        };
        if node != 0 && (stage != Stage::Runs || chunk_of(chunks, node).is_none()) {
            self.push(node, mark);
        }
        for (at, &node) in nodes.iter().enumerate().skip(1) {
            let spot = self.plan.spot(node);
            if aside.has_any(at, at) && spot.scope == scope && chunk_of(chunks, node).is_none() {
                if aside.owes_halt(at) {
                    self.push(node, Mark::Halting);
                } else if spot.last == node {
                    self.push(node, Mark::Stopping);
                }
            }
        }
    }

    /// Those of a node with a machine for each child.
    #[inline]
    pub fn branch<const N: usize, K, S, M, T>(
        &mut self,
        node: Number,
        branch: &Branch<N, K, S, M, T>,
    ) {
        match branch.life {
            Life::Succeeds => self.push(node, Mark::Succeeded),
            Life::Fails => self.push(node, Mark::Failed),
            Life::Idle | Life::Entered => {}
        }
    }

    /// Those of a `finally`.
    #[inline]
    pub fn clean_up<const NODE: Number, const FIRST: Number, const GUARDED: bool, M>(
        &mut self,
        clean_up: &CleanUp<NODE, FIRST, GUARDED, M>,
    ) {
        match clean_up.phase {
            Phase::Armed => self.push(NODE, Mark::Entered),
            Phase::Owed => self.push(NODE, Mark::Owed),
            Phase::Running => self.push(NODE, Mark::CleaningUp),
            Phase::Idle | Phase::Broken => {}
        }
    }

    /// Those of a `pause_while`.
    #[inline]
    pub fn pause(&mut self, node: Number, is_paused: bool) {
        if is_paused {
            self.push(node, Mark::Paused);
        }
    }

    /// Those of a `checkpoint_sequence`.
    #[inline]
    pub fn checkpoint<const NODE: Number, const LAST: Number, const FIRST: Number>(
        &mut self,
        Around(word): &Around<NODE, LAST, Checkpoint<FIRST, impl Counter>>,
    ) {
        let place = word.place.into();
        if place != 0 {
            let child = Number::try_from(place).map_or(Number::MAX, |it| it.saturating_add(FIRST));
            self.push(child, Mark::Checkpoint);
        }
    }
}
