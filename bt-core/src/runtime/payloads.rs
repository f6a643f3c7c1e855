//! The one type parameter of an index: what it holds for each part, in the shape of the list.
//!
//! A variant finds its type by a path of halves. Matching the whole shape at once, for each variant,
//! would take rustc quadratic time.

use super::{Never, Pair};

/// A [`Single`], or a [`Pair`] of such.
pub trait Payloads {
    /// See [`First`].
    type First: Payloads;
    /// See [`Second`].
    type Second: Payloads;
    /// See [`Run`].
    type Run;
}

/// The first half of a pair.
pub type First<R> = <R as Payloads>::First;

/// The second half of a pair.
pub type Second<R> = <R as Payloads>::Second;

/// What a [`Single`] stands for.
pub type Run<R> = <R as Payloads>::Run;

/// What the index holds for one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Single<R>(R);

impl<R> Payloads for Single<R> {
    type First = Self;
    type Second = Self;
    type Run = R;
}

impl<A: Payloads, B: Payloads> Payloads for Pair<A, B> {
    type First = A;
    type Second = B;
    type Run = Never;
}
