//! A plain interpreter of the rules of `bt!`, which the tests compare the compiler with.
//!
//! It shares no code with the product, and is written to be obviously right, not fast. A [`Tree`]
//! prints as `bt!` source, a [`State`] runs it against an [`Oracle`], and a [`Generator`] makes
//! random ones.

pub mod depth;
mod foresight;
mod generator;
mod interpreter;
mod oracle;
mod scope;
mod source;
mod state;
mod template;
mod tree;

pub use generator::Generator;
pub use oracle::{Event, Oracle, Panic, Status};
pub use state::State;
pub use template::Template;
pub use tree::{Argument, Holder, Kind, Leaf, MAX_DELAY, Node, NodeId, Tree};
