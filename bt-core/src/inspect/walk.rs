//! Visits every node of a live tree in the order of writing, without allocating.

use core::cell::Cell;
use core::fmt;

use super::NodeInfo;
use super::source::{Number, Source};

/// A node, and the way to it from the root. It displays as `sequence*[1] › drive`.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    node: NodeInfo,
    running: bool,
    /// The path to the leaf that holds this node's `bt!`.
    holder: Option<&'a Path<'a>>,
}

impl Path<'_> {
    /// The node at the end.
    #[must_use]
    pub fn node(&self) -> NodeInfo {
        self.node
    }

    /// Whether that node is running.
    #[must_use]
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// The nodes from the root to the end. Each one's [`position`](NodeInfo::position) is the child
    /// index that the one before it is at.
    pub fn steps(&self) -> impl Iterator<Item = NodeInfo> {
        (0..=self.node.depth()).rev().filter_map(|above| self.upwards().nth(above))
    }

    fn upwards(&self) -> impl Iterator<Item = NodeInfo> {
        core::iter::successors(Some(*self), |path| {
            match path.node.source().parent(path.node.number()) {
                0 => path.holder.copied(),
                parent => Some(Path { node: path.node.with_number(parent), ..*path }),
            }
        })
        .map(|path| path.node)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut above: Option<NodeInfo> = None;
        for step in self.steps() {
            match above {
                Some(above) if has_one_child(above) => f.write_str(" › ")?,
                Some(_) => write!(f, "[{}] › ", step.position())?,
                None => {}
            }
            write!(f, "{step}")?;
            above = Some(step);
        }
        Ok(())
    }
}

fn has_one_child(node: NodeInfo) -> bool {
    let last = |number| node.source().row(number).last();
    node.is_leaf() || last(node.number()) == last(node.number() + 1)
}

/// What a walk reports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visit {
    /// Every node, before those below it.
    Node,
    /// A running node with no running node below it.
    RunningLeaf,
}

/// The state of a walk within one `bt!`.
pub struct Inspector<'a> {
    wanted: Visit,
    visit: &'a mut dyn FnMut(&Path<'_>),
    /// The node visited last.
    last: Path<'a>,
    /// How many running leaves have been visited, in all the `bt!`s.
    running_leaves: &'a Cell<usize>,
}

impl Inspector<'_> {
    /// Calls `visit` for whatever is `wanted` on the `walk`.
    pub(crate) fn run(
        wanted: Visit,
        visit: &mut dyn FnMut(&Path<'_>),
        walk: &dyn Fn(&mut Inspector<'_>),
    ) {
        let last = Path { node: NodeInfo::OUTSIDE, running: false, holder: None };
        walk(&mut Inspector { wanted, visit, last, running_leaves: &Cell::new(0) });
    }

    /// Goes into the `bt!` that the last visited leaf holds.
    pub(crate) fn mount(&mut self, source: &'static Source) -> Inspector<'_> {
        let holder = (self.last.node.number() != 0).then_some(&self.last);
        let last = Path { node: self.last.node.mount(source), running: false, holder };
        Inspector { visit: self.visit, last, ..*self }
    }

    /// Visits the nodes that are left, as far as `end`. `running` is the part that the index names.
    pub(crate) fn visit_through(&mut self, end: Number, running: Number) {
        for number in self.last.node.number() + 1..=end {
            let node = self.last.node.with_number(number);
            self.last =
                Path { node, running: node.source().contains(number, running), ..self.last };
            if self.wanted == Visit::Node {
                (self.visit)(&self.last);
            }
        }
    }

    /// Visits the nodes after the last that runs or holds others.
    pub(crate) fn visit_rest(&mut self) {
        self.visit_through(self.last.node.source().row(1).last(), 0);
    }

    pub(crate) fn running_leaves(&self) -> usize {
        self.running_leaves.get()
    }

    pub(crate) fn visit_running_leaf(&mut self, number: Number) {
        self.running_leaves.set(self.running_leaves() + 1);
        if self.wanted == Visit::RunningLeaf {
            let node = self.last.node.with_number(number);
            (self.visit)(&Path { node, running: true, ..self.last });
        }
    }
}
