use core::future::poll_fn;
use core::pin::pin;
use core::task::{Poll, Waker};
use core::time::Duration;

use super::tick_with_waker;
use crate::{Clock, Deadline, Node, Status};

/// Ticks `tree` until it gives Success or Failure, and sleeps in between, on any async runtime.
///
/// It ticks when one of the tree's futures wakes or its [`next_deadline`](Node::next_deadline)
/// passes, and every `period` while the tree needs [`Deadline::EveryTick`]. `sleep_until` is the
/// runtime's timer, and takes a time on the context's [`Clock`].
///
/// Dropping the future that this returns halts the tree, even before its first poll.
pub fn drive<'a, C: Clock + ?Sized, Sleep: Future>(
    tree: &'a mut impl Node<C>,
    ctx: &'a mut C,
    period: Duration,
    mut sleep_until: impl FnMut(Duration) -> Sleep,
) -> impl Future<Output = Status> {
    // Made before the first poll, since the tree may be running already.
    let mut run = HaltOnDrop { tree, ctx, armed: true };
    async move {
        let mut sleep = pin!(None);
        poll_fn(|task| {
            let status = run.tick(task.waker());
            if status != Status::Running {
                return Poll::Ready(status);
            }
            sleep.set(match run.tree.next_deadline() {
                Deadline::EveryTick => Some(sleep_until(run.ctx.now().saturating_add(period))),
                Deadline::At(deadline) => Some(sleep_until(deadline)),
                Deadline::OnWake => None,
            });
            if sleep.as_mut().as_pin_mut().is_some_and(|sleep| sleep.poll(task).is_ready()) {
                // Yields rather than loops, so that other tasks get their turn.
                task.waker().wake_by_ref();
            }
            Poll::Pending
        })
        .await
    }
}

struct HaltOnDrop<'a, C: ?Sized, N: Node<C>> {
    tree: &'a mut N,
    ctx: &'a mut C,
    armed: bool,
}

impl<C: ?Sized, N: Node<C>> HaltOnDrop<'_, C, N> {
    fn tick(&mut self, waker: &Waker) -> Status {
        // Lowered for the tick, since a halt while a leaf's panic unwinds could abort the program.
        self.armed = false;
        let status = tick_with_waker(self.tree, self.ctx, waker);
        self.armed = status == Status::Running;
        status
    }
}

impl<C: ?Sized, N: Node<C>> Drop for HaltOnDrop<'_, C, N> {
    fn drop(&mut self) {
        if self.armed {
            self.tree.halt(self.ctx);
        }
    }
}
