use super::scoped_settings;
use crate::check::Class;
use crate::control::running_only;
use crate::runtime::{Scope, Settings, Store, Using, Values};
use crate::{Children, Control, Entry, Status};

/// Runs the child with the highest score, and gives its result. It scores on every tick.
///
/// The function gives one score for each child. A tie goes to the running child, and else to the
/// first. NaN rules a child out, and if it rules all out the node gives Failure. To try the next best
/// when a child fails, use [`Ranked`](crate::Ranked).
///
/// ```
/// use bt_core::{Node, Utility, bt};
///
/// struct Cat { hunger: f32, fatigue: f32 }
///
/// let mut tree = bt! { for Cat:
///     Utility(|cat| [cat.hunger, cat.fatigue]) < |cat| cat.hunger = 0.0, |cat| cat.fatigue = 0.0 >
/// };
/// let mut cat = Cat { hunger: 0.3, fatigue: 0.8 };
/// tree.tick(&mut cat);
/// assert_eq!((cat.hunger, cat.fatigue), (0.3, 0.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Utility<F>(pub F);

/// The scores of a [`Utility`], and the lead that the running child is given.
#[derive(Clone, Copy, Debug)]
pub struct Margin<F>(F, f32);

impl<F> Utility<F> {
    /// Has another child take over only if it leads the running one by more than `margin`.
    ///
    /// A margin that is negative or NaN counts as zero.
    pub fn margin(self, margin: f32) -> Utility<Margin<F>> {
        Utility(Margin(self.0, margin.max(0.0)))
    }
}

impl<C: ?Sized, const N: usize, F: Fn(&C) -> [f32; N]> Control<C, N> for Utility<F> {
    type State = usize;
    const INITIAL: usize = 0;
    const CLASS: &'static Class = &Class::Utility;

    #[inline]
    fn tick(&self, current: &mut usize, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        let scores = self.0(ctx);
        children.tell_scores(&scores);
        tick_best(scores, current, children, ctx)
    }

    fn is_possible(&self, current: &usize, running: Option<[bool; N]>) -> bool {
        running_only(*current, running)
    }
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, const N: usize, F: Fn(&C) -> [f32; N]> Control<C, N> for Utility<Margin<F>> {
    type State = usize;
    const INITIAL: usize = 0;
    const CLASS: &'static Class = &Class::Utility;

    #[inline]
    fn tick(&self, current: &mut usize, children: &mut impl Children<C>, ctx: &mut C) -> Status {
        let Margin(scores, margin) = &self.0;
        let mut scores = scores(ctx);
        children.tell_scores(&scores);
        for (child, score) in scores.iter_mut().enumerate() {
            if child == *current && children.entry() == Entry::Resumed {
                *score += margin;
            }
        }
        tick_best(scores, current, children, ctx)
    }

    fn is_possible(&self, current: &usize, running: Option<[bool; N]>) -> bool {
        running_only(*current, running)
    }
}

#[expect(clippy::inline_always, reason = "the children must stay in registers")]
#[inline(always)]
fn tick_best<C: ?Sized, const N: usize>(
    scores: [f32; N],
    current: &mut usize,
    children: &mut impl Children<C>,
    ctx: &mut C,
) -> Status {
    let mut best: Option<(usize, f32)> = None;
    for (child, score) in scores.into_iter().enumerate() {
        let wins = match best {
            None => !score.is_nan(),
            Some((_, top)) if child == *current => score >= top,
            Some((_, top)) => score > top,
        };
        if wins {
            best = Some((child, score));
        }
    }
    let Some((chosen, _)) = best else { return Status::Failure };
    if chosen != *current && children.entry() == Entry::Resumed {
        children.halt(*current, ctx);
    }
    *current = chosen;
    children.tick(chosen, ctx)
}

scoped_settings!(Utility, f32, usize = 0);

#[doc(hidden)]
impl<'s, C: ?Sized, P, V: Store, const N: usize, F: Fn(&C, Values<'_, V>) -> [f32; N]>
    Settings<C, Scope<'s, P, V>, N> for Utility<Margin<Using<F, V>>>
{
    type State = usize;
    const INITIAL: usize = 0;
    const CLASS: &'static Class = &Class::Utility;

    #[inline]
    fn control(&self, scope: &Scope<'s, P, V>) -> impl Control<C, N, State = usize> {
        let Margin(scores, margin) = &self.0;
        Utility(Margin(|ctx: &C| scope.read(|values| scores.0(ctx, values)), *margin))
    }
}
