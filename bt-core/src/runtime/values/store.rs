//! Where a tree keeps its values: an `Option` for each, in a nest of [`Pair`]s and [`OneOf`]s.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::mem;

use crate::runtime::Pair;

/// Room for some values.
pub trait Store: Sized {
    /// With no value.
    const EMPTY: Self;

    /// Whether it has no value.
    fn is_empty(&self) -> bool;
}

impl<T> Store for Option<T> {
    const EMPTY: Self = None;

    #[inline]
    fn is_empty(&self) -> bool {
        self.is_none()
    }
}

impl<A: Store, B: Store> Store for Pair<A, B> {
    const EMPTY: Self = Self(A::EMPTY, B::EMPTY);

    #[inline]
    fn is_empty(&self) -> bool {
        self.0.is_empty() && self.1.is_empty()
    }
}

/// Room for the values of either of two branches that cannot run together.
///
/// They are `RIVALS` under a reactive node, where the first can make values while the second still
/// runs. Those wait in a spare store, on the stack, until they end or the second is displaced.
#[derive(Clone, Copy, Debug)]
pub enum OneOf<const RIVALS: bool, A, B> {
    /// Those of the earlier branch.
    First(A),
    /// Those of the later branch.
    Second(B),
}

impl<const RIVALS: bool, A: Store, B: Store> Store for OneOf<RIVALS, A, B> {
    const EMPTY: Self = Self::First(A::EMPTY);

    #[inline]
    fn is_empty(&self) -> bool {
        match self {
            Self::First(first) => first.is_empty(),
            Self::Second(second) => second.is_empty(),
        }
    }
}

/// An empty one does not show which branch ran last.
impl<const RIVALS: bool, A: Store + PartialEq, B: Store + PartialEq> PartialEq
    for OneOf<RIVALS, A, B>
{
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::First(own), Self::First(other)) => own == other,
            (Self::Second(own), Self::Second(other)) => own == other,
            _ => self.is_empty() && other.is_empty(),
        }
    }
}

impl<const RIVALS: bool, A: Store + Eq, B: Store + Eq> Eq for OneOf<RIVALS, A, B> {}

impl<const RIVALS: bool, A: Store + Hash, B: Store + Hash> Hash for OneOf<RIVALS, A, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            _ if self.is_empty() => {}
            Self::First(first) => first.hash(hasher),
            Self::Second(second) => second.hash(hasher),
        }
    }
}

/// The way to one value in the store `V`.
pub trait Place<V> {
    /// Its type.
    type Value;

    /// Whether its room can be taken by a rival.
    const MAY_WAIT: bool;

    /// Whether a rival can be waiting for its room.
    const MAY_YIELD: bool;

    /// The value, if it is there.
    fn get(store: &V) -> Option<&Self::Value>;

    /// Its room, if that is laid out for it.
    fn room(store: &mut V) -> Option<&mut Option<Self::Value>>;

    /// Lays its room out, unless a rival has it.
    fn claim(store: &mut V) -> Option<&mut Option<Self::Value>>;

    /// After the value has gone, moves in the rivals that have waited for its room in `spare`.
    #[inline]
    fn make_room(_store: &mut V, _spare: &mut V) {}
}

/// The end of the way.
pub enum Here {}

/// Into the first half, and on.
pub struct Left<Rest>(PhantomData<Rest>);

/// Into the second half, and on.
pub struct Right<Rest>(PhantomData<Rest>);

impl<T> Place<Option<T>> for Here {
    type Value = T;
    const MAY_WAIT: bool = false;
    const MAY_YIELD: bool = false;

    #[inline(always)]
    fn get(store: &Option<T>) -> Option<&T> {
        store.as_ref()
    }

    #[inline(always)]
    fn room(store: &mut Option<T>) -> Option<&mut Option<T>> {
        Some(store)
    }

    #[inline(always)]
    fn claim(store: &mut Option<T>) -> Option<&mut Option<T>> {
        Some(store)
    }
}

macro_rules! halves {
    ($way:ident, $field:tt, $variant:ident($half:ident), waits: $waits:literal) => {
        impl<A, B, Rest: Place<$half>> Place<Pair<A, B>> for $way<Rest> {
            type Value = Rest::Value;
            const MAY_WAIT: bool = Rest::MAY_WAIT;
            const MAY_YIELD: bool = Rest::MAY_YIELD;

            #[inline]
            fn get(store: &Pair<A, B>) -> Option<&Self::Value> {
                Rest::get(&store.$field)
            }

            #[inline]
            fn room(store: &mut Pair<A, B>) -> Option<&mut Option<Self::Value>> {
                Rest::room(&mut store.$field)
            }

            #[inline]
            fn claim(store: &mut Pair<A, B>) -> Option<&mut Option<Self::Value>> {
                Rest::claim(&mut store.$field)
            }

            #[inline]
            fn make_room(store: &mut Pair<A, B>, spare: &mut Pair<A, B>) {
                Rest::make_room(&mut store.$field, &mut spare.$field);
            }
        }

        impl<const RIVALS: bool, A: Store, B: Store, Rest: Place<$half>> Place<OneOf<RIVALS, A, B>>
            for $way<Rest>
        {
            type Value = Rest::Value;
            const MAY_WAIT: bool = RIVALS && $waits || Rest::MAY_WAIT;
            const MAY_YIELD: bool = RIVALS && !$waits || Rest::MAY_YIELD;

            #[inline]
            fn get(store: &OneOf<RIVALS, A, B>) -> Option<&Self::Value> {
                if let OneOf::$variant(half) = store { Rest::get(half) } else { None }
            }

            #[inline]
            fn room(store: &mut OneOf<RIVALS, A, B>) -> Option<&mut Option<Self::Value>> {
                if let OneOf::$variant(half) = store { Rest::room(half) } else { None }
            }

            #[inline]
            fn claim(store: &mut OneOf<RIVALS, A, B>) -> Option<&mut Option<Self::Value>> {
                if !matches!(store, OneOf::$variant(_)) && (!(RIVALS && $waits) || store.is_empty())
                {
                    *store = OneOf::$variant($half::EMPTY);
                }
                if let OneOf::$variant(half) = store { Rest::claim(half) } else { None }
            }

            #[inline]
            fn make_room(store: &mut OneOf<RIVALS, A, B>, spare: &mut OneOf<RIVALS, A, B>) {
                match (store, spare) {
                    (OneOf::$variant(own), OneOf::$variant(spare)) => Rest::make_room(own, spare),
                    (own, spare) if RIVALS && !$waits && own.is_empty() => mem::swap(own, spare),
                    _ => {}
                }
            }
        }
    };
}

halves!(Left, 0, First(A), waits: true);
halves!(Right, 1, Second(B), waits: false);
