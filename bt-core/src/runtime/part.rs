//! What a machine needs of each thing that its index can name.

use super::{Displace, Env, Frame, Held, Kind};
use crate::check::Class;
use crate::inspect::walk::Inspector;
use crate::{Deadline, Status};

/// Says what the index holds while it names a part, or for a list, what it holds for each.
///
/// This is apart from [`Part`], whose bounds reach through the whole tree: rustc would go through
/// them whenever it looks the type up, in time that doubles with each level.
pub trait Holds {
    /// That type.
    type Run;
}

/// One place that an index can name: a leaf, or a branch or chunk with all that is below it.
///
/// `P` is the parameters of the enclosing named tree.
pub trait Part<C: ?Sized, P>: Holds<Run: Held<C>> {
    /// How it is ticked.
    type Kind: Kind;

    /// The leaves and control nodes in it, for the checks.
    const CLASS: &'static Class;

    /// Whether this stands for a piece of a large tree, rather than for one node.
    const IS_CHUNK: bool = false;

    /// Whether it can give Running.
    const RUNS: bool = true;

    /// Whether halting it does nothing once it has finished, even if it is told that it runs.
    #[inline]
    #[must_use]
    fn ignores_needless_halts() -> bool {
        true
    }

    /// Whether it has a flag, which it is about to test anyway, that says that it runs.
    #[inline]
    fn is_entered(&self) -> bool {
        false
    }

    /// Makes the task, if this part has one.
    #[inline]
    fn start(&mut self, _: &mut C, _: P) -> Option<Self::Run> {
        None
    }

    /// Ticks the part, or the task that it started.
    fn tick(
        &mut self,
        task: Option<&mut Self::Run>,
        ctx: &mut C,
        frame: Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status;

    /// Halts whatever is live in the part itself; see `Node::halt_in`.
    #[inline]
    fn halt(&mut self, _running: bool, _: &mut C, _: P, _: impl Env) {}

    /// See [`Node::forget`](crate::Node::forget).
    #[inline]
    fn forget(&mut self) {}

    /// When the running part next needs a tick.
    #[inline]
    fn next_deadline(&self, _: P) -> Deadline {
        Deadline::EveryTick
    }

    /// Describes the nodes below the part.
    fn inspect(&self, _: &mut Inspector<'_>) {}
}
