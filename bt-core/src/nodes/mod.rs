//! Nodes that are ordinary types rather than words.

mod utility;
mod wait;
#[cfg(feature = "rand")]
mod weighted;

pub use utility::Utility;
pub use wait::Wait;
#[cfg(feature = "rand")]
pub use weighted::{Random, Weighted};
