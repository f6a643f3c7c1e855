//! Cuts named trees that take children out of a tree, which must change nothing.

use fastrand::Rng;

use crate::{Holder, Kind, Leaf, NodeId, Tree};

/// The nodes from one down to some branches below it, which are its children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    /// What it is called.
    pub name: String,
    /// The roots of those branches, from left to right.
    pub children: Vec<NodeId>,
    /// Printed in its own `bt!` alone, each inside `#[…]`.
    pub attributes: Vec<String>,
}

impl Tree {
    /// Makes templates of random stretches of the tree. Each is called `name` and the number of its root.
    pub fn cut_templates(&mut self, name: &str, rng: &mut Rng) {
        for root in self.ids() {
            let children = self.choose_children(root, rng);
            if !children.is_empty() && self.can_be_cut(root, &children) && rng.u8(..4) > 0 {
                self[root].template = Some(Template {
                    name: format!("{name}{root}"),
                    children,
                    attributes: Vec::new(),
                });
            }
        }
    }

    /// The nearest template above the node that has it among its own, if any.
    #[must_use]
    pub fn owner(&self, id: NodeId) -> Option<NodeId> {
        self.upwards(id).skip(1).find(|&root| {
            let has_as_child =
                |it: &Template| it.children.iter().any(|&child| self.span(child).contains(&id));
            self[root].template.as_ref().is_some_and(|it| !has_as_child(it))
        })
    }

    fn choose_children(&self, parent: NodeId, rng: &mut Rng) -> Vec<NodeId> {
        let below = match self[parent].kind {
            Kind::Focus | Kind::Subtree(_) => Vec::new(),
            Kind::Finally => vec![parent + 1],
            _ => self.children(parent),
        };
        let choose = |child: NodeId| match self[child].kind {
            Kind::Let(_) => Vec::new(),
            _ if rng.bool() || self.owner(child) != self.owner(parent) => vec![child],
            _ => self.choose_children(child, rng),
        };
        below.into_iter().flat_map(choose).collect()
    }

    /// Whether no value would have to cross from one `bt!` to another.
    fn can_be_cut(&self, root: NodeId, children: &[NodeId]) -> bool {
        let is_own = |id: NodeId| {
            self.span(root).contains(&id) && !children.iter().any(|&it| self.span(it).contains(&id))
        };
        let reads_values = |id: NodeId| match self[id].kind {
            Kind::Leaf(Leaf::Node) | Kind::Wait(_) => false,
            Kind::Subtree(holder) => holder == Holder::Task,
            kind => kind.is_leaf() || kind.is_loop(),
        };
        let mut readers = self.span(root).filter(|&id| reads_values(id));
        readers.all(|id| self.visible(id).into_iter().all(|binder| is_own(binder) == is_own(id)))
    }
}
