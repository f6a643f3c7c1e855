//! A node as an automaton over what its parent and the guarantee can see.

pub mod search;
pub mod step;
pub mod summary;
