use core::fmt;

use super::NodeInfo;
use crate::Status;

/// Something that happened to a node. It displays as `drive running`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Which node.
    pub node: NodeInfo,
    /// What happened.
    pub change: Change,
}

/// What can happen to a node. Every start ends in one of Success, Failure and a halt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// It is ticked, and was not running.
    Start,
    /// It gave a result. The root's result is the last event of a tick.
    Result(Status),
    /// It was halted, after its children were.
    Halt,
    /// It is held up. Waiting and Paused come in each such tick, before Running. Stopping comes once.
    Delay(Delay),
    /// It was stopping, and has stopped.
    Stopped,
}

/// What holds a node up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Delay {
    /// It waits for a stop or a pause to end: to start, to be ticked, or to give its result. A branch that
    /// waits for its own last run to stop gives Running before its start.
    Waiting,
    /// It is a halted leaf whose [`stopping`](crate::Node::stopping) is true, or a clean-up has yet to end.
    Stopping,
    /// It is a `pause_while` that holds.
    Paused,
}

impl Delay {
    /// What the outputs call it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Stopping => "stopping",
            Self::Paused => "paused",
        }
    }
}

impl Change {
    /// What the outputs call it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "started",
            Self::Result(Status::Success) => "succeeded",
            Self::Result(Status::Failure) => "failed",
            Self::Result(Status::Running) => "running",
            Self::Halt => "halted",
            Self::Delay(delay) => delay.name(),
            Self::Stopped => "stopped",
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.node, self.change.name())
    }
}

/// Receives the events of [`Node::observed`](crate::Node::observed), in order. Any `FnMut(Event)` is one.
pub trait Observer {
    /// Called as the event happens.
    fn event(&mut self, event: Event);
}

impl<F: FnMut(Event)> Observer for F {
    fn event(&mut self, event: Event) {
        self(event);
    }
}
