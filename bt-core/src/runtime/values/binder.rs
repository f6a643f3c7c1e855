//! How a new value takes the place of an old one.

use core::marker::PhantomData;

use super::{Place, Scope, Store};

/// The places of the `checkpoint_for`s over one value: `()`, or a place and the rest.
pub trait Places<V> {
    /// Whether any has an item to go back to.
    fn has_any<P>(scope: &Scope<'_, P, V>) -> bool;

    /// Sends each back to its start, unless its list is `equal`.
    fn keep_where<P>(scope: &Scope<'_, P, V>, equal: &[bool]);
}

impl<V> Places<V> for () {
    #[inline]
    fn has_any<P>(_: &Scope<'_, P, V>) -> bool {
        false
    }

    #[inline]
    fn keep_where<P>(_: &Scope<'_, P, V>, _: &[bool]) {}
}

impl<V: Store, At: Place<V>, Rest: Places<V>> Places<V> for (At, Rest) {
    #[inline]
    fn has_any<P>(scope: &Scope<'_, P, V>) -> bool {
        scope.read(|values| values.find::<At>().is_some()) || Rest::has_any(scope)
    }

    #[inline]
    fn keep_where<P>(scope: &Scope<'_, P, V>, equal: &[bool]) {
        if let [is_equal, rest @ ..] = equal {
            if !is_equal {
                scope.clear::<At>();
            }
            Rest::keep_where(scope, rest);
        }
    }
}

/// Puts the values of one `let` or `match` into the store.
pub trait Binds<P> {
    /// Their type.
    type Value;

    /// Whether the running branch, which is this `arm` of a `match`, can go on with the old value.
    fn is_same(&self, arm: u16, new: &Self::Value, params: &P) -> bool;

    /// Whether a stop in its scope reads the old value, which must then stay.
    const LASTS: bool;

    /// Whether this `arm` of a `match` has a use for the value.
    fn is_kept(&self, arm: u16) -> bool;

    /// Stores `new`, which picks this `arm` of a `match`.
    fn bind(&self, arm: u16, new: Self::Value, params: &P);
}

/// Binds at `At`, a place with those of its loops. `Same` compares the names that two values give,
/// and `Lists` the list that they give each loop. `Kept` says which arms give any name.
pub struct Binder<const LASTS: bool, At, Same, Lists, Kept>(
    pub(crate) Same,
    pub(crate) Lists,
    pub(crate) Kept,
    pub(crate) PhantomData<fn(At)>,
);

impl<const LASTS: bool, At, Same: Clone, Lists: Clone, Kept: Clone> Clone
    for Binder<LASTS, At, Same, Lists, Kept>
{
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone(), self.2.clone(), PhantomData)
    }
}

impl<
    const LASTS: bool,
    P,
    V: Store,
    At: Place<V>,
    Loops: Places<V>,
    Same,
    Lists,
    Kept,
    const N: usize,
> Binds<Scope<'_, P, V>> for Binder<LASTS, (At, Loops), Same, Lists, Kept>
where
    Same: Fn(u16, &At::Value, &At::Value) -> bool,
    Lists: Fn(u16, &At::Value, &At::Value) -> [bool; N],
    Kept: Fn(u16) -> bool,
{
    type Value = At::Value;
    const LASTS: bool = LASTS;

    #[inline]
    fn is_kept(&self, arm: u16) -> bool {
        self.2(arm)
    }

    #[inline]
    fn is_same(&self, arm: u16, new: &At::Value, scope: &Scope<'_, P, V>) -> bool {
        scope.read(|values| values.find::<At>().is_some_and(|old| self.0(arm, old, new)))
    }

    #[inline]
    fn bind(&self, arm: u16, new: At::Value, scope: &Scope<'_, P, V>) {
        if N > 0
            && let Some(equal) = scope.read(|values| Some(self.1(arm, values.find::<At>()?, &new)))
        {
            Loops::keep_where(scope, &equal);
        }
        scope.put::<At>(new);
    }
}

/// A value that the tree compares with the one before it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be compared, and the tree must know when this changes",
    label = "needs `{Self}: PartialEq`",
    note = "a reactive word starts its branch afresh when a value changes, and `checkpoint_for` when its list does",
    note = "derive `PartialEq`, bind only the part that counts, or use `sequence*`, `if*`, `match*` or `for`"
)]
pub trait Compares {
    /// Whether the two are equal. They are one argument, so that an error can point at it.
    fn are_equal(both: [&Self; 2]) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: PartialEq + ?Sized> Compares for T {
    #[inline]
    fn are_equal([old, new]: [&Self; 2]) -> bool {
        old == new
    }
}
