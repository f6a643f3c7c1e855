//! Starvation, late halts and lost memory: what is accepted cannot happen, and what is refused can.

use bt_model::depth::{sample, share};
use bt_model::{Holder, Kind, Leaf, NodeId, Tree};
use fastrand::Rng;

use super::runs::{Ahead, can_leave_running, effective_memories};
use super::{compiled, cut, has, is_users_node, whole};

const SEEDS: u64 = 1500;

fn refusals(tree: &Tree) -> Vec<NodeId> {
    compiled::refusals(tree, &|_| "leaf".to_owned())
}

/// A random branch with no fault of its own.
fn sound(rng: &mut Rng, most_leaves: usize) -> Tree {
    std::iter::repeat_with(|| whole(rng, most_leaves)).find(|it| refusals(it).is_empty()).unwrap()
}

/// Whether it is a `focus` that counts as a node leaf, since a command in it can halt nothing outside.
fn hides_command(tree: &Tree, id: NodeId) -> bool {
    let kinds = || tree.span(id).map(|below| tree[below].kind);
    tree[id].kind == Kind::Focus
        && kinds().any(|kind| kind == Kind::Leaf(Leaf::Command))
        && !kinds().any(|kind| kind.is_task() || matches!(kind, Kind::Finally | Kind::Preempt))
}

/// A reactive node over two sound branches.
struct Case {
    word: Kind,
    earlier: Tree,
    later: Tree,
}

impl Case {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let word =
            [Kind::ReactiveSequence, Kind::ReactiveFallback, Kind::ReactiveIf][rng.usize(..3)];
        Self { word, earlier: sound(rng, 3), later: sound(rng, 2) }
    }

    fn allowing(&self, lint: &str) -> Tree {
        let mut tree = Tree::new(self.word, [self.earlier.clone(), self.later.clone()]);
        tree[0].attributes.push(format!("allow({lint})"));
        tree
    }
}

/// Fails unless both verdicts are common, and no seed went `wrong`.
#[track_caller]
fn conclude(refused: u64, wrong: &[String]) {
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    let seeds = share(SEEDS);
    assert!((seeds / 50..seeds / 2).contains(&refused), "{refused} of {seeds} are refused");
}

#[test]
fn starvation_is_refused_where_the_later_child_cannot_go_on() {
    let (mut refused, mut wrong) = (0, Vec::new());
    for seed in sample(0..SEEDS) {
        let mut case = Case::new(seed);
        // A polled leaf differs from a node only in its halt, which is the next test's concern.
        for id in case.earlier.ids() {
            if case.earlier[id].kind == Kind::Leaf(Leaf::Node) {
                case.earlier[id].kind = Kind::Leaf(Leaf::Polled);
            }
        }
        let (tree, ahead) = (case.allowing("lost_memory"), Ahead::new(case.word, &case.earlier));
        let later_runs = can_leave_running(&case.later, |_| true);
        let is_refused = refusals(&tree).into_iter().any(|id| !hides_command(&tree, id));
        let is_right = if is_refused {
            // The search's clock can be past every deadline on every tick, which no real one is.
            let waits = |kind| matches!(kind, Kind::RateLimit { per_run: false, .. });
            // Weights that are all zero do not count as a way round.
            (!ahead.lets_run || has(&case.earlier, |kind| waits(kind) || kind == Kind::Weighted))
                && (later_runs || has(&case.later, is_users_node))
        } else {
            // Without wrapping, a `round_robin` ends the later child by failing, as a condition may.
            let is_way_round = |kind| {
                matches!(
                    kind,
                    Kind::Cooldown(_) | Kind::Recharge(_) | Kind::RoundRobin { wraps: false }
                ) || is_users_node(kind)
            };
            ahead.lets_run
                || !ahead.reaches_later
                || !later_runs
                || has(&case.earlier, is_way_round)
        };
        refused += u64::from(is_refused);
        wrong.extend((!is_right).then(|| format!("seed {seed}, refused {is_refused}: {tree}")));
    }
    conclude(refused, &wrong);
}

#[test]
fn a_node_leaf_is_refused_where_it_can_be_ticked_before_a_halt() {
    let (mut refused, mut wrong) = (0, Vec::new());
    for seed in sample(0..SEEDS) {
        let case = Case::new(seed);
        let tree = case.allowing("starvation");
        let has_node = has(&case.earlier, |kind| kind == Kind::Leaf(Leaf::Node));
        let ahead = if has_node { Ahead::new(case.word, &case.earlier) } else { Ahead::default() };
        let has_halt = |kind| matches!(kind, Kind::Leaf(Leaf::Node | Leaf::Task) | Kind::Finally);
        let later_halts = can_leave_running(&case.later, has_halt);
        let blamed = refusals(&tree).first().copied();
        let is_right = match blamed {
            // A user's node may do anything.
            Some(_) if has(&tree, is_users_node) => true,
            Some(focus) if hides_command(&tree, focus) => later_halts,
            Some(leaf) => {
                // A list may be empty, though the interpreter's constant one is not.
                let is_avoidable = ahead.avoidable.contains(&leaf)
                    || tree.upwards(leaf).any(|above| tree[above].kind.is_loop());
                later_halts && ahead.early.contains(&leaf) && is_avoidable
            }
            None => !later_halts || ahead.late.is_empty(),
        };
        refused += u64::from(blamed.is_some());
        wrong.extend((!is_right).then(|| format!("seed {seed}, blamed {blamed:?}: {tree}")));
    }
    conclude(refused, &wrong);
}

#[test]
fn a_task_is_refused_where_a_word_in_it_can_never_take_effect() {
    let (mut refused, mut wrong) = (0, Vec::new());
    for seed in sample(0..SEEDS) {
        let branch = sound(&mut Rng::with_seed(seed), 4);
        let is_refused =
            !refusals(&Tree::new(Kind::Subtree(Holder::Task), [branch.clone()])).is_empty();
        let is_lost = effective_memories(&branch, false) != effective_memories(&branch, true);
        refused += u64::from(is_refused);
        let is_right = is_refused == is_lost || has(&branch, is_users_node);
        wrong.extend((!is_right).then(|| format!("seed {seed}, refused {is_refused}: {branch}")));
    }
    conclude(refused, &wrong);
}

#[test]
fn cutting_a_tree_into_subtrees_and_templates_changes_no_verdict() {
    let (mut refused, mut wrong) = (0, Vec::new());
    for seed in sample(0..SEEDS) {
        let rng = &mut Rng::with_seed(seed);
        let tree = whole(rng, 10);
        let (pieces, mut templates) = (cut(&tree, 0, &[Holder::Value], rng), tree.clone());
        templates.cut_templates("Over", rng);
        let is_refused = !refusals(&tree).is_empty();
        refused += u64::from(is_refused);
        let differing =
            [pieces, templates].into_iter().filter(|it| refusals(it).is_empty() == is_refused);
        wrong.extend(differing.map(|it| format!("seed {seed}: {it}")));
    }
    conclude(refused, &wrong);
}
