//! `random_fallback`, and a duration that is written as a range.

use super::{Argument, Length, Supplies, supplied_settings};
use crate::check::Class;
use crate::context::Tells;
use crate::nodes::{Untried, draw_between, draw_by_weight};
use crate::timing::Time;
use crate::{Children, Control, Deadline, Random, Status};

/// `random_fallback(weights)`.
#[derive(Clone, Copy)]
pub struct RandomFallback<A>(pub A);

impl<C: Random + ?Sized, const N: usize, A: Argument<C, [u32; N]>> Control<C, N>
    for RandomFallback<A>
{
    type State = Untried<N>;
    const INITIAL: Untried<N> = Untried::NONE;
    const CLASS: &'static Class = &Class::None;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn tick(&self, left: &mut Untried<N>, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        let pick = |weights: &_, ctx: &mut C| draw_by_weight(weights, ctx.rng());
        left.try_each(children, ctx, |_, ctx| self.0.get(ctx), pick)
    }

    fn is_possible(&self, left: &Untried<N>, running: Option<[bool; N]>) -> bool {
        left.is_possible(running)
    }

    #[inline]
    fn next_deadline(&self, _: &Untried<N>, child: Deadline) -> Deadline {
        child
    }
}

supplied_settings!(
    [const N: usize,] RandomFallback (0 A: [u32; N]) + Random,
    N,
    Untried<N> = Untried::NONE
);

/// `shortest..longest`.
#[derive(Clone, Copy)]
pub struct Drawn<A, B>(pub A, pub B);

impl<C: Random + ?Sized, T: Time, A: Argument<C, T>, B: Argument<C, T>> Argument<C, T>
    for Drawn<A, B>
{
    #[inline]
    fn get(&self, ctx: &mut C) -> T {
        draw_between(self.0.get(ctx), self.1.get(ctx), ctx.rng())
    }
}

/// With an end that mentions a value.
impl<C: Random + ?Sized, P, T: Time, A: Supplies<C, P, T>, B: Supplies<C, P, T>> Supplies<C, P, T>
    for Drawn<A, B>
{
    #[inline]
    fn get(&self, ctx: &mut C, params: &P) -> T {
        draw_between(self.0.get(ctx, params), self.1.get(ctx, params), ctx.rng())
    }
}

impl<C: Tells<T> + ?Sized, P, T, A, B> Length<C, P, T> for Drawn<A, B>
where
    Self: Supplies<C, P, T>,
{
    #[inline]
    fn now(ctx: &C) -> T {
        ctx.time()
    }
}
