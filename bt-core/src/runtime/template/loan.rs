//! The children of a branch, while they are lent to its template.

use core::cell::Cell;
use core::marker::PhantomData;

use super::{Lends, Which};
use crate::Status;
use crate::check::{Class, Foresight, Layout, Offspring, Table};
use crate::inspect::source::Number;
use crate::runtime::{
    Displace, Env, Forget, Frame, Need, Needed, Orders, Pair, Root, trivial_traits,
};

/// Where a branch is written. That of a word or of the library's nodes is `()`, since neither is a template.
pub trait Site: Copy {
    /// The only value.
    const NEW: Self;

    /// The tree, and the node in it.
    const PLACE: Option<(&'static Table, Number)> = None;

    /// What the branch needs of its machine, if its children need this.
    type Need<Children: Need>: Need;
}

impl Site for () {
    const NEW: () = ();
    type Need<Children: Need> = Children;
}

/// The node numbered `NODE` of the tree `T`. A template can be stopping though its children cannot.
pub struct Within<T, const NODE: Number>(PhantomData<fn() -> T>);

trivial_traits!([T, const NODE: Number] Within<T, NODE>);

impl<T: Layout, const NODE: Number> Site for Within<T, NODE> {
    const NEW: Self = Self(PhantomData);
    const PLACE: Option<(&'static Table, Number)> = Some((T::TABLE, NODE));
    type Need<Children: Need> = Needed;
}

/// The `machines` of the branch at the site `T`, with what they need of the tree that they are written in.
pub struct Loan<'a, T, L, P> {
    #[expect(dead_code, reason = "only its type matters")]
    pub(crate) site: T,
    pub(crate) machines: &'a L,
    pub(crate) params: &'a P,
    pub(crate) foresight: Foresight,
}

impl<C: ?Sized, T: Site, L: Machines<C, P>, P> Lends<C> for Loan<'_, T, L, P> {
    const CHILDREN: Option<Offspring> = match T::PLACE {
        Some((table, parent)) => Some(Offspring { table, parent, list: L::CLASS }),
        None => None,
    };

    #[inline(always)]
    fn tick<W: Which>(
        &self,
        ctx: &mut C,
        Frame { env, displace, again, .. }: Frame<'_, (), impl Env, impl Displace<C>>,
    ) -> Status {
        let (Self { params, foresight, .. }, env) = (self, env.veiled(-1));
        let frame = Frame { params: *params, env, displace, again, foresight: *foresight };
        self.machines.tick::<W, _, _>(ctx, frame)
    }

    #[inline]
    fn obey(&self, child: usize, order: impl Orders, ctx: &mut C, env: impl Env) -> bool {
        self.machines.obey(child, order, ctx, self.params, env.veiled(-1))
    }

    #[inline]
    fn forget(&self, child: usize, what: Forget) {
        self.machines.forget(child, what, self.params);
    }
}

/// One [`OnLoan`], or a [`Pair`] of such lists.
pub trait Machines<C: ?Sized, P> {
    /// How many.
    const LEN: usize;

    /// See [`Part::CLASS`](crate::runtime::Part::CLASS).
    const CLASS: &'static Class;

    /// See [`Lends::tick`].
    fn tick<W: Which, E: Env, D: Displace<C>>(
        &self,
        ctx: &mut C,
        frame: Frame<'_, P, E, D>,
    ) -> Status;

    /// See [`Lends::obey`].
    fn obey(
        &self,
        child: usize,
        order: impl Orders,
        ctx: &mut C,
        params: &P,
        env: impl Env,
    ) -> bool;

    /// Gives the order to those that have had none.
    fn obey_rest(&self, order: impl Orders, ctx: &mut C, params: &P, env: impl Env) -> bool;

    /// See [`Lends::forget`].
    fn forget(&self, child: usize, what: Forget, params: &P);
}

/// One child. Each has a cell of its own, since the tick of one can halt another.
pub struct OnLoan<'a, M> {
    /// Empty during a call of the child, which no other call reaches.
    machine: Cell<Option<&'a mut M>>,
    has_obeyed: Cell<bool>,
}

impl<'a, M> OnLoan<'a, M> {
    #[inline(always)]
    pub fn new(machine: &'a mut M) -> Self {
        Self { machine: Cell::new(Some(machine)), has_obeyed: Cell::new(false) }
    }
}

impl<C: ?Sized, P, M: Root<C, P>> Machines<C, P> for OnLoan<'_, M> {
    const LEN: usize = 1;
    const CLASS: &'static Class = M::CLASS;

    #[inline(always)]
    fn tick<W: Which, E: Env, D: Displace<C>>(
        &self,
        ctx: &mut C,
        frame: Frame<'_, P, E, D>,
    ) -> Status {
        let Some(machine) = self.machine.take() else { return Status::Failure };
        let status = machine.tick(ctx, frame);
        self.machine.set(Some(machine));
        status
    }

    #[inline]
    fn obey(&self, _: usize, order: impl Orders, ctx: &mut C, params: &P, env: impl Env) -> bool {
        let Some(machine) = self.machine.take() else { return false };
        let answer = machine.obey(order, true, ctx, params, env);
        self.machine.set(Some(machine));
        self.has_obeyed.set(true);
        answer
    }

    #[inline]
    fn obey_rest(&self, order: impl Orders, ctx: &mut C, params: &P, env: impl Env) -> bool {
        !self.has_obeyed.get() && self.obey(0, order, ctx, params, env)
    }

    #[inline]
    fn forget(&self, _: usize, what: Forget, params: &P) {
        let Some(machine) = self.machine.take() else { return };
        machine.forget(what, params);
        self.machine.set(Some(machine));
    }
}

/// The child `W`, counted from the end of the list `A`.
struct Past<W, A, C: ?Sized, P>(PhantomData<fn(W, A, &C, P)>);

impl<W: Which, A: Machines<C, P>, C: ?Sized, P> Which for Past<W, A, C, P> {
    const AT: usize = W::AT.saturating_sub(A::LEN);
}

impl<A, B> Pair<A, B> {
    #[inline(always)]
    fn tick_first<W: Which, C: ?Sized, P, E: Env, D: Displace<C>>(
        &self,
        ctx: &mut C,
        frame: Frame<'_, P, E, D>,
    ) -> Status
    where
        A: Machines<C, P>,
    {
        self.0.tick::<W, E, D>(ctx, frame)
    }

    #[inline(always)]
    fn tick_second<W: Which, C: ?Sized, P, E: Env, D: Displace<C>>(
        &self,
        ctx: &mut C,
        frame: Frame<'_, P, E, D>,
    ) -> Status
    where
        B: Machines<C, P>,
    {
        self.1.tick::<W, E, D>(ctx, frame)
    }
}

impl<C: ?Sized, P, A: Machines<C, P>, B: Machines<C, P>> Machines<C, P> for Pair<A, B> {
    const LEN: usize = A::LEN + B::LEN;
    const CLASS: &'static Class = &Class::Both(A::CLASS, B::CLASS);

    #[inline(always)]
    fn tick<W: Which, E: Env, D: Displace<C>>(
        &self,
        ctx: &mut C,
        frame: Frame<'_, P, E, D>,
    ) -> Status {
        // A constant chooses, for the reason that `Root` gives.
        let tick: fn(&Self, &mut C, Frame<'_, P, E, D>) -> Status = const {
            if W::AT < A::LEN {
                Self::tick_first::<W, C, P, E, D>
            } else {
                Self::tick_second::<Past<W, A, C, P>, C, P, E, D>
            }
        };
        tick(self, ctx, frame)
    }

    #[inline]
    fn obey(
        &self,
        child: usize,
        order: impl Orders,
        ctx: &mut C,
        params: &P,
        env: impl Env,
    ) -> bool {
        match child.checked_sub(A::LEN) {
            None => self.0.obey(child, order, ctx, params, env),
            Some(child) => self.1.obey(child, order, ctx, params, env),
        }
    }

    #[inline]
    fn obey_rest(&self, order: impl Orders, ctx: &mut C, params: &P, env: impl Env) -> bool {
        self.0.obey_rest(order, ctx, params, env) | self.1.obey_rest(order, ctx, params, env)
    }

    #[inline]
    fn forget(&self, child: usize, what: Forget, params: &P) {
        match child.checked_sub(A::LEN) {
            None => self.0.forget(child, what, params),
            Some(child) => self.1.forget(child, what, params),
        }
    }
}
