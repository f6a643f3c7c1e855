//! What rustc is asked while a tree is built, and the wording of its errors. None of it runs in a tick.

mod classify;
mod gates;
mod shape;
mod sight;
mod values;

pub use classify::{AsTask, Broken, Context, IntoLeaf, Returns};
pub use shape::Shape;
pub use sight::Sighted;
pub use values::{GivesFunction, GivesValue};
