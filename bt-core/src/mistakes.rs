//! Says why something is not a leaf.
//!
//! An inline tree calls `Written(context, leaf).bt_part()`. If the leaf is one, rustc finds that method
//! in [`Fits`], and looks no further. If not, it follows `Deref` through a list of mistakes to the
//! first that the leaf has made, and reports the bound on the method of that one.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::ops::Deref;
use core::time::Duration;

use crate::future::Completion;
use crate::nodes::{Lasts, Unitless};
use crate::runtime::{Callable, Context, IntoLeaf, Returns};
use crate::{Clock, Node, OnError, TickClock, Ticks, Wait};

/// What a user wrote as a leaf.
pub struct Written<C: ?Sized, L>(pub Context<C>, pub L);

/// It is a leaf.
pub trait Fits<Kind> {
    /// The part.
    type Part;

    /// Makes the part.
    fn bt_part(self) -> Self::Part;
}

impl<C: ?Sized, L: IntoLeaf<C, Kind>, Kind> Fits<Kind> for Written<C, L> {
    type Part = L::Leaf;

    #[inline]
    fn bt_part(self) -> L::Leaf {
        self.1.into_leaf()
    }
}

/// The mistakes that are left to try on the leaf `L`: the first, and the rest.
pub struct Guess<C: ?Sized, L, Mistakes>(PhantomData<fn(&C, L, Mistakes)>);

impl<C: ?Sized, L> Deref for Written<C, L> {
    type Target = Guess<C, L, Mistakes>;

    fn deref(&self) -> &Self::Target {
        &Guess(PhantomData)
    }
}

impl<C: ?Sized, L, First, Rest> Deref for Guess<C, L, (First, Rest)> {
    type Target = Guess<C, L, Rest>;

    fn deref(&self) -> &Self::Target {
        &Guess(PhantomData)
    }
}

/// Each mistake has the types to find, what they must satisfy, and the bound whose error to show.
macro_rules! mistakes {
    ($($name:ident<$($life:lifetime,)? $($found:ident),*> if [$($sign:tt)*] lacks [$($lack:tt)*];)*) => {
        type Mistakes = mistakes!(list $($name)*);

        mod turn {
            $(pub enum $name {})*
        }

        /// The traits that have `bt_part`, without their names.
        pub mod leaf_methods {
            pub use super::{Fits as _, $($name as _),*};
        }

        $(
            /// One mistake.
            pub trait $name<$($life,)? C: ?Sized, L, $($found),*> {
                /// Does not compile. Its output stays unknown, so rustc says no more about the tree.
                fn bt_part<Unknown>(&self) -> Unknown
                where
                    $($lack)*
                {
                    unreachable!()
                }
            }

            impl<$($life,)? C: ?Sized $(+ $life)?, L, Rest, $($found),*>
                $name<$($life,)? C, L, $($found),*> for Guess<C, L, (turn::$name, Rest)>
            where
                $($sign)*
            {
            }
        )*
    };
    (list $first:ident $($rest:ident)*) => { (turn::$first, mistakes!(list $($rest)*)) };
    (list) => { () };
}

mistakes! {
    Bare<S, T> if [L: IsWait<S, T>, S: Unitless] lacks [S: HasUnit];
    BareTask<A, S, T> if [L: Callable<C, A, Output = Wait<S, T>>, S: Unitless] lacks [S: HasUnit];
    Untimed<S> if [L: IsWait<S, Duration>] lacks [C: Clock, S: Lasts<C>];
    UntimedTask<A, S> if [L: Callable<C, A, Output = Wait<S, Duration>>] lacks [C: Clock, S: Lasts<C>];
    Uncounted<S> if [L: IsWait<S, Ticks>] lacks [C: TickClock, S: Lasts<C>];
    UncountedTask<A, S> if [L: Callable<C, A, Output = Wait<S, Ticks>>] lacks [C: TickClock, S: Lasts<C>];
    Unhandled<A, T, E, K> if [L: Callable<C, A, Output = Result<T, E>>, T: Returns<C, K>]
        lacks [C: OnError<E>, E: Debug];
    UnhandledLater<A, T, E, K>
        if [L: Callable<C, A, Output: Future<Output = Result<T, E>>>, T: Completion<C, K>, C: Allocates]
        lacks [C: OnError<E>, E: Debug];
    Unpinned<A, T, K> if [L: Callable<C, A, Output: Future<Output = T>>, T: Completion<C, K>]
        lacks [C: Allocates];
    GivesLater<A, T> if [L: Callable<C, A, Output: Future<Output = T>>] lacks [T: FutureResult<C>];
    ForeignTask<A, N, D> if [L: Callable<C, A, Output = N>, N: Node<D>] lacks [N: SameContext<C>];
    Gives<A, T> if [L: Callable<C, A, Output = T>] lacks [T: LeafResult<C>];
    Async<'a, F> if [L: FnOnce(&'a mut C) -> F, F: Future] lacks [L: OwningFuture<C>];
    AsyncReader<'a, F> if [L: FnOnce(&'a C) -> F, F: Future] lacks [L: OwningFuture<C>];
    Borrows<'a, T> if [L: FnMut(&'a mut C) -> T] lacks [L: OwningTask<C>];
    BorrowsReader<'a, T> if [L: FnMut(&'a C) -> T] lacks [L: OwningTask<C>];
    ForeignFunction<D, A> if [L: Callable<D, A>] lacks [D: FunctionContext<C>];
    ForeignNode<D> if [L: Node<D>] lacks [L: SameContext<C>];
    BareFuture<> if [L: Future] lacks [L: MakesFuture];
    Other<> if [] lacks [L: IntoLeaf<C, ()>];
}

pub trait IsWait<S, T> {}

impl<S, T> IsWait<S, T> for Wait<S, T> {}

#[diagnostic::on_unimplemented(
    message = "`Wait` takes a length of time, and `{Self}` has no unit",
    label = "expected a `Duration` or `Ticks`",
    note = "write `Duration::from_millis(…)`, or `Ticks(…)` for a `TickClock`"
)]
pub trait HasUnit {}

#[diagnostic::on_unimplemented(
    message = "this future has nowhere to live",
    label = "returns a future",
    note = "turn on the feature `alloc` of `bt-core`, or give it a slot: `Pinned(slot, function)`"
)]
pub trait Allocates {}

#[cfg(feature = "alloc")]
impl<C: ?Sized> Allocates for C {}

#[diagnostic::on_unimplemented(
    message = "this future gives `{Self}`, which is not the result of a leaf",
    label = "its future must give `bool`, `()`, `Status`, or a closure over `&mut {C}` that does",
    note = "to use what it gives, write `let name = await …` in a `sequence*`"
)]
pub trait FutureResult<C: ?Sized> {}

#[diagnostic::on_unimplemented(
    message = "this function returns `{Self}`, which is not the result of a leaf",
    label = "must return `bool`, `()`, `Status`, a `Node<{C}>` or a future",
    note = "to use what it returns, write `let name = …` in a sequence; to test it, write a closure that returns `bool`"
)]
pub trait LeafResult<C: ?Sized> {}

#[diagnostic::on_unimplemented(
    message = "this function's future borrows the context, which other leaves need while it runs",
    label = "the future holds on to `{C}`",
    note = "an `async fn` borrows its arguments: give it only what it needs, as in `|ctx| send(ctx.link.clone())`",
    note = "after `-> impl Future<…>`, write `+ use<>`"
)]
pub trait OwningFuture<C: ?Sized> {}

#[diagnostic::on_unimplemented(
    message = "what this function returns may borrow the context, which other leaves need while it runs",
    label = "its result holds on to `{C}`",
    note = "after `-> impl Node<…>`, write `+ use<>`, and copy or clone what the node needs"
)]
pub trait OwningTask<C: ?Sized> {}

#[diagnostic::on_unimplemented(
    message = "this is a function of `{Self}`, in a tree over `{C}`",
    label = "expected a function of `&{C}` or `&mut {C}`",
    note = "if `{Self}` is a part of the context, write `focus(|ctx| &mut ctx.part) < leaf >`"
)]
pub trait FunctionContext<C: ?Sized> {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is a node, but not for a tree over `{C}`",
    label = "is for another context, or asks for a trait that `{C}` lacks",
    note = "if its context is a part of `{C}`, write `focus(|ctx| &mut ctx.part) < node >`"
)]
pub trait SameContext<C: ?Sized> {}

#[diagnostic::on_unimplemented(
    message = "a future runs once, and a leaf can start many times",
    label = "this is a future",
    note = "write a closure that makes it, as in `|_| async {{ … }}`"
)]
pub trait MakesFuture {}
