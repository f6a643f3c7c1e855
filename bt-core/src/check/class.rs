//! What a type tells the checks about a leaf or a control node.

use core::marker::PhantomData;

use super::flow::Child;
use super::table::Typed;
use super::verdict::Subtree;

/// One leaf or control node, or a list of them in the order of writing.
#[derive(Clone, Copy)]
pub enum Class {
    /// An empty list.
    None,
    /// Two lists, one after the other.
    Both(&'static Class, &'static Class),
    /// A function that always succeeds.
    Command,
    /// Any other instant function.
    Condition,
    /// A function that can give Running.
    Polled,
    /// A node of the user's own.
    Node,
    /// A node that gives Running first, and does nothing else. In a task, also a future.
    Wait,
    /// A leaf that makes this whenever it starts.
    Task(&'static Class),
    /// Another `bt!`. For a control node, that of a named tree that takes children: a template.
    Tree(Subtree),
    /// Where a child stands in a template.
    Child(Child),
    /// A node that is one of two, chosen at run time.
    Either(&'static Class, &'static Class),
    /// A pointer to a node, which may be anything.
    Slot,
    /// What `cargo check` cannot see. Nothing is refused on its account.
    Unseen,
    /// A control node of the user's own.
    Control,
    /// A control node that picks one child on every tick, or none.
    Utility,
    /// A control node that picks one child when it starts.
    Weighted,
    /// A control node that tries some of its children, in any order.
    Ranked,
}

impl Class {
    /// Whether it may have leaves in it that the tree around it does not spell.
    pub(super) const fn hides_leaves(&self) -> bool {
        match self {
            Self::Tree(_) | Self::Child(_) | Self::Slot | Self::Unseen => true,
            Self::Task(made) => made.hides_leaves(),
            Self::Either(one, other) => one.hides_leaves() || other.hides_leaves(),
            _ => false,
        }
    }

    /// For a control node: its own nodes, if it is a template.
    pub(super) const fn own_nodes(&self) -> Option<Typed<'static>> {
        match self {
            Self::Tree(subtree) => Some(subtree.tree),
            Self::Task(made) => made.own_nodes(),
            _ => None,
        }
    }

    /// For a control node: whether it is one.
    pub(crate) const fn is_template(&self) -> bool {
        self.own_nodes().is_some()
    }
}

/// A type that stands for a [`Class`]. `Node` cannot have constants, but it can return one of these.
pub trait Facts {
    /// That class.
    const CLASS: &'static Class;
}

/// The class of what `facts` returns, whose type has no name.
#[must_use]
pub const fn class_of<F: Facts>(_facts: &impl Fn() -> F) -> &'static Class {
    F::CLASS
}

/// Makes a type opaque to [`Sight`](super::Sight): it is neither `Send` nor `Sync`.
pub(super) type Opaque<T> = PhantomData<*const T>;

macro_rules! facts {
    ($($name:ident$(($field:ty))? = $class:ident,)*) => {$(
        #[doc = concat!("Stands for [`Class::", stringify!($class), "`].")]
        #[derive(Default, PartialEq)]
        pub struct $name$((pub(super) $field))?;

        impl Facts for $name {
            const CLASS: &'static Class = &Class::$class;
        }
    )*};
}

facts! {
    Command = Command,
    Condition = Condition,
    Polled = Polled,
    PlainNode = Node,
    PlainControl = Control,
    Waits(PhantomData<dyn Sync>) = Wait,
    Slot(Opaque<()>) = Slot,
    Unseen(Opaque<()>) = Unseen,
}

/// A function that gives its result in a `Result`.
#[derive(PartialEq)]
pub struct Fallible<F>(F);

impl<F: Facts> Facts for Fallible<F> {
    const CLASS: &'static Class =
        if let Class::Command = F::CLASS { &Class::Condition } else { F::CLASS };
}

/// Stands for [`Class::Task`].
#[derive(PartialEq)]
pub struct Task<F>(F);

impl<F: Facts> Facts for Task<F> {
    const CLASS: &'static Class = &Class::Task(F::CLASS);
}

/// Stands for [`Class::Either`].
pub struct Either<A, B>(pub A, pub B);

impl<A: Facts, B: Facts> Facts for Either<A, B> {
    const CLASS: &'static Class = &Class::Either(A::CLASS, B::CLASS);
}

impl<A: Facts, B: Facts> Facts for (A, B) {
    const CLASS: &'static Class = &{ Class::Both(A::CLASS, B::CLASS) };
}
