//! Carries the type of a tree's values from closure to closure while the tree is built.

use core::marker::PhantomData;

use super::Context;
use crate::runtime::{Binder, Making, Pattern, Place, Using, Values, trivial_traits};

/// Stands for the store `V`.
///
/// A closure that spells the context's type must not be given a signature, which would fix that type's
/// lifetimes. It learns `V` from `Shape { store: values.store(), ..shape }`, which captures nothing.
pub struct Shape<V> {
    /// That type. Invariant, or at each mention rustc would relate every value in it to a new variable.
    pub store: PhantomData<fn(V) -> V>,
}

trivial_traits!([V] Shape<V>);

impl<V> Values<'_, V> {
    /// See [`Shape`].
    #[inline]
    #[must_use]
    pub fn store(&self) -> PhantomData<fn(V) -> V> {
        self.shape.store
    }
}

impl<V> Shape<V> {
    /// The only value.
    pub const NEW: Self = Self { store: PhantomData };

    /// Gives `store` this type.
    #[inline]
    pub const fn fill(self, store: V) -> V {
        store
    }

    /// Stands for the type of a value.
    #[inline]
    #[must_use]
    pub fn type_at<At: Place<V>>(self) -> PhantomData<At::Value> {
        PhantomData
    }

    /// A closure over the context and the values.
    #[inline]
    pub fn using<F>(self, closure: F) -> Using<F, V> {
        Using(closure, self.store)
    }

    /// A leaf or a source that is no closure.
    #[inline]
    pub fn making<F: FnMut(Values<'_, V>) -> R, R>(self, closure: F) -> Making<F, V> {
        Making(closure, self.store)
    }

    /// An argument or a control node that is no closure.
    #[inline]
    pub fn computing<F: Fn(Values<'_, V>) -> R, R>(self, closure: F) -> Making<F, V> {
        Making(closure, self.store)
    }

    /// See [`Binder`].
    #[inline]
    pub fn binder<const LASTS: bool, At: Place<V>, Loops, Same, Lists, L, Kept: Fn(u16) -> bool>(
        self,
        same: Same,
        lists: Lists,
        kept: Kept,
    ) -> Binder<LASTS, (At, Loops), Same, Lists, Kept>
    where
        Same: Fn(u16, &At::Value, &At::Value) -> bool,
        Lists: Fn(u16, &At::Value, &At::Value) -> L,
    {
        Binder(same, lists, kept, PhantomData)
    }

    /// See [`Pattern`].
    #[expect(clippy::type_complexity, reason = "an alias would need all the same parameters")]
    #[inline]
    pub fn pattern<
        U,
        Fits: Fn(&At::Value) -> bool,
        const LASTS: bool,
        At: Place<V>,
        Loops,
        Same,
        Lists,
        Kept,
    >(
        self,
        unwrap: U,
        binder: Binder<LASTS, (At, Loops), Same, Lists, Kept>,
        fits: Fits,
    ) -> Pattern<U, Fits, Binder<LASTS, (At, Loops), Same, Lists, Kept>> {
        Pattern(unwrap, fits, binder)
    }
}

/// Each gives the context to a closure that does not spell its type.
impl<C: ?Sized> Context<C> {
    /// For a leaf or a source.
    #[inline]
    pub fn scoped_writer<F: FnMut(&mut C, Values<'_, V>) -> R, V, R>(self, closure: F) -> F {
        closure
    }

    /// For an argument.
    #[inline]
    pub fn scoped_reader<F: Fn(&C, Values<'_, V>) -> R, V, R>(self, closure: F) -> F {
        closure
    }

    /// For the function of a `focus`, which leads to the context `D`.
    #[inline]
    pub fn scoped_lens<D: ?Sized, F: for<'c> Fn(&'c mut C, Values<'_, V>) -> &'c mut D, V>(
        self,
        _: Context<D>,
        closure: F,
    ) -> F {
        closure
    }
}
