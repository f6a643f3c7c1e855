//! Reads format 1, in which a save is the tree's parts in the order in which it stores them.
//!
//! So it fits only the unchanged tree, cut into the same chunks, and it holds settings too.
#![expect(clippy::missing_errors_doc, reason = "each has those of the deserializer")]

use core::fmt;
use core::marker::PhantomData;

use serde::de::{
    DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, Unexpected, VariantAccess, Visitor,
};
use serde::{Deserialize, Deserializer};

use super::plan::Plan;
use super::refusal::{Refusal, damaged, refused};
use super::wire::{Header, HeaderField, Probe, next};
use crate::inspect::source::Number;
use crate::runtime::{
    Alive, Around, Aside, At, Branch, CleanUp, Consumed, Current, Life, Machine, Only, Pair, Phase,
    Point, Rebuilt, Site, Stage, Stored, Tuned, Value,
};
use crate::words::{Checkpoint, Cooldown, Forever, Once, Rounds, Timeout};

/// The fields of a save, after those that have shown its format.
pub trait Format1<'de> {
    /// That of the deserializer.
    type Error: Error;

    /// The parameters and the root's machine.
    fn read<P: Part<'de>, M: Part<'de>>(self) -> Result<(P, M), Self::Error>;
}

pub(super) struct InOrder<A> {
    pub fields: A,
    pub header: Header,
    pub plan: &'static Plan,
}

pub(super) struct ByName<A> {
    pub fields: A,
    /// The one whose value is next.
    pub field: Option<HeaderField>,
    pub header: Header,
    pub plan: &'static Plan,
}

fn check<E: Error>(header: Header, plan: &Plan) -> Result<(), E> {
    header.refusal(plan).map_or(Ok(()), |refusal| Err(refused(refusal)))
}

impl<'de, A: SeqAccess<'de>> Format1<'de> for InOrder<A> {
    type Error = A::Error;

    fn read<P: Part<'de>, M: Part<'de>>(mut self) -> Result<(P, M), A::Error> {
        check(self.header, self.plan)?;
        let Flat(params) = next(&mut self.fields)?;
        next(&mut self.fields).map(|Flat(machine)| (params, machine))
    }
}

impl<'de, A: MapAccess<'de>> Format1<'de> for ByName<A> {
    type Error = A::Error;

    fn read<P: Part<'de>, M: Part<'de>>(self) -> Result<(P, M), A::Error> {
        let Self { mut fields, mut field, mut header, plan } = self;
        let (mut params, mut machine) = (None, None);
        loop {
            check(header, plan)?;
            match (field, params, machine) {
                (Some(HeaderField::Params), None, kept) => {
                    (params, machine) = (Some(fields.next_value::<Flat<P>>()?.0), kept);
                }
                (Some(HeaderField::State), kept, None) => {
                    (params, machine) = (kept, Some(fields.next_value::<Flat<M>>()?.0));
                }
                (None, Some(params), Some(machine))
                    if header.format == Some(1) && header.fingerprint.is_some() =>
                {
                    return Ok((params, machine));
                }
                _ => return Err(damaged("it has the wrong fields")),
            }
            field = header.read_up_to_body(&mut fields)?;
        }
    }
}

/// For the parameters and the machine of a tree that format 1 has a place for.
pub trait ReadsFormat1<'de, T> {
    /// Reads them.
    fn read_format_1<A: Format1<'de>>(&self, from: A) -> Result<T, A::Error>;
}

impl<'de, P: Part<'de>, M: Part<'de>> ReadsFormat1<'de, (P, M)> for Probe<(P, M)> {
    fn read_format_1<A: Format1<'de>>(&self, from: A) -> Result<(P, M), A::Error> {
        from.read()
    }
}

/// For those of any other tree.
pub trait CannotReadFormat1<'de, T> {
    /// Refuses the save, for its header if that is at fault.
    fn read_format_1<A: Format1<'de>>(&self, from: A) -> Result<T, A::Error> {
        from.read::<(), ()>().and_then(|_| Err(refused(Refusal::Edited)))
    }
}

impl<T> CannotReadFormat1<'_, T> for &Probe<T> {}

/// Takes a fixed number of places in a tuple.
pub trait Part<'de>: Sized {
    const COUNT: usize;

    fn read<A: SeqAccess<'de>>(tuple: &mut A) -> Result<Self, A::Error>;
}

/// Implements [`Part`]: the `single` values take one place each, and the `lists` follow.
macro_rules! part {
    (
        impl[$($generics:tt)*] $ty:ty,
        single { $($field:ident: $single:ty),* }
        lists { $($list_field:ident: $list:ty),* }
        => $value:expr
    ) => {
        impl<'de, $($generics)*> Part<'de> for $ty
        where
            $($single: Deserialize<'de>,)*
            $($list: Part<'de>,)*
        {
            const COUNT: usize = <[&str]>::len(&[$(stringify!($field)),*]) $(+ <$list>::COUNT)*;

            // Without `?`, for which rustc would compile two more functions for each type.
            #[allow(unused_variables, clippy::question_mark)]
            fn read<T: SeqAccess<'de>>(tuple: &mut T) -> Result<Self, T::Error> {
                $(let $field: $single = match next(tuple) { Ok(it) => it, Err(it) => return Err(it) };)*
                $(let $list_field = match <$list>::read(tuple) { Ok(it) => it, Err(it) => return Err(it) };)*
                Ok($value)
            }
        }
    };
}

part!(impl[V, A, L] Machine<Current<V, A>, L>, single { index: Position<V, A> } lists { leaves: L } => Self { index: index.0, leaves });
part!(impl[const N: usize, K, S, M, W: Site] Branch<N, K, S, M, W>, single { runs: bool, state: S } lists { settings: K, children: M }
    => Self { settings, state, life: if runs { Life::Entered } else { Life::Idle }, children, site: W::NEW });
part!(impl[const NODE: Number, const FIRST: Number, const GUARDED: bool, M] CleanUp<NODE, FIRST, GUARDED, M>, single { is_due: bool } lists { machine: M }
    => Self { phase: if is_due { Phase::Armed } else { Phase::Idle }, machine });
part!(impl[A, B] Pair<A, B>, single {} lists { first: A, second: B } => Self(first, second));
part!(impl[const NODE: Number, const GUARDED: bool, L] At<NODE, GUARDED, L>, single {} lists { part: L } => Self(part));
part!(impl[const NODE: Number, const LAST: Number, K] Around<NODE, LAST, K>, single {} lists { word: K } => Self(word));
part!(impl[const ON_SUCCESS: bool, N, A] Rounds<ON_SUCCESS, N, A>, single { rounds: N } lists { count: A } => Self { count, rounds });
part!(impl[D, A] Timeout<D, A>, single { deadline: D } lists { length: A } => Self { length, deadline });
part!(impl[D, A] Cooldown<D, A>, single { until: D, coming: D } lists { length: A } => Self { length, until, coming });
part!(impl[const FIRST: Number, N] Checkpoint<FIRST, N>, single { place: N } lists {} => Self { place });
part!(impl[] Once, single { kept: Option<bool> } lists {} => Self { kept });
part!(impl[N] Value<N>, single { node: N } lists {} => Self(node));
part!(impl[Owner, const NODE: Number, N] Tuned<Rebuilt<Owner, NODE, ()>, N>, single { node: N } lists {} => Self::new(node));
part!(impl[K] Stored<K>, single { value: K } lists {} => Self(value));
part!(impl[] (), single {} lists {} => ());
part!(impl[] Forever, single {} lists {} => Self);
part!(impl[K] Consumed<K>, single {} lists {} => Self(None));
part!(impl[Owner, const NODE: Number, R, Key] Rebuilt<Owner, NODE, R, Key>, single {} lists {} => Self::NEW);

/// The tuple.
struct Flat<T>(T);

impl<'de, T: Part<'de>> Deserialize<'de> for Flat<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_tuple(T::COUNT, Flat(PhantomData::<T>))
    }
}

impl<'de, T: Part<'de>> Visitor<'de> for Flat<PhantomData<T>> {
    type Value = Flat<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} values of a saved tree", T::COUNT)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<Flat<T>, A::Error> {
        T::read(&mut tuple).map(Flat)
    }
}

/// The enum of a machine's index.
pub trait OldIndex<'de>: Sized {
    /// The number of the node at each position.
    const NODES: &'static [Number];

    /// Nothing runs.
    const IDLE: Self;

    /// Reads what the variant `at` this position holds: a task, or else `None`.
    fn task<A: VariantAccess<'de>>(at: usize, variant: A) -> Result<Option<Self>, A::Error>;
}

/// What an index holds for a task that can be loaded.
pub trait OldTask<'de>: Sized {
    /// Reads it, and makes the index of it.
    fn read<V, A: VariantAccess<'de>>(
        variant: A,
        index: fn(Self) -> V,
    ) -> Result<Option<V>, A::Error>;
}

impl<'de, T: Deserialize<'de>> OldTask<'de> for Alive<T> {
    fn read<V, A: VariantAccess<'de>>(
        variant: A,
        index: fn(Self) -> V,
    ) -> Result<Option<V>, A::Error> {
        variant.newtype_variant().map(|task| Some(index(Self(task))))
    }
}

/// For a variant that holds no task.
pub fn no_task<'de, V, A: VariantAccess<'de>>(variant: A) -> Result<Option<V>, A::Error> {
    variant.newtype_variant().map(|()| None)
}

impl<'de, const NODE: Number> OldIndex<'de> for Only<NODE, ()> {
    const NODES: &'static [Number] = &[0, NODE];
    const IDLE: Self = Self::Idle;

    fn task<A: VariantAccess<'de>>(_: usize, variant: A) -> Result<Option<Self>, A::Error> {
        no_task(variant)
    }
}

impl<'de, const NODE: Number, T: Deserialize<'de>> OldIndex<'de> for Only<NODE, Alive<T>> {
    const NODES: &'static [Number] = &[0, NODE];
    const IDLE: Self = Self::Idle;

    fn task<A: VariantAccess<'de>>(_: usize, variant: A) -> Result<Option<Self>, A::Error> {
        Alive::read(variant, Self::Running)
    }
}

/// An index. Until the tree is settled, its aside names a running part that is no task.
pub struct Position<V, A>(Current<V, A>);

impl<'de, V: OldIndex<'de>, A: Aside> Deserialize<'de> for Position<V, A> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_enum("Index", &[], Self(Current::new(V::IDLE)))
    }
}

impl<'de, V: OldIndex<'de>, A: Aside> Visitor<'de> for Position<V, A> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the running node of a saved tree")
    }

    fn visit_enum<E: EnumAccess<'de>>(mut self, index: E) -> Result<Self, E::Error> {
        let (at, variant) = index.variant_seed(VariantAmong(V::NODES))?;
        if at == 0 {
            variant.unit_variant()?;
        } else if let Some(task) = V::task(at, variant)? {
            self.0.part = task;
        } else {
            self.0.aside.set_point(Some(Point { node: V::NODES[at], stage: Stage::Runs }));
        }
        Ok(self)
    }
}

/// Gives the position of a variant, which is named after its node.
struct VariantAmong(&'static [Number]);

impl<'de> DeserializeSeed<'de> for VariantAmong {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for VariantAmong {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node that can be running")
    }

    fn visit_u64<E: Error>(self, at: u64) -> Result<usize, E> {
        let position = usize::try_from(at).ok().filter(|&at| at < self.0.len());
        position.ok_or_else(|| E::invalid_value(Unexpected::Unsigned(at), &self))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let position = match name {
            "idle" => Some(0),
            "running" if self.0.len() == 2 => Some(1),
            _ => self.0.iter().position(|node| name.parse() == Ok(*node)),
        };
        position.ok_or_else(|| E::invalid_value(Unexpected::Str(name), &self))
    }
}
