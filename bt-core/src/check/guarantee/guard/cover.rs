//! Whether a node is behind a guarantee's condition: in a guarded branch, or in a template that
//! guards it.

use super::Search;
use crate::check::class::Class;
use crate::check::finding::{Breach, Cause, Culprit};
use crate::check::guarantee::names::mentions;
use crate::check::table::{Guarantee, Relation, Table, Typed};
use crate::inspect::source::Number;

/// Whether a node is behind the condition.
#[derive(Clone, Copy)]
pub enum Cover {
    Guarded,
    /// It is in a guarded branch, but in a clean-up there.
    CleanUp,
    Open,
}

impl Cover {
    /// The cover of `node`, if this is the cover of `top`.
    pub const fn below(self, table: &Table, relation: Relation, top: Number, node: Number) -> Self {
        match (self, relation) {
            // The condition of `only_after` lasts into a stop.
            (Self::Guarded, Relation::OnlyWhile) if table.is_in_clean_up_below(top, node) => {
                Self::CleanUp
            }
            _ => self,
        }
    }
}

/// The nearest template above `node`, up to `top`, and the child of it that `node` is in.
const fn template_above(
    tree: Typed<'_>,
    top: Number,
    mut node: Number,
) -> Option<(Number, Number)> {
    while node > top {
        let parent = tree.table.parent(node);
        if tree.class(parent).is_template() {
            return Some((parent, node));
        }
        node = parent;
    }
    None
}

impl Search {
    /// Checks the subjects that the macro left open, as the node above them may be a template.
    pub const fn discharge(&mut self, tree: Typed<'_>) -> Result<(), Breach> {
        let Some((mut subjects, message)) = self.guarantee.deferred else { return Ok(()) };
        while let [subject, others @ ..] = subjects {
            self.rests_on_guard = true;
            let template = template_above(tree, self.guarantee.node, *subject);
            match (self.cover(tree, *subject), template) {
                (Cover::Guarded, _) => {}
                (_, None) => return Err(Breach::Missing(message)),
                (Cover::CleanUp, _) => {
                    let place = tree.table.place(*subject);
                    return Err(Breach::InCleanUp(Culprit::new(place, Cause::Other)));
                }
                (Cover::Open, Some((parent, _))) => {
                    return Err(Breach::Undischarged(message, tree.table.place(parent)));
                }
            }
            subjects = others;
        }
        Ok(())
    }

    /// The cover of a node of the annotated tree.
    pub const fn cover(&mut self, tree: Typed<'_>, node: Number) -> Cover {
        let Guarantee { guarded: mut branches, conditions, relation, node: top, .. } =
            *self.guarantee;
        let mut cover = self.cover_by_template(tree, conditions, top, node);
        while let [branch, others @ ..] = branches
            && !matches!(cover, Cover::Guarded)
        {
            if tree.table.contains(*branch, node) {
                cover = Cover::Guarded.below(tree.table, relation, *branch, node);
            }
            branches = others;
        }
        cover
    }

    /// The cover that `node` gets from the templates above it, up to `top`. The `conditions` are the
    /// nodes of `tree` that are the condition, and only the annotated tree has any.
    pub const fn cover_by_template(
        &mut self,
        tree: Typed<'_>,
        conditions: &[Number],
        top: Number,
        node: Number,
    ) -> Cover {
        let mut inner = node;
        while let Some((parent, child)) = template_above(tree, top, inner) {
            if self.guards(tree, conditions, parent, child) {
                self.found[1] = true;
                return Cover::Guarded.below(tree.table, self.guarantee.relation, child, node);
            }
            inner = parent;
        }
        Cover::Open
    }

    /// Whether the template at `parent` has the same guarantee for its `child`.
    const fn guards(
        &mut self,
        tree: Typed<'_>,
        conditions: &[Number],
        parent: Number,
        child: Number,
    ) -> bool {
        let Some(template) = tree.class(parent).own_nodes() else { return false };
        let (table, mut hole) = (template.table, 1);
        while !matches!(template.class(hole), Class::Child(it) if tree.table.child(parent, it.position) == child)
        {
            hole += 1;
        }
        let mut rest = table.guarantees;
        while let [own, others @ ..] = rest {
            rest = others;
            let is_for_child = own.node < hole
                && table.contains(own.node, hole)
                && mentions(table.names[hole as usize - 1], own.names[0]);
            if !is_for_child || !own.is_as_strict_as(self.guarantee) {
                continue;
            }
            let has_condition = match own.conditions {
                [only] if let Class::Child(it) = template.class(*only) => {
                    own.is_negated == self.guarantee.is_negated
                        && is_among(tree.table.child(parent, it.position), conditions)
                }
                _ => self.has_same_condition(own, table),
            };
            if has_condition {
                return true;
            }
        }
        false
    }
}

const fn is_among(node: Number, mut nodes: &[Number]) -> bool {
    while let [first, others @ ..] = nodes
        && *first != node
    {
        nodes = others;
    }
    !nodes.is_empty()
}
