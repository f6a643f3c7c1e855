//! What only the editor's sketch of a tree calls. rustc never compiles that, so none of it runs.

#![expect(clippy::must_use_candidate, reason = "nothing runs")]

use crate::future::IntoAwaited;
use crate::runtime::{Callable, Context, IntoLeaf};

impl<C: ?Sized> Context<C> {
    /// Ties the type of the context to a leaf.
    pub fn leaf<Kind>(self, _: impl IntoLeaf<C, Kind>) {}

    /// What the source of a `let`, or the function of a `match`, gives.
    pub fn value<F: Callable<C, Access>, Access>(self, _: F) -> F::Output {
        unreachable!()
    }

    /// The same after `await`.
    pub fn awaited_value<F: IntoAwaited<C, Kind>, Kind>(self, _: F) -> F::Raw {
        unreachable!()
    }

    /// An item of a `for`.
    pub fn item<T>(self, _: &[T]) -> T {
        unreachable!()
    }
}
