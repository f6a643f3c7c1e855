//! `only_while` and `only_after`: a subtree holds the subject only if it is guarded, or has the
//! same guarantee itself.

use super::names::{Spelling, ends_with, mentions};
use super::{attempt, delays};
use crate::check::class::Class;
use crate::check::finding::{Breach, Cause, Culprit, Place};
use crate::check::table::{Guarantee, Lint, Relation, Table, Typed};
use crate::inspect::source::Number;

/// Returns whether a subtree may have the subject, and whether one may have the condition.
pub const fn check(tree: Typed<'_>, guarantee: &'static Guarantee) -> Result<[bool; 2], Breach> {
    let table = tree.table;
    let mut search = Search {
        guarantee,
        condition: Spelling { path: guarantee.condition_path(), table },
        is_spelled: guarantee.condition.is_some(),
        found: [false; 2],
        rests_on_guard: false,
        depth: 0,
    };
    if let Some((mut subjects, message)) = guarantee.deferred {
        while let [subject, others @ ..] = subjects {
            search.rests_on_guard = true;
            match (search.cover(tree, *subject), template_above(tree, guarantee.node, *subject)) {
                (Cover::Guarded, _) => {}
                (_, None) => return Err(Breach::Missing(message)),
                (Cover::CleanUp, _) => {
                    return Err(Breach::InCleanUp(Culprit::new(
                        table.place(*subject),
                        Cause::Other,
                    )));
                }
                (_, Some((parent, _))) => {
                    return Err(Breach::Undischarged(message, table.place(parent)));
                }
            }
            subjects = others;
        }
    }
    // The name of a child means nothing in the tree that the other children are written in.
    let (mut node, mut is_about_child) = (guarantee.node, false);
    while node <= table.last(guarantee.node) && !is_about_child {
        is_about_child = matches!(tree.class(node), Class::Child(_))
            && mentions(table.names[node as usize - 1], guarantee.names[0]);
        node += 1;
    }
    node = guarantee.node;
    while node <= table.last(guarantee.node) {
        let is_harmless = is_about_child && matches!(tree.class(node), Class::Child(_));
        if tree.class(node).hides_leaves() && !is_harmless {
            let holder = Holder {
                place: table.place(node),
                cover: search.cover(tree, node),
                is_excused: table.allows(Lint::Unproved, node),
            };
            attempt!(search.leaf(tree.class(node), None, holder));
        }
        node += 1;
    }
    if search.rests_on_guard {
        attempt!(delays::check(tree, guarantee.harmful[1]));
    }
    Ok(search.found)
}

/// Whether a node is behind the condition.
#[derive(Clone, Copy)]
enum Cover {
    Guarded,
    /// It is in a guarded branch, but in a clean-up there.
    CleanUp,
    Open,
}

impl Cover {
    /// The cover of `node`, if this is the cover of `top`.
    const fn below(self, table: &Table, relation: Relation, top: Number, node: Number) -> Self {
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

/// The leaf of the annotated tree in which the search is.
#[derive(Clone, Copy)]
struct Holder {
    place: Place,
    cover: Cover,
    /// Whether `#[allow(unproved)]` stands above.
    is_excused: bool,
}

impl Holder {
    const fn is_guarded(self) -> bool {
        matches!(self.cover, Cover::Guarded)
    }

    /// The same, for `node` of a subtree.
    const fn at(self, table: &Table, relation: Relation, node: Number) -> Self {
        Self {
            cover: self.cover.below(table, relation, 0, node),
            is_excused: self.is_excused || table.allows(Lint::Unproved, node),
            ..self
        }
    }

    const fn culprit(self, inner: Option<Place>) -> Culprit {
        Culprit { outer: self.place, inner, cause: Cause::Other }
    }
}

struct Search {
    guarantee: &'static Guarantee,
    condition: Spelling,
    /// Whether that is how a leaf spells it, and not only how the guarantee names it.
    is_spelled: bool,
    found: [bool; 2],
    /// Whether a subject or a slot is accepted because it is in a guarded branch.
    rests_on_guard: bool,
    /// How many subtrees the search is in.
    depth: usize,
}

impl Search {
    /// The cover of a node of the annotated tree.
    const fn cover(&mut self, tree: Typed<'_>, node: Number) -> Cover {
        let Guarantee { guarded: mut branches, relation, node: top, .. } = *self.guarantee;
        let mut cover = self.cover_by_template(tree, top, node);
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

    /// The cover that `node` gets from the templates above it, up to `top`.
    const fn cover_by_template(&mut self, tree: Typed<'_>, top: Number, node: Number) -> Cover {
        let mut inner = node;
        while let Some((parent, child)) = template_above(tree, top, inner) {
            if self.guards(tree, parent, child) {
                self.found[1] = true;
                return Cover::Guarded.below(tree.table, self.guarantee.relation, child, node);
            }
            inner = parent;
        }
        Cover::Open
    }

    /// Whether the template at `parent` has the same guarantee for its `child`.
    const fn guards(&mut self, tree: Typed<'_>, parent: Number, child: Number) -> bool {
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
                        && self.is_condition(tree.table.child(parent, it.position))
                }
                _ => self.has_same_condition(own, table),
            };
            if has_condition {
                return true;
            }
        }
        false
    }

    /// Whether `node` is the condition. Only a node of the annotated tree can be.
    const fn is_condition(&self, node: Number) -> bool {
        let mut rest = self.guarantee.conditions;
        while let [condition, others @ ..] = rest
            && *condition != node
        {
            rest = others;
        }
        !rest.is_empty() && self.depth == 0
    }

    /// Whether the guarantee `own`, of the tree with this `table`, has the same condition.
    const fn has_same_condition(&mut self, own: &Guarantee, table: &'static Table) -> bool {
        let (theirs, wanted) =
            (Spelling { path: own.condition_path(), table }, self.guarantee.names[1]);
        if own.is_negated != self.guarantee.is_negated {
            return false;
        }
        if !self.is_spelled && (ends_with(theirs.path, wanted) || ends_with(own.names[1], wanted)) {
            (self.condition, self.is_spelled) = (theirs, true);
        }
        theirs.is_same(self.condition)
    }

    const fn leaf(
        &mut self,
        class: &Class,
        place: Option<Place>,
        holder: Holder,
    ) -> Result<(), Breach> {
        let (class, cause) = match class {
            // In a template further down, the child is written in a tree that is searched too.
            Class::Child(_) if place.is_none() => (&Class::Slot, Cause::Child),
            class => (class, Cause::Slot),
        };
        self.rests_on_guard |= matches!(class, Class::Slot) && !holder.is_excused;
        match class {
            Class::Task(made) => return self.leaf(made, place, holder),
            Class::Either(one, other) => {
                attempt!(self.leaf(one, place, holder));
                return self.leaf(other, place, holder);
            }
            Class::Tree(subtree) => {
                self.depth += 1;
                attempt!(self.subtree(subtree.tree, holder));
                self.depth -= 1;
            }
            Class::Slot if !holder.is_guarded() && !holder.is_excused => {
                return Err(Breach::Slot(Culprit { cause, ..holder.culprit(place) }));
            }
            Class::Slot if self.guarantee.seems_misspelt => {}
            Class::Slot | Class::Unseen => self.found = [true; 2],
            _ => {}
        }
        Ok(())
    }

    const fn subtree(&mut self, tree: Typed<'_>, holder: Holder) -> Result<(), Breach> {
        let (table, relation, mut node) = (tree.table, self.guarantee.relation, 1);
        while node <= table.last(1) {
            let place = Some(table.place(node));
            let is_subject = mentions(table.names[node as usize - 1], self.guarantee.names[0]);
            let mut here = holder;
            if is_subject || tree.class(node).hides_leaves() {
                here = holder.at(table, relation, node);
                if !here.is_guarded()
                    && matches!(self.cover_by_template(tree, 1, node), Cover::Guarded)
                {
                    here.cover = Cover::Guarded;
                }
            }
            if is_subject {
                self.found[0] = true;
                match here.cover {
                    Cover::Guarded => self.rests_on_guard = true,
                    Cover::CleanUp => return Err(Breach::InCleanUp(holder.culprit(place))),
                    Cover::Open => return Err(Breach::Unguarded(holder.culprit(place))),
                }
            }
            if attempt!(self.is_proved_at(table, node, holder)) {
                self.found = [true; 2];
                node = table.last(node);
            } else if tree.class(node).hides_leaves() {
                attempt!(self.leaf(tree.class(node), place, here));
            }
            node += 1;
        }
        Ok(())
    }

    /// Whether `node` of a subtree has the same guarantee.
    const fn is_proved_at(
        &mut self,
        table: &'static Table,
        node: Number,
        holder: Holder,
    ) -> Result<bool, Breach> {
        let (mut rest, mut namesake) = (table.guarantees, None);
        while let [own, others @ ..] = rest {
            rest = others;
            if own.node != node
                || own.is_negated != self.guarantee.is_negated
                || !own.covers(0, self.guarantee, 0)
            {
                continue;
            }
            if self.has_same_condition(own, table) {
                return Ok(true);
            }
            let (path, wanted) = (own.condition_path(), self.guarantee.names[1]);
            if ends_with(path, wanted) || ends_with(wanted, path) {
                namesake = Some([self.condition.path, path]);
            }
        }
        match namesake {
            Some(paths) if !holder.is_guarded() => {
                Err(Breach::OtherCondition(holder.culprit(Some(table.place(node))), paths))
            }
            _ => Ok(false),
        }
    }
}
