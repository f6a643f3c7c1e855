//! The steps that halt a running part, because the tick has gone another way.

use core::ops::RangeInclusive;

use super::overwrite;
use crate::inspect::source::Number;
use crate::runtime::machine::{after, stop};
use crate::runtime::{Displace, Env, Frame, Index, List, Side};

impl<P: Copy, E: Env, D> Frame<'_, P, E, D> {
    /// Halts all that `node` displaces, before it starts.
    #[inline]
    pub(in crate::runtime) fn make_way<C: ?Sized, I: Index<C>, Later: List<C, P>>(
        &mut self,
        node: Number,
        index: &mut I,
        later: &mut Later,
        ctx: &mut C,
    ) where
        D: Displace<C>,
    {
        self.displace.halt(ctx, Side::Earlier);
        if may_displace::<C, P, E, Later>() {
            stop(index, I::idle(), later, &after(node), ctx, self.params, self.env);
        }
        self.displace.halt(ctx, Side::Later);
    }

    /// Enters the word numbered `node`, after halting what it displaces.
    #[inline]
    pub fn preempt<C: ?Sized>(
        &mut self,
        node: Number,
        index: &mut impl Index<C>,
        mut later: impl List<C, P>,
        ctx: &mut C,
    ) where
        D: Displace<C>,
    {
        if E::MAY_WATCH {
            self.env.approach(node, index.node());
        }
        self.make_way(node, index, &mut later, ctx);
        self.go_into(node, index);
    }

    /// Puts `mark` in the index for `node`, which gave Running, and halts the later part it named.
    #[inline]
    pub(in crate::runtime) fn hold<C: ?Sized, I: Index<C>, Later: List<C, P>>(
        &mut self,
        node: Number,
        index: &mut I,
        mark: I,
        later: &mut Later,
        ctx: &mut C,
    ) {
        if may_displace::<C, P, E, Later>() {
            // If nothing is halted, the end of the tick reports the same events at less cost.
            if E::MAY_WATCH && index.node() > node {
                self.env.rise_to(index.node());
            }
            stop(index, mark, later, &after(node), ctx, self.params, self.env);
        } else {
            overwrite(index, mark);
        }
    }

    /// On behalf of `node`, halts the running part if it is at one of these `positions`, which are
    /// those of the nodes numbered `within`.
    #[inline]
    pub fn halt_within<C: ?Sized, I: Index<C>, L: List<C, P>>(
        &mut self,
        node: Number,
        within: RangeInclusive<Number>,
        positions: RangeInclusive<u16>,
        index: &mut I,
        leaves: &mut L,
        ctx: &mut C,
    ) {
        if (E::MAY_WATCH || L::HAS_STATE) && positions.contains(&index.position()) {
            self.env.rise_to(node);
            stop(index, I::idle(), leaves, &within, ctx, self.params, self.env);
        }
    }
}

/// Whether a part among `Later` may be running, and anyone could tell if it is not halted.
#[inline(always)]
pub(super) const fn may_displace<C: ?Sized, P, E: Env, Later: List<C, P>>() -> bool {
    const { !Later::IS_EMPTY && (E::MAY_WATCH || Later::HAS_STATE) }
}
