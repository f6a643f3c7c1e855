//! The list that stores a machine's parts.

use core::ops::RangeInclusive;

use super::{Env, Holds, Kind, Part, Single};
use crate::Deadline;
use crate::check::Class;
use crate::inspect::source::Number;
use crate::inspect::walk::Inspector;

/// A run of parts in tree order, addressed by node number.
///
/// The list is a balanced tree of [`Pair`]s, so that all the parts after any one can be borrowed
/// beside it in a few pieces. That is how a subtree halts what it displaces in its parent.
pub trait List<C: ?Sized, P> {
    /// The number of the first part, or `None` for an empty list.
    const FIRST: Option<Number>;

    /// Whether it has no part.
    const IS_EMPTY: bool = Self::FIRST.is_none();

    /// Whether [`Kind::HAS_STATE`] holds for any part.
    const HAS_STATE: bool;

    /// Whether it has decorators or clean-ups, which act while other parts run.
    const ENCLOSES: bool = false;

    /// Whether the part numbered `node` is a chunk.
    #[must_use]
    fn is_chunk(_node: Number) -> bool {
        false
    }

    /// Halts the part numbered `running`, and with `SWEEP` whatever a panic left live in others.
    #[inline]
    fn halt<const SWEEP: bool>(&mut self, _running: Number, _: &mut C, _: P, _: impl Env) {}

    /// After that, halts the decorators whose numbers are among the `halted`, innermost first.
    #[inline]
    fn unwind(&mut self, _halted: &RangeInclusive<Number>, _: &mut C, _: P, _: impl Env) {}
}

/// A list of parts that owns them.
pub trait OwnedList<C: ?Sized, P>: List<C, P> {
    /// See [`Part::CLASS`].
    const CLASS: &'static Class;

    /// See [`Node::forget`](crate::Node::forget).
    fn forget(&mut self);

    /// The deadline while the part numbered `running` runs, whose task, if it has one, gave `task`.
    fn next_deadline(&self, running: Number, task: Option<Deadline>, params: P) -> Deadline;

    /// Describes every part; `task` describes the task of the one numbered `running`.
    fn inspect(
        &self,
        running: Number,
        task: &dyn Fn(&mut Inspector<'_>),
        inspector: &mut Inspector<'_>,
    );
}

/// The part for node number `NODE`. It is `GUARDED` if a reactive node ticks others before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct At<const NODE: Number, const GUARDED: bool, L>(pub L);

/// Two lists, one after the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair<A, B>(pub A, pub B);

impl<const NODE: Number, const GUARDED: bool, L: Holds> Holds for At<NODE, GUARDED, L> {
    type Run = Single<L::Run>;
}

impl<A: Holds, B: Holds> Holds for Pair<A, B> {
    type Run = Pair<A::Run, B::Run>;
}

impl<C: ?Sized, P: Copy, const NODE: Number, const GUARDED: bool, L: Part<C, P>> List<C, P>
    for At<NODE, GUARDED, L>
{
    const FIRST: Option<Number> = Some(NODE);
    const HAS_STATE: bool = L::Kind::HAS_STATE;

    fn is_chunk(_: Number) -> bool {
        L::IS_CHUNK
    }

    #[inline]
    fn halt<const SWEEP: bool>(
        &mut self,
        running: Number,
        ctx: &mut C,
        params: P,
        mut env: impl Env,
    ) {
        if SWEEP || running == NODE {
            env.place_at(NODE, L::IS_CHUNK);
            self.0.halt(running == NODE, ctx, params, env);
        }
    }
}

impl<C: ?Sized, P: Copy, const NODE: Number, const GUARDED: bool, L: Part<C, P>> OwnedList<C, P>
    for At<NODE, GUARDED, L>
{
    const CLASS: &'static Class = L::CLASS;

    #[inline]
    fn forget(&mut self) {
        self.0.forget();
    }

    #[inline]
    fn next_deadline(&self, running: Number, task: Option<Deadline>, params: P) -> Deadline {
        if running != NODE {
            return Deadline::OnWake;
        }
        // A guard reads the context, which can change at any moment.
        if GUARDED {
            return Deadline::EveryTick;
        }
        task.unwrap_or_else(|| self.0.next_deadline(params))
    }

    fn inspect(
        &self,
        running: Number,
        task: &dyn Fn(&mut Inspector<'_>),
        inspector: &mut Inspector<'_>,
    ) {
        inspector.part(NODE, L::IS_CHUNK, running, &|below| {
            self.0.inspect(below);
            if running == NODE {
                task(below);
            }
        });
    }
}

/// Whether `node` comes before the list that begins with `first`.
#[inline]
pub(super) const fn precedes(node: Number, first: Option<Number>) -> bool {
    match first {
        Some(first) => node < first,
        None => true,
    }
}

impl<C: ?Sized, P: Copy, A: List<C, P>, B: List<C, P>> List<C, P> for Pair<A, B> {
    const FIRST: Option<Number> = A::FIRST;
    const HAS_STATE: bool = A::HAS_STATE || B::HAS_STATE;
    const ENCLOSES: bool = A::ENCLOSES || B::ENCLOSES;

    fn is_chunk(node: Number) -> bool {
        if precedes(node, B::FIRST) { A::is_chunk(node) } else { B::is_chunk(node) }
    }

    #[inline]
    fn halt<const SWEEP: bool>(&mut self, running: Number, ctx: &mut C, params: P, env: impl Env) {
        let in_first = precedes(running, B::FIRST);
        if A::HAS_STATE && (SWEEP || in_first) {
            self.0.halt::<SWEEP>(running, ctx, params, env);
        }
        if B::HAS_STATE && (SWEEP || !in_first) {
            self.1.halt::<SWEEP>(running, ctx, params, env);
        }
    }

    #[inline]
    fn unwind(&mut self, halted: &RangeInclusive<Number>, ctx: &mut C, params: P, env: impl Env) {
        if A::ENCLOSES {
            self.0.unwind(halted, ctx, params, env);
        }
        if B::ENCLOSES {
            self.1.unwind(halted, ctx, params, env);
        }
    }
}

impl<C: ?Sized, P: Copy, A: OwnedList<C, P>, B: OwnedList<C, P>> OwnedList<C, P> for Pair<A, B> {
    const CLASS: &'static Class = &Class::Both(A::CLASS, B::CLASS);

    #[inline]
    fn forget(&mut self) {
        self.0.forget();
        self.1.forget();
    }

    #[inline]
    fn next_deadline(&self, running: Number, task: Option<Deadline>, params: P) -> Deadline {
        let first = || self.0.next_deadline(running, task, params);
        if precedes(running, B::FIRST) {
            return first();
        }
        // A decorator stands before the parts below it.
        let second = self.1.next_deadline(running, task, params);
        if A::ENCLOSES { second.min(first()) } else { second }
    }

    fn inspect(
        &self,
        running: Number,
        task: &dyn Fn(&mut Inspector<'_>),
        inspector: &mut Inspector<'_>,
    ) {
        self.0.inspect(running, task, inspector);
        self.1.inspect(running, task, inspector);
    }
}

impl<C: ?Sized, P> List<C, P> for () {
    const FIRST: Option<Number> = None;
    const HAS_STATE: bool = false;
}

impl<C: ?Sized, P, L: List<C, P>> List<C, P> for &mut L {
    const FIRST: Option<Number> = L::FIRST;
    const HAS_STATE: bool = L::HAS_STATE;
    const ENCLOSES: bool = L::ENCLOSES;

    fn is_chunk(node: Number) -> bool {
        L::is_chunk(node)
    }

    #[inline]
    fn halt<const SWEEP: bool>(&mut self, running: Number, ctx: &mut C, params: P, env: impl Env) {
        L::halt::<SWEEP>(self, running, ctx, params, env);
    }

    #[inline]
    fn unwind(&mut self, halted: &RangeInclusive<Number>, ctx: &mut C, params: P, env: impl Env) {
        L::unwind(self, halted, ctx, params, env);
    }
}
