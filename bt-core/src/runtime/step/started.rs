use super::{Arrival, Kind};
use crate::Status;
use crate::inspect::source::Number;
use crate::runtime::{Displace, Env, Frame, Index, List, Part};

/// A task: it is made after what it displaces has been halted, and lives until it finishes.
pub enum Started {}

impl Kind for Started {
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
            frame.env.approach(node, index.node());
        }
        let resumed = arrival.is_resumed(index, &payload);
        if !resumed {
            frame.make_way(node, index, &mut later, ctx);
            frame.env.start(node);
            if let Some(task) = part.start(ctx, frame.params) {
                *index = variant(task);
            }
        }
        // A task is new at every start, so it is never "ticked again".
        let mut below = frame.for_child(false);
        below.env.place_at(node, false);
        let status = part.tick(payload(index), ctx, below);
        frame.env.result(node, false, status);
        if !matches!(status, Status::Running) {
            *index = I::idle();
        }
        status
    }
}
