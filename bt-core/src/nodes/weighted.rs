use rand_core::Rng;

use crate::check::Class;
use crate::control::running_only;
use crate::{Children, Control, Deadline, Entry, Status};

/// The context's source of random numbers, which [`Weighted`] draws from.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no source of random numbers",
    note = "write `impl Random for {Self}`"
)]
pub trait Random {
    /// The generator.
    fn rng(&mut self) -> &mut impl Rng;
}

/// Picks a child at random when it starts, in proportion to the weights, and gives its result.
///
/// `Weighted([3, 1]) < wander, rest >` wanders three times as often as it rests. If every weight
/// is zero, it gives Failure.
#[doc(alias = "random_selector", alias = "probability_selector")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "[u32; N]: serde::Serialize",
        deserialize = "[u32; N]: serde::Deserialize<'de>"
    ))
)]
pub struct Weighted<const N: usize>(pub [u32; N]);

impl<const N: usize> Weighted<N> {
    #[inline]
    fn pick(&self, rng: &mut impl Rng) -> Option<usize> {
        let total: u64 = self.0.iter().copied().map(u64::from).sum();
        // Scaling a 64-bit draw is bounded work, and with 32-bit weights its bias is negligible.
        let draw = (u128::from(rng.next_u64()) * u128::from(total)) >> 64;
        let mut reached = 0;
        self.0.iter().position(|&weight| {
            reached += u64::from(weight);
            draw < u128::from(reached)
        })
    }
}

impl<C: Random + ?Sized, const N: usize> Control<C, N> for Weighted<N> {
    type State = usize;
    const INITIAL: usize = 0;
    const CLASS: &'static Class = &Class::Weighted;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn tick(&self, picked: &mut usize, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        if children.entry() != Entry::Resumed {
            let Some(child) = self.pick(ctx.rng()) else { return Status::Failure };
            *picked = child;
        }
        children.tick(*picked, ctx)
    }

    fn is_possible(&self, picked: &usize, running: Option<[bool; N]>) -> bool {
        running_only(*picked, running)
    }

    #[inline]
    fn next_deadline(&self, _: &usize, child: Deadline) -> Deadline {
        child
    }
}
