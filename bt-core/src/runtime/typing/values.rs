//! Works out the types of a tree's values and of its parts of the context.

use core::marker::PhantomData;

use super::Context;
use super::gates::Impossible;
use crate::inspect::source::Number;
use crate::runtime::{Branch, Callable, Let, Scope, Scoped, Settings, Shape, Site, Then, Unwrap};

/// What stands on the right of `let`.
#[diagnostic::on_unimplemented(
    message = "this is not a function of the context, and so cannot give `let` a value",
    label = "expected a function of the context",
    note = "write a closure, as in `let speed = |robot| robot.speed` or `let list = |_| make_list()`",
    note = "a value may not borrow the context: copy or clone it"
)]
pub trait IntoSource<C: ?Sized, Access> {
    /// What it gives.
    type Raw;

    /// `Self`, as in `gates.rs`.
    type Checked;

    /// `self`.
    fn checked(self) -> Self::Checked;
}

macro_rules! sources {
    ($([$($parameter:ident)?] $access:ty: $raw:ty where $bound:path;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: $bound, $($parameter)?> IntoSource<C, $access> for F {
            type Raw = $raw;
            type Checked = F;

            #[inline]
            fn checked(self) -> F {
                self
            }
        }
    )*};
}

sources! {
    [Access] (Access,): F::Output where Callable<C, Access>;
    [] bool: () where Impossible;
}

/// A source such as `nearest(kind)`, which mentions a value. `(&sort).callable(source)` calls what
/// it gives if that is a function of the context, and else takes it for the value.
pub struct Sort<C: ?Sized, M>(PhantomData<fn(&C, M)>);

/// The first choice of `Sort`.
pub trait GivesFunction<M, Access> {
    /// The source.
    #[inline]
    fn callable(&self, making: M) -> Then<M, Access> {
        Then(making, PhantomData)
    }
}

impl<C: ?Sized, M, Access> GivesFunction<M, Access> for Sort<C, M> where
    M: Callable<C, Scoped, Output: Callable<C, Access>>
{
}

/// The second choice of `Sort`.
pub trait GivesValue<M> {
    /// The source.
    #[inline]
    fn callable(&self, making: M) -> M {
        making
    }
}

impl<C: ?Sized, M> GivesValue<M> for &Sort<C, M> {}

/// A source that waits for its pattern, which can only be checked once the value's type is known.
pub struct Unbound<F, Access>(F, PhantomData<fn(Access)>);

impl<F, Access> Unbound<F, (Access,)> {
    /// The part.
    #[inline]
    pub fn bind<const LAST: Number, T>(self, pattern: T) -> Let<LAST, F, Access, T> {
        Let { source: self.0, pattern, kinds: PhantomData }
    }
}

impl<C: ?Sized> Context<C> {
    /// Checks the source of a `let`, and says that its output is a `Raw`.
    #[inline]
    pub fn source<F: IntoSource<C, Why, Raw = Raw>, Why, Raw>(
        self,
        _: PhantomData<Raw>,
        source: F,
    ) -> Unbound<F::Checked, Why> {
        Unbound(source.checked(), PhantomData)
    }

    /// See `Sort`.
    #[inline]
    #[must_use]
    pub fn sort<M>(self, _: &M) -> Sort<C, M> {
        Sort(PhantomData)
    }

    /// Says that what `U` makes of a `Raw` is a `T`.
    #[inline]
    pub fn unwrap<U: Unwrap<C, Raw, Value = T>, Raw, T>(
        self,
        _: PhantomData<Raw>,
        _: PhantomData<T>,
        unwrap: U,
    ) -> U {
        unwrap
    }

    /// Gives a leaf or a source without types the context as its parameter.
    #[inline]
    pub fn writer<F: FnMut(&mut C) -> R, R>(self, closure: F) -> F {
        closure
    }

    /// Checks the function of a `focus`, and says that it leads to the context `D`.
    #[inline]
    pub fn lens<D: ?Sized, F: Fn(&mut C) -> &mut D>(self, _: Context<D>, lens: F) -> F {
        lens
    }

    /// Puts a control node that needs the values `V` over its children.
    #[inline]
    pub fn scoped_branch<
        's,
        const N: usize,
        T: Site,
        V: 's,
        K: Settings<C, Scope<'s, (), V>, N>,
        M,
    >(
        self,
        _: Shape<V>,
        settings: K,
        children: M,
    ) -> Branch<N, K, K::State, M, T> {
        Branch::new(settings, K::INITIAL, children)
    }
}
