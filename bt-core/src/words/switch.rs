use super::argument::Argument;
use crate::check::Class;
use crate::control::running_only;
use crate::{Children, Control, Deadline, Entry, Status};

/// `match*` and `reactive_match`. The argument picks an arm, and the state is the arm picked.
#[derive(Clone, Copy)]
pub struct Switch<const REACTIVE: bool, A>(pub A);

impl<C: ?Sized, const N: usize, const REACTIVE: bool, A: Argument<C, u16>> Control<C, N>
    for Switch<REACTIVE, A>
{
    type State = u16;
    const INITIAL: u16 = 0;
    const CLASS: &'static Class = &Class::None;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn tick(&self, arm: &mut u16, arms: &mut impl Children<C>, ctx: &mut C) -> Status {
        if arms.entry() != Entry::Resumed {
            *arm = self.0.get(ctx);
        } else if REACTIVE {
            let chosen = self.0.get(ctx);
            if chosen != *arm {
                arms.halt(usize::from(*arm), ctx);
                *arm = chosen;
            }
        }
        arms.tick(usize::from(*arm), ctx)
    }

    fn is_possible(&self, arm: &u16, running: Option<[bool; N]>) -> bool {
        running_only(usize::from(*arm), running)
    }

    #[inline]
    fn next_deadline(&self, _: &u16, arm: Deadline) -> Deadline {
        if REACTIVE { Deadline::EveryTick } else { arm }
    }
}
