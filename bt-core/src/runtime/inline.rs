/// Implements for the struct of an inline tree whatever takes no context, from which rustc could
/// infer the context's type.
#[doc(hidden)]
#[macro_export]
macro_rules! __inline_tree_impls {
    ($tree:ident) => {
        impl<C: ?Sized, M: Root<C, ()>> $tree<C, M> {
            pub fn outline(&self) -> $crate::inspect::Outline<'_, Self> {
                $crate::Node::<C>::outline(self)
            }

            pub fn running(&self) -> $crate::inspect::Running<'_, Self> {
                $crate::Node::<C>::running(self)
            }

            pub fn next_deadline(&self) -> $crate::Deadline {
                $crate::Node::<C>::next_deadline(self)
            }

            pub fn observed<'a>(
                &'a mut self,
                observer: &'a mut dyn $crate::inspect::Observer,
            ) -> $crate::inspect::Observed<'a, Self> {
                $crate::Node::<C>::observed(self, observer)
            }
        }

        impl<C: ?Sized, M: ::core::clone::Clone> ::core::clone::Clone for $tree<C, M> {
            fn clone(&self) -> Self {
                Self { machine: ::core::clone::Clone::clone(&self.machine), context: self.context }
            }
        }

        $crate::__inline_tree_impls!($tree as Display);
        $crate::__inline_tree_impls!($tree as Debug);
    };
    ($tree:ident as $format:ident) => {
        impl<C: ?Sized, M: Root<C, ()>> ::core::fmt::$format for $tree<C, M> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.outline(), f)
            }
        }
    };
}
