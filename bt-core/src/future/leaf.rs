use core::marker::PhantomData;
use core::ops::DerefMut;
use core::pin::Pin;
use core::task::{Context, Poll};

use crate::check::{Class, StartedSight};
use crate::runtime::{
    Alive, Broken, Callable, Displace, Env, Frame, Holds, Index, IntoLeaf, List, Never, Outcome,
    Part, Position, Sighted, overwrite,
};
use crate::{Deadline, Node, Status};

/// A task whose future lives in a slot that the caller has pinned, so that it needs no `alloc`.
///
/// ```
/// use bt_core::{Node, Pinned, Status, bt};
/// use core::pin::pin;
///
/// fn beep(_: &mut ()) -> impl Future<Output = ()> + use<> { async {} }
///
/// let slot = pin!(None);
/// let mut tree = bt! { Pinned(slot, beep) };
/// assert_eq!(tree.tick(&mut ()), Status::Success);
/// ```
pub struct Pinned<'a, Fut, F>(pub Pin<&'a mut Option<Fut>>, pub F);

/// What a future gives: an instant leaf's result, or a function of the context that gives one.
pub trait Completion<C: ?Sized, Kind> {
    fn complete(self, ctx: &mut C) -> Status;
}

pub enum Direct {}
pub enum Applied {}

impl<C: ?Sized, T: Outcome<C, Run = Never>> Completion<C, Direct> for T {
    #[inline]
    fn complete(self, ctx: &mut C) -> Status {
        self.into_status(ctx)
    }
}

impl<C: ?Sized, F: FnOnce(&mut C) -> T, T: Outcome<C, Run = Never>> Completion<C, Applied> for F {
    #[inline]
    fn complete(self, ctx: &mut C) -> Status {
        self(ctx).into_status(ctx)
    }
}

/// A function that makes a future whenever its leaf starts, and the slot that the future lives in.
pub struct Awaited<F, Slot, Access, Kind> {
    make: F,
    slot: Pin<Slot>,
    kinds: PhantomData<fn(Access, Kind)>,
}

impl<C: ?Sized, F, Slot, Access, Kind> Sighted<C> for Awaited<F, Slot, Access, Kind> {
    type Kind = StartedSight;
    type Node = Broken;
}

impl<F, Slot, Access, Kind> Holds for Awaited<F, Slot, Access, Kind> {
    type Run = Alive<Pending>;
}

/// What the index holds for a future, which is pinned in its slot: whether it will ask for a tick.
///
/// It will not if it was last polled without a waker, as under a user's node that calls plain `tick`.
#[derive(Clone, Copy)]
pub struct Pending {
    wakes: bool,
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized> Node<C> for Pending {
    fn tick(&mut self, _: &mut C) -> Status {
        Status::Running
    }

    #[inline]
    fn next_deadline(&self) -> Deadline {
        if self.wakes { Deadline::OnWake } else { Deadline::EveryTick }
    }
}

impl<C: ?Sized, P, F, Slot, Access, Kind> Part<C, P> for Awaited<F, Slot, Access, Kind>
where
    F: Callable<C, Access, Output: Future<Output: Completion<C, Kind>>>,
    Slot: DerefMut<Target = Option<F::Output>>,
{
    const CLASS: &'static Class = &Class::Task(&Class::Node);

    #[inline]
    fn step<const AT: Position, const HAS_ARM: bool, I: Index<C>>(
        &mut self,
        index: &mut I,
        variant: impl FnOnce(Self::Run) -> I,
        mut later: impl List<C, P>,
        ctx: &mut C,
        frame: &mut Frame<'_, P, impl Env, impl Displace<C>>,
    ) -> Status {
        if frame.starts(AT, index, &mut later, ctx) {
            self.slot.set(Some(self.make.call(ctx)));
        }
        let waker = frame.env.waker();
        overwrite(index, variant(Alive(Pending { wakes: waker.wakes() })));
        let task = &mut Context::from_waker(waker.get());
        let status = match self.slot.as_mut().as_pin_mut().map(|future| future.poll(task)) {
            Some(Poll::Pending) => Status::Running,
            Some(Poll::Ready(output)) => {
                waker.count_completion();
                self.slot.set(None);
                output.complete(ctx)
            }
            None => Status::Failure,
        };
        frame.settle_named(AT, status, index)
    }

    #[inline]
    fn halt(&mut self, _: bool, _: &mut C, _: &P, _: impl Env) {
        self.slot.set(None);
    }
}

pub struct AsPinned<Access, Kind>(Access, Kind);

#[diagnostic::do_not_recommend]
impl<'a, C: ?Sized, F, Fut, Access, Kind> IntoLeaf<C, AsPinned<Access, Kind>> for Pinned<'a, Fut, F>
where
    F: Callable<C, Access, Output = Fut>,
    Fut: Future<Output: Completion<C, Kind>>,
{
    type Leaf = Awaited<F, &'a mut Option<Fut>, Access, Kind>;

    #[inline]
    fn into_leaf(self) -> Self::Leaf {
        Awaited { make: self.1, slot: self.0, kinds: PhantomData }
    }
}

#[cfg(feature = "alloc")]
pub struct AsBoxed<Access, Kind>(Access, Kind);

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<C: ?Sized, F, Access, Kind> IntoLeaf<C, AsBoxed<Access, Kind>> for F
where
    F: Callable<C, Access, Output: Future<Output: Completion<C, Kind>>>,
{
    type Leaf = Awaited<F, alloc::boxed::Box<Option<F::Output>>, Access, Kind>;

    fn into_leaf(self) -> Self::Leaf {
        Awaited { make: self, slot: alloc::boxed::Box::pin(None), kinds: PhantomData }
    }
}
