use super::Event;

/// An [`Observer`](super::Observer) that hands each event to [`tracing`], at the level `DEBUG`
/// with the target `bt`. A span around the tick tells one agent from another.
///
/// The fields are `node`, `change` (`started`, `running`, `succeeded`, `failed`, `halted`, `waiting`,
/// `stopping`, `stopped` or `paused`), `depth`, `file` and `line`.
///
/// ```
/// use bt_core::{Node, bt, inspect};
///
/// let mut tree = bt! { |count: &mut u32| *count += 1 };
/// tree.observed(&mut inspect::trace).tick(&mut 0);
/// ```
pub fn trace(Event { node, change }: Event) {
    tracing::debug!(
        target: "bt",
        node = %node,
        change = change.name(),
        depth = node.depth(),
        file = node.file(),
        line = node.line(),
    );
}
