//! A named tree that takes children has the flow of its own nodes, with theirs in its holes.

use super::blame::Question;
use super::pass::Pass;
use super::summary::{EXPOSED, Flow};
use super::ways::{FAILURE, SUCCESS};
use crate::check::class::Class;
use crate::check::finding::{Cause, Culprit, Fault, Findings, Place};
use crate::check::table::{MAX_NODES, Rule, Table, Typed};
use crate::inspect::source::Number;

/// The children of the node `parent` in a tree, with the `list` of their leaves.
#[derive(Clone, Copy)]
pub struct Offspring {
    pub(crate) table: &'static Table,
    pub(crate) parent: Number,
    pub(crate) list: &'static Class,
}

/// A hole, as the template that it is in sees it.
#[derive(Clone, Copy)]
pub struct Child {
    pub(in crate::check) position: usize,
    /// For the template's [`Foresight`](super::Foresight). The tree that uses it hands a [`Pass`] the flows itself.
    pub(super) flow: Flow,
}

impl Class {
    /// The class of the hole for the child at `position`.
    #[must_use]
    pub const fn child(position: usize, children: Option<Offspring>) -> Self {
        let Some(Offspring { table, parent, list }) = children else {
            return Self::Child(Child { position, flow: Flow::UNSEEN });
        };
        let tree = Typed { table, classes: &table.classes::<MAX_NODES>(list, parent + 1) };
        Self::Child(Child { position, flow: Pass::new(tree).branch(table.child(parent, position)) })
    }
}

/// A subtree or a loop that remembers, and that a `template` makes anew when it is handed other arguments.
const fn forgetful_leaf(template: Typed<'_>) -> Option<Place> {
    let mut tuned = template.table.tuned;
    while let [node, others @ ..] = tuned {
        let found = match (template.rule(*node), template.class(*node)) {
            (Rule::Template, Class::Tree(inner)) => forgetful_leaf(inner.tree),
            (_, Class::Tree(subtree)) if subtree.flow.memories != 0 => {
                Some(template.table.place(*node))
            }
            (Rule::CheckpointFor, _) => Some(template.table.place(*node)),
            _ => None,
        };
        if found.is_some() {
            return found;
        }
        tuned = others;
    }
    None
}

impl Pass<'_> {
    pub(super) const fn template(&mut self, node: Number, children: &[Flow]) -> Flow {
        let class = self.tree.class(node);
        let Some(tree) = class.own_nodes() else { return Flow::UNSEEN };
        if let (Class::Task(_), Some(place)) = (class, forgetful_leaf(tree)) {
            let culprit = Culprit::new(place, Cause::Tuned).held_by(self.tree.table.place(node));
            self.report(Question::LosesMemory, culprit);
        }
        let mut found = Findings::none();
        let findings = if self.findings.is_some() { Some(&mut found) } else { None };
        let limits = self.limits_below(node);
        let flow = Pass { findings, limits, children, ..Pass::new(tree) }.branch(1);
        let mut rest = found.0.as_slice();
        while let [Some(finding), others @ ..] = rest {
            self.adopt(node, tree, finding.fault, children);
            rest = others;
        }
        flow
    }

    /// Reports a fault in the `template` at `node`: in the child, if a hole is to blame.
    const fn adopt(&mut self, node: Number, template: Typed<'_>, fault: Fault, children: &[Flow]) {
        let (question, culprit) = match fault {
            Fault::Starves(culprit) => (Question::Starves(FAILURE), culprit),
            Fault::HaltsLate(culprit) => (Question::HaltsLate(EXPOSED), culprit),
            // No child has a part in these.
            Fault::LosesMemory(_) | Fault::Breaks(..) => return,
        };
        let Class::Child(Child { position, .. }) = *template.class(culprit.outer.node) else {
            return self.report(question, culprit.held_by(self.tree.table.place(node)));
        };
        let question = match question {
            Question::Starves(_) if children[position].starves(SUCCESS) => {
                Question::Starves(SUCCESS)
            }
            question => question,
        };
        self.refuse(question, self.tree.table.child(node, position));
    }
}
