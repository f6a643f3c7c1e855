//! Tells from a leaf's type what kind of leaf it is, and words the error if it is none.

use core::marker::PhantomData;

use super::gates::{HasClock, IsControl};
use crate::runtime::leaf::{Callable, Function, Outcome, Task, Value};
use crate::runtime::{Branch, Stored};
use crate::{Control, Node, Status};

/// Turns what a user wrote into a part. `Kind` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "this is not a leaf for a tree over `{C}`",
    label = "not a leaf",
    note = "a leaf is a function of `&{C}` or `&mut {C}` that returns `bool`, `()`, `Status`, a `Node` or a future, or else a value that implements `Node<{C}>`",
    note = "a `Result<_, E>` needs `{C}: OnError<E>`, `Wait` needs `{C}: Clock`, and a future needs the feature `alloc` or a `Pinned` slot, and gives `bool` or `()`",
    note = "a task may not borrow the context, nor a subtree of `ForEach` its item: after `-> impl Node<…>` or `-> impl Future<…>`, write `+ use<>`"
)]
pub trait IntoLeaf<C: ?Sized, Kind> {
    /// The part, whose type does not mention `C`.
    type Leaf;

    /// Makes the part.
    fn into_leaf(self) -> Self::Leaf;
}

pub struct AsValue;
pub struct AsFunction<Access>(Access);
pub struct AsTask<Access>(Access);

#[diagnostic::do_not_recommend]
impl<C: ?Sized, N: Node<C>> IntoLeaf<C, AsValue> for N {
    type Leaf = Value<N>;

    #[inline]
    fn into_leaf(self) -> Value<N> {
        Value(self)
    }
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, F, Access> IntoLeaf<C, AsFunction<Access>> for F
where
    F: Callable<C, Access, Output: Outcome<C>>,
{
    type Leaf = Function<F, Access, <F::Output as Outcome<C>>::Run>;

    #[inline]
    fn into_leaf(self) -> Self::Leaf {
        Function(self, PhantomData)
    }
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, F, Access> IntoLeaf<C, AsTask<Access>> for F
where
    F: Callable<C, Access, Output: Node<C>>,
{
    type Leaf = Task<F, Access, F::Output>;

    #[inline]
    fn into_leaf(self) -> Self::Leaf {
        Task(self, PhantomData)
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

    /// Makes a part of any leaf.
    #[inline]
    pub fn leaf<L: IntoLeaf<C, Kind>, Kind>(self, leaf: L) -> L::Leaf {
        leaf.into_leaf()
    }

    /// Makes a part of a closure without types, and gives it the context as its parameter.
    #[inline]
    pub fn closure<L: FnMut(&mut C) -> R + IntoLeaf<C, Kind>, R, Kind>(self, leaf: L) -> L::Leaf {
        leaf.into_leaf()
    }

    /// Gives a closure that reads an argument the context as its parameter.
    #[inline]
    pub fn reader<F: Fn(&C) -> R, R>(self, closure: F) -> F {
        closure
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

    /// Puts a control node over its children.
    #[inline]
    pub fn branch<const N: usize, K: Control<C, N>, M>(
        self,
        control: K,
        children: M,
    ) -> Branch<N, Stored<K>, K::State, M> {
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
