use core::fmt;

use super::walk::{Inspector, Path, Visit};

/// Every node of a tree: see [`Node::outline`](crate::Node::outline).
///
/// It displays as a tree, with `▶` in front of each running node, and any [`Delay`](super::Delay) after it.
///
/// ```text
/// ▶ sequence*
///   ├─ undock
/// ▶ └─ reactive_sequence
///      ├─ battery_ok
/// ▶    └─ drive
/// ```
pub struct Outline<'a, N> {
    tree: &'a N,
    inspect: fn(&N, &mut Inspector<'_>),
}

impl<'a, N> Outline<'a, N> {
    pub(crate) fn new(tree: &'a N, inspect: fn(&N, &mut Inspector<'_>)) -> Self {
        Self { tree, inspect }
    }

    /// Calls `visit` for each node, parents first. A task's subtree exists only while it runs.
    pub fn for_each(&self, mut visit: impl FnMut(&Path<'_>)) {
        self.walk(Visit::Node, &mut visit);
    }

    fn walk(&self, wanted: Visit, visit: &mut dyn FnMut(&Path<'_>)) {
        Inspector::run(wanted, visit, &|inspector| (self.inspect)(self.tree, inspector));
    }

    /// Writes a line for each path of one kind.
    pub(super) fn write_lines(
        &self,
        kind: Visit,
        f: &mut fmt::Formatter<'_>,
        line: impl Fn(&Path<'_>, &mut fmt::Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        let (mut result, mut separator) = (Ok(()), "");
        self.walk(kind, &mut |path| {
            result = result.and_then(|()| f.write_str(separator)).and_then(|()| line(path, f));
            separator = "\n";
        });
        result
    }
}

impl<N> fmt::Display for Outline<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_lines(Visit::Node, f, |path, f| {
            f.write_str(if path.is_running() { "▶ " } else { "  " })?;
            for step in path.steps().skip(1) {
                f.write_str(match (step.depth() == path.node().depth(), step.is_last_child()) {
                    (true, true) => "└─ ",
                    (true, false) => "├─ ",
                    (false, true) => "   ",
                    (false, false) => "│  ",
                })?;
            }
            write!(f, "{}", path.node())?;
            path.write_delay(f)
        })
    }
}

/// The paths to a tree's running leaves: see [`Node::running`](crate::Node::running).
///
/// It displays as one path a line. A node that runs with no running child counts as a leaf, and
/// so does a leaf that is stopping.
pub struct Running<'a, N>(Outline<'a, N>);

impl<'a, N> Running<'a, N> {
    pub(crate) fn new(outline: Outline<'a, N>) -> Self {
        Self(outline)
    }

    /// Calls `visit` for each running leaf, from left to right.
    pub fn for_each(&self, mut visit: impl FnMut(&Path<'_>)) {
        self.0.walk(Visit::RunningLeaf, &mut visit);
    }
}

impl<N> fmt::Display for Running<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write_lines(Visit::RunningLeaf, f, |path, f| write!(f, "{path}"))
    }
}
