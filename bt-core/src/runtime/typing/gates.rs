//! Bounds that give one error, however much of the tree's type depends on them.
//!
//! Each trait has a second implementation that never applies. With two to choose from, rustc tries
//! both before it settles `Checked`. If neither fits, that type stays unknown, and rustc reports
//! nothing more about the tree that it is part of.

use crate::{Clock, Control, TickClock};

/// Implemented for nothing.
pub trait Impossible {}

macro_rules! gate {
    ($(#[$attribute:meta])* $name:ident<C $(, const $count:ident)?> if $($condition:tt)*) => {
        $(#[$attribute])*
        pub trait $name<C: ?Sized, $(const $count: usize,)? Why> {
            /// `Self`.
            type Checked;

            /// `self`.
            fn checked(self) -> Self::Checked;
        }

        gate!(impl $name, [$($count)?], (), $($condition)*);
        gate!(impl $name, [$($count)?], bool, K: Impossible);
    };
    (impl $name:ident, [$($count:ident)?], $why:ty, $($condition:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, $(const $count: usize,)? K> $name<C, $($count,)? $why> for K
        where
            $($condition)*
        {
            type Checked = K;

            #[inline]
            fn checked(self) -> K {
                self
            }
        }
    };
}

gate! {
    /// A user's control node with `N` children.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a control node for `{C}` with this number of children",
        label = "does not implement `Control<{C}, {N}>`",
        note = "in `impl Control<C, N>`, `N` is the number of children, and is 1 if left out",
        note = "a named tree takes the children that its header names, as in `struct Name < first, second > for …`",
        note = "check what the node asks of its context: `Weighted` needs `{C}: Random`",
        note = "if it is a leaf, it takes no children"
    )]
    IsControl<C, const N> if K: Control<C, N>
}

gate! {
    /// A timed word in a context that has the time.
    #[diagnostic::on_unimplemented(
        message = "`{C}` has no clock, and this node needs the time",
        label = "needs `{C}: Clock`",
        note = "write `impl Clock for {C} {{ fn now(&self) -> Duration {{ … }} }}`"
    )]
    HasClock<C> if C: Clock
}

gate! {
    /// The same for a word whose time is in `Ticks`.
    #[diagnostic::on_unimplemented(
        message = "`{C}` has no counter, and this node's time is in `Ticks`",
        label = "needs `{C}: TickClock`",
        note = "write `impl TickClock for {C} {{ fn ticks(&self) -> u32 {{ … }} }}`"
    )]
    HasCounter<C> if C: TickClock
}

#[cfg(feature = "rand")]
gate! {
    /// What draws at random, in a context that has a generator.
    #[diagnostic::on_unimplemented(
        message = "`{C}` has no source of random numbers",
        label = "needs `{C}: Random`",
        note = "write `impl Random for {C}`"
    )]
    HasGenerator<C> if C: crate::Random
}
