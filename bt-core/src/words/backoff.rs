//! `retry` with a `delay`.

use core::marker::PhantomData;

use super::{Argument, supplied_settings};
use crate::check::Class;
use crate::context::Tells;
use crate::runtime::{Order, Shift};
use crate::timing::Time;
use crate::{Children, Control, Deadline, Entry, Status};

/// `retry(count, delay = D, backoff = F, max_delay = M)`. The count is ignored unless it `COUNTS`.
#[derive(Clone, Copy)]
pub struct Backoff<const COUNTS: bool, T, N, D, F, M>(
    pub N,
    pub D,
    pub F,
    pub M,
    pub PhantomData<T>,
);

/// How far such a `retry` has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T: crate::time::Portable")
)]
pub struct Attempts<T> {
    /// With the one that runs.
    left: u32,
    failed: u32,
    /// When the last delay ends.
    #[cfg_attr(feature = "serde", serde(with = "crate::time"))]
    due: T,
}

impl<T: Time> Attempts<T> {
    /// Before a start.
    pub const NEW: Self = Self { left: 0, failed: 0, due: T::ZERO };
}

impl<C: Tells<T> + ?Sized, T: Time, const COUNTS: bool, N, D, F, M> Control<C>
    for Backoff<COUNTS, T, N, D, F, M>
where
    N: Argument<C, u32>,
    D: Argument<C, T>,
    F: Argument<C, u32>,
    M: Argument<C, T>,
{
    type State = Attempts<T>;
    const INITIAL: Attempts<T> = Attempts::NEW;
    const CLASS: &'static Class = &Class::None;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn tick(&self, run: &mut Attempts<T>, child: &mut impl Children<C>, ctx: &mut C) -> Status {
        if !child.is_running(0) {
            if child.entry() != Entry::Resumed {
                run.left = self.0.get(ctx);
                if run.left == 0 {
                    return Status::Failure;
                }
            } else if let now = ctx.time()
                && now.is_before(run.due)
            {
                child.tell_timer(now, run.due);
                return Status::Running;
            }
        }
        let status = child.tick(0, ctx);
        if status != Status::Failure || COUNTS && run.left <= 1 {
            return status;
        }
        let growth = self.2.get(ctx).saturating_pow(run.failed);
        let delay = self.1.get(ctx).times(growth).min(self.3.get(ctx));
        let now = ctx.time();
        *run = Attempts {
            left: run.left - u32::from(COUNTS),
            failed: run.failed.saturating_add(1),
            due: now.plus(delay),
        };
        child.tell_timer(now, run.due);
        Status::Running
    }

    #[inline]
    fn shift(&self, run: &mut Attempts<T>, order: Order, ctx: &C) {
        order.shift(&mut run.due, || ctx.time());
    }

    fn shift_timer(&self, run: &mut Attempts<T>, shift: Shift) {
        run.due = shift.of_timer(run.due);
    }

    fn is_possible(&self, run: &Attempts<T>, running: Option<[bool; 1]>) -> bool {
        running.map_or(run.failed == 0, |[runs]| run.left > 0 && (runs || run.failed > 0))
    }

    #[inline]
    fn next_deadline(&self, _: &Attempts<T>, child: Deadline) -> Deadline {
        child
    }

    #[inline]
    fn idle_deadline(&self, run: &Attempts<T>) -> Deadline {
        run.due.as_deadline()
    }
}

supplied_settings!(
    [const COUNTS: bool, T: Time,] Backoff<COUNTS, T> (0 N: u32, 1 D: T, 2 F: u32, 3 M: T; PhantomData) + Tells<T>,
    1,
    Attempts<T> = Attempts::NEW
);
