use core::mem::needs_drop;

use super::halting::may_displace;
use super::{Arrival, Kind, overwrite};
use crate::Status;
use crate::inspect::source::Number;
use crate::runtime::machine::{after, stop};
use crate::runtime::{Displace, Env, Frame, Held, Index, List, Part, Side};

/// A node leaf, a branch or a chunk: it lives in the list, and may start tasks of its own.
pub enum Resident {}

impl Kind for Resident {
    #[inline(always)]
    fn step<C: ?Sized, P: Copy, E: Env, I: Index<C>, L: Part<C, P>, Later: List<C, P>>(
        node: Number,
        part: &mut L,
        arrival: Arrival,
        index: &mut I,
        variant: impl Fn(L::Run) -> I,
        payload: impl Fn(&mut I) -> Option<&mut L::Run>,
        mut later: Later,
        ctx: &mut C,
        frame: &mut Frame<'_, P, E, impl Displace<C>>,
    ) -> Status {
        if E::MAY_WATCH {
            frame.env.arrive(node, L::IS_CHUNK, index.node());
        }
        let may_go_stale = !E::MAY_WATCH && L::ignores_needless_halts();
        let marks_early = may_go_stale && Later::IS_EMPTY;
        if marks_early
            && !part.is_entered()
            && let Some(mark) = L::Run::MARK
        {
            overwrite(index, variant(mark));
        }
        let resumed = arrival.is_resumed(index, &payload);

        let (params, again, mut env) = (frame.params, frame.again, frame.env);
        // The same type in every case: another would double the code with each level of the tree.
        let displace = &mut AndLater {
            node,
            index: if may_displace::<C, P, E, Later>() && !resumed {
                Some(&mut *index)
            } else {
                None
            },
            later: &mut later,
            params,
            env,
            outer: &mut *frame.displace,
        };
        env.place_at(node, L::IS_CHUNK);
        let status = part.tick(None, ctx, Frame { params, env, displace, again });
        frame.env.result(node, L::IS_CHUNK, status);

        if !matches!(status, Status::Running) {
            if !may_go_stale && resumed {
                *index = I::idle();
            }
        } else if !marks_early && let Some(mark) = L::Run::MARK
            // Unless a task may have to be dropped, storing is cheaper than testing.
            && !(needs_drop::<I>() && resumed)
        {
            frame.hold(node, index, variant(mark), &mut later, ctx);
        }
        status
    }
}

/// Displaces the part after `node` that `index` names, as well as what `outer` displaces.
struct AndLater<'a, I, Later, P, E, D> {
    node: Number,
    index: Option<&'a mut I>,
    later: &'a mut Later,
    params: P,
    env: E,
    outer: &'a mut D,
}

impl<C: ?Sized, I: Index<C>, Later: List<C, P>, P: Copy, E: Env, D: Displace<C>> Displace<C>
    for AndLater<'_, I, Later, P, E, D>
{
    const HALTS: bool = may_displace::<C, P, E, Later>() || D::HALTS;

    #[inline]
    fn halt(&mut self, ctx: &mut C, side: Side) {
        if may_displace::<C, P, E, Later>()
            && side == Side::Later
            && let Some(index) = &mut self.index
        {
            stop(*index, I::idle(), self.later, &after(self.node), ctx, self.params, self.env);
        }
        self.outer.halt(ctx, side);
    }
}
