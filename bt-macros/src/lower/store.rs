//! Lays out the room for a tree's values, so that those of branches that cannot run together share it.

use std::collections::{HashMap, HashSet};

use crate::syntax::{Input, Mode, Node, Number, Word};

/// The room for one value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    /// What the `let` or `match` with this number has bound, or the place of that `for`.
    Value(Number),
    /// The list of a `for` that was evaluated when the tree was built.
    List(Number),
}

pub enum Layout {
    Slot(Slot),
    Both(Box<[Layout; 2]>),
    /// The flag says that the first can make values while the second still runs.
    OneOf(bool, Box<[Layout; 2]>),
}

#[derive(Clone, Copy)]
pub enum Turn {
    Left,
    Right,
}

pub struct Store {
    /// `None` for a tree without values.
    pub layout: Option<Layout>,
    paths: HashMap<Slot, Vec<Turn>>,
}

impl Store {
    pub fn of(input: &Input) -> Self {
        let mut planner = Planner { input, lasting: lasting(&input.root), apart: Vec::new() };
        let shared = planner.node(&input.root, false);
        let layout = balanced(planner.apart.into_iter().chain(shared).collect(), Layout::Both);
        let mut paths = HashMap::new();
        let mut pending: Vec<_> = layout.iter().map(|layout| (layout, Vec::new())).collect();
        while let Some((layout, path)) = pending.pop() {
            match layout {
                Layout::Slot(slot) => drop(paths.insert(*slot, path)),
                Layout::Both(halves) | Layout::OneOf(_, halves) => {
                    let paths = [Turn::Left, Turn::Right].map(|turn| [&path[..], &[turn]].concat());
                    pending.extend(halves.iter().zip(paths));
                }
            }
        }
        Self { layout, paths }
    }

    pub fn path(&self, slot: Slot) -> &[Turn] {
        &self.paths[&slot]
    }
}

struct Planner<'t> {
    input: &'t Input,
    lasting: HashSet<Number>,
    /// What shares its room with nothing, since it may be there while any branch runs.
    apart: Vec<Layout>,
}

impl Planner<'_> {
    /// A user's control node or a `recovery` may tick a child twice in one tick, so `in_custom` there are no rivals.
    fn node(&mut self, node: &Node, in_custom: bool) -> Option<Layout> {
        let is_users = node.is_users();
        let in_custom = in_custom || is_users || node.word() == Some(Word::Recovery);
        let is_side_by_side = is_users || node.word().is_some_and(Word::runs_several);
        let are_rivals =
            matches!(node.word(), Some(Word::Chain(_, Mode::Reactive) | Word::If(Mode::Reactive)));
        let share = |mut branches: Vec<Layout>| {
            branches.reverse();
            if is_side_by_side || are_rivals && in_custom {
                balanced(branches, Layout::Both)
            } else {
                balanced(branches, |halves| Layout::OneOf(are_rivals, halves))
            }
        };
        // From the last child back: the values in scope of all of them, and what each has of its own.
        let (mut lets, mut branches, mut otherwise) = (Vec::new(), Vec::new(), None);
        for (position, child) in node.children.iter().enumerate().rev() {
            let own = self.node(child, in_custom);
            match (node.word(), position, own) {
                (_, _, None) => {}
                (Some(Word::Finally), 1, own) => self.apart.extend(own),
                (Some(Word::If(_)), 2, own) => otherwise = own,
                (_, _, Some(own)) if child.as_let().is_none() => {
                    let scope = std::mem::take(&mut lets);
                    if !scope.is_empty() {
                        branches = Vec::from_iter(balanced(scope, Layout::Both));
                    }
                    branches.push(own);
                }
                (Some(Word::Checkpoint), _, own) => self.apart.extend(own),
                (_, _, own) => {
                    lets.extend(share(std::mem::take(&mut branches)));
                    lets.extend(own);
                }
            }
        }
        branches.extend(balanced(lets, Layout::Both));
        let below = share(otherwise.into_iter().chain(branches).collect());
        balanced(self.own(node).into_iter().chain(below).collect(), Layout::Both)
    }

    fn own(&mut self, node: &Node) -> Option<Layout> {
        if !node.binds() {
            return None;
        }
        if self.input.header.is_none() && node.stores_list() {
            self.apart.push(Layout::Slot(Slot::List(node.number)));
        }
        let slot = Layout::Slot(Slot::Value(node.number));
        if node.word() == Some(Word::For(true)) || self.lasting.contains(&node.number) {
            self.apart.push(slot);
            return None;
        }
        Some(slot)
    }
}

/// The binders whose values must be there after their branch has lost its room: those that a stop
/// reads, and the list that a `checkpoint_for` keeps.
fn lasting(root: &Node) -> HashSet<Number> {
    let loops = root.descendants().filter(|node| node.word() == Some(Word::For(true)));
    let mut binders = root.with_lists(loops.flat_map(|node| &node.uses).map(|it| it.binder));
    binders.extend(root.descendants().filter(|node| node.is_read_in_stop).map(|node| node.number));
    binders
}

fn balanced(
    mut items: Vec<Layout>,
    pair: impl Fn(Box<[Layout; 2]>) -> Layout + Copy,
) -> Option<Layout> {
    if items.len() <= 1 {
        return items.pop();
    }
    let second = items.split_off(items.len() / 2);
    Some(pair(Box::new([balanced(items, pair)?, balanced(second, pair)?])))
}
