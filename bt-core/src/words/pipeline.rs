//! `pipeline`.

use crate::check::Class;
use crate::{Children, Control, Deadline, Status};

/// The word. Its state is the first child that has not succeeded in this run.
#[derive(Clone, Copy)]
pub struct Pipeline;

impl<C: ?Sized, const N: usize> Control<C, N> for Pipeline {
    type State = u16;
    const INITIAL: u16 = 0;
    const CLASS: &'static Class = &Class::None;

    #[inline]
    fn tick(&self, front: &mut u16, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        for child in 0..N - 1 {
            let is_passed = child < usize::from(*front);
            if children.tick_beside(child, is_passed, ctx) == Status::Failure {
                return Status::Failure;
            }
            if !is_passed {
                // To ask for the status here would have every tick branch on it.
                if children.is_running(child) {
                    return Status::Running;
                }
                *front += 1;
            }
        }
        children.tick(N - 1, ctx)
    }

    fn is_possible(&self, front: &u16, running: Option<[bool; N]>) -> bool {
        running.map_or(*front == 0, |running| {
            running.iter().rposition(|&it| it) == Some((*front).into())
        })
    }

    #[inline]
    fn next_deadline(&self, front: &u16, children: Deadline) -> Deadline {
        if *front == 0 { children } else { Deadline::EveryTick }
    }
}
