//! The automaton of a node, from its rule and the automata of its children.

pub mod product;
pub mod reduce;
