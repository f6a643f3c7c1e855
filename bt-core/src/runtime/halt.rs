//! The order in which a machine is halted.

use core::cell::Cell;
use core::mem;
use core::ops::RangeInclusive;

use super::env::COLD;
use super::{Alarmed, Env, Halt, Index, List, Point, Position, Stage, Variants};
use crate::inspect::source::Number;

/// Halts the running part, which is among `leaves`, then the decorators above it that are among
/// the `halted`. Leaves the part at `next` in the index.
///
/// If that is [`EVERYTHING`], it also halts whatever a panic left live in the other parts.
#[inline(always)]
pub(super) fn stop<C: ?Sized, P, I: Index<C>, L: List<C, P>, E: Env>(
    index: &mut I,
    next: Position,
    leaves: &mut L,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: &P,
    env: E,
) {
    // A constant chooses, for the reason that `Root` gives.
    let stop = const {
        if E::MAY_WAIT { stop_apart::<C, P, I, L, E> } else { stop_plainly::<C, P, I, L, E> }
    };
    stop(index, next, leaves, halted, ctx, params, env);
}

/// Leaves it to the optimiser whether to inline the halt.
#[inline]
fn stop_plainly<C: ?Sized, P, I: Index<C>, L: List<C, P>, E: Env>(
    index: &mut I,
    next: Position,
    leaves: &mut L,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: &P,
    env: E,
) {
    stop_in(index, next, leaves, halted, ctx, params, env);
}

/// Gives the halt an alarm of its own, which starts as a constant. So the optimiser can follow both
/// alarms without inlining every halt.
#[inline(always)]
fn stop_apart<C: ?Sized, P, I: Index<C>, L: List<C, P>, E: Env>(
    index: &mut I,
    next: Position,
    leaves: &mut L,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: &P,
    env: E,
) {
    if env.is_alarmed() {
        stop_from::<true, COLD, C, P>(index, next, leaves, halted, ctx, params, env.unalarmed());
    } else if stop_from::<false, false, C, P>(
        index,
        next,
        leaves,
        halted,
        ctx,
        params,
        env.unalarmed(),
    ) {
        env.raise_alarm();
    }
}

/// Returns the alarm.
#[inline]
fn stop_from<const ALARM: bool, const IS_COLD: bool, C: ?Sized, P>(
    index: &mut impl Index<C>,
    next: Position,
    leaves: &mut impl List<C, P>,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: &P,
    env: impl Env,
) -> bool {
    let alarm = Cell::new(ALARM);
    stop_in(index, next, leaves, halted, ctx, params, Alarmed::<_, IS_COLD>(env, &alarm));
    alarm.get()
}

#[inline(always)]
fn stop_in<C: ?Sized, P, I: Index<C>, L: List<C, P>, E: Env>(
    index: &mut I,
    next: Position,
    leaves: &mut L,
    halted: &RangeInclusive<Number>,
    ctx: &mut C,
    params: &P,
    mut env: E,
) {
    let is_queued = matches!(index.detour(&env), Some(Point { stage: Stage::Queues, .. }));
    env.note_halt(index.node(&env), is_queued);
    let sweep = *halted.start() == *EVERYTHING.start();
    halt_part(index, |index, env| index.name(next, env), leaves, sweep, ctx, params, &mut env);
    if L::ENCLOSES {
        leaves.unwind(halted, index, ctx, params, env);
    }
    env.halted_below(0);
}

/// Halts the running part alone, after `move_on` has changed the index, so that a `halt` that panics is
/// not called a second time.
#[inline(always)]
pub(super) fn halt_part<C: ?Sized, P, L: List<C, P>, I: Index<C>, E: Env>(
    index: &mut I,
    move_on: impl FnOnce(&mut I, &E),
    leaves: &mut L,
    sweep: bool,
    ctx: &mut C,
    params: &P,
    env: &mut E,
) {
    let (node, mut stopped) = match index.detour(env) {
        Some(Point { node, stage: Stage::Runs }) => (node, I::Variants::idle()),
        Some(_) => (0, I::Variants::idle()),
        None => (
            I::NODES[index.position()],
            mem::replace(&mut index.get_mut().part, I::Variants::idle()),
        ),
    };
    move_on(index, env);
    if L::HAS_RESIDENTS {
        leaves.halt(node, sweep, index, ctx, params, env);
    }
    if stopped.order_task(Halt, true, ctx, env.below(node, false)) && E::MAY_WAIT {
        index.keep_stopping(stopped, env);
        env.note_slow_halt();
    }
}

/// The numbers of a whole tree, and of what holds it.
pub(super) const EVERYTHING: RangeInclusive<Number> = 0..=Number::MAX;

/// The numbers of all the nodes after `node`.
#[inline]
pub(super) const fn after(node: Number) -> RangeInclusive<Number> {
    node + 1..=Number::MAX
}
