//! Guarantees of trees whose stops and clean-ups take time.

use bt_model::depth::{sample, share};
use bt_model::{Generator, Holder, Kind, Leaf, NodeId, Status, Tree};
use fastrand::Rng;

use super::{compiled, cut, with_short_times};
use crate::prove::tests::exhaustive::{Subject, searchable};
use crate::syntax::Relation;

/// For a longer run: `BT_FULL=1 STOP_CASES=100000 cargo test --release -p bt-macros stops`.
const SEEDS: u64 = 3000;

/// Most searches end far sooner, and a few would take minutes.
const MOVES: usize = 20_000;

/// The words that begin a stop, or decide who waits for one.
fn has_to_do_with_stops(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Leaf(_)
            | Kind::ReactiveSequence
            | Kind::ReactiveFallback
            | Kind::ReactiveIf
            | Kind::ReactiveMatch
            | Kind::Fallback
            | Kind::Race
            | Kind::Finally
            | Kind::Preempt
            | Kind::ForceSuccess
            | Kind::ForceFailure
    )
}

/// A tree that claims `a relation b` of some of its leaves and branches.
fn case(rng: &mut Rng, relation: Relation, not: &str) -> Option<Tree> {
    let allowed: fn(Kind) -> bool =
        if rng.bool() { has_to_do_with_stops } else { |kind| !matches!(kind, Kind::Subtree(_)) };
    let generator = Generator::new(rng.u64(..)).only(allowed).with_slow_clean_ups();
    let mut tree = with_short_times(searchable(generator, rng.usize(2..=4)));
    if tree.ids().filter(|&id| tree[id].kind.is_leaf()).count() > 6 {
        return None;
    }
    let nodes: Vec<NodeId> =
        tree.ids().skip(1).filter(|&id| tree[id].kind.is_leaf() || rng.u8(..4) == 0).collect();
    let mut named = rng.choose_multiple(nodes, 2);
    // With `b` first, a guarantee seldom breaks at once.
    named.sort_unstable();
    for (id, name) in named.into_iter().zip(["b", "a"]) {
        tree[id].label = Some(name.to_owned());
    }
    if rng.u8(..3) == 0 {
        tree = cut(&tree, 0, &[Holder::Value, Holder::Task], rng);
    }
    for id in tree.ids() {
        if id == 0 || matches!(tree[id - 1].kind, Kind::Subtree(_)) {
            tree[id].attributes.push("allow(starvation, late_halt, lost_memory)".to_owned());
        }
    }
    tree[0].attributes.push(format!("ensure(a {} {not}b)", relation.name()));
    Some(tree)
}

fn is_accepted(tree: &Tree) -> bool {
    compiled::refusals(tree, &|_| "leaf".to_owned()).is_empty()
}

#[test]
fn what_is_accepted_holds_however_long_a_stop_takes() {
    let seeds = std::env::var("STOP_CASES").map_or(SEEDS, |cases| cases.parse().unwrap());
    let (mut accepted, mut wrong) = ([0; 3], Vec::new());
    for seed in sample(0..seeds) {
        let rng = &mut Rng::with_seed(seed);
        let which = rng.usize(..3);
        let relation = Relation::ALL[which];
        let is_negated = relation != Relation::NeverWith && rng.u8(..3) == 0;
        let (not, wanted) = if is_negated { ("!", Status::Failure) } else { ("", Status::Success) };
        if let Some(tree) = case(rng, relation, not).filter(is_accepted) {
            let subject = Subject { tree: &tree, relation, wanted, lingers: true };
            let violation = subject.shortest_violation_within(MOVES);
            wrong.extend(violation.map(|_| format!("seed {seed}: {tree}")));
            accepted[which] += 1;
        }
    }
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(accepted.iter().all(|&count| count > share(seeds) / 100), "too tame: {accepted:?}");
}

/// The tree is refused if the interpreter can break its guarantee, and else accepted.
#[track_caller]
fn check(relation: Relation, mut tree: Tree, holds: bool) {
    let claim = format!("ensure(a {} b)", relation.name());
    tree[0].attributes = vec![claim, "allow(starvation, late_halt)".to_owned()];
    let subject = Subject { tree: &tree, relation, wanted: Status::Success, lingers: true };
    assert_eq!(subject.shortest_violation().is_none(), holds, "the interpreter: {tree}");
    assert_eq!(is_accepted(&tree), holds, "the checks: {tree}");
}

fn a(leaf: Leaf) -> Tree {
    Tree::leaf(leaf).labelled("a")
}

fn b(leaf: Leaf) -> Tree {
    Tree::leaf(leaf).labelled("b")
}

fn condition() -> Tree {
    Tree::leaf(Leaf::Instant)
}

fn finally(body: Tree, clean_up: Tree) -> Tree {
    Tree::new(Kind::Finally, [body, clean_up])
}

fn subtree(tree: Tree) -> Tree {
    Tree::new(Kind::Subtree(Holder::Value), [tree])
}

#[test]
fn a_guard_does_not_wait_for_the_later_child_to_stop() {
    let tree = |action, later| {
        Tree::new(Kind::ReactiveFallback, [Tree::new(Kind::Sequence, [condition(), action]), later])
    };
    let in_clean_up = || finally(Tree::leaf(Leaf::Polled), b(Leaf::Polled));
    for (action, later, holds) in [
        (a(Leaf::Polled), b(Leaf::Task), false),
        (a(Leaf::Node), in_clean_up(), false),
        (subtree(a(Leaf::Polled)), subtree(b(Leaf::Node)), false),
        (a(Leaf::Polled), b(Leaf::Polled), true),
        (a(Leaf::Task), b(Leaf::Task), true),
        (a(Leaf::Task), in_clean_up(), true),
        (Tree::new(Kind::Preempt, [a(Leaf::Node)]), b(Leaf::Task), true),
    ] {
        check(Relation::NeverWith, tree(action, later), holds);
    }
}

#[test]
fn a_branch_waits_for_its_rival_unless_it_guards_a_child_that_waits() {
    let guarding = |action| {
        let guard = Tree::new(Kind::Fallback, [condition(), action]);
        Tree::new(Kind::ReactiveSequence, [guard, Tree::leaf(Leaf::Task)])
    };
    for (branch, holds) in [
        (a(Leaf::Polled), true),
        (guarding(a(Leaf::Task)), true),
        (guarding(a(Leaf::Polled)), false),
        (Tree::new(Kind::Preempt, [guarding(a(Leaf::Polled))]), false),
    ] {
        let tree = Tree::new(Kind::ReactiveIf, [condition(), b(Leaf::Task), branch.clone()]);
        check(Relation::NeverWith, tree, holds);
        check(Relation::NeverWith, Tree::new(Kind::ReactiveMatch, [branch, b(Leaf::Task)]), holds);
    }
}

#[test]
fn a_slow_clean_up_runs_beside_a_parallel_sibling() {
    for (leaf, holds) in [(Leaf::Polled, false), (Leaf::Command, true)] {
        let tree = Tree::new(Kind::Race, [finally(condition(), a(leaf)), b(Leaf::Task)]);
        check(Relation::NeverWith, tree, holds);
    }
}

#[test]
fn a_result_that_is_kept_back_is_older_than_its_tick() {
    for (leaf, holds) in [(Leaf::Polled, false), (Leaf::Command, true)] {
        let guard = finally(b(Leaf::Instant), Tree::leaf(leaf));
        let tree = |action| Tree::new(Kind::ReactiveSequence, [guard.clone(), action]);
        check(Relation::OnlyWhile, tree(a(Leaf::Polled)), holds);
        check(Relation::OnlyWhile, tree(subtree(a(Leaf::Polled))), holds);
        check(Relation::OnlyAfter, tree(a(Leaf::Polled)), true);
    }
}

#[test]
fn a_slow_clean_up_needs_its_condition_on_every_tick() {
    for (word, leaf, holds) in [
        (Kind::Sequence, Leaf::Command, true),
        (Kind::Sequence, Leaf::Polled, false),
        (Kind::ReactiveSequence, Leaf::Task, true),
    ] {
        let clean_up = Tree::new(word, [b(Leaf::Instant), a(leaf)]);
        check(Relation::OnlyWhile, finally(Tree::leaf(Leaf::Task), clean_up), holds);
    }
}

#[test]
fn a_subtree_in_a_clean_up_is_not_behind_the_condition_outside() {
    let tidy = || finally(Tree::leaf(Leaf::Polled), subtree(a(Leaf::Command)));
    for branch in [tidy(), subtree(tidy())] {
        let tree = Tree::new(Kind::ReactiveSequence, [b(Leaf::Instant), branch]);
        check(Relation::OnlyWhile, tree.clone(), false);
        check(Relation::OnlyAfter, tree, true);
    }
}
