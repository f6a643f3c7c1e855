//! Takes a tree through the macro and the checks, as rustc would.

use bt_core::__private as checks;
use bt_model::{Holder, Kind, Leaf, NodeId, Tree};
use checks::Class;

use super::table::{MOST_NODES, leak, list_of, table_of};
use crate::errors::Errors;
use crate::prove;
use crate::tests::checked;

/// The nodes that the errors of a tree and its subtrees stand at. The macro's own are at the root.
pub fn refusals(tree: &Tree, spell: &dyn Fn(NodeId) -> String) -> Vec<NodeId> {
    let mut compiler = Compiler { tree, spell, refusals: Vec::new() };
    compiler.subtree(0, false);
    compiler.refusals
}

/// Whether the template at `root` has no error of its own.
pub fn accepts_template(tree: &Tree, root: NodeId, spell: &dyn Fn(NodeId) -> String) -> bool {
    let mut compiler = Compiler { tree, spell, refusals: Vec::new() };
    compiler.subtree(root, true);
    compiler.refusals.is_empty()
}

/// What a tree with no subtree foresees, if a tree above it has something to displace.
pub fn foresight(tree: &Tree) -> checks::Foresight {
    let mut compiler = Compiler { tree, spell: &|_| "leaf".to_owned(), refusals: Vec::new() };
    let (table, list) = compiler.compile(0, false);
    let classes = table.classes::<MOST_NODES>(list, 1);
    checks::Foresight::new(leak(checks::hops::<MOST_NODES>(table, &classes, 1, true)))
}

struct Compiler<'a> {
    tree: &'a Tree,
    spell: &'a dyn Fn(NodeId) -> String,
    refusals: Vec<NodeId>,
}

impl Compiler<'_> {
    fn subtree(&mut self, root: NodeId, is_template: bool) -> Class {
        let (table, list) = self.compile(root, is_template);
        Class::tree(table, leak(table.classes::<MOST_NODES>(list, 1)))
    }

    /// Adds the nodes of the branch at `id` that are written in a `bt!` with these `holes`, and their classes.
    fn collect(
        &mut self,
        id: NodeId,
        holes: &[NodeId],
        is_body: bool,
        written: &mut Vec<(NodeId, Class)>,
    ) {
        let tree = self.tree;
        let (class, children) =
            match (holes.iter().position(|&hole| hole == id), &tree[id].template) {
                (Some(position), _) => (Class::child(position, None), Vec::new()),
                (_, Some(template)) if !is_body => {
                    (self.subtree(id, true), template.children.clone())
                }
                _ if tree[id].kind.is_leaf() => (self.class(id), Vec::new()),
                _ => (self.class(id), tree.children(id)),
            };
        written.push((id, class));
        for child in children {
            self.collect(child, holes, false, written);
        }
    }

    fn compile(
        &mut self,
        root: NodeId,
        is_template: bool,
    ) -> (&'static checks::Table, &'static Class) {
        let (tree, mut errors) = (self.tree, Errors::default());
        let template = tree[root].template.as_ref().filter(|_| is_template);
        let source = if is_template { Tree::template_source } else { Tree::source };
        let input = checked(&source(tree, root, self.spell));
        let proofs = prove::guarantees(&input.root, &mut errors);

        let mut written = Vec::new();
        self.collect(root, template.map_or(&[], |it| &it.children), is_template, &mut written);
        let list = list_of(written.iter().map(|it| it.1).collect());
        let table = table_of(&input, &proofs, "robot");

        let findings = checks::findings::<MOST_NODES>(table, list).0.into_iter().flatten();
        self.refusals.extend(findings.map(|it| written.get(it.at - 1).map_or(root, |it| it.0)));
        self.refusals.extend((!errors.is_empty()).then_some(root));
        (table, list)
    }

    fn class(&mut self, id: NodeId) -> Class {
        match self.tree[id].kind {
            Kind::Leaf(Leaf::Command) => Class::Command,
            Kind::Leaf(Leaf::Instant) => Class::Condition,
            Kind::Leaf(Leaf::Polled) => Class::Polled,
            Kind::Leaf(Leaf::Node) => Class::Node,
            Kind::Leaf(Leaf::Task) | Kind::Let(Leaf::Task) => Class::Task(&Class::Node),
            Kind::Wait(_) => Class::Wait,
            Kind::Subtree(holder) => match (holder, self.subtree(id + 1, false)) {
                (Holder::Value, class) => class,
                (Holder::Task, class) => Class::Task(leak(class)),
                (Holder::Boxed, _) => Class::Slot,
            },
            Kind::Weighted => Class::Weighted,
            Kind::Ranked => Class::Ranked,
            Kind::Utility { .. } => Class::Utility,
            Kind::Beside | Kind::Pick => Class::Control,
            _ => Class::None,
        }
    }
}
