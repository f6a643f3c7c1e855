//! The steps that a generated `tick` is made of.
//!
//! Between ticks the index is exact. Within an unobserved tick it may go stale: it may name a part
//! that has finished, if halting that part once more does nothing. So where no later part can be
//! running, a step may mark its part before ticking it, and have nothing left to do for any result.

mod called;
mod halting;
mod resident;
mod started;

use core::mem;

pub use self::called::Called;
pub use self::resident::Resident;
pub use self::started::Started;
use super::{Displace, Env, Frame, Index, List, Part};
use crate::Status;
use crate::inspect::source::Number;

/// Whether the index names a part, as far as the way to its step tells.
#[derive(Clone, Copy)]
pub enum Arrival {
    /// It does not.
    Fresh,
    /// It does.
    Resumed,
    /// The step has to look.
    Either,
}

impl Arrival {
    #[inline(always)]
    fn is_resumed<I, R>(self, index: &mut I, payload: impl Fn(&mut I) -> Option<&mut R>) -> bool {
        match self {
            Self::Fresh => false,
            Self::Resumed => true,
            Self::Either => payload(index).is_some(),
        }
    }
}

/// How a part is ticked. The type chooses, so that rustc compiles only one way for each leaf.
pub trait Kind {
    /// Whether halting such a part can do anything.
    const HAS_STATE: bool = true;

    /// Ticks the part numbered `node`.
    ///
    /// `variant` and `payload` wrap and unwrap its variant of the index, and `later` is the parts
    /// that may be running meanwhile.
    #[expect(
        clippy::too_many_arguments,
        reason = "a struct of them would cost compile time for every leaf"
    )]
    fn step<C: ?Sized, P: Copy, E: Env, I: Index<C>, L: Part<C, P>, Later: List<C, P>>(
        node: Number,
        part: &mut L,
        arrival: Arrival,
        index: &mut I,
        variant: impl Fn(L::Run) -> I,
        payload: impl Fn(&mut I) -> Option<&mut L::Run>,
        later: Later,
        ctx: &mut C,
        frame: &mut Frame<'_, P, E, impl Displace<C>>,
    ) -> Status;
}

impl<P, E: Env, D> Frame<'_, P, E, D> {
    /// Whether the step of a guard of this kind is small enough to copy into the arms of a `match`.
    #[inline(always)]
    #[must_use]
    pub const fn repeats<K: Kind>(&self) -> bool {
        !E::MAY_WATCH && !K::HAS_STATE
    }
}

/// Ends a tick with Success or Failure, and makes the index exact.
#[inline(always)]
pub fn finish<C: ?Sized, I: Index<C>>(index: &mut I, status: Status) -> Status {
    overwrite(index, I::idle());
    status
}

/// Replaces an index that holds no task, without looking for one to drop.
#[inline(always)]
fn overwrite<I>(index: &mut I, next: I) {
    mem::forget(mem::replace(index, next));
}
