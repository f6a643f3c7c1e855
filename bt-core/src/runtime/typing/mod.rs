//! What rustc is asked while a tree is built, and the wording of its errors. None of it runs in a tick.

mod classify;
mod gates;
mod sight;

pub use classify::{Broken, Context, IntoLeaf};
pub use sight::Sighted;
