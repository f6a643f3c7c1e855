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

mod aside;
mod branch;
mod clean_up;
mod decorator;
mod env;
mod errand;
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
mod order;
mod part;
mod payloads;
mod root;
mod step;
mod template;
mod trivial_traits;
mod typing;
mod values;
mod variants;
mod wait;
mod waker;

pub use aside::{Aside, Need, Needed, Needless, Point, Stage, Stops};
#[cfg(feature = "serde")]
pub(crate) use aside::{bit, set_bit};
#[cfg(feature = "serde")]
pub(crate) use branch::Life;
pub use branch::{Branch, Settings, Stored, Supplied};
pub use clean_up::CleanUp;
#[cfg(feature = "serde")]
pub(crate) use clean_up::Phase;
pub use decorator::{Around, Decorator, Round};
pub(crate) use env::{Alarmed, Watched, alarmed};
pub use env::{Env, Full, Plain};
pub use errand::{Errand, Note, Notes, Shift, Standing};
pub use focus::{Focus, Focused, Focuses, Lens};
pub use frame::{Displace, DynEnv, DynFrame, Frame, Side, abandon, tick_alone, tick_root};
pub use held::{Alive, Held, Never, Payload, Peek};
pub use index::{Current, Index, Position};
pub use leaf::{Callable, Function, Invoke, Launch, Outcome, Sure, Task, Unsure, Value};
pub use list::{At, Due, Extent, List, OwnedList, Pair};
pub use machine::Machine;
pub use named::{
    BuildsControl, BuildsLeaf, BuildsLens, BuildsNode, ByCopy, ByReference, Consumed, Param,
    Rebuilt, Reusable, Tuned, Unless, no_function, type_of,
};
pub use order::{Advance, Halt, Order, Orders, Suspend};
pub use part::{Forget, Holds, Part};
pub use payloads::{First, Payloads, Run, Second};
pub use root::Root;
#[cfg(feature = "serde")]
pub(crate) use root::note_wait;
pub(crate) use step::Resident;
pub use template::{Hole, Lazy, Lends, Lent, Site, Template, Within, refuse_template_by_hand};
pub(crate) use trivial_traits::trivial_traits;
pub use typing::{
    AsTask, Broken, Context, GivesFunction, GivesValue, IntoLeaf, Returns, Shape, Sighted,
};
pub use values::*;
pub use variants::{Code, Only, Variant, Variants, with_task};
pub use wait::Restart;
pub(crate) use waker::TickWaker;

/// Keeps a public trait from being implemented elsewhere.
pub trait Sealed {}
