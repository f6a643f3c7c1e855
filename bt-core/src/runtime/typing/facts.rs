//! Type-level booleans, for the checks that depend on what kind each leaf is.
//!
//! A failed `const` assertion in generic code passes `cargo check`; a missing trait does not.

use crate::Wait;
use crate::runtime::{Context, Function, Never, Task, Value};

/// True.
#[derive(Clone, Copy)]
pub struct Yes;

/// False.
#[derive(Clone, Copy)]
pub struct No;

/// [`Yes`] or [`No`].
pub trait Bool: Copy {
    /// The only value.
    const VALUE: Self;
    /// Conjunction.
    type And<B: Bool>: Bool;
    /// Disjunction.
    type Or<B: Bool>: Bool;
    /// Negation.
    type Not: Bool;

    /// `self && other`.
    fn and<B: Bool>(self, _: B) -> Self::And<B> {
        Bool::VALUE
    }

    /// `self || other`.
    fn or<B: Bool>(self, _: B) -> Self::Or<B> {
        Bool::VALUE
    }

    /// `!self`.
    fn negated(self) -> Self::Not {
        Bool::VALUE
    }
}

impl Bool for Yes {
    const VALUE: Self = Self;
    type And<B: Bool> = B;
    type Or<B: Bool> = Yes;
    type Not = No;
}

impl Bool for No {
    const VALUE: Self = Self;
    type And<B: Bool> = No;
    type Or<B: Bool> = B;
    type Not = Yes;
}

/// What the checks need to know of a part.
pub trait Kinds {
    /// Whether it is not a task.
    type TaskFree: Bool;
    /// Whether it can give Running.
    type Runs: Bool;
}

impl<F, Access> Kinds for Function<F, Access, Never> {
    type TaskFree = Yes;
    type Runs = No;
}

impl<F, Access> Kinds for Function<F, Access, ()> {
    type TaskFree = Yes;
    type Runs = Yes;
}

impl<F, Access, N> Kinds for Task<F, Access, N> {
    type TaskFree = No;
    type Runs = Yes;
}

impl<N> Kinds for Value<N> {
    type TaskFree = Yes;
    type Runs = Yes;
}

/// Asks about a part. An inherent method wins over a trait's, which lets `Wait` be both a node
/// and, for these checks, a task.
pub struct Probe<'a, L>(pub &'a L);

impl Probe<'_, Value<Wait>> {
    /// A wait starts over whenever it is reached, as a task does.
    #[must_use]
    pub fn task_free(self) -> No {
        No
    }
}

/// The answers for every other part.
pub trait Probed: Sized {
    /// The part.
    type Part: Kinds;

    /// See [`Kinds::TaskFree`].
    fn task_free(self) -> <Self::Part as Kinds>::TaskFree {
        Bool::VALUE
    }

    /// See [`Kinds::Runs`].
    fn runs(self) -> <Self::Part as Kinds>::Runs {
        Bool::VALUE
    }
}

impl<L: Kinds> Probed for Probe<'_, L> {
    type Part = L;
}

/// Holds if a child of a reactive node does not starve the later ones.
#[diagnostic::on_unimplemented(
    message = "this child starts a task on every tick, which halts the later child that is running",
    label = "a reactive node comes back here on every tick, and finds no way past without a task",
    note = "`Wait` and `finally` count as tasks",
    note = "to do it once, use `sequence*` or `fallback*`, or wrap it in `once`",
    note = "to do it only when needed, put a condition first: `fallback* < is_done, task >` in a `reactive_sequence`, `sequence* < is_needed, task >` in a `reactive_fallback`",
    note = "if this is what you want, write `#[allow(starvation)]` in front of the reactive node"
)]
pub trait LetsLaterChildrenRun {}

#[diagnostic::do_not_recommend]
impl LetsLaterChildrenRun for Yes {}

/// Holds if a leaf of a clean-up cannot give Running.
#[diagnostic::on_unimplemented(
    message = "the clean-up of `finally` must be instant, and this leaf can be Running",
    label = "not instant",
    note = "a clean-up also runs in a halt, after which there is no tick to finish it in",
    note = "use a function that returns `()` or `bool`, and do longer work after the `finally`"
)]
pub trait Instant {}

#[diagnostic::do_not_recommend]
impl Instant for No {}

impl<C: ?Sized> Context<C> {
    /// Refuses a child that starves the later ones.
    pub fn refuse_starvation(self, _: impl LetsLaterChildrenRun) {}

    /// Refuses a leaf of a clean-up that can give Running.
    pub fn refuse_running(self, _: impl Instant) {}
}
