//! `bt-core`'s checks, on seeded random trees, against all that the interpreter can do with them.
//!
//! rustc runs the checks as constants. Here they are called, so thousands of trees take seconds.

mod cases;
mod compiled;
mod cuts;
mod flows;
mod foresight;
mod runs;
mod stops;
mod table;

use bt_model::{Generator, Holder, Kind, NodeId, Tree};
use fastrand::Rng;

use crate::prove::tests::exhaustive::{searchable, with_least_delay};

/// A tree of up to so many leaves, with no subtree and with times that can be searched through.
fn whole(rng: &mut Rng, most_leaves: usize) -> Tree {
    let generator = Generator::new(rng.u64(..)).only(|kind| !matches!(kind, Kind::Subtree(_)));
    with_short_times(searchable(generator, rng.usize(1..=most_leaves)))
}

fn with_short_times(mut tree: Tree) -> Tree {
    for id in tree.ids() {
        tree[id].kind = with_least_delay(tree[id].kind);
    }
    tree
}

/// The branch at `id`, in which some branches have become subtrees.
fn cut(tree: &Tree, id: NodeId, holders: &[Holder], rng: &mut Rng) -> Tree {
    let children = tree.children(id).into_iter().map(|child| {
        let branch = cut(tree, child, holders, rng);
        if !matches!(tree[child].kind, Kind::Let(_)) && rng.u8(..3) == 0 {
            Tree::new(Kind::Subtree(holders[rng.usize(..holders.len())]), [branch])
        } else {
            branch
        }
    });
    let mut branch = Tree::new(tree[id].kind, children.collect::<Vec<_>>());
    branch[0].label.clone_from(&tree[id].label);
    branch[0].attributes.clone_from(&tree[id].attributes);
    branch
}

fn has(tree: &Tree, wanted: impl Fn(Kind) -> bool) -> bool {
    tree.ids().any(|id| wanted(tree[id].kind))
}

fn is_users_node(kind: Kind) -> bool {
    matches!(kind, Kind::Beside | Kind::Pick)
}
