//! Visits every node of a live tree in the order of writing, without allocating.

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
    visit: &'a mut dyn FnMut(&Path<'_>, Visit),
    holder: Option<&'a Path<'a>>,
    /// The node visited last.
    last: Path<'a>,
    /// How many running parts have been visited, in subtrees too.
    running_parts: usize,
}

impl<'a> Inspector<'a> {
    pub(crate) fn new(visit: &'a mut dyn FnMut(&Path<'_>, Visit)) -> Self {
        let last = Path { node: NodeInfo::OUTSIDE, running: false, holder: None };
        Self { visit, holder: None, last, running_parts: 0 }
    }

    /// Walks the `bt!` that the last visited leaf holds.
    pub(crate) fn mount(&mut self, source: &'static Source, walk: &dyn Fn(&mut Inspector<'_>)) {
        let holder = (self.last.node.number() != 0).then_some(&self.last);
        let last = Path { node: self.last.node.mount(source), running: false, holder };
        let mut inner = Inspector { visit: self.visit, holder, last, running_parts: 0 };
        walk(&mut inner);
        self.running_parts += inner.running_parts;
    }

    /// Visits the nodes up to `part`, then those that `below` walks. `running` is the part that the
    /// machine's index names.
    pub(crate) fn part(
        &mut self,
        part: Number,
        is_chunk: bool,
        running: Number,
        below: &dyn Fn(&mut Inspector<'_>),
    ) {
        // A chunk visits its first node itself.
        let end = if is_chunk { part } else { part + 1 };
        for number in self.last.node.number() + 1..end {
            let node = self.last.node.with_number(number);
            let running = node.source().contains(number, running);
            self.last = Path { node, running, holder: self.holder };
            (self.visit)(&self.last, Visit::Node);
        }
        let (path, running_before) = (self.last, self.running_parts);
        below(self);
        if part == running && self.running_parts == running_before {
            self.running_parts += 1;
            (self.visit)(&path, Visit::RunningLeaf);
        }
    }
}
