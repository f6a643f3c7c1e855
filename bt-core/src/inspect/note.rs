use core::fmt::{self, Debug};
use core::time::Duration;

use super::NodeInfo;

/// What goes with the [`Event`](super::Event)s of a tick. A node's notes come before its result.
///
/// It displays as `grasp: error "slipped"`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Note<'a> {
    /// The time on the context's [`Clock`](crate::Clock), from a timer or from [`Annotated::time`](super::Annotated::time).
    Time(Duration),
    /// A value that [`Annotated::value`](super::Annotated::value) read before the tick.
    Context {
        /// What it was called there.
        name: &'static str,
        /// The value.
        value: &'a dyn Debug,
    },
    /// The `Err` of a leaf or a `let`.
    Error {
        /// The node that is about to fail.
        node: NodeInfo,
        /// What the context is about to get.
        error: &'a dyn Debug,
    },
    /// What a `let` matched, if its type is `Debug`.
    Value {
        /// The `let`.
        node: NodeInfo,
        /// The value.
        value: &'a dyn Debug,
    },
    /// What a [`Utility`](crate::Utility), or a [`Ranked`](crate::Ranked) as it starts, made of one child.
    Score {
        /// The child.
        node: NodeInfo,
        /// Its score, without any margin.
        score: f32,
    },
    /// A `timeout`, a running [`Wait`](struct@crate::Wait), or a `cooldown`, `rate_limit` or `retry` that holds its child back.
    Timer {
        /// The timer.
        node: NodeInfo,
        /// The remainder, which is zero if it has run out.
        left: Duration,
        /// When it runs out.
        until: Duration,
    },
    /// A panic has ended the tick, which gives no result.
    Panic,
}

impl fmt::Display for Note<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(time) => write!(f, "time {time:?}"),
            Self::Context { name, value } => write!(f, "{name} = {value:?}"),
            Self::Error { node, error } => write!(f, "{node}: error {error:?}"),
            Self::Value { node, value } => write!(f, "{node}: value {value:?}"),
            Self::Score { node, score } => write!(f, "{node}: score {score:?}"),
            Self::Timer { node, left, .. } => write!(f, "{node}: {left:?} left"),
            Self::Panic => f.write_str("panic"),
        }
    }
}
