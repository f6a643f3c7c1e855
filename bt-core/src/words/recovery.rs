//! `recovery`.

use super::{Argument, supplied_settings};
use crate::check::Class;
use crate::{Children, Control, Deadline, Entry, Status};

const TASK: usize = 0;
const REMEDY: usize = 1;

/// `recovery(count)`. Its state is how many more failures it answers.
#[derive(Clone, Copy)]
pub struct Recovery<A>(pub A);

impl<C: ?Sized, A: Argument<C, u32>> Control<C, 2> for Recovery<A> {
    type State = u32;
    const INITIAL: u32 = 0;
    const CLASS: &'static Class = &Class::None;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn tick(&self, left: &mut u32, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        if children.entry() != Entry::Resumed {
            *left = self.0.get(ctx);
        }
        loop {
            if !children.is_running(REMEDY) {
                let status = children.tick(TASK, ctx);
                if status != Status::Failure || *left == 0 {
                    return status;
                }
                *left -= 1;
            }
            let status = children.tick(REMEDY, ctx);
            if status != Status::Success {
                return status;
            }
        }
    }

    fn is_possible(&self, _: &u32, running: Option<[bool; 2]>) -> bool {
        running.is_none_or(|[task, remedy]| task != remedy)
    }

    #[inline]
    fn next_deadline(&self, _: &u32, child: Deadline) -> Deadline {
        child
    }
}

supplied_settings!([] Recovery (0 A: u32), 2, u32 = 0);
