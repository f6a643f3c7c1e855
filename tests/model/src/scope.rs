//! Which nodes see which values.

use crate::{Holder, Kind, NodeId, Tree};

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
