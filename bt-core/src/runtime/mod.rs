//! What compiled trees are made of.
//!
//! A tree is a [`Machine`]: one generated index, and a [`Pair`] list of [`Part`]s. Sequences,
//! fallbacks and the like are only jumps between those parts, and a decorator adds its state to the
//! list. Any other node with children is one part, a [`Branch`], with a machine for each child.

#![expect(
    clippy::inline_always,
    reason = "unoptimised, each thin layer would be a call; optimised, a step must see its place"
)]

mod around;
mod branch;
mod children;
mod classify;
mod clean_up;
mod env;
mod facts;
mod frame;
mod gates;
mod held;
mod index;
mod inline;
mod leaf;
mod machine;
mod machines;
mod named;
mod param;
mod part;
mod parts;
mod stateless;
mod step;

pub use around::{Around, Decorator, Round};
pub use branch::{Branch, Settings, Stored};
pub use classify::{Broken, Context, IntoLeaf};
pub use clean_up::CleanUp;
pub(crate) use env::Watched;
pub use env::{Env, Full, Plain};
pub use facts::{Bool, Facts, No, Probe, Probed, Yes};
pub use frame::{Displace, DynFrame, Frame, Side, halt_erased, tick_root};
pub use held::{Alive, Held, Never, Peek};
pub use index::{Code, Index, Only};
pub use leaf::{Callable, Function, Outcome, Task, Value};
pub use machine::{Machine, Root};
#[cfg(feature = "serde")]
pub(crate) use machines::Machines;
pub use named::{
    BuildsArgument, BuildsControl, BuildsLeaf, Params, ReadsClock, Rebuilt, Unless, stand_in,
};
pub use param::{ByCopy, ByReference, Param};
pub use part::{Holds, Part};
pub use parts::{At, Leaves, Pair, Parts};
pub use step::{Arrival, Called, Kind, Resident, Started, finish};

/// Keeps a public trait from being implemented elsewhere.
pub trait Sealed {}
