//! Guarantees at the root of trees that are cut into subtrees at random places.

use bt_model::{Holder, Kind, NodeId, Status, Tree};
use fastrand::Rng;

use super::{compiled, cut, has, whole};
use crate::prove::tests::exhaustive::Subject;
use crate::syntax::Relation;

const SEEDS: u64 = 3000;

/// Each way to write a leaf that counts as `NAME`. The first few are exactly that leaf.
const SPELLINGS: [&str; 9] = [
    "NAME",
    "r#NAME",
    "(NAME)",
    "{ NAME }",
    "NAME(3)",
    "arm::NAME",
    "|c| NAME(c)",
    "|c| { c.NAME() }",
    "twice(NAME)",
];
const EXACT: usize = 5;

/// The leaves that the interpreter knows by a label are told to the macro by their spelling alone.
fn is_accepted(labelled: &Tree, relation: Relation, salt: u64) -> bool {
    let mut tree = labelled.clone();
    let spell = |id: NodeId| match labelled[id].label.as_deref() {
        None => "leaf".to_owned(),
        Some(name) => {
            let is_condition = name == "b" && relation != Relation::NeverWith;
            let options = if is_condition { EXACT } else { SPELLINGS.len() };
            SPELLINGS[Rng::with_seed(salt + id as u64).usize(..options)].replace("NAME", name)
        }
    };
    for id in tree.ids() {
        tree[id].label = None;
        if id == 0 || matches!(tree[id - 1].kind, Kind::Subtree(_)) {
            tree[id].attributes.push("allow(starvation, late_halt, lost_memory)".to_owned());
        }
    }
    compiled::refusals(&tree, &spell).is_empty()
}

/// Puts the root's guarantee on each subtree that has both names and accepts it, innermost first,
/// as the errors advise.
fn with_own_proofs(mut tree: Tree, relation: Relation, salt: u64) -> Tree {
    let guarantee = tree[0].attributes.clone();
    for root in tree.ids().skip(1).rev() {
        if matches!(tree[root - 1].kind, Kind::Subtree(_)) {
            let mut alone = branch(&tree, root);
            alone[0].attributes.clone_from(&guarantee);
            if is_accepted(&alone, relation, salt) {
                tree[root].attributes.clone_from(&guarantee);
            }
        }
    }
    tree
}

fn branch(tree: &Tree, id: NodeId) -> Tree {
    let mut copy =
        Tree::new(tree[id].kind, tree.children(id).into_iter().map(|it| branch(tree, it)));
    copy[0] = tree[id].clone();
    copy
}

#[test]
fn a_cut_tree_is_accepted_only_if_the_whole_one_is_and_keeps_its_word() {
    let (mut sound, mut refused, mut through_subtrees) = (0, [0; 3], 0);
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (mut tree, relation) = (whole(rng, 5), Relation::ALL[rng.usize(..3)]);
        let leaves = tree.ids().skip(1).filter(|&id| tree[id].kind.is_leaf());
        let count = rng.usize(2..=3);
        let mut named = rng.choose_multiple(leaves, count);
        // With `b` first, a guarantee seldom breaks at once.
        named.sort_unstable();
        if named.len() < 2 {
            continue;
        }
        for (id, name) in named.into_iter().zip(["b", "a", if rng.bool() { "a" } else { "b" }]) {
            tree[id].label = Some(name.to_owned());
        }
        let is_negated = relation != Relation::NeverWith && rng.u8(..3) == 0;
        let (not, wanted) = if is_negated { ("!", Status::Failure) } else { ("", Status::Success) };
        tree[0].attributes = vec![format!("ensure(a {} {not}b)", relation.name())];

        // A task is another tree than the whole one: it displaces, and it forgets.
        let holders =
            if rng.u8(..4) == 0 { &[Holder::Value, Holder::Task][..] } else { &[Holder::Value] };
        let pieces = with_own_proofs(cut(&tree, 0, holders, rng), relation, seed);
        let (is_sound, is_cut_accepted) =
            (is_accepted(&tree, relation, seed), is_accepted(&pieces, relation, seed));
        let is_hidden =
            |id| pieces.upwards(id).any(|it| matches!(pieces[it].kind, Kind::Subtree(_)));
        let hides = |name| {
            pieces.ids().any(|id| pieces[id].label.as_deref() == Some(name) && is_hidden(id))
        };
        if is_cut_accepted {
            // A task waits for a stop, where the leaves in it alone might not.
            let waits = relation == Relation::NeverWith
                && has(&pieces, |kind| kind == Kind::Subtree(Holder::Task));
            assert!(is_sound || waits, "seed {seed}: {pieces}");
            let subject = Subject { tree: &pieces, relation, wanted, lingers: !is_sound };
            assert_eq!(subject.shortest_violation(), None, "seed {seed}: {pieces}");
            through_subtrees += usize::from(hides("a"));
        } else if is_sound {
            let hides_condition = relation != Relation::NeverWith && hides("b");
            refused[if hides_condition {
                0
            } else {
                1 + usize::from(relation == Relation::NeverWith)
            }] += 1;
        }
        sound += usize::from(is_sound);
    }
    let [condition, guard, exclusion] = refused;
    println!(
        "Of {sound} sound trees, the cut one is refused for {condition} with the condition in a \
         subtree, for {guard} others with a condition, and for {exclusion} under `never_with`."
    );
    assert!(through_subtrees > 100, "only {through_subtrees} proofs went through a subtree");
    assert!(guard + exclusion < sound / 20, "{refused:?} of {sound} sound trees are refused");
}
