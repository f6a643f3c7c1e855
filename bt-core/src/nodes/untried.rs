//! What `Ranked` and `random_fallback` share: a fallback in an order of its own.

use crate::control::running_only;
use crate::{Children, Entry, Status};

/// The child that runs, and those that are left to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "[u32; N]: serde::Serialize",
        deserialize = "[u32; N]: serde::Deserialize<'de>"
    ))
)]
pub struct Untried<const N: usize> {
    current: usize,
    /// How strong a claim each child had at the start, or 0 if it is not to be tried.
    claims: [u32; N],
}

impl<const N: usize> Untried<N> {
    /// Before a start.
    pub const NONE: Self = Self { current: 0, claims: [0; N] };

    /// Ticks the running child, and then each that `pick` finds among the `claims`, until one does not fail.
    #[inline]
    pub(crate) fn try_each<C: ?Sized, K: Children<C>>(
        &mut self,
        children: &mut K,
        ctx: &mut C,
        claims: impl FnOnce(&K, &mut C) -> [u32; N],
        pick: impl Fn(&[u32; N], &mut C) -> Option<usize>,
    ) -> Status {
        let mut picks = children.entry() != Entry::Resumed;
        if picks {
            self.claims = claims(children, ctx);
        }
        loop {
            if picks {
                let Some(child) = pick(&self.claims, ctx) else { return Status::Failure };
                self.current = child;
            }
            let status = children.tick(self.current, ctx);
            let (Status::Failure, Some(claim)) = (status, self.claims.get_mut(self.current)) else {
                return status;
            };
            (*claim, picks) = (0, true);
        }
    }

    pub(crate) fn is_possible(&self, running: Option<[bool; N]>) -> bool {
        running_only(self.current, running)
    }
}
