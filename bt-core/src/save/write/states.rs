//! The entries for the nodes that have state. One that is as in a new tree gets none.

use serde::Serialize;
use serde::ser::SerializeSeq;

use crate::Node;
use crate::inspect::source::Number;
use crate::runtime::{Alive, Branch, Context, Life};
use crate::save::plan::Plan;
use crate::save::progress::Progress;
use crate::save::read::{STALE, settings_of};
use crate::save::wire::{Entry, Opaque, Probe, Slot, digest};

/// Counts the entries, since a list begins with its length, or writes them.
pub struct States<'a, Q: SerializeSeq> {
    plan: &'static Plan,
    list: Option<&'a mut Q>,
    count: usize,
    error: Option<Q::Error>,
}

#[derive(Serialize)]
struct Leaf<'a, N> {
    built: u32,
    state: &'a N,
}

/// In a struct, which may leave out a `None`.
#[derive(Serialize)]
#[serde(bound = "T: Serialize")]
struct Bound<'a, T> {
    value: Opaque<&'a T>,
}

impl<'a, Q: SerializeSeq> States<'a, Q> {
    #[inline]
    pub(super) fn new(plan: &'static Plan, list: Option<&'a mut Q>) -> Self {
        Self { plan, list, count: 0, error: None }
    }

    #[inline]
    pub(super) fn finish(self) -> Result<usize, Q::Error> {
        self.error.map_or(Ok(self.count), Err)
    }

    #[inline]
    fn add(&mut self, slot: Slot, key: &'static str, content: &impl Serialize) {
        self.count += 1;
        if let Some(list) = &mut self.list
            && let Err(error) = list.serialize_element(&Entry(slot, key, content))
        {
            (self.list, self.error) = (None, Some(error));
        }
    }

    #[inline]
    fn state(&mut self, node: Number, state: &impl Serialize) {
        self.add(Slot { node, is_value: false }, self.plan.key(node), state);
    }

    /// That of a decorator.
    #[inline]
    pub fn decorator<C: ?Sized, P>(
        &mut self,
        _: Context<C>,
        node: Number,
        word: &impl Progress<C, P>,
        params: &P,
    ) {
        if let Some(state) = word.state(params) {
            self.state(node, &state);
        }
    }

    /// That of a node with a machine for each child, which may `remember` from one run to the next.
    #[inline]
    pub fn control<const N: usize, K, S: Serialize, M, T>(
        &mut self,
        node: Number,
        branch: &Branch<N, K, S, M, T>,
        remembers: bool,
    ) {
        if const { size_of::<S>() > 0 } && (remembers || branch.life == Life::Entered) {
            self.state(node, &branch.state);
        }
    }

    /// That of a node leaf, which `build` makes as `new` did.
    #[inline]
    pub fn leaf<C: ?Sized, P, N: Node<C> + Serialize>(
        &mut self,
        _: Context<C>,
        node: Number,
        (leaf, is_stale): (&N, bool),
        build: fn(&P) -> Option<N>,
        params: &P,
    ) {
        if leaf.is_blank() {
            return;
        }
        if N::keeps_settings() || is_stale {
            return self.state(node, &Leaf { built: STALE, state: leaf });
        }
        let new = build(params).and_then(|new| digest(&new));
        if new.is_none() || new != digest(leaf) {
            self.state(node, &Leaf { built: settings_of(new), state: leaf });
        }
    }

    /// What a `let`, a `match` or a `for` has bound.
    #[inline]
    pub fn value<T: Serialize>(&mut self, node: Number, key: &'static str, value: Option<&T>) {
        if let Some(value) = value {
            self.add(Slot { node, is_value: true }, key, &Bound { value: Opaque(value) });
        }
    }
}

/// For a task that can be saved.
pub trait WritesTask<T> {
    /// Writes it.
    fn write_task<Q: SerializeSeq>(
        &self,
        states: &mut States<'_, Q>,
        node: Number,
        task: &Alive<T>,
    );
}

impl<T: Serialize> WritesTask<T> for Probe<T> {
    #[inline]
    fn write_task<Q: SerializeSeq>(
        &self,
        states: &mut States<'_, Q>,
        node: Number,
        task: &Alive<T>,
    ) {
        states.state(node, &Opaque(&task.0));
    }
}

/// For any other task, which a load starts afresh.
pub trait CannotWriteTask<T> {
    /// Writes nothing.
    #[inline]
    fn write_task<Q: SerializeSeq>(&self, _: &mut States<'_, Q>, _: Number, _: &Alive<T>) {}
}

impl<T> CannotWriteTask<T> for &Probe<T> {}
