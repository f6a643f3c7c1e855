//! What a tree is made of, what it is doing, and why.
//!
//! Start at [`Node::outline`](crate::Node::outline), [`Node::running`](crate::Node::running) and
//! [`Node::observed`](crate::Node::observed). A [`Recorder`] keeps what it observes.

mod event;
mod export;
mod info;
mod observed;
mod outline;
mod record;
pub(crate) mod source;
#[cfg(feature = "tracing")]
mod trace;
pub(crate) mod walk;
pub(crate) mod watch;

pub use event::{Change, Delay, Event, Observer};
pub use info::{NodeId, NodeInfo};
pub use observed::Observed;
pub use outline::{Outline, Running};
#[cfg(feature = "alloc")]
pub use record::Recording;
pub use record::{LastEvents, Recorder};
#[cfg(feature = "tracing")]
pub use trace::trace;
pub use walk::Path;
