//! Tells from a leaf's type what kind of leaf it is.

use core::marker::PhantomData;

use super::gates::{HasClock, HasCounter, IsControl};
use crate::runtime::{
    Branch, Callable, Function, Launch, Making, Never, Outcome, Polls, Scoped, Site, Stored, Sure,
    Task, Then, Unsure, Value,
};
use crate::{Control, Node, Status};

/// Turns what a user wrote into a part. `Kind` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "this is not a leaf for a tree over `{C}`",
    label = "not a leaf",
    note = "a leaf is a function whose one parameter is `&{C}` or `&mut {C}`, or a value that implements `Node<{C}>`",
    note = "to pass more arguments, write a closure: `|ctx| function(ctx, …)`"
)]
pub trait IntoLeaf<C: ?Sized, Kind> {
    /// The part, whose type does not mention `C`.
    type Leaf;

    /// Makes the part.
    fn into_leaf(self) -> Self::Leaf;
}

/// What a function that is a leaf returns.
pub trait Returns<C: ?Sized, Kind> {
    /// `()` if the function is called again while its leaf runs, and else [`Never`].
    type Again;

    /// The part for the function `F`.
    type Leaf<F, Access>;

    /// Makes the part.
    fn leaf<F, Access>(function: F) -> Self::Leaf<F, Access>;
}

pub struct AsValue;
pub struct AsFunction;
pub struct AsPolled<Access>(Access);
pub struct AsMade<Access, Kind>(Access, Kind);

/// A task that is launched as `How` says, of a `Kind` that each module names for itself.
pub struct AsTask<How, Kind>(How, Kind);

#[diagnostic::do_not_recommend]
impl<C: ?Sized, N: Node<C>> IntoLeaf<C, AsValue> for N {
    type Leaf = Value<N>;

    #[inline]
    fn into_leaf(self) -> Value<N> {
        Value(self)
    }
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, F, Access, Kind> IntoLeaf<C, (Access, Kind)> for F
where
    F: Callable<C, Access, Output: Returns<C, Kind>>,
{
    type Leaf = <F::Output as Returns<C, Kind>>::Leaf<F, Access>;

    #[inline]
    fn into_leaf(self) -> Self::Leaf {
        F::Output::leaf(self)
    }
}

impl<C: ?Sized, O: Outcome<C, Run = R>, R> Returns<C, AsFunction> for O {
    type Again = R;
    type Leaf<F, Access> = Function<F, Access, R>;

    #[inline]
    fn leaf<F, Access>(function: F) -> Self::Leaf<F, Access> {
        Function(function, PhantomData)
    }
}

macro_rules! tasks {
    ($($how:ident),*) => {$(
        impl<C: ?Sized, Made> Returns<C, AsTask<$how, AsValue>> for Made
        where
            $how: Launch<C, Made, Task: Node<C>>,
        {
            type Again = Never;
            type Leaf<F, Access> = Task<F, Access, <$how as Launch<C, Made>>::Task, $how>;

            #[inline]
            fn leaf<F, Access>(function: F) -> Self::Leaf<F, Access> {
                Task(function, PhantomData)
            }
        }
    )*};
}

tasks!(Sure, Unsure);

/// A call such as `within(range)`, which mentions a value and gives a function.
#[diagnostic::do_not_recommend]
impl<C: ?Sized, F, V, Access, Kind> IntoLeaf<C, AsMade<Access, Kind>> for Making<F, V>
where
    Then<Self, Access>: Callable<C, Scoped, Output: Returns<C, Kind, Again = Never>>,
{
    type Leaf = <Then<Self, Access> as IntoLeaf<C, (Scoped, Kind)>>::Leaf;

    #[inline]
    fn into_leaf(self) -> Self::Leaf {
        IntoLeaf::<C, (Scoped, Kind)>::into_leaf(Then(self, PhantomData))
    }
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, F, V, Access> IntoLeaf<C, AsPolled<Access>> for Making<F, V>
where
    Self: Callable<C, Scoped, Output: Callable<C, Access, Output: Outcome<C, Run = ()>>>,
{
    type Leaf =
        Task<Polls<Self, Access>, Scoped, <Polls<Self, Access> as Callable<C, Scoped>>::Output>;

    #[inline]
    fn into_leaf(self) -> Self::Leaf {
        Task(Polls(self, PhantomData), PhantomData)
    }
}

/// Carries the type of the context from leaf to leaf while a tree is built.
pub struct Context<C: ?Sized>(PhantomData<fn(&mut C)>);

impl<C: ?Sized> Clone for Context<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: ?Sized> Copy for Context<C> {}

/// Any type that rustc has inferred.
pub trait Known {}

impl<C: ?Sized> Known for C {}

impl<C: ?Sized> Context<C> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData);

    /// For a tree without `for Type:`. If inference fails, rustc quotes the line of the bound.
    #[inline]
    pub fn inferred(self)
    where
        C: Known, // If no leaf names the context, begin the tree with `for Type:`.
    {
    }

    /// Gives a closure that reads an argument the context as its parameter.
    #[inline]
    pub fn reader<F: Fn(&C) -> R, R>(self, closure: F) -> F {
        closure
    }

    /// Checks the condition of a `pause_while`.
    #[inline]
    pub fn condition<F: Fn(&C) -> bool>(self, function: F) -> F {
        function
    }

    /// Checks a user's control node.
    #[inline]
    pub fn control<const N: usize, K: IsControl<C, N, Why>, Why>(
        self,
        _children: [(); N],
        control: K,
    ) -> K::Checked {
        control.checked()
    }

    /// Checks that the context has the time for `word`.
    #[inline]
    pub fn timed<K: HasClock<C, Why>, Why>(self, word: K) -> K::Checked {
        word.checked()
    }

    /// The same for a word whose time is in `Ticks`.
    #[inline]
    pub fn ticked<K: HasCounter<C, Why>, Why>(self, word: K) -> K::Checked {
        word.checked()
    }

    /// Checks that the context has a generator for a word or an `argument`.
    #[cfg(feature = "rand")]
    #[inline]
    pub fn drawing<K: super::gates::HasGenerator<C, Why>, Why>(self, argument: K) -> K::Checked {
        argument.checked()
    }

    /// Puts a control node over its children.
    #[inline]
    pub fn branch<const N: usize, T: Site, K: Control<C, N>, M>(
        self,
        control: K,
        children: M,
    ) -> Branch<N, Stored<K>, K::State, M, T> {
        Branch::new(Stored(control), K::INITIAL, children)
    }
}

/// Stands in for what did not compile, so that one mistake gives one error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Broken;

#[diagnostic::do_not_recommend]
impl<C: ?Sized> Node<C> for Broken {
    fn tick(&mut self, _: &mut C) -> Status {
        Status::Failure
    }
}
