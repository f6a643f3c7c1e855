//! Which nodes see which values.

use std::ops::Range;

use crate::{Holder, Kind, Leaf, NodeId, Tree};

impl Kind {
    /// Whether it goes through a list.
    #[must_use]
    pub fn is_loop(self) -> bool {
        matches!(self, Self::For | Self::CheckpointFor)
    }
}

impl Tree {
    /// The children of its parent that see the value of the `let` at `id`.
    pub(crate) fn scope(&self, id: NodeId) -> Vec<NodeId> {
        let Some(parent) = self.parent(id) else { return Vec::new() };
        let is_if = matches!(self[parent].kind, Kind::If | Kind::ReactiveIf);
        let later = self.children(parent).into_iter().filter(|&sibling| sibling > id);
        later.take(if is_if { 1 } else { usize::MAX }).collect()
    }

    /// The `let`s, matches and loops whose values `id` sees, the nearest first. A subtree sees none.
    #[must_use]
    pub fn visible(&self, id: NodeId) -> Vec<NodeId> {
        let mut binders = Vec::new();
        for (child, parent) in self.upwards(id).zip(self.upwards(id).skip(1)) {
            match self[parent].kind {
                Kind::Subtree(_) => break,
                Kind::BindingMatch
                | Kind::BindingReactiveMatch
                | Kind::For
                | Kind::CheckpointFor => {
                    binders.push(parent);
                }
                _ => binders.extend(self.children(parent).into_iter().rev().filter(|&sibling| {
                    matches!(self[sibling].kind, Kind::Let(_))
                        && self.scope(sibling).contains(&child)
                })),
            }
        }
        binders
    }

    /// The node whose value is the list of the loop at `id`.
    pub(crate) fn list_of(&self, id: NodeId) -> Option<NodeId> {
        self.visible(id).into_iter().find(|&binder| !self[binder].kind.is_loop())
    }

    /// The nodes from `binder` on, up to the end of the word that its value ends with.
    pub(crate) fn reach(&self, binder: NodeId) -> Range<NodeId> {
        match (self[binder].kind, self.parent(binder)) {
            (Kind::Let(_), Some(parent)) => binder + 1..self.span(parent).end,
            _ => self.span(binder),
        }
    }

    /// Whether a clean-up in its scope reads the value of `binder`.
    pub(crate) fn is_read_in_stop(&self, binder: NodeId) -> bool {
        let reads = |id: NodeId| match self[id].kind {
            Kind::For | Kind::CheckpointFor => self.list_of(id) == Some(binder),
            Kind::Leaf(Leaf::Node) => false,
            Kind::Leaf(_) | Kind::Let(_) | Kind::Subtree(Holder::Task) => {
                self.visible(id).contains(&binder)
            }
            _ => false,
        };
        let mut finallys = self.reach(binder).filter(|&id| self[id].kind == Kind::Finally);
        finallys.any(|id| self.span(self.children(id)[1]).any(reads))
    }

    /// Whether the node halts what it displaces as it starts.
    pub(crate) fn preempts(&self, id: NodeId) -> bool {
        match self[id].kind {
            Kind::Finally | Kind::Preempt => true,
            Kind::Focus => self.has_preempting(id + 1),
            kind => kind.is_task(),
        }
    }

    /// Nobody can see into a box.
    fn has_preempting(&self, id: NodeId) -> bool {
        let mut children = self.children(id).into_iter();
        self.preempts(id)
            || self[id].kind != Kind::Subtree(Holder::Boxed)
                && children.any(|it| self.has_preempting(it))
    }
}
