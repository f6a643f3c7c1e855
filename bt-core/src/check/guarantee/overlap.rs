//! `never_with`, where stops take time: neither name runs while the other is stopping.
//!
//! Most nodes go on only when a child has stopped, and most leaves wait for what they displace. That
//! leaves the children of a parallel node, and a leaf that is ticked as the guard of a later child.

use super::attempt;
use super::exclusion::{LEVELS, is_proved_above, runs_several};
use super::names::mentions;
use crate::check::class::Class;
use crate::check::finding::{Breach, Cause, Culprit, Place};
use crate::check::pace::{own_pace, pace};
use crate::check::table::{Guarantee, Rule, Typed};
use crate::inspect::source::Number;

/// Of some nodes of a branch, one that has each trait, or else 0.
#[derive(Clone, Copy)]
struct Traits {
    /// It can be Running.
    runs: Number,
    /// It can go on after the branch is halted.
    lingers: Number,
    /// It is ticked before what the branch displaces is halted.
    is_early: Number,
    /// It is that, in front of a later child of a reactive node, and so it may wait for no stop.
    is_eager: Number,
}

impl Traits {
    const NONE: Self = Self { runs: 0, lingers: 0, is_early: 0, is_eager: 0 };

    const fn or(self, other: Self) -> Self {
        if other.runs == 0 {
            return self;
        }
        Self {
            runs: if self.runs == 0 { other.runs } else { self.runs },
            lingers: if self.lingers == 0 { other.lingers } else { self.lingers },
            is_early: if self.is_early == 0 { other.is_early } else { self.is_early },
            is_eager: if self.is_eager == 0 { other.is_eager } else { self.is_eager },
        }
    }

    /// The same traits, as those of the `node` that holds them.
    const fn of(self, node: Number) -> Self {
        Self {
            runs: if self.runs == 0 { 0 } else { node },
            lingers: if self.lingers == 0 { 0 } else { node },
            is_early: if self.is_early == 0 { 0 } else { node },
            is_eager: if self.is_eager == 0 { 0 } else { node },
        }
    }

    /// As the parent of `child` has them.
    const fn seen_from(self, parent: Rule, child: Position) -> Self {
        match (parent, child) {
            // A `finally` with a slow clean-up starts only when what it displaces has stopped.
            (Rule::Finally, Position::Last) => Self { lingers: self.runs, ..self.after_wait() },
            (Rule::Finally | Rule::Preempt, _) => Self { is_early: 0, ..self },
            (Rule::ReactiveIf, Position::First)
            | (
                Rule::ReactiveSequence | Rule::ReactiveFallback,
                Position::First | Position::Inner,
            ) if self.is_early != 0 => Self { is_eager: self.is_early, ..self },
            _ => self,
        }
    }

    const fn after_wait(self) -> Self {
        Self { is_early: 0, is_eager: 0, ..self }
    }
}

/// Where a child is among its siblings. An only child is the last.
#[derive(Clone, Copy)]
enum Position {
    First,
    Inner,
    Last,
}

/// The traits of what counts as the subject, of what counts as the object, and of every node.
type Held = [Traits; 3];

const NOTHING: Held = [Traits::NONE; 3];

/// What another tree holds, as that of the `node` where it stands.
const fn held_at(node: Number, [a, b, all]: Held) -> Held {
    [a.of(node), b.of(node), all.of(node)]
}

/// Where no stop takes time and no clean-up runs, the macro and `exclusion` have judged every pair.
pub const fn check(tree: Typed<'_>, guarantee: &'static Guarantee) -> Result<(), Breach> {
    let top = guarantee.node;
    if tree.table.is_in_clean_up_below(0, top) || pace(tree, top).lingers || has_hole(tree, top) {
        attempt!(Search { guarantee, tree, holder: None, children: None }.branch(top));
    }
    Ok(())
}

const fn has_hole(tree: Typed<'_>, top: Number) -> bool {
    let mut node = tree.table.last(top);
    while node > top && !matches!(tree.class(node), Class::Child(_)) {
        node -= 1;
    }
    node > top
}

#[derive(Clone, Copy)]
struct Search<'a> {
    guarantee: &'static Guarantee,
    tree: Typed<'a>,
    /// The leaf of the annotated tree that holds this one, unless this is that tree.
    holder: Option<Place>,
    /// For a template: what its children hold, which counts as being in each of its holes.
    children: Option<Held>,
}

impl Search<'_> {
    const fn branch(self, top: Number) -> Result<Held, Breach> {
        let table = self.tree.table;
        // For each level, what the later siblings hold.
        let mut siblings = [NOTHING; LEVELS];
        let mut node = table.last(top);
        loop {
            let level = table.source.rows[node as usize - 1].6 as usize;
            let mut held = siblings[level + 1];
            siblings[level + 1] = NOTHING;
            if let Rule::Leaf = table.rules[node as usize - 1] {
                held = attempt!(self.leaf(self.tree.class(node), node));
            } else if let Some(tree) = self.tree.class(node).own_nodes() {
                held = attempt!(self.inside(tree, node, Some(held)));
            } else if own_pace(self.tree, node).takes_time {
                held[2] = held[2].or(Traits { runs: node, ..Traits::NONE });
            }
            if held[2].runs != 0 && (node != top || self.holder.is_some()) {
                held = attempt!(self.named(held, node));
            }
            if node == top {
                return Ok(held);
            }
            if held[2].runs != 0 {
                siblings[level] = attempt!(self.beside(held, siblings[level], node));
            }
            node -= 1;
        }
    }

    /// What the subtree or template at `node` holds.
    const fn inside(
        self,
        tree: Typed<'_>,
        node: Number,
        children: Option<Held>,
    ) -> Result<Held, Breach> {
        let (guarantee, holder) = (self.guarantee, Some(self.culprit(node).outer));
        Ok(held_at(node, attempt!(Search { guarantee, tree, holder, children }.branch(1))))
    }

    const fn leaf(self, class: &Class, node: Number) -> Result<Held, Breach> {
        let runs = Traits { runs: node, ..Traits::NONE };
        let own = match class {
            Class::Tree(subtree) => return self.inside(subtree.tree, node, None),
            Class::Child(_) if let Some(held) = self.children => return Ok(held_at(node, held)),
            Class::Task(made) => {
                let [a, b, all] = attempt!(self.leaf(made, node));
                return Ok([a.after_wait(), b.after_wait(), all.after_wait().or(runs)]);
            }
            Class::Either(one, other) => {
                let one = attempt!(self.leaf(one, node));
                return Ok(merged(one, attempt!(self.leaf(other, node))));
            }
            Class::Polled | Class::Wait => Traits { is_early: node, ..runs },
            Class::Node => Traits { is_early: node, lingers: node, ..runs },
            Class::Slot | Class::Child(_) => {
                Traits { runs: node, lingers: node, is_early: node, is_eager: node }
            }
            _ => Traits::NONE,
        };
        Ok([Traits::NONE, Traits::NONE, own])
    }

    /// Has all that is `held` by `node` count as the names that it answers to.
    const fn named(self, mut held: Held, node: Number) -> Result<Held, Breach> {
        let (line, mut name) = (self.tree.table.names[node as usize - 1], 0);
        while name < 2 {
            if mentions(line, self.guarantee.names[name]) {
                held[name] = held[2].of(node);
                if held[1 - name].runs != 0 && !self.is_proved_above(node) {
                    let other = self.culprit(held[1 - name].runs);
                    return Err(Breach::Together(self.culprit(node), other));
                }
            }
            name += 1;
        }
        Ok(held)
    }

    /// Adds what the child `node` holds to what its `later` siblings do.
    const fn beside(self, held: Held, later: Held, node: Number) -> Result<Held, Breach> {
        let table = self.tree.table;
        let parent = table.parent(node);
        let position = match node {
            _ if table.last(node) == table.last(parent) => Position::Last,
            _ if node == parent + 1 => Position::First,
            _ => Position::Inner,
        };
        let (rule, [a, b, all]) = (self.tree.rule(parent), held);
        let held = [
            a.seen_from(rule, position),
            b.seen_from(rule, position),
            all.seen_from(rule, position),
        ];
        let mut name = 0;
        while name < 2 {
            if let Some(breach) = self.clash(rule, position, held[name], later[1 - name])
                && !self.is_proved_above(node)
            {
                return Err(breach);
            }
            name += 1;
        }
        Ok(merged(held, later))
    }

    /// How one name in a child can overlap with the other in a `later` one.
    const fn clash(self, rule: Rule, at: Position, one: Traits, later: Traits) -> Option<Breach> {
        if one.runs == 0 || later.runs == 0 {
            return None;
        }
        if runs_several(rule) {
            return Some(Breach::Together(self.culprit(one.runs), self.culprit(later.runs)));
        }
        // A child that every tick passes through has stopped before a later one is reached.
        let is_passed = match rule {
            Rule::ReactiveSequence | Rule::ReactiveFallback => true,
            Rule::ReactiveIf => matches!(at, Position::First),
            Rule::ReactiveMatch | Rule::RebindingMatch | Rule::Utility => false,
            _ => return None,
        };
        if one.is_eager != 0 && later.lingers != 0 {
            Some(Breach::Overtakes(self.culprit(one.is_eager), self.culprit(later.lingers)))
        } else if !is_passed && later.is_eager != 0 && one.lingers != 0 {
            Some(Breach::Overtakes(self.culprit(later.is_eager), self.culprit(one.lingers)))
        } else {
            None
        }
    }

    const fn culprit(self, node: Number) -> Culprit {
        let own = Culprit::new(self.tree.table.place(node), Cause::Other);
        if let Some(holder) = self.holder { own.held_by(holder) } else { own }
    }

    const fn is_proved_above(self, node: Number) -> bool {
        self.holder.is_some() && is_proved_above(self.guarantee, self.tree.table, node)
    }
}

const fn merged(one: Held, other: Held) -> Held {
    [one[0].or(other[0]), one[1].or(other[1]), one[2].or(other[2])]
}
