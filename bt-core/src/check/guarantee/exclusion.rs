//! `never_with`: two leaves can be running together only below a node that runs several children
//! at once, or if one holds the other.

use super::attempt;
use super::names::mentions;
use crate::check::class::Class;
use crate::check::finding::{Breach, Cause, Culprit, Place};
use crate::check::table::{Guarantee, Lint, Rule, Table, Typed};
use crate::inspect::source::Number;

/// One more than the most levels in a tree.
pub const LEVELS: usize = 129;

/// A node that counts as the subject, and one that counts as the object.
type Held = [Option<Culprit>; 2];

/// Returns whether a subtree may have each of the two names.
pub const fn check(tree: Typed<'_>, guarantee: &'static Guarantee) -> Result<[bool; 2], Breach> {
    let mut search = Search { guarantee, is_open: false };
    let held = attempt!(search.branch(tree, guarantee.node, None, false, None));
    Ok([search.is_open || held[0].is_some(), search.is_open || held[1].is_some()])
}

struct Search {
    guarantee: &'static Guarantee,
    /// Whether some leaf may hold anything.
    is_open: bool,
}

impl Search {
    /// The names below `top`. Unless this is the annotated tree, the leaf at `holder` holds it.
    /// If it is a template, its `children` count as being in each of its holes.
    const fn branch(
        &mut self,
        tree: Typed<'_>,
        top: Number,
        holder: Option<Place>,
        is_excused: bool,
        children: Option<Held>,
    ) -> Result<Held, Breach> {
        let table = tree.table;
        // For each level, what the later siblings hold.
        let mut siblings: [Held; LEVELS] = [[None; 2]; LEVELS];
        let mut node = table.last(top);
        loop {
            let level = table.source.rows[node as usize - 1].6 as usize;
            let own = Culprit::new(table.place(node), Cause::Other);
            let own = if let Some(holder) = holder { own.held_by(holder) } else { own };
            let mut held = siblings[level + 1];
            siblings[level + 1] = [None; 2];
            if tree.class(node).hides_leaves() {
                let is_excused = is_excused || table.allows(Lint::Unproved, node);
                held = match (tree.rule(node), tree.class(node), children) {
                    (Rule::Leaf, Class::Child(_), Some(children)) => children,
                    (Rule::Leaf, class, _) => attempt!(self.leaf(class, own, is_excused)),
                    (_, class, _) if let Some(nodes) = class.own_nodes() => {
                        attempt!(self.branch(nodes, 1, Some(own.outer), is_excused, Some(held)))
                    }
                    (_, class, _) => merged(held, attempt!(self.leaf(class, own, is_excused))),
                };
            }
            if node != top || holder.is_some() {
                let names = self.names_of(table, node, own);
                if let Some(breach) = clash(names, merged(held, names))
                    && !(holder.is_some() && is_proved_above(self.guarantee, table, node))
                {
                    return Err(breach);
                }
                held = merged(held, names);
            }
            if node == top {
                return Ok(held);
            }
            if runs_several(tree.rule(table.parent(node)))
                && let Some(breach) = clash(held, siblings[level])
                && !(holder.is_some() && is_proved_above(self.guarantee, table, node))
            {
                return Err(breach);
            }
            siblings[level] = merged(held, siblings[level]);
            node -= 1;
        }
    }

    const fn leaf(
        &mut self,
        class: &Class,
        own: Culprit,
        is_excused: bool,
    ) -> Result<Held, Breach> {
        match class {
            Class::Task(made) => self.leaf(made, own, is_excused),
            Class::Either(one, other) => {
                let one = attempt!(self.leaf(one, own, is_excused));
                Ok(merged(one, attempt!(self.leaf(other, own, is_excused))))
            }
            Class::Tree(subtree) => self.branch(subtree.tree, 1, Some(own.outer), is_excused, None),
            Class::Slot if !is_excused => Err(Breach::Slot(own)),
            Class::Child(_) if !is_excused => {
                Err(Breach::Slot(Culprit { cause: Cause::Child, ..own }))
            }
            Class::Slot | Class::Child(_) if self.guarantee.seems_misspelt => Ok([None; 2]),
            _ => {
                self.is_open |= class.hides_leaves();
                Ok([None; 2])
            }
        }
    }

    const fn names_of(&self, table: &Table, node: Number, own: Culprit) -> Held {
        let (line, [subject, object]) = (table.names[node as usize - 1], self.guarantee.names);
        [
            if mentions(line, subject) { Some(own) } else { None },
            if mentions(line, object) { Some(own) } else { None },
        ]
    }
}

/// Whether a subtree has the `wanted` guarantee above `node`.
pub const fn is_proved_above(wanted: &Guarantee, table: &Table, node: Number) -> bool {
    let mut rest = table.guarantees;
    while let [own, others @ ..] = rest {
        let is_same = own.covers(0, wanted, 0) && own.covers(1, wanted, 1)
            || own.covers(0, wanted, 1) && own.covers(1, wanted, 0);
        if is_same && own.node != node && table.contains(own.node, node) {
            return true;
        }
        rest = others;
    }
    false
}

pub const fn runs_several(rule: Rule) -> bool {
    matches!(rule, Rule::Parallel(..) | Rule::Join(..) | Rule::AnyThreshold | Rule::Control)
        || matches!(rule, Rule::Alongside | Rule::Pipeline)
}

/// The subject in one and the object in the other. The macro has judged the pairs that it can see.
const fn clash(one: Held, other: Held) -> Option<Breach> {
    match (one, other) {
        ([Some(first), _], [_, Some(second)]) | ([_, Some(first)], [Some(second), _])
            if first.inner.is_some() || second.inner.is_some() =>
        {
            Some(Breach::Together(first, second))
        }
        _ => None,
    }
}

const fn merged(one: Held, other: Held) -> Held {
    [either(one[0], other[0]), either(one[1], other[1])]
}

/// Prefers one in a subtree, since only that can [`clash`] with any other.
const fn either(one: Option<Culprit>, other: Option<Culprit>) -> Option<Culprit> {
    match (one, other) {
        (None, _) | (Some(Culprit { inner: None, .. }), Some(Culprit { inner: Some(_), .. })) => {
            other
        }
        _ => one,
    }
}
