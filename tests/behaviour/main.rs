//! What trees do at run time, a topic in each module.

mod allocation;
mod arguments;
mod borrowing;
mod commands;
mod controls;
mod deadlines;
mod driving;
mod edges;
mod for_each;
mod fragments;
mod futures;
mod named;
mod named_spellings;
mod panics;
mod reset;
mod results;
mod sizes;
mod subtrees;
mod syntax;
mod utility;
mod weighted;
mod world;
mod wrappers;
