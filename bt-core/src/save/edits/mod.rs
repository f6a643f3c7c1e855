//! Carries the marks of a save over to a tree that has been edited since.

mod matching;
pub(super) mod outline;

use super::board::{Board, Finding};
use super::mark::{Mark, MarkSet};
use super::plan::{Kind, Plan};
use crate::check::MAX_NODES;
use crate::inspect::source::Number;
use crate::runtime::bit;

/// One for each node of the old tree.
type Bits = [u8; MAX_NODES / 8 + 1];

const NO_BITS: Bits = [0; _];

/// What a node of the new tree was in the old.
#[derive(Clone, Copy)]
pub(super) struct Match {
    /// The node whose state it takes, or 0.
    origin: Number,
    /// The first and the last node of the branch that it stands for: its origin, unless it has been
    /// moved, or else one that it replaces.
    place: (Number, Number),
    is_unedited: bool,
    /// Whether its parent comes to it by way of the same nodes.
    has_same_front: bool,
    /// Whether each of its children stands where one stood.
    has_same_children: bool,
}

impl Match {
    const NONE: Self = Self {
        origin: 0,
        place: (0, 0),
        is_unedited: false,
        has_same_front: false,
        has_same_children: false,
    };

    fn covers(self, old: Number) -> bool {
        (self.place.0..=self.place.1).contains(&old) && old != 0
    }

    fn is_in_place(self) -> bool {
        self.origin == self.place.0
    }
}

pub(super) struct Edits<M: ?Sized> {
    has_halt: Bits,
    /// The old nodes in the clean-up of a `finally` that is gone.
    in_lost_clean_up: Bits,
    /// One for each node of the new tree.
    matches: M,
}

impl<const N: usize> Edits<[Match; N]> {
    pub const NONE: Self =
        Self { has_halt: NO_BITS, in_lost_clean_up: NO_BITS, matches: [Match::NONE; N] };
}

impl Edits<[Match]> {
    fn of(&self, node: Number) -> Match {
        self.matches.get(usize::from(node).wrapping_sub(1)).copied().unwrap_or(Match::NONE)
    }

    fn all(&self) -> impl Iterator<Item = (Number, Match)> {
        (1..).zip(self.matches.iter().copied())
    }

    /// The node that takes the state of the `old` one, or 0.
    #[cold]
    pub fn successor(&self, old: Number) -> Number {
        self.all().find(|it| it.1.origin == old && old != 0).map_or(0, |it| it.0)
    }

    /// Follows the way to an `old` node, from the root or from the clean-up that it is in. `Err` is
    /// the smallest branch that covers an edit on that way, or in front of it.
    fn follow(&self, plan: &Plan, old: Number) -> Result<Number, Number> {
        let clean_ups = self.all().filter(|it| plan.is_clean_up(it.0) && it.1.covers(old));
        let mut node = clean_ups.max_by_key(|it| it.1.place.0).map_or(1, |it| it.0);
        loop {
            if !self.of(node).is_in_place() {
                return Err(node);
            } else if self.of(node).origin == old {
                return Ok(node);
            }
            let child = plan.children(node).find(|&child| self.of(child).covers(old));
            node = child.filter(|&child| self.of(child).has_same_front).ok_or(node)?;
        }
    }

    /// Takes a mark of the `old` tree.
    #[cold]
    pub fn add(&self, board: &mut Board<'_>, old: Number, mark: Mark) {
        let (plan, successor) = (board.plan, self.successor(old));
        let way = self.follow(plan, old);
        let (Ok(nearest) | Err(nearest)) = way;
        if mark == Mark::Checkpoint {
            return self.add_checkpoint(board, old, nearest);
        }
        if !MarkSet::LIVE.has(mark) {
            if !board.add(successor, mark) && mark != Mark::Paused {
                board.find(nearest, Finding::Lost, true);
            }
            return;
        }
        let is_orphan = bit(&self.in_lost_clean_up, old.into());
        if !is_orphan
            && way.is_ok_and(|node| self.goes_on(plan, node, mark) && board.add(node, mark))
        {
            return;
        }
        board.find(
            nearest,
            Finding::CoversEdit,
            !is_orphan || board.has(nearest, Finding::CoversEdit),
        );
        if mark == Mark::Running && bit(&self.has_halt, old.into()) {
            if !board.add(successor, Mark::Halting) {
                board.find(nearest, Finding::Lost, true);
            }
        } else if MarkSet::DECIDED.has(mark) && plan.spot(successor).kind == Kind::Control {
            // It has finished, and so is owed no halt.
            board.set(successor, mark);
        }
    }

    /// Whether a node to which the way is unedited can keep this mark.
    fn goes_on(&self, plan: &Plan, node: Number, mark: Mark) -> bool {
        match plan.spot(node).kind {
            Kind::Finally if MarkSet::DECIDED.has(mark) => self.of(node + 1).is_unedited,
            _ if MarkSet::DECIDED.has(mark) => self.of(node).is_unedited,
            Kind::Choice | Kind::Beside | Kind::InLine | Kind::Control if mark == Mark::Running => {
                self.of(node).has_same_children
            }
            _ => true,
        }
    }

    /// A place is kept only if all that is in front of it has run as it is now.
    fn add_checkpoint(&self, board: &mut Board<'_>, old: Number, nearest: Number) {
        let mut places = self.all().filter(|it| it.1.place.0 == old && it.1.has_same_front);
        if !places.any(|(child, _)| board.add(child, Mark::Checkpoint)) {
            board.find(nearest, Finding::Restarted, true);
        }
    }

    /// Whether a branch runs, and a child that may have finished in this run has been edited.
    fn has_passed_edit(&self, board: &Board<'_>, branch: Number) -> bool {
        let children = || board.plan.children(branch);
        let end = match board.plan.spot(branch).kind {
            Kind::Beside | Kind::Control => Number::MAX,
            Kind::InLine => {
                children().filter(|&it| board.tip(it) != 0).last().unwrap_or(Number::MAX)
            }
            _ => return false,
        };
        board.marks(branch).has(Mark::Running)
            && children().any(|it| it < end && board.tip(it) == 0 && !self.of(it).is_unedited)
    }

    /// After the last mark, restarts each branch that covers an edit.
    #[cold]
    pub fn restart(&self, board: &mut Board<'_>) {
        let plan = board.plan;
        for node in (1..=plan.last()).rev() {
            let spot = plan.spot(node);
            if !board.is_at(node, node) && board.marks(node).has_any(MarkSet::DECIDED) {
                board.clear(node, MarkSet::LIVE.or(Mark::Halting.set()));
            }
            if board.has(node, Finding::CoversEdit) || self.has_passed_edit(board, node) {
                board.restart(node);
                for inner in (node..=spot.last).filter(|&it| plan.spot(it).kind == Kind::Once) {
                    board.find(inner, Finding::Forgets, !self.of(inner).is_unedited);
                }
            }
            if matches!(spot.kind, Kind::Beside | Kind::Control) && !self.of(node).has_same_children
            {
                board.find(node, Finding::Forgets, !board.marks(node).has(Mark::Halting));
            }
        }
        board.owe_clean_ups();
    }
}
