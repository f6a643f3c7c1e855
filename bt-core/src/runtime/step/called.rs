use super::{Arrival, Kind, overwrite};
use crate::Status;
use crate::inspect::source::Number;
use crate::runtime::frame::Nothing;
use crate::runtime::{Displace, Env, Frame, Held, Index, List, Part, Plain};

/// An early mark spares a tick about two instructions, but gives each leaf a store of its own. In a
/// larger machine that takes more time than one store that they all share at the end.
const FEW_PARTS: usize = 6;

/// An instant or polled leaf: a call, and a mark in the index if it gives Running.
pub enum Called {}

impl Kind for Called {
    const HAS_STATE: bool = false;

    #[inline(always)]
    fn step<C: ?Sized, P: Copy, E: Env, I: Index<C>, L: Part<C, P>, Later: List<C, P>>(
        node: Number,
        part: &mut L,
        arrival: Arrival,
        index: &mut I,
        variant: impl Fn(L::Run) -> I,
        _: impl Fn(&mut I) -> Option<&mut L::Run>,
        mut later: Later,
        ctx: &mut C,
        frame: &mut Frame<'_, P, E, impl Displace<C>>,
    ) -> Status {
        // Without the rest of the frame, rustc compiles the call once for all kinds of tick.
        let alone =
            Frame { params: frame.params, env: Plain, displace: &mut Nothing, again: false };
        if E::MAY_WATCH {
            frame.env.arrive(node, false, index.node());
        } else if let Arrival::Resumed = arrival {
            // A function is small or stays a call, so it is worth a second copy that stores nothing.
            return part.tick(None, ctx, alone);
        }
        let marks_early = !E::MAY_WATCH && Later::IS_EMPTY && I::PARTS <= FEW_PARTS;
        if marks_early
            && L::RUNS
            && let Some(mark) = L::Run::MARK
        {
            overwrite(index, variant(mark));
        }
        let status = part.tick(None, ctx, alone);
        if E::MAY_WATCH {
            frame.env.result(node, false, status);
            if L::RUNS && index.node() == node {
                *index = I::idle();
            }
        }
        if !marks_early
            && let Status::Running = status
            && let Some(mark) = L::Run::MARK
        {
            frame.hold(node, index, variant(mark), &mut later, ctx);
        }
        status
    }
}
