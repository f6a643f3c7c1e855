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
    let path = match guarantee.condition {
        Some(path) => path,
        None => guarantee.names[1],
    };
    let mut search = Search {
        guarantee,
        condition: Spelling { path, table },
        is_spelled: guarantee.condition.is_some(),
        found: [false; 2],
        rests_on_guard: false,
    };
    let mut node = guarantee.node;
    while node <= table.last(guarantee.node) {
        if tree.class(node).hides_leaves() {
            let holder = Holder {
                place: table.place(node),
                cover: cover(table, guarantee, node),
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

const fn cover(table: &Table, guarantee: &Guarantee, node: Number) -> Cover {
    let (mut branches, mut cover) = (guarantee.guarded, Cover::Open);
    while let [branch, others @ ..] = branches
        && !matches!(cover, Cover::Guarded)
    {
        if table.contains(*branch, node) {
            cover = Cover::Guarded.below(table, guarantee.relation, *branch, node);
        }
        branches = others;
    }
    cover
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
    const fn leaf(
        &mut self,
        class: &Class,
        place: Option<Place>,
        holder: Holder,
    ) -> Result<(), Breach> {
        self.rests_on_guard |= matches!(class, Class::Slot) && !holder.is_excused;
        match class {
            Class::Task(made) => return self.leaf(made, place, holder),
            Class::Either(one, other) => {
                attempt!(self.leaf(one, place, holder));
                return self.leaf(other, place, holder);
            }
            Class::Tree(subtree) => return self.subtree(subtree.tree, holder),
            Class::Slot if !holder.is_guarded() && !holder.is_excused => {
                return Err(Breach::Slot(holder.culprit(place)));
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
            if mentions(table.names[node as usize - 1], self.guarantee.names[0]) {
                self.found[0] = true;
                match holder.at(table, relation, node).cover {
                    Cover::Guarded => self.rests_on_guard = true,
                    Cover::CleanUp => return Err(Breach::InCleanUp(holder.culprit(place))),
                    Cover::Open => return Err(Breach::Unguarded(holder.culprit(place))),
                }
            }
            if attempt!(self.is_proved_at(table, node, holder)) {
                self.found = [true; 2];
                node = table.last(node);
            } else if tree.class(node).hides_leaves() {
                attempt!(self.leaf(tree.class(node), place, holder.at(table, relation, node)));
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
            let path = if let Some(path) = own.condition { path } else { own.names[1] };
            let theirs = Spelling { path, table };
            let wanted = self.guarantee.names[1];
            if !self.is_spelled && (ends_with(path, wanted) || ends_with(own.names[1], wanted)) {
                (self.condition, self.is_spelled) = (theirs, true);
            }
            if theirs.is_same(self.condition) {
                return Ok(true);
            }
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
