//! What compiled trees are made of.
//!
//! A tree is a [`Machine`]: one generated index, and a [`Pair`] list of [`Part`]s. Sequences,
//! fallbacks and the like are only jumps between those parts, and a decorator adds its state to the
//! list. Any other node with children is one part, a [`Branch`], with a machine for each child.
//!
//! The words, the library's nodes, futures and saves are built on this, and it imports none of them.

#![expect(
    clippy::inline_always,
    reason = "unoptimised, each thin layer would be a call; optimised, a step must see its place"
)]

mod branch;
mod clean_up;
mod decorator;
mod env;
mod focus;
mod frame;
mod halt;
mod held;
mod index;
mod inline;
mod leaf;
mod list;
mod machine;
mod named;
mod part;
mod payloads;
mod step;
mod trivial_traits;
mod typing;
mod values;
mod waker;

#[cfg(feature = "serde")]
pub(crate) use branch::ChildList;
pub use branch::{Branch, Settings, Stored, Supplied};
pub use clean_up::CleanUp;
pub use decorator::{Around, Decorator, Round};
pub(crate) use env::Watched;
pub use env::{Env, Full, Plain};
pub use focus::{Focus, Focused, Focuses, Lens};
pub use frame::{Displace, DynFrame, Frame, Side, halt_erased, tick_root};
pub use held::{Alive, Held, Never, Peek};
pub use index::{Code, Index, Only, Position, Variant, with_task};
pub use leaf::{Callable, Function, Invoke, Launch, Outcome, Sure, Task, Unsure, Value};
pub use list::{At, Extent, List, OwnedList, Pair};
pub use machine::{Machine, Root};
pub use named::{
    BuildsControl, BuildsLeaf, BuildsLens, ByCopy, ByReference, Param, Rebuilt, Unless,
};
pub use part::{Forget, Holds, Part};
pub use payloads::{First, Payloads, Run, Second};
pub(crate) use step::overwrite;
pub(crate) use trivial_traits::trivial_traits;
pub use typing::{
    AsTask, Broken, Context, GivesFunction, GivesValue, IntoLeaf, Returns, Shape, Sighted,
};
pub use values::*;
pub(crate) use waker::TickWaker;

/// Keeps a public trait from being implemented elsewhere.
pub trait Sealed {}
