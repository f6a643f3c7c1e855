use super::{Untried, scoped_settings};
use crate::check::Class;
use crate::{Children, Control, Deadline, Status};

/// A `fallback*` in the order of the scores at its start, the highest first.
///
/// Unlike [`Utility`](crate::Utility), it stays on a running child, and tries the next best when one
/// fails. The function gives one score for each child. A tie goes to the first, and NaN rules a child out.
///
/// ```
/// use bt_core::{Node, Ranked, bt};
///
/// let mut tree = bt! { for String:
///     Ranked(|_| [0.2, 0.9, 0.5]) < |log| log.push('a'), |_| false, |log| log.push('c') >
/// };
/// let mut log = String::new();
/// tree.tick(&mut log);
/// assert_eq!(log, "c");
/// ```
#[doc(alias = "utility_selector", alias = "priority_selector")]
#[derive(Clone, Copy, Debug)]
pub struct Ranked<F>(pub F);

impl<C: ?Sized, const N: usize, F: Fn(&C) -> [f32; N]> Control<C, N> for Ranked<F> {
    type State = Untried<N>;
    const INITIAL: Untried<N> = Untried::NONE;
    const CLASS: &'static Class = &Class::Ranked;
    const LEAVES_NONE_RUNNING: bool = true;

    #[inline]
    fn tick(&self, left: &mut Untried<N>, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        left.try_each(
            children,
            ctx,
            |children, ctx| {
                let scores = self.0(ctx);
                children.tell_scores(&scores);
                scores.map(claim)
            },
            |claims, _| strongest(claims),
        )
    }

    fn is_possible(&self, left: &Untried<N>, running: Option<[bool; N]>) -> bool {
        left.is_possible(running)
    }

    #[inline]
    fn next_deadline(&self, _: &Untried<N>, child: Deadline) -> Deadline {
        child
    }
}

scoped_settings!(Ranked, f32, Untried<N> = Untried::NONE);

/// A whole number in the same order as the scores, so that a tree can derive `Eq`. NaN gives 0.
#[inline]
fn claim(score: f32) -> u32 {
    const SIGN: u32 = 1 << 31;
    match score.to_bits() {
        _ if score.is_nan() => 0,
        bits if bits < SIGN => bits + SIGN,
        negative => SIGN - (negative - SIGN),
    }
}

#[inline]
fn strongest<const N: usize>(claims: &[u32; N]) -> Option<usize> {
    let mut best = (None, 0);
    for (child, &claim) in claims.iter().enumerate() {
        if claim > best.1 {
            best = (Some(child), claim);
        }
    }
    best.0
}
