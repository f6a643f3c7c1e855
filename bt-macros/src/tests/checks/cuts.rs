//! Guarantees at the root of trees that are cut into subtrees at random places.

use bt_model::depth::{is_full, sample, share};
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

fn is_accepted(labelled: &Tree, relation: Relation, salt: u64) -> bool {
    let (tree, spell) = spelled(labelled, relation, salt);
    compiled::refusals(&tree, &spell).is_empty()
}

/// The leaves that the interpreter knows by a label are told to the macro by their spelling alone.
fn spelled(labelled: &Tree, relation: Relation, salt: u64) -> (Tree, impl Fn(NodeId) -> String) {
    let mut tree = labelled.clone();
    let spell = move |id: NodeId| match labelled[id].label.as_deref() {
        None => "leaf".to_owned(),
        Some(name) => {
            let is_condition = name == "b" && relation != Relation::NeverWith;
            let options = if is_condition { EXACT } else { SPELLINGS.len() };
            SPELLINGS[Rng::with_seed(salt + id as u64).usize(..options)].replace("NAME", name)
        }
    };
    for id in tree.ids() {
        tree[id].label = None;
        if id == 0 || tree[id].template.is_some() || matches!(tree[id - 1].kind, Kind::Subtree(_)) {
            tree[id].attributes.push("allow(starvation, late_halt, lost_memory)".to_owned());
        }
    }
    (tree, spell)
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

/// A tree with a guarantee at its root, which wants this result of its condition.
fn annotated(rng: &mut Rng) -> Option<(Tree, Relation, Status)> {
    let (mut tree, relation) = (whole(rng, 5), Relation::ALL[rng.usize(..3)]);
    let leaves = tree.ids().skip(1).filter(|&id| tree[id].kind.is_leaf());
    let count = rng.usize(2..=3);
    let mut named = rng.choose_multiple(leaves, count);
    // With `b` first, a guarantee seldom breaks at once.
    named.sort_unstable();
    if named.len() < 2 {
        return None;
    }
    for (id, name) in named.into_iter().zip(["b", "a", if rng.bool() { "a" } else { "b" }]) {
        tree[id].label = Some(name.to_owned());
    }
    let is_negated = relation != Relation::NeverWith && rng.u8(..3) == 0;
    let (not, wanted) = if is_negated { ("!", Status::Failure) } else { ("", Status::Success) };
    tree[0].attributes = vec![format!("ensure(a {} {not}b)", relation.name())];
    Some((tree, relation, wanted))
}

#[test]
fn a_tree_with_templates_is_accepted_only_if_the_whole_one_is() {
    let (mut guarded, mut excluded) = (0, 0);
    for seed in sample(0..SEEDS) {
        let rng = &mut Rng::with_seed(seed);
        let Some((mut tree, relation, _)) = annotated(rng) else { continue };
        // At the root of a template, the guarantee would be that template's own.
        let guarantee = std::mem::take(&mut tree[0].attributes);
        let [mut tree, mut pieces] = [(); 2].map(|()| Tree::new(Kind::Sequence, [tree.clone()]));
        pieces.cut_templates("Over", rng);
        pieces[0].template = None;
        (pieces[0].attributes, tree[0].attributes) = (guarantee.clone(), guarantee.clone());
        let proves_own =
            relation != Relation::NeverWith && add_own_proofs(&mut pieces, &guarantee[0], seed);
        if is_accepted(&pieces, relation, seed) {
            assert!(is_accepted(&tree, relation, seed), "seed {seed}: {pieces}");
            let hides =
                pieces.ids().any(|id| pieces[id].label.is_some() && pieces.owner(id).is_some());
            guarded += usize::from(hides && proves_own);
            excluded += usize::from(hides && relation == Relation::NeverWith);
        }
    }
    assert!(guarded > share(10) && excluded > share(100), "too tame: {guarded}, {excluded}");
}

/// Gives each template the root's `guarantee` for each child of which it holds. Returns whether there is one.
fn add_own_proofs(tree: &mut Tree, guarantee: &str, salt: u64) -> bool {
    let mut has_any = false;
    for root in tree.ids().rev() {
        for child in 0..tree[root].template.as_ref().map_or(0, |it| it.children.len()) {
            let mut trial = tree.clone();
            let own = guarantee.replace("(a ", &format!("(child{child} "));
            trial[root].template.iter_mut().for_each(|it| it.attributes.push(own.clone()));
            let (bare, spell) = spelled(&trial, Relation::OnlyWhile, salt);
            if compiled::accepts_template(&bare, root, &spell) {
                drop(spell);
                (*tree, has_any) = (trial, true);
            }
        }
    }
    has_any
}

#[test]
fn a_cut_tree_is_accepted_only_if_the_whole_one_is_and_keeps_its_word() {
    let (mut sound, mut refused, mut through_subtrees) = (0, [0; 3], 0);
    for seed in sample(0..SEEDS) {
        let rng = &mut Rng::with_seed(seed);
        let Some((tree, relation, wanted)) = annotated(rng) else { continue };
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
    assert!(through_subtrees > share(100), "only {through_subtrees} proofs went through a subtree");
    if is_full() {
        assert!(guard + exclusion < sound / 20, "{refused:?} of {sound} sound trees are refused");
    }
}
