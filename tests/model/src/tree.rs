//! What a tree is made of.

use std::iter::successors;
use std::ops::{Index, IndexMut, Range};

use crate::{Status, Template};

/// A node's place in the order of writing. The root is 0.
pub type NodeId = usize;

/// The `max_delay` of every [`Kind::Backoff`], in milliseconds.
pub const MAX_DELAY: u32 = 50;

/// The kinds of leaf whose results the [`Oracle`](crate::Oracle) gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leaf {
    /// A function that always succeeds.
    Command,
    /// Any other function that is never Running.
    Instant,
    /// A function that may be Running, and cannot be told of a halt.
    Polled,
    /// A value that lives as long as the tree.
    Node,
    /// A value made when the leaf starts, and dropped when it ends.
    Task,
}

/// How a leaf holds a subtree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    /// In place.
    Value,
    /// As what a task returns.
    Task,
    /// In a `Box<dyn Node>`.
    Boxed,
}

/// A count, or a duration in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// Known when the tree is built.
    Fixed(u32),
    /// Read from the context when the node starts.
    Read,
    /// A range, whose ends are in either order, to draw a duration from.
    Drawn(u32, u32),
}

/// What a node does. A word's variant is named after it, without the star.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the manual has the rule of each word")]
pub enum Kind {
    Leaf(Leaf),
    /// The library's `Wait`, placed as a value, so its duration is not [`Argument::Read`].
    Wait(Argument),
    /// A `let` whose source succeeds, fails or takes time as such a leaf does.
    Let(Leaf),
    /// A leaf that holds a subtree, which is its only child here.
    Subtree(Holder),
    Sequence,
    ReactiveSequence,
    Fallback,
    ReactiveFallback,
    CheckpointSequence,
    Parallel {
        success: Option<usize>,
        failure: Option<usize>,
    },
    Race,
    Join {
        failure: Option<usize>,
    },
    If,
    ReactiveIf,
    Match,
    ReactiveMatch,
    /// The same two, whose arms bind a value.
    BindingMatch,
    BindingReactiveMatch,
    /// Over the list of the nearest value in scope, if there is one, and else over a constant.
    For,
    CheckpointFor,
    /// On the whole context.
    Focus,
    Invert,
    ForceSuccess,
    ForceFailure,
    Repeat(Option<Argument>),
    Retry(Option<Argument>),
    Once,
    Finally,
    Preempt,
    PauseWhile,
    Timeout(Argument),
    Cooldown(Argument),
    /// `cooldown` with `from_start = true`.
    Recharge(Argument),
    RateLimit {
        period: Argument,
        per_run: bool,
    },
    /// `retry` with a `delay`, which doubles up to [`MAX_DELAY`].
    Backoff {
        count: Option<Argument>,
        delay: Argument,
    },
    Alongside,
    Pipeline,
    Recovery(Argument),
    RoundRobin {
        wraps: bool,
    },
    RandomFallback {
        is_weighted: bool,
    },
    Weighted,
    Ranked,
    Utility {
        margin: u8,
    },
    /// A user's node that ticks every child on every tick, each beside the others. It fails at the
    /// first Failure, and succeeds when all succeed in one tick.
    Beside,
    /// A user's node that gives the result of one of its n children. A choice c below n ticks child
    /// c instead of its siblings; any other ticks child c - n beside them.
    Pick,
}

impl Kind {
    /// Whether it is written without children.
    #[must_use]
    pub fn is_leaf(self) -> bool {
        matches!(self, Self::Leaf(_) | Self::Let(_) | Self::Wait(_) | Self::Subtree(_))
    }

    /// What a parallel node with `all` children makes of so many successes and failures.
    pub(crate) fn decide(self, all: usize, successes: usize, failures: usize) -> Option<Status> {
        let (success, failure) = match self {
            Self::Parallel { success, failure } => (success.unwrap_or(all), failure.unwrap_or(all)),
            Self::Join { failure } => {
                let failed = failures >= failure.unwrap_or(1);
                let status = if failed { Status::Failure } else { Status::Success };
                return (successes + failures == all).then_some(status);
            }
            _ => (1, 1),
        };
        if successes >= success {
            Some(Status::Success)
        } else {
            (failures >= failure || all - failures < success).then_some(Status::Failure)
        }
    }

    /// Whether it is made when it starts and dropped when it ends.
    #[must_use]
    pub fn is_task(self) -> bool {
        matches!(self, Self::Leaf(Leaf::Task) | Self::Let(Leaf::Task) | Self::Subtree(Holder::Task))
    }
}

/// One node of a [`Tree`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// What it does.
    pub kind: Kind,
    /// Printed in front of it, as `label: `.
    pub label: Option<String>,
    /// Printed in front of that, each inside `#[…]`.
    pub attributes: Vec<String>,
    /// If it is there, the node is printed as a use of this. The interpreter pays it no heed: that is its rule.
    pub template: Option<Template>,
    /// How many nodes it spans, itself included.
    size: usize,
}

/// A tree, indexed by [`NodeId`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree(Vec<Node>);

impl Tree {
    /// A node over `children`.
    pub fn new(kind: Kind, children: impl IntoIterator<Item = Tree>) -> Self {
        let mut nodes =
            vec![Node { kind, label: None, attributes: Vec::new(), template: None, size: 0 }];
        nodes.extend(children.into_iter().flat_map(|child| child.0));
        nodes[0].size = nodes.len();
        Self(nodes)
    }

    /// A single leaf.
    #[must_use]
    pub fn leaf(leaf: Leaf) -> Self {
        Self::new(Kind::Leaf(leaf), [])
    }

    /// Gives the root a label.
    #[must_use]
    pub fn labelled(mut self, label: impl Into<String>) -> Self {
        self[0].label = Some(label.into());
        self
    }

    /// Every node.
    #[must_use]
    pub fn ids(&self) -> Range<NodeId> {
        self.span(0)
    }

    /// A node and all below it.
    #[must_use]
    pub fn span(&self, id: NodeId) -> Range<NodeId> {
        id..id + self[id].size
    }

    /// A node's children, from left to right.
    #[must_use]
    pub fn children(&self, id: NodeId) -> Vec<NodeId> {
        let within = |child| self.span(id).contains(&child).then_some(child);
        successors(within(id + 1), |&child| within(self.span(child).end)).collect()
    }

    /// The node above, unless `id` is the root.
    #[must_use]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (0..id).rfind(|&above| self.span(above).contains(&id))
    }

    /// A node and those above it, ending with the root.
    pub fn upwards(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.parent(id))
    }

    /// Whether a node is in the second child of a `finally`.
    #[must_use]
    pub fn is_in_clean_up(&self, id: NodeId) -> bool {
        self.upwards(id)
            .any(|above| self[above].kind == Kind::Finally && id >= self.span(above + 1).end)
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id]
    }
}
