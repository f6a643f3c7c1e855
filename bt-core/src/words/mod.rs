//! The words that have state of their own, each a decorator or, like users' nodes, a `Control`.

mod argument;
mod checkpoint;
mod each;
mod once;
mod parallel;
mod pause;
mod rebuilt;
mod remade;
mod repeat;
mod switch;
mod timers;
pub mod vocabulary;

pub use argument::{Argument, Fixed, Read, Supplies, Variable};
pub use checkpoint::Checkpoint;
pub use each::{Each, Items, Nth};
pub use once::Once;
pub use parallel::{Join, Parallel, Race, Tally};
pub use pause::Pause;
pub use rebuilt::{BuildsArgument, ReadsClock};
pub use remade::Made;
pub use repeat::{Counter, Forever, Rounds};
pub use switch::{Arm, Binding, Switch};
pub use timers::{Cooldown, Length, Timeout};
