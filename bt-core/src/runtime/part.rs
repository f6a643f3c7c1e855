//! What a machine needs of each thing that its index can name.

use super::{Displace, Env, Frame, Held, Index, List, Need, Orders, Position, Variant};
use crate::check::Class;
use crate::inspect::Delay;
use crate::inspect::walk::Inspector;
use crate::{Deadline, Status};

/// Where a part keeps its state.
///
/// This is apart from [`Part`], whose bounds reach through the whole tree: rustc would go through
/// them whenever it looks the type up, in time that doubles with each level.
pub trait Holds {
    /// What the index holds while it names the part, or for a list, what it holds for each.
    type Run;

    /// Whether its machine needs an [`Aside`](super::Aside) for it.
    type Need: Need;

    /// Whether it keeps anything in the list. If not, there is nothing to halt, forget or inspect.
    const RESIDES: bool = true;
}

/// What the parts of a tree are to forget.
#[derive(Clone, Copy)]
pub enum Forget {
    /// All that they keep from one run to the next.
    All,
    /// The same in a running tree, which still needs its values.
    AllButValues,
    /// Only the places of checkpoints, and the values that are kept with them.
    Places,
}

/// One place that an index can name: a leaf, or a branch or chunk with all that is below it.
///
/// `P` is the parameters of the enclosing named tree.
pub trait Part<C: ?Sized, P>: Holds<Run: Held<C>> {
    /// The leaves and control nodes in it, for the checks.
    const CLASS: &'static Class;

    /// Whether this stands for a piece of a large tree, rather than for one node.
    const IS_CHUNK: bool = false;

    /// Whether it can give Running.
    const RUNS: bool = true;

    /// Whether halting it may do more than clear an index.
    const HAS_HALT: bool = Self::RESIDES || Self::Run::IS_TASK;

    /// Ticks it as the part `AT` this position, and keeps `index` exact, as `step.rs` describes.
    ///
    /// With `HAS_ARM`, a `match` on the index jumps straight to the step when the part is running.
    /// `variant` makes its variant of the index, and `later` is the parts that may run meanwhile.
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        variant: impl Variant<Self::Run, I::Variants>,
        later: impl List<C, P>,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status;

    /// Carries out an [`Order`](super::Order) in the part itself.
    #[inline]
    fn obey<O: Orders>(&mut self, _: O, _is_meant: bool, _: &mut C, _: &P, _: impl Env) -> bool {
        false
    }

    /// See [`Node::forget`](crate::Node::forget).
    #[inline]
    fn forget(&mut self, _: Forget, _: &P) {}

    /// When the running part next needs a tick.
    #[inline]
    fn next_deadline(&self, _: &P) -> Deadline {
        Deadline::EveryTick
    }

    /// The same for the part after its halt, while it is stopping.
    #[inline]
    fn stop_deadline(&self, params: &P) -> Deadline {
        self.next_deadline(params)
    }

    /// What holds up the running part, where its machine does not know.
    fn delay(&self) -> Option<Delay> {
        None
    }

    /// Describes the nodes below the part.
    fn inspect(&self, _: &mut Inspector<'_>) {}
}
