//! Tells from the type of what follows `await` which part the `let` is.

use core::marker::PhantomData;

use super::leaf::{Awaited, Finish, Pinned};
#[cfg(feature = "alloc")]
use super::producer::Boxed;
use super::producer::{Producer, Produces};
use crate::Status;
use crate::runtime::{Binds, Callable, Context, Env, Launch, Pattern, Sure, Takes, Unsure};

impl<C: ?Sized, P, Raw, U, Fits, B> Finish<C, P, Raw> for Pattern<U, Fits, B>
where
    Self: Takes<C, P, Raw>,
{
    #[inline]
    fn finish(&self, raw: Raw, ctx: &mut C, params: &P, env: &impl Env) -> Status {
        let Some((value, binder)) = self.take(raw, ctx, env) else { return Status::Failure };
        binder.bind(0, value, params);
        Status::Success
    }
}

/// What stands after `await`. `Kind` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "this is not a task that gives a value",
    label = "expected a function of the context that returns a future or a `Producer`",
    note = "for a function that gives its value at once, remove `await`; for a `Node`, implement `Producer`",
    note = "a future needs the feature `alloc` or a `Pinned` slot, and in a named tree it must be `Send`",
    note = "in a named tree, write `as T` after a function that returns the `Producer` `T`",
    note = "a task may not borrow the context or a value: clone what it needs, and after `-> impl Future<…>`, write `+ use<>`"
)]
pub trait IntoAwaited<C: ?Sized, Kind> {
    /// What it gives.
    type Raw;

    /// The part, with the pattern `Done`.
    type Leaf<Done>;

    /// Makes the part.
    fn bind<Done>(self, done: Done) -> Self::Leaf<Done>;

    /// `Self`. If no implementation fits, it stays unknown, and rustc says no more about the tree.
    type Checked;

    /// `self`.
    fn checked(self) -> Self::Checked;
}

macro_rules! checked {
    () => {
        type Checked = Self;

        #[inline]
        fn checked(self) -> Self {
            self
        }
    };
}

pub struct AsProducer<Access, How>(Access, How);
pub struct AsPinned<Access, How>(Access, How);
#[cfg(feature = "alloc")]
pub struct AsFuture<Access, How>(Access, How);

/// The function of a future in a named tree.
pub struct Named<F>(F);

/// Launches as `How` does, and boxes the future.
#[cfg(feature = "alloc")]
pub struct Boxing<How>(How);

#[cfg(feature = "alloc")]
impl<C: ?Sized, Made, How: Launch<C, Made, Task = Fut>, Fut: Future + Send + 'static>
    Launch<C, Made> for Boxing<How>
{
    type Task = Boxed<Fut::Output>;

    #[inline]
    fn launch(made: Made, ctx: &mut C, env: &impl Env) -> Option<Self::Task> {
        How::launch(made, ctx, env).map(Boxed::new)
    }
}

macro_rules! awaited {
    ($($how:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: Callable<C, Access>, Access, N: Producer<C>>
            IntoAwaited<C, AsProducer<Access, $how>> for F
        where
            $how: Launch<C, F::Output, Task = N>,
        {
            checked!();

            type Raw = N::Output;
            type Leaf<Done> = Produces<F, Access, N, $how, Done>;

            #[inline]
            fn bind<Done>(self, done: Done) -> Self::Leaf<Done> {
                Produces::new(self, done)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<'a, C: ?Sized, F: Callable<C, Access>, Access, Fut: Future>
            IntoAwaited<C, AsPinned<Access, $how>> for Pinned<'a, Fut, F>
        where
            $how: Launch<C, F::Output, Task = Fut>,
        {
            checked!();

            type Raw = Fut::Output;
            type Leaf<Done> = Awaited<F, &'a mut Option<Fut>, Access, $how, Done>;

            #[inline]
            fn bind<Done>(self, done: Done) -> Self::Leaf<Done> {
                Awaited::new(self.1, self.0, done)
            }
        }

        #[cfg(feature = "alloc")]
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: Callable<C, Access>, Access, Fut: Future>
            IntoAwaited<C, AsFuture<Access, $how>> for F
        where
            $how: Launch<C, F::Output, Task = Fut>,
        {
            checked!();

            type Raw = Fut::Output;
            type Leaf<Done> = Awaited<F, alloc::boxed::Box<Option<Fut>>, Access, $how, Done>;

            fn bind<Done>(self, done: Done) -> Self::Leaf<Done> {
                Awaited::new(self, alloc::boxed::Box::pin(None), done)
            }
        }

        #[cfg(feature = "alloc")]
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, F: Callable<C, Access>, Access, T> IntoAwaited<C, AsFuture<Access, Boxing<$how>>>
            for Named<F>
        where
            Boxing<$how>: Launch<C, F::Output, Task = Boxed<T>>,
        {
            checked!();

            type Raw = T;
            type Leaf<Done> = Produces<F, Access, Boxed<T>, Boxing<$how>, Done>;

            #[inline]
            fn bind<Done>(self, done: Done) -> Self::Leaf<Done> {
                Produces::new(self.0, done)
            }
        }
    )*};
}

awaited!(Sure, Unsure);

/// A task that waits for its pattern, which can only be checked once the value's type is known.
pub struct Unbound<C: ?Sized, F, Kind>(F, PhantomData<fn(&C, Kind)>);

impl<C: ?Sized, F: IntoAwaited<C, Kind>, Kind> Unbound<C, F, Kind> {
    /// The part.
    #[inline]
    pub fn bind<Done>(self, pattern: Done) -> F::Leaf<Done> {
        self.0.bind(pattern)
    }
}

impl<C: ?Sized> Context<C> {
    /// Checks what follows `await`, and says that its output is a `Raw`.
    #[inline]
    pub fn awaited<F: IntoAwaited<C, Kind, Raw = Raw>, Kind, Raw>(
        self,
        _: PhantomData<Raw>,
        task: F,
    ) -> Unbound<C, F::Checked, Kind> {
        Unbound(task.checked(), PhantomData)
    }

    /// Marks the function of a future in a named tree.
    #[inline]
    pub fn boxed<F>(self, function: F) -> Named<F> {
        Named(function)
    }
}
