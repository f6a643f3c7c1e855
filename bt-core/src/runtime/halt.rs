//! The order in which a machine is halted.

use core::mem;
use core::ops::RangeInclusive;

use super::{Env, Index, List};
use crate::inspect::source::Number;

/// Halts the running part, which is among `leaves`, then the decorators above it that are among
/// the `halted`. Leaves `next` in the index.
///
/// If that is [`EVERYTHING`], it also halts whatever a panic left live in the other parts.
#[inline]
pub(super) fn stop<C: ?Sized, P, L: List<C, P>, I: Index<C>>(
    index: &mut I,
    next: I,
    leaves: &mut L,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: &P,
    mut env: impl Env,
) {
    // The index changes first, so that a `halt` that panics is not called a second time.
    let mut stopped = mem::replace(index, next);
    let node = stopped.node();
    env.note_halt(node, false);
    if L::HAS_RESIDENTS {
        leaves.halt(node, *halted.start() == *EVERYTHING.start(), ctx, params, &mut env);
    }
    stopped.halt_task(ctx, env.below(node, false));
    drop(stopped);
    if L::ENCLOSES {
        leaves.unwind(halted, ctx, params, env);
    }
    env.halted_below(0);
}

/// The numbers of a whole tree, and of what holds it.
pub(super) const EVERYTHING: RangeInclusive<Number> = 0..=Number::MAX;

/// The numbers of all the nodes after `node`.
#[inline]
pub(super) const fn after(node: Number) -> RangeInclusive<Number> {
    node + 1..=Number::MAX
}
