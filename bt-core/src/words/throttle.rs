//! The words that keep the starts of their child apart: `rate_limit`, and a `cooldown` that counts
//! from the start. The state of each is when the child may next start.

use core::marker::PhantomData;

use super::{Argument, supplied_settings};
use crate::check::Class;
use crate::context::Tells;
use crate::runtime::{Order, Shift};
use crate::timing::{Lockout, Time};
use crate::{Children, Control, Deadline, Entry, Status};

/// All but `tick`: the timer outlives the node's result and its halt.
macro_rules! lasting_timer {
    () => {
        type State = Lockout<T>;
        const INITIAL: Lockout<T> = Lockout::NONE;
        const CLASS: &'static Class = &Class::None;
        const LEAVES_NONE_RUNNING: bool = true;

        #[inline]
        fn finish(&self, _: &mut Lockout<T>) {}

        #[inline]
        fn halt(&self, _: &mut Lockout<T>, _: &mut impl Children<C>, _: &mut C) {}

        #[inline]
        fn shift(&self, due: &mut Lockout<T>, order: Order, ctx: &C) {
            order.shift(&mut due.until, || ctx.time());
        }

        fn shift_timer(&self, due: &mut Lockout<T>, shift: Shift) {
            due.until = shift.of_timer(due.until);
        }

        #[inline]
        fn next_deadline(&self, _: &Lockout<T>, child: Deadline) -> Deadline {
            child
        }

        #[inline]
        fn idle_deadline(&self, due: &Lockout<T>) -> Deadline {
            due.until.as_deadline()
        }
    };
}

/// Whether the child may not start yet, which an observer is told.
#[inline]
fn holds_back<C: ?Sized, T: Time>(due: Lockout<T>, now: T, child: &impl Children<C>) -> bool {
    let holds = due.holds(now);
    if holds {
        child.tell_timer(now, due.until);
    }
    holds
}

/// `rate_limit(period)`.
#[derive(Clone, Copy)]
pub struct RateLimit<T, A>(pub A, pub PhantomData<T>);

impl<C: Tells<T> + ?Sized, T: Time, A: Argument<C, T>> Control<C> for RateLimit<T, A> {
    lasting_timer!();

    #[inline]
    fn tick(&self, due: &mut Lockout<T>, child: &mut impl Children<C>, ctx: &mut C) -> Status {
        if !child.is_running(0) {
            let now = ctx.time();
            if holds_back(*due, now, child) {
                return Status::Running;
            }
            *due = Lockout::new(now, self.0.get(ctx));
        }
        child.tick(0, ctx)
    }
}

/// `rate_limit(period, per_run = true)`.
#[derive(Clone, Copy)]
pub struct RatePerRun<T, A>(pub A, pub PhantomData<T>);

impl<C: Tells<T> + ?Sized, T: Time, A: Argument<C, T>> Control<C> for RatePerRun<T, A> {
    lasting_timer!();

    #[inline]
    fn tick(&self, due: &mut Lockout<T>, child: &mut impl Children<C>, ctx: &mut C) -> Status {
        if child.entry() == Entry::Fresh {
            *due = Lockout::new(ctx.time(), self.0.get(ctx));
        } else if !child.is_running(0) && holds_back(*due, ctx.time(), child) {
            return Status::Running;
        }
        let status = child.tick(0, ctx);
        if status == Status::Success {
            *due = Lockout::new(ctx.time(), self.0.get(ctx));
        }
        status
    }
}

/// `cooldown(length, from_start = true)`.
#[derive(Clone, Copy)]
pub struct Recharge<T, A>(pub A, pub PhantomData<T>);

impl<C: Tells<T> + ?Sized, T: Time, A: Argument<C, T>> Control<C> for Recharge<T, A> {
    lasting_timer!();

    #[inline]
    fn tick(&self, due: &mut Lockout<T>, child: &mut impl Children<C>, ctx: &mut C) -> Status {
        let start = (child.entry() != Entry::Resumed).then(|| ctx.time());
        if start.is_some_and(|now| holds_back(*due, now, child)) {
            return Status::Failure;
        }
        let status = child.tick(0, ctx);
        // A child whose condition fails has not begun anything.
        if let Some(start) = start
            && status != Status::Failure
        {
            *due = Lockout::new(start, self.0.get(ctx));
        }
        status
    }

    fn is_possible(&self, _: &Lockout<T>, running: Option<[bool; 1]>) -> bool {
        running != Some([false])
    }
}

supplied_settings!([T: Time,] RateLimit<T> (0 A: T; PhantomData) + Tells<T>, 1, Lockout<T> = Lockout::NONE);
supplied_settings!([T: Time,] RatePerRun<T> (0 A: T; PhantomData) + Tells<T>, 1, Lockout<T> = Lockout::NONE);
supplied_settings!([T: Time,] Recharge<T> (0 A: T; PhantomData) + Tells<T>, 1, Lockout<T> = Lockout::NONE);
