//! What a type tells the checks about a leaf or a control node.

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
    /// A node of the user's own, or a future.
    Node,
    /// A function that makes this whenever it starts.
    Task(&'static Class),
    /// A control node of the user's own.
    Control,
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

macro_rules! facts {
    ($($name:ident = $class:ident,)*) => {$(
        #[doc = concat!("Stands for [`Class::", stringify!($class), "`].")]
        #[derive(PartialEq)]
        pub struct $name;

        impl Facts for $name {
            const CLASS: &'static Class = &Class::$class;
        }
    )*};
}

facts! {
    Command = Command,
    Condition = Condition,
    Polled = Polled,
    Plain = Node,
}

/// A function that gives its result in a `Result`.
#[derive(PartialEq)]
pub struct Fallible<F>(F);

impl<F: Facts> Facts for Fallible<F> {
    const CLASS: &'static Class =
        if let Class::Command = F::CLASS { &Class::Condition } else { F::CLASS };
}
