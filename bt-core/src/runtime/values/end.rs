//! Where the run of a value ends.

use core::marker::PhantomData;
use core::ops::RangeInclusive;

use super::{Place, Places, Scope, Store};
use crate::Deadline;
use crate::inspect::source::Number;
use crate::runtime::{Env, Extent, Forget, Frame, Holds, List, Never, OwnedList};

/// Drops the value that the nodes from number `NODE` on see. It stands after them, in front of the
/// one numbered `NEXT`, so a halt gets to it after their clean-ups.
///
/// A checkpoint's value is `KEPT` through a halt. `At` is its place, and then those of the
/// `checkpoint_for`s over it, which keep it for as long as any of them has an item to go back to.
pub struct End<const NODE: Number, const NEXT: Number, const KEPT: bool, At>(PhantomData<fn(At)>);

impl<const NODE: Number, const NEXT: Number, const KEPT: bool, At> End<NODE, NEXT, KEPT, At> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData);
}

crate::runtime::trivial_traits!([const NODE: Number, const NEXT: Number, const KEPT: bool, At] End<NODE, NEXT, KEPT, At>);

/// The place of a value, with those of the loops over it.
pub trait Releases<P> {
    /// Drops the value, unless a loop keeps it.
    fn release(params: &P);
}

impl<P, V: Store, At: Place<V>, Loops: Places<V>> Releases<Scope<'_, P, V>> for (At, Loops) {
    #[inline]
    fn release(scope: &Scope<'_, P, V>) {
        if !Loops::has_any(scope) {
            scope.clear::<At>();
        }
    }
}

impl<const NODE: Number, const NEXT: Number, const KEPT: bool, At> Holds
    for End<NODE, NEXT, KEPT, At>
{
    type Run = (Never,);
}

impl<const NODE: Number, const NEXT: Number, const KEPT: bool, At> Extent
    for End<NODE, NEXT, KEPT, At>
{
    const FIRST: Option<Number> = Some(NEXT);
    const ENCLOSES: bool = true;
}

impl<C: ?Sized, P, const NODE: Number, const NEXT: Number, const KEPT: bool, At: Releases<P>>
    List<C, P> for End<NODE, NEXT, KEPT, At>
{
    #[inline]
    fn unwind(&mut self, halted: &RangeInclusive<Number>, _: &mut C, params: &P, _: impl Env) {
        if !KEPT && halted.contains(&NODE) {
            At::release(params);
        }
    }
}

impl<C: ?Sized, P, const NODE: Number, const NEXT: Number, const KEPT: bool, At: Releases<P>>
    OwnedList<C, P> for End<NODE, NEXT, KEPT, At>
{
    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        if !matches!(what, Forget::AllButValues) {
            At::release(params);
        }
    }

    #[inline]
    fn next_deadline(&self, _: Number, _: Option<Deadline>, _: &P) -> Deadline {
        Deadline::OnWake
    }
}

impl<P, E: Env, D> Frame<'_, P, E, D> {
    /// Leaves the scope of a value.
    #[inline]
    pub fn release<const NODE: Number, const NEXT: Number, const KEPT: bool, At: Releases<P>>(
        &mut self,
        _: &mut End<NODE, NEXT, KEPT, At>,
    ) {
        At::release(self.params);
    }
}
