//! Futures as tasks, and a loop that sleeps between ticks.

mod drive;
mod leaf;
mod waker;

pub use drive::drive;
pub use leaf::Pinned;
pub use waker::tick_with_waker;
