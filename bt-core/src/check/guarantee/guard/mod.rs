//! `only_while` and `only_after`: a subtree holds the subject only if it is guarded, or has the
//! same guarantee itself.

mod cover;

use self::cover::Cover;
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
    };
    attempt!(search.discharge(tree));
    let (mut node, is_about_child) = (guarantee.node, is_about_child(tree, guarantee));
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

/// Whether the subject is a child of the template. That name means nothing in the tree where its
/// other children are written, so they cannot hold the subject.
const fn is_about_child(tree: Typed<'_>, guarantee: &Guarantee) -> bool {
    let mut node = guarantee.node;
    while node <= tree.table.last(guarantee.node) {
        if matches!(tree.class(node), Class::Child(_))
            && mentions(tree.table.names[node as usize - 1], guarantee.names[0])
        {
            return true;
        }
        node += 1;
    }
    false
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
}

impl Search {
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
            Class::Tree(subtree) => return self.subtree(subtree.tree, holder),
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
                    && matches!(self.cover_by_template(tree, &[], 1, node), Cover::Guarded)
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
