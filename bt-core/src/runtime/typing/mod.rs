//! What rustc is asked while a tree is built, and the wording of its errors. None of it runs in a tick.

mod classify;
mod facts;
mod gates;

pub use classify::{Broken, Context, IntoLeaf};
pub use facts::{Bool, Kinds, No, Probe, Probed, Yes};
