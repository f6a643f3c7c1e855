use core::cell::Cell;
use core::task::Waker;

use crate::runtime::tick_root;
use crate::{Node, Status};

/// Ticks `tree` once, and polls its futures with `waker`.
///
/// It is for a loop of your own that sleeps until the waker is woken or the tree's
/// [`next_deadline`](Node::next_deadline) passes, as [`drive`](crate::drive) does.
/// [`Node::tick`] polls with a waker that does nothing, which suits a loop that ticks anyway.
///
/// A `repeat` or `retry` wakes `waker` too, if it gives Running after a round in which a future
/// was ready at once: its next round need not wait.
#[inline]
pub fn tick_with_waker<C: ?Sized>(tree: &mut impl Node<C>, ctx: &mut C, waker: &Waker) -> Status {
    tick_root(tree, ctx, &TickWaker(Some((waker.clone(), Cell::new(0)))))
}

/// The waker of one tick, if it has one, and how many futures have completed in that tick.
///
/// A future cannot wake for the next round itself: one that is a guard would make the loop spin.
pub struct TickWaker(Option<(Waker, Cell<u32>)>);

impl TickWaker {
    #[inline]
    pub(crate) fn noop() -> &'static Self {
        &Self(None)
    }

    /// What futures are polled with.
    #[inline]
    pub(crate) fn get(&self) -> &Waker {
        self.0.as_ref().map_or(Waker::noop(), |(waker, _)| waker)
    }

    #[inline]
    pub(crate) fn completions(&self) -> u32 {
        self.0.as_ref().map_or(0, |(_, count)| count.get())
    }

    #[inline]
    pub(crate) fn count_completion(&self) {
        if let Some((_, count)) = &self.0 {
            count.set(count.get().wrapping_add(1));
        }
    }

    /// Asks for another tick if a future has completed since there were that many `completions`.
    #[inline]
    pub(crate) fn wake_if_completed_since(&self, completions: u32) {
        if self.completions() != completions {
            self.get().wake_by_ref();
        }
    }
}
