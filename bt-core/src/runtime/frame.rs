//! What a parent passes to the child it ticks, and how that crosses a `dyn` boundary.

use super::{Env, Full, Plain};
use crate::check::{Foresight, Prospect};
use crate::inspect::source::Number;
use crate::{Node, Status};

/// Where a displaced leaf stands, seen from the leaf that displaces it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// Further left in the tree.
    Earlier,
    /// Further right in the tree.
    Later,
}

/// Halts, from left to right, what a leaf below would displace on one side.
///
/// One that wraps another must be a struct. A closure's type names what it wraps several times, so
/// compile time would grow exponentially with the depth of a tree.
pub trait Displace<C: ?Sized> {
    /// Whether there can be anything to halt.
    const HALTS: bool = true;

    /// Whether that may do more than clear an index.
    const HAS_HALT: bool = Self::HALTS;

    /// Halts that side.
    fn halt(&mut self, ctx: &mut C, side: Side);

    /// Halts what the tick cannot get back to after a command.
    fn cut_off(&mut self, ctx: &mut C, prospect: Prospect);
}

/// A call of a method of [`Displace`], on its way through `dyn`.
#[derive(Clone, Copy)]
pub enum Call {
    /// [`Displace::halt`].
    Halt(Side),
    /// [`Displace::cut_off`].
    CutOff(Prospect),
}

impl Call {
    #[inline]
    fn make<C: ?Sized>(self, displace: &mut impl Displace<C>, ctx: &mut C) {
        match self {
            Self::Halt(side) => displace.halt(ctx, side),
            Self::CutOff(prospect) => displace.cut_off(ctx, prospect),
        }
    }
}

impl<C: ?Sized, F: FnMut(&mut C, Call) + ?Sized> Displace<C> for F {
    #[inline]
    fn halt(&mut self, ctx: &mut C, side: Side) {
        self(ctx, Call::Halt(side));
    }

    #[inline]
    fn cut_off(&mut self, ctx: &mut C, prospect: Prospect) {
        self(ctx, Call::CutOff(prospect));
    }
}

/// For a node with no parent to displace anything in.
pub struct Nothing;

impl<C: ?Sized> Displace<C> for Nothing {
    const HALTS: bool = false;

    #[inline]
    fn halt(&mut self, _: &mut C, _: Side) {}

    #[inline]
    fn cut_off(&mut self, _: &mut C, _: Prospect) {}
}

/// Everything but the context that a child is ticked with.
pub struct Frame<'a, P, E, D> {
    /// The parameters of the enclosing named tree.
    pub(crate) params: &'a P,
    pub(crate) env: E,
    pub(crate) displace: &'a mut D,
    /// Whether the parent ticks a finished child again without resetting it.
    pub(crate) again: bool,
    /// That of the enclosing tree.
    pub(crate) foresight: Foresight,
}

impl<'a, P, E: Env, D> Frame<'a, P, E, D> {
    /// With no foresight, which each tree sets for itself.
    #[inline(always)]
    pub(crate) fn new(params: &'a P, env: E, displace: &'a mut D, again: bool) -> Self {
        Self { params, env, displace, again, foresight: Foresight::NONE }
    }

    #[inline(always)]
    pub(crate) fn without_params(self) -> Frame<'a, (), E, D> {
        Frame::new(&(), self.env, self.displace, self.again)
    }

    #[inline(always)]
    pub(crate) fn for_child(&mut self, again: bool) -> Frame<'_, P, E, D> {
        let Self { params, env, foresight, .. } = *self;
        Frame { params, env, displace: self.displace, again, foresight }
    }

    /// A task is new at every start, so it is never ticked `again`.
    #[inline(always)]
    pub(super) fn for_task(&mut self, node: Number) -> Frame<'_, (), E, D> {
        Frame::new(&(), self.env.below(node, false), self.displace, false)
    }

    /// Runs `tick` with a frame whose type does not say what it displaces.
    #[inline]
    pub fn insulated<C: ?Sized>(
        &mut self,
        tick: impl FnOnce(&mut Frame<'_, P, E, &mut dyn FnMut(&mut C, Call)>) -> Status,
    ) -> Status
    where
        D: Displace<C>,
    {
        let Self { params, env, again, foresight, .. } = *self;
        let mut displace: &mut dyn FnMut(&mut C, Call) =
            &mut |ctx, call| call.make(self.displace, ctx);
        let mut frame = Frame { params, env, displace: &mut displace, again, foresight };
        let status = tick(&mut frame);
        self.env = frame.env;
        status
    }

    #[inline]
    pub(crate) fn tick_erased<C: ?Sized>(
        self,
        node: &mut (impl Node<C> + ?Sized),
        ctx: &mut C,
    ) -> Status
    where
        D: Displace<C>,
    {
        let env = self.env.erased();
        if env.is_none() && !D::HALTS && !self.again {
            return node.tick(ctx);
        }
        let displace = &mut |ctx: &mut C, call: Call| call.make(self.displace, ctx);
        let frame = DynFrame { env: env.as_ref(), displace, again: self.again };
        node.tick_dyn(ctx, frame)
    }
}

/// A [`Frame`] without type parameters for its contents.
pub struct DynFrame<'a, C: ?Sized> {
    env: Option<&'a Full<'a>>,
    displace: &'a mut dyn FnMut(&mut C, Call),
    again: bool,
}

impl<C: ?Sized> DynFrame<'_, C> {
    /// Ticks `node` through its generic path, in the cheapest form that carries this frame.
    #[inline]
    pub fn tick(mut self, node: &mut impl Node<C>, ctx: &mut C) -> Status {
        let (displace, again) = (&mut self.displace, self.again);
        match self.env {
            None => node.tick_in(ctx, Frame::new(&(), Plain, displace, again)),
            Some(env) => tick_full(node, ctx, env, displace, again),
        }
    }
}

/// Out of line, so that the plain path beside it needs no stack frame for it.
#[inline(never)]
fn tick_full<C: ?Sized>(
    node: &mut impl Node<C>,
    ctx: &mut C,
    env: &Full<'_>,
    displace: &mut impl Displace<C>,
    again: bool,
) -> Status {
    node.tick_in(ctx, Frame::new(&(), *env, displace, again))
}

/// Halts `node` through its generic path.
#[inline]
pub fn halt_erased<C: ?Sized>(
    node: &mut impl Node<C>,
    ctx: &mut C,
    running: bool,
    env: Option<&Full<'_>>,
) {
    match env {
        None => node.halt_in(ctx, running, Plain),
        Some(env) => node.halt_in(ctx, running, *env),
    }
}

/// Ticks a node that has no parent.
#[inline(always)]
pub fn tick_root<C: ?Sized>(node: &mut impl Node<C>, ctx: &mut C, env: impl Env) -> Status {
    node.tick_in(ctx, Frame::new(&(), env, &mut Nothing, false))
}
