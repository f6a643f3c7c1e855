//! Where a child stands in a template, and how the template's parameters lead to it.

use crate::check::{Class, Offspring};
use crate::runtime::{
    Displace, Env, Forget, Frame, Holds, Index, List, Needed, Orders, Part, Position, Resident,
    Scope, Variant,
};
use crate::{Deadline, Status};

/// The part for the template's child at this position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hole<const CHILD: usize>;

/// A child's position as a type, so that rustc compiles only that child's tick for a hole.
pub trait Which {
    /// That position.
    const AT: usize;
}

impl<const CHILD: usize> Which for Hole<CHILD> {
    const AT: usize = CHILD;
}

/// The children of a template, as its holes reach them. By default there are none.
pub trait Lends<C: ?Sized> {
    /// What the checks know of them.
    const CHILDREN: Option<Offspring> = None;

    /// Ticks one.
    fn tick<W: Which>(&self, _: &mut C, _: Frame<'_, (), impl Env, impl Displace<C>>) -> Status {
        Status::Failure
    }

    /// See [`Part::obey`].
    fn obey(&self, _child: usize, _: impl Orders, _: &mut C, _: impl Env) -> bool {
        false
    }

    /// See [`Part::forget`].
    fn forget(&self, _child: usize, _: Forget) {}
}

impl<C: ?Sized> Lends<C> for () {}

/// The parameters of a template's parts: its own, and its children or `()`.
pub struct Lent<'a, P, K>(pub &'a P, pub K);

macro_rules! lends_through {
    ($ty:ty, $field:tt) => {
        impl<C: ?Sized, K: Lends<C>, T> Lends<C> for $ty {
            const CHILDREN: Option<Offspring> = K::CHILDREN;

            #[inline(always)]
            fn tick<W: Which>(
                &self,
                ctx: &mut C,
                frame: Frame<'_, (), impl Env, impl Displace<C>>,
            ) -> Status {
                self.$field.tick::<W>(ctx, frame)
            }

            #[inline]
            fn obey(&self, child: usize, order: impl Orders, ctx: &mut C, env: impl Env) -> bool {
                self.$field.obey(child, order, ctx, env)
            }

            #[inline]
            fn forget(&self, child: usize, what: Forget) {
                self.$field.forget(child, what);
            }
        }
    };
}

lends_through!(Lent<'_, T, K>, 1);
lends_through!(Scope<'_, K, T>, params);

impl<const CHILD: usize> Holds for Hole<CHILD> {
    type Run = ();
    type Need = Needed;
}

impl<C: ?Sized, P: Lends<C>, const CHILD: usize> Part<C, P> for Hole<CHILD> {
    const CLASS: &'static Class = &{ Class::child(CHILD, P::CHILDREN) };

    #[inline(always)]
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        _: impl Variant<Self::Run, I::Variants>,
        mut later: impl List<C, P>,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        frame.step_resident(AT, Resident::Leaf, index, &mut later, ctx, |ctx, frame| {
            frame.params.tick::<Self>(ctx, frame.without_params())
        })
    }

    #[inline]
    fn obey<O: Orders>(
        &mut self,
        order: O,
        _: bool,
        ctx: &mut C,
        params: &P,
        env: impl Env,
    ) -> bool {
        params.obey(CHILD, order, ctx, env)
    }

    #[inline]
    fn forget(&mut self, what: Forget, params: &P) {
        params.forget(CHILD, what);
    }

    /// The branch asks its children itself.
    #[inline]
    fn next_deadline(&self, _: &P) -> Deadline {
        Deadline::OnWake
    }
}
