//! The context's generator, and the draws that nodes make from it.

use core::ops::{Range, RangeInclusive};

use rand_core::Rng;

use super::wait::{Lasts, Span};
use crate::timing::Time;

/// The context's source of random numbers: for [`Weighted`](crate::Weighted), `random_fallback`,
/// and a duration that is written as a range.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no source of random numbers",
    note = "write `impl Random for {Self}`"
)]
pub trait Random {
    /// The generator.
    fn rng(&mut self) -> &mut impl Rng;
}

/// A number below `bound`, or 0. Scaling a 64-bit draw is bounded work, and its bias is `bound / 2^64`.
#[inline]
fn draw_below(bound: u64, rng: &mut impl Rng) -> u64 {
    ((u128::from(rng.next_u64()) * u128::from(bound)) >> 64) as u64
}

/// A position, in proportion to the weights, unless they are all zero.
#[inline]
pub(crate) fn draw_by_weight<const N: usize>(
    weights: &[u32; N],
    rng: &mut impl Rng,
) -> Option<usize> {
    let draw = draw_below(weights.iter().copied().map(u64::from).sum(), rng);
    let mut reached = 0;
    weights.iter().position(|&weight| {
        reached += u64::from(weight);
        draw < reached
    })
}

/// A time between the two, in either order.
#[inline]
pub(crate) fn draw_between<T: Time>(one: T, other: T, rng: &mut impl Rng) -> T {
    one.between(other, |spread| draw_below(spread, rng))
}

/// Has a [`Wait`](struct@crate::Wait) take a range, whose ends `$ends` gives.
macro_rules! drawn_span {
    ($range:ident, |$self:ident| $ends:expr) => {
        #[diagnostic::do_not_recommend]
        impl<T: Time> Span for $range<T> {
            type Time = T;
        }

        impl<C: Random + ?Sized, T: Time> Lasts<C> for $range<T> {
            #[inline]
            fn length(&$self, ctx: &mut C) -> T {
                let (one, other) = $ends;
                draw_between(one, other, ctx.rng())
            }
        }
    };
}

drawn_span!(Range, |self| (self.start, self.end));
drawn_span!(RangeInclusive, |self| (*self.start(), *self.end()));
