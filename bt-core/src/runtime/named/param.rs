//! How a named tree's closures see its parameters.

/// One parameter. `(&Param(&x)).parameter()` copies `x` if it is `Copy`, and else borrows it.
pub struct Param<'a, T>(pub &'a T);

/// The first choice of [`Param`].
pub trait ByCopy<T> {
    /// A copy.
    fn parameter(&self) -> T;
}

impl<T: Copy> ByCopy<T> for Param<'_, T> {
    #[inline]
    fn parameter(&self) -> T {
        *self.0
    }
}

/// The second choice of [`Param`].
pub trait ByReference<'a, T> {
    /// A reference.
    fn parameter(&self) -> &'a T;
}

impl<'a, T> ByReference<'a, T> for &Param<'a, T> {
    #[inline]
    fn parameter(&self) -> &'a T {
        self.0
    }
}
