//! A named tree that takes children: a *template*.
//!
//! The macro cannot tell `WithToken < a >` from a control node, so it is one. Its children stay in the
//! [`Branch`](super::Branch), with the values, the parameters and the save of the tree that they are
//! written in. The template's own tree is the node's state, and has a [`Hole`] for each child. For a tick or
//! an order the children are lent to it, so it reaches them as it would subtrees.

mod hole;
mod loan;

use core::hint::cold_path;

pub use self::hole::{Hole, Lends, Lent, Which};
pub use self::loan::{Loan, Machines, OnLoan, Site, Within};
use super::{Context, Displace, Env, Errand, Forget, Frame, Orders, Settings, Standing};
use crate::{Control, Deadline, Node, Status};

/// Implemented for the tree of a template. As a [`Node`], it is that tree with nothing in its holes.
pub trait Template<C: ?Sized>: Node<C> + Sized {
    /// See `Node::tick_in`.
    fn tick_over(
        &mut self,
        children: impl Lends<C>,
        ctx: &mut C,
        frame: Frame<'_, (), impl Env, impl Displace<C>>,
    ) -> Status;

    /// See `Node::obey_in`.
    fn obey_over(
        &mut self,
        children: impl Lends<C>,
        order: impl Orders,
        ctx: &mut C,
        env: impl Env,
    ) -> bool;

    /// Takes from the `new` tree its parameters, and what is made of them. Nothing may be running.
    fn retune(&mut self, new: Self);

    /// Whether a `pause_while` holds above the hole for this child. Only a load needs to know.
    fn pauses(&self, _child: usize) -> bool {
        false
    }
}

/// The state of a template: its tree, which is made at its first use, since `Control::INITIAL` is a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lazy<T>(pub(crate) Option<T>);

#[expect(missing_docs, reason = "each serves its namesake in `Control`")]
impl<T> Lazy<T> {
    pub const INITIAL: Self = Self(None);

    /// The tree.
    #[inline(always)]
    pub fn get(&mut self, make: impl FnOnce() -> T) -> &mut T {
        self.0.get_or_insert_with(|| {
            cold_path();
            make()
        })
    }

    #[inline]
    pub fn obey<C: ?Sized>(
        &mut self,
        children: impl Lends<C>,
        order: impl Orders,
        ctx: &mut C,
        env: impl Env,
    ) -> bool
    where
        T: Template<C>,
    {
        self.0.as_mut().is_some_and(|tree| tree.obey_over(children, order, ctx, env.veiled(1)))
    }

    #[inline]
    pub fn forget<C: ?Sized>(&mut self, _: Context<C>, what: Forget)
    where
        T: Template<C>,
    {
        match (&mut self.0, what) {
            (None, _) => {}
            (Some(tree), Forget::Places) => tree.forget_places(),
            (Some(tree), Forget::All | Forget::AllButValues) => tree.forget(),
        }
    }

    #[inline]
    pub fn next_deadline<C: ?Sized>(&self, _: Context<C>, children: Deadline) -> Deadline
    where
        T: Template<C>,
    {
        self.0.as_ref().map_or(Deadline::EveryTick, |tree| tree.next_deadline().min(children))
    }

    #[inline]
    pub fn retune<C: ?Sized>(&mut self, _: Context<C>, make: impl FnOnce() -> T)
    where
        T: Template<C>,
    {
        if let Some(tree) = &mut self.0 {
            tree.retune(make());
        }
    }

    pub fn standing<C: ?Sized>(&self, _: Context<C>) -> Standing
    where
        T: Template<C>,
    {
        self.0.as_ref().map_or(Standing::IDLE, T::standing)
    }

    pub fn pauses<C: ?Sized>(&self, _: Context<C>, child: usize) -> bool
    where
        T: Template<C>,
    {
        self.0.as_ref().is_some_and(|tree| tree.pauses(child))
    }

    pub fn run_errand<C: ?Sized>(&mut self, _: Context<C>, errand: Errand<'_>, make: impl Fn() -> T)
    where
        T: Template<C>,
    {
        if let Errand::KeepSettings = errand {
            self.get(make);
        }
        if let Some(tree) = &mut self.0 {
            tree.run_errand(errand);
        }
    }
}

impl<C: ?Sized> Context<C> {
    /// Has a user's control node with `N` children take note of its new `settings`.
    #[inline]
    pub fn retune<const N: usize, P, K: Settings<C, P, N>>(
        self,
        settings: &K,
        state: &mut K::State,
        params: &P,
    ) {
        settings.control(params).retune(state);
    }
}

/// The error then shows at the caller.
///
/// # Panics
///
/// Unless it `is_allowed`.
#[track_caller]
pub const fn refuse_template_by_hand(is_allowed: bool) {
    assert!(
        is_allowed,
        "only a tree can tick a named tree that takes children: write it in a `bt!`"
    );
}

/// The items of a template's `impl Control`. `$make` gives its tree from `$settings`.
#[doc(hidden)]
#[macro_export]
macro_rules! __template_items {
    ($context:ty, $tree:ty, |$settings:ident| $make:expr) => {
        type State = $crate::__private::Lazy<$tree>;
        const INITIAL: Self::State = $crate::__private::Lazy::INITIAL;
        const CLASS: &'static $crate::__private::Class =
            $crate::__private::class_of(&<$tree as $crate::Node<$context>>::facts);

        fn tick(
            &self,
            _: &mut Self::State,
            _: &mut impl $crate::Children<$context>,
            _: &mut $context,
        ) -> $crate::Status {
            const { $crate::__private::refuse_template_by_hand(::core::mem::size_of::<&Self>() == 0) };
            $crate::Status::Failure
        }

        #[inline(always)]
        fn tick_in(
            &self,
            state: &mut Self::State,
            children: &mut impl $crate::Children<$context>,
            ctx: &mut $context,
        ) -> $crate::Status {
            let $settings = self;
            children.fill(state.get(|| $make), ctx)
        }

        #[inline]
        fn obey(
            &self,
            state: &mut Self::State,
            children: impl $crate::__private::Lends<$context>,
            order: impl $crate::__private::Orders,
            ctx: &mut $context,
            env: impl $crate::__private::Env,
        ) -> ::core::primitive::bool {
            state.obey(children, order, ctx, env)
        }

        #[inline]
        fn forget(&self, state: &mut Self::State, what: $crate::__private::Forget) {
            state.forget($crate::__private::Context::<$context>::NEW, what);
        }

        #[inline]
        fn next_deadline(&self, state: &Self::State, children: $crate::Deadline) -> $crate::Deadline {
            state.next_deadline($crate::__private::Context::<$context>::NEW, children)
        }

        #[inline]
        fn idle_deadline(&self, _: &Self::State) -> $crate::Deadline {
            $crate::Deadline::OnWake
        }

        #[inline]
        fn retune(&self, state: &mut Self::State) {
            let $settings = self;
            state.retune($crate::__private::Context::<$context>::NEW, || $make);
        }

        #[inline]
        fn standing(&self, state: &Self::State) -> $crate::__private::Standing {
            state.standing($crate::__private::Context::<$context>::NEW)
        }

        #[inline]
        fn pauses(&self, state: &Self::State, child: ::core::primitive::usize) -> ::core::primitive::bool {
            state.pauses($crate::__private::Context::<$context>::NEW, child)
        }

        #[inline]
        fn run_errand(&self, state: &mut Self::State, errand: $crate::__private::Errand<'_>) {
            let $settings = self;
            state.run_errand($crate::__private::Context::<$context>::NEW, errand, || $make);
        }
    };
}
