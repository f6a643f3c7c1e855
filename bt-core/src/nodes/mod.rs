//! Nodes that are ordinary types rather than words.

#[cfg(feature = "rand")]
mod random;
mod ranked;
mod untried;
mod utility;
mod wait;
#[cfg(feature = "rand")]
mod weighted;

#[cfg(feature = "rand")]
pub use random::Random;
#[cfg(feature = "rand")]
pub(crate) use random::{draw_between, draw_by_weight};
pub use ranked::Ranked;
pub use untried::Untried;
pub use utility::Utility;
pub use wait::Wait;
pub(crate) use wait::{Lasts, Unitless};
#[cfg(feature = "rand")]
pub use weighted::Weighted;

/// Has a node whose function of the context gives an array of `$item` take one that mentions a value.
macro_rules! scoped_settings {
    ($node:ident $(<$count:ident>)? $(+ $bound:ident)?, $item:ty, $state:ty = $initial:expr) => {
        #[doc(hidden)]
        impl<'s, C: ?Sized $(+ $bound)?, P, V: $crate::runtime::Store, const N: usize, F>
            $crate::runtime::Settings<C, $crate::runtime::Scope<'s, P, V>, N>
            for $node<$($count,)? $crate::runtime::Using<F, V>>
        where
            F: Fn(&C, $crate::runtime::Values<'_, V>) -> [$item; N],
        {
            type State = $state;
            const INITIAL: $state = $initial;
            const CLASS: &'static Class = &Class::$node;

            #[inline]
            fn control(
                &self,
                scope: &$crate::runtime::Scope<'s, P, V>,
            ) -> impl Control<C, N, State = $state> {
                $node(|ctx: &C| scope.read(|values| self.0.0(ctx, values)))
            }
        }
    };
}
use scoped_settings;
