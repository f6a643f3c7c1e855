//! `let`.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::{Binds, Shows};
use crate::check::Class;
use crate::inspect::source::Number;
use crate::runtime::halt::{after, stop};
use crate::runtime::leaf::hand_over;
use crate::runtime::{
    Displace, Env, Frame, Holds, Index, Invoke, List, Needless, Never, Part, Position, Variant,
};
use crate::{OnError, Status};

/// What a `let` keeps of the `Raw` output of its source.
pub trait Unwrap<C: ?Sized, Raw> {
    /// Its type.
    type Value;

    /// `None` if there is nothing to keep.
    fn unwrap(raw: Raw, ctx: &mut C, env: &impl Env) -> Option<Self::Value>;
}

/// All of it.
#[derive(Clone, Copy)]
pub struct AsIs;

impl<C: ?Sized, T> Unwrap<C, T> for AsIs {
    type Value = T;

    #[inline]
    fn unwrap(raw: T, _: &mut C, _: &impl Env) -> Option<T> {
        Some(raw)
    }
}

/// For `let Ok(…)`: what is in the `Ok`. An `Err` goes to the context.
#[derive(Clone, Copy)]
pub struct FromOk;

impl<C: OnError<E> + ?Sized, T, E: Debug> Unwrap<C, Result<T, E>> for FromOk {
    type Value = T;

    #[inline]
    fn unwrap(raw: Result<T, E>, ctx: &mut C, env: &impl Env) -> Option<T> {
        raw.map_err(|error| hand_over(error, ctx, env)).ok()
    }
}

/// A `Result`.
#[diagnostic::on_unimplemented(message = "the pattern is `Ok(…)`, and `{Self}` is not a `Result`")]
pub trait Wrapped {
    /// What is in its `Ok`.
    type Ok;
}

impl<T, E> Wrapped for Result<T, E> {
    type Ok = T;
}

/// The left side of a `let`: an [`Unwrap`] with a [`Shows`], a function that says whether what is left matches, and
/// a [`Binds`].
#[derive(Clone)]
pub struct Pattern<U, Fits, B>(pub(crate) U, pub(crate) Fits, pub(crate) B);

/// A [`Pattern`] for the output `Raw`.
pub trait Takes<C: ?Sized, P, Raw> {
    /// What is stored.
    type Value;

    /// What binds it.
    type Binder: Binds<P, Value = Self::Value>;

    /// The value, if it matches, and its binder.
    fn take(&self, raw: Raw, ctx: &mut C, env: &impl Env) -> Option<(Self::Value, &Self::Binder)>;
}

impl<C: ?Sized, P, Raw, U, S, Fits, B> Takes<C, P, Raw> for Pattern<(U, S), Fits, B>
where
    U: Unwrap<C, Raw, Value = B::Value>,
    S: Shows<B::Value>,
    Fits: Fn(&B::Value) -> bool,
    B: Binds<P>,
{
    type Value = B::Value;
    type Binder = B;

    #[inline]
    fn take(&self, raw: Raw, ctx: &mut C, env: &impl Env) -> Option<(B::Value, &B)> {
        let value = U::unwrap(raw, ctx, env).filter(&self.1)?;
        env.tell(|watch| S::shown(&value).into_iter().for_each(|value| watch.value(value)));
        Some((value, &self.2))
    }
}

/// A `let` without `await`, whose names reach as far as the node numbered `LAST`.
#[derive(Clone)]
pub struct Let<const LAST: Number, F, Access, T> {
    pub(in crate::runtime) source: F,
    pub(in crate::runtime) pattern: T,
    pub(in crate::runtime) kinds: PhantomData<fn(Access)>,
}

impl<const LAST: Number, F, Access, T> Holds for Let<LAST, F, Access, T> {
    type Run = Never;
    type Need = Needless;
    const RESIDES: bool = false;
}

impl<C: ?Sized, P, const LAST: Number, F, Access, T> Part<C, P> for Let<LAST, F, Access, T>
where
    F: Invoke<C, P, Access>,
    T: Takes<C, P, F::Output>,
{
    const CLASS: &'static Class = &Class::None;
    const RUNS: bool = false;

    #[inline(always)]
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        _: impl Variant<Self::Run, I::Variants>,
        mut later: impl List<C, P>,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        frame.arrive(AT, false, index);
        let raw = self.source.invoke(ctx, frame.params);
        let taken = self.pattern.take(raw, ctx, &frame.env);
        let status = Status::of(taken.is_some());
        frame.report(AT, false, status, index);
        let Some((value, binder)) = taken else { return status };
        // Only a reactive word comes back to a `let` while its scope runs.
        let scope = I::NODES[AT] + 1..=LAST;
        if !is_empty(&later) && index.is_within(&scope, &frame.env) {
            if binder.is_same(0, &value, frame.params) {
                return status;
            }
            stop(index, 0, &mut later, &scope, ctx, frame.params, frame.env);
        }
        if T::Binder::LASTS && frame.env.is_alarmed() && index.has_stop_within(*scope.start(), LAST)
        {
            if index.is_past(AT, &frame.env) {
                stop(index, 0, &mut later, &after(I::NODES[AT]), ctx, frame.params, frame.env);
            }
            frame.queue(*scope.start(), index);
            return Status::Running;
        }
        binder.bind(0, value, frame.params);
        status
    }
}

#[inline(always)]
const fn is_empty<L: crate::runtime::Extent>(_: &L) -> bool {
    L::IS_EMPTY
}
