//! Gives each node of a new tree the state that the save has for it.
#![expect(clippy::missing_errors_doc, reason = "each has those of the deserializer")]

use core::fmt;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::params::Name;
use crate::inspect::source::Number;
use crate::runtime::{Alive, Branch, Context, Errand, Place, Scope, Settings, Store};
use crate::save::board::{Board, Finding};
use crate::save::mark::{Mark, MarkSet};
use crate::save::progress::Progress;
use crate::save::refusal::{damaged, impossible};
use crate::save::wire::{Opaque, Probe, digest, next, next_seed};
use crate::{Control, Node};

/// Stands for settings that no leaf is built with.
pub const STALE: u32 = 0;

/// What a save keeps of the digest of a leaf as `new` makes it.
#[inline]
pub fn settings_of(digest: Option<u64>) -> u32 {
    digest.map_or(STALE, |digest| (digest >> 32) as u32 | 1)
}

#[derive(Deserialize)]
struct Bound<T> {
    value: Opaque<T>,
}

impl Board<'_> {
    /// For an entry of a node that has no such state.
    #[inline]
    pub fn pass_over<'de, D: Deserializer<'de>>(
        &self,
        node: Number,
        from: D,
    ) -> Result<(), D::Error> {
        if self.is_edited {
            IgnoredAny::deserialize(from).map(drop)
        } else {
            Err(impossible(self.plan, node))
        }
    }

    /// For a decorator.
    #[inline]
    pub fn read_decorator<'de, C: ?Sized, P, K: Progress<C, P>, D: Deserializer<'de>>(
        _: Context<C>,
        word: &mut K,
        params: &P,
        from: D,
    ) -> Result<(), D::Error> {
        K::State::deserialize(from).map(|state| word.restore(state, params))
    }

    /// For a node with a machine for each child.
    #[inline]
    pub fn read_control<
        'de,
        C: ?Sized,
        P,
        const N: usize,
        K: Settings<C, P, N, State: Deserialize<'de>>,
        M,
        T,
        D: Deserializer<'de>,
    >(
        _: Context<C>,
        branch: &mut Branch<N, K, K::State, M, T>,
        params: &P,
        from: D,
    ) -> Result<(), D::Error> {
        if const { K::CLASS.is_template() } {
            branch.settings.control(params).run_errand(&mut branch.state, Errand::KeepSettings);
        }
        K::State::deserialize_in_place(from, &mut branch.state)
    }

    /// For what a `let`, a `match` or a `for` has bound.
    #[inline]
    pub fn read_value<
        'de,
        At: Place<V, Value: Deserialize<'de>>,
        P,
        V: Store,
        D: Deserializer<'de>,
    >(
        scope: &Scope<'_, P, V>,
        from: D,
    ) -> Result<(), D::Error> {
        Bound::deserialize(from).map(|Bound { value }| scope.put::<At>(value.0))
    }

    /// For a node leaf, which is as `new` has made it.
    #[inline]
    pub fn read_leaf<
        'de,
        C: ?Sized,
        N: Node<C> + Serialize + Deserialize<'de>,
        D: Deserializer<'de>,
    >(
        &mut self,
        context: Context<C>,
        node: Number,
        (leaf, is_stale): (&mut N, &mut bool),
        from: D,
    ) -> Result<(), D::Error> {
        let settings = (!N::keeps_settings()).then(|| settings_of(digest(leaf)));
        let is_busy = self.marks(node).has_any(Mark::Running.set().or(MarkSet::STOPS));
        Self::keep_settings(context, leaf);
        let reader =
            Leaf { place: leaf, settings, may_skip: self.can_skip && !is_busy, built: None };
        let (is_tuned, has_loaded) = from.deserialize_struct("Leaf", FIELDS, reader)?;
        *is_stale = is_tuned && has_loaded;
        if is_tuned && !is_busy {
            self.find(node, Finding::Restarted, true);
        }
        Ok(())
    }

    /// Prepares a leaf for `deserialize_in_place`, by which a subtree is handed its progress.
    #[inline]
    pub fn keep_settings<C: ?Sized, N: Node<C>>(_: Context<C>, leaf: &mut N) -> &mut N {
        leaf.run_errand(Errand::KeepSettings);
        leaf
    }
}

const FIELDS: &[&str] = &["built", "state"];

struct Leaf<'a, N> {
    place: &'a mut N,
    /// Those that it has now, unless it keeps them through a load.
    settings: Option<u32>,
    /// Those that it was saved with.
    built: Option<u32>,
    may_skip: bool,
}

impl<N> Leaf<'_, N> {
    #[inline]
    fn is_tuned(&self) -> bool {
        self.built.zip(self.settings).is_some_and(|(old, new)| old != new || old == STALE)
    }
}

/// Says whether it has loaded the state. One that would only be dropped need not fit the type any more.
impl<'de, N: Deserialize<'de>> DeserializeSeed<'de> for &mut Leaf<'_, N> {
    type Value = bool;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<bool, D::Error> {
        if self.may_skip && self.is_tuned() {
            IgnoredAny::deserialize(from).map(|_| false)
        } else {
            N::deserialize_in_place(from, self.place).map(|()| true)
        }
    }
}

impl<'de, N: Deserialize<'de>> Visitor<'de> for Leaf<'_, N> {
    type Value = (bool, bool);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved leaf")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(mut self, mut fields: A) -> Result<Self::Value, A::Error> {
        self.built = Some(next(&mut fields)?);
        next_seed(&mut fields, &mut self).map(|has_loaded| (self.is_tuned(), has_loaded))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut has_loaded = None;
        while let Some(at) = fields.next_key_seed(Name(FIELDS))? {
            match at {
                0 => self.built = Some(fields.next_value()?),
                1 if has_loaded.is_none() => has_loaded = Some(fields.next_value_seed(&mut self)?),
                _ => return Err(damaged("a leaf has the wrong fields")),
            }
        }
        let has_loaded = self.built.and(has_loaded).ok_or_else(|| damaged("values are missing"))?;
        Ok((self.is_tuned(), has_loaded))
    }
}

/// For a task that can be loaded.
pub trait ReadsTask<'de, T> {
    /// Has the `index` hold it, in that `variant`.
    fn read_task<V, D: Deserializer<'de>>(
        &self,
        index: &mut V,
        variant: fn(Alive<T>) -> V,
        from: D,
    ) -> Result<(), D::Error>;
}

impl<'de, T: Deserialize<'de>> ReadsTask<'de, T> for Probe<T> {
    #[inline]
    fn read_task<V, D: Deserializer<'de>>(
        &self,
        index: &mut V,
        variant: fn(Alive<T>) -> V,
        from: D,
    ) -> Result<(), D::Error> {
        Opaque::deserialize(from).map(|Opaque(task)| *index = variant(Alive(task)))
    }
}

/// For any other task, which starts afresh.
pub trait CannotReadTask<'de, T> {
    /// Passes over it.
    #[inline]
    fn read_task<V, D: Deserializer<'de>>(
        &self,
        _: &mut V,
        _: fn(Alive<T>) -> V,
        from: D,
    ) -> Result<(), D::Error> {
        IgnoredAny::deserialize(from).map(drop)
    }
}

impl<T> CannotReadTask<'_, T> for &Probe<T> {}
