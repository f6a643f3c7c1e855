use core::task::Waker;

use crate::runtime::{TickWaker, tick_root};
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
    tick_root(tree, ctx, &TickWaker::new(waker))
}
