//! The one type parameter of an index: what it holds for each part, in the shape of the list.
//!
//! A variant finds its type by a path of halves. Matching the whole shape at once, for each variant,
//! would take rustc quadratic time. The shape is made of tuples, since the debug information of
//! every step spells it out.

use super::Never;

/// `(R,)` for a part whose variant holds an `R`, or a pair of such lists.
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

/// What the index holds for a single part.
pub type Run<R> = <R as Payloads>::Run;

impl<R> Payloads for (R,) {
    type First = Self;
    type Second = Self;
    type Run = R;
}

impl<A: Payloads, B: Payloads> Payloads for (A, B) {
    type First = A;
    type Second = B;
    type Run = Never;
}
