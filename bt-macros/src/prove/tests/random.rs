//! Random trees with random guarantees, against the exhaustive search.

use std::collections::{BTreeMap, HashSet};

use bt_model::depth::{is_full, sample, share};
use bt_model::{Argument, Event, Generator, Holder, Kind, Leaf, NodeId, Status, Tree};
use fastrand::Rng;

use super::exhaustive::{Log, Subject, searchable, with_least_delay};
use super::parsed;
use crate::prove::automata::step::End;
use crate::prove::budget::Budget;
use crate::prove::rules::turn::Note;
use crate::prove::verdict::{Scene, decide_within};
use crate::prove::{Cache, Claim, Verdict, decide};
use crate::syntax::{Guarantee, Relation};

const SEEDS: u64 = 300;

#[test]
fn verdicts_and_runs_agree_with_an_exhaustive_search() {
    let mut lengths = BTreeMap::<_, usize>::new();
    for seed in sample(0..SEEDS) {
        let case = Case::new(seed, 4, |kind| !is_overestimated(kind));
        let root = parsed(&case.source);
        let mut cache = Cache::default();
        for (guarantee, claim) in super::claims(&root) {
            let subject = case.subject(guarantee);
            let context = format!("seed {seed}, {}: {}", guarantee.relation.name(), case.source);
            let length = subject.shortest_violation();
            // A small tree never needs slicing, so it is asked for.
            for is_sliced in [false, true] {
                let claim = &mut Claim { is_sliced, ..claim.clone() };
                match decide_within(claim, &mut cache, &mut { Budget::PROOF }) {
                    Verdict::Holds => assert_eq!(None, length, "{context}"),
                    Verdict::Broken(run) => {
                        assert_eq!(Some(run.len()), length, "{context}");
                        assert!(case.replays(&subject, &run), "{context}");
                    }
                    _ => panic!("undecided: {context}"),
                }
            }
            *lengths.entry((guarantee.relation.name(), length)).or_default() += 1;
        }
    }
    let wanted: &[_] = if is_full() { &[None, Some(1), Some(2)] } else { &[Some(1)] };
    for relation in Relation::ALL {
        for &length in wanted {
            assert!(lengths.contains_key(&(relation.name(), length)), "too tame: {lengths:?}");
        }
    }
}

#[test]
fn what_is_proved_around_a_users_node_a_loop_or_a_focus_is_true() {
    let mut proved = 0;
    for seed in sample(0..5 * SEEDS) {
        let case = Case::new(seed, 3, |_| true);
        if !case.tree.ids().any(|id| is_overestimated(case.tree[id].kind)) {
            continue;
        }
        let root = parsed(&case.source);
        for (guarantee, claim) in super::claims(&root) {
            if let Verdict::Holds = decide(&claim, &mut Cache::default()) {
                let subject = case.subject(guarantee);
                assert_eq!(subject.shortest_violation(), None, "seed {seed}: {}", case.source);
                proved += 1;
            }
        }
    }
    assert!(proved >= share(20), "only {proved} proofs");
}

/// A proof allows these more than the interpreter can do with them, such as a list of any length.
fn is_overestimated(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Beside
            | Kind::Pick
            | Kind::For
            | Kind::CheckpointFor
            | Kind::Focus
            | Kind::RateLimit { per_run: true, .. }
            | Kind::Let(Leaf::Task)
    )
}

/// A tree with some nodes labelled `a` and `b`, which claims all three relations of them.
struct Case {
    tree: Tree,
    /// The nodes that the macro sees, in its order.
    visible: Vec<NodeId>,
    source: String,
}

impl Case {
    fn new(seed: u64, most_leaves: usize, allowed: fn(Kind) -> bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let random = searchable(Generator::new(seed).only(allowed), rng.usize(2..=most_leaves));
        let mut tree = opened(&random, 0, false, &mut rng);
        let is_hidden =
            |id| (0..id).any(|above| tree[above].kind.is_leaf() && tree.span(above).contains(&id));
        let visible: Vec<_> = tree.ids().filter(|&id| !is_hidden(id)).collect();
        let mut named = rng.choose_multiple(&visible[1..], 2 + usize::from(seed.is_multiple_of(3)));
        // With `b` first, a guarantee seldom breaks at once.
        if rng.u8(..4) > 0 {
            named.sort_unstable();
        }
        for (&id, name) in named.into_iter().zip(["b", "a", if rng.bool() { "a" } else { "b" }]) {
            tree[id].label = Some(name.to_owned());
        }
        let not = if seed.is_multiple_of(4) { "!" } else { "" };
        tree[0].attributes =
            vec![format!("ensure(a only_while {not}b, a only_after {not}b, a never_with b)")];
        let source = tree.source(0, &|_| "leaf".to_owned());
        Self { tree, visible, source }
    }

    fn subject(&self, guarantee: &Guarantee) -> Subject<'_> {
        let wanted = if guarantee.negation.is_some() { Status::Failure } else { Status::Success };
        Subject { tree: &self.tree, relation: guarantee.relation, wanted, lingers: false }
    }

    /// Whether the interpreter can call and halt the leaves just as `run` says, and then violate.
    fn replays(&self, subject: &Subject<'_>, run: &[Scene<'_>]) -> bool {
        let mut worlds = HashSet::from([subject.start()]);
        for (position, scene) in run.iter().enumerate() {
            let told = self.told(scene);
            let transitions = worlds.iter().flat_map(|world| subject.transitions(world));
            let mut matching = transitions.filter(|transition| {
                let is_of_leaf = |it: &&(NodeId, Event)| {
                    matches!(it.1, Event::Result(_) | Event::Halt)
                        && self.tree[it.0].kind.is_leaf()
                        && self.visible.contains(&it.0)
                };
                transition.is_halt == (scene.end == End::Halted)
                    && transition.log.iter().filter(is_of_leaf).eq(&told)
            });
            if position + 1 == run.len() {
                return matching.any(|transition| transition.violates);
            }
            worlds = matching.map(|transition| transition.to).collect();
        }
        false
    }

    fn told(&self, scene: &Scene<'_>) -> Log {
        let events = scene.events.iter().filter_map(|event| {
            let happening = match event.note {
                Note::Leaf(End::SUCCESS) => Event::Result(Status::Success),
                Note::Leaf(End::FAILURE) => Event::Result(Status::Failure),
                Note::Leaf(End::Running) => Event::Result(Status::Running),
                Note::Leaf(_) => Event::Halt,
                _ => return None,
            };
            Some((self.visible[usize::from(event.node.number) - 1], happening))
        });
        events.collect()
    }
}

/// The branch at `id` as the macro must take it: each leaf may start a task or not, and each timer
/// may run out at any time.
fn opened(tree: &Tree, id: NodeId, in_clean_up: bool, rng: &mut Rng) -> Tree {
    let kind = match tree[id].kind {
        Kind::Leaf(_) if in_clean_up => return Tree::leaf(Leaf::Instant),
        Kind::Subtree(_) => return opened(tree, id + 1, in_clean_up, rng),
        Kind::Leaf(_) | Kind::Wait(_) => {
            let either = Tree::new(Kind::Match, [Leaf::Polled, Leaf::Task].map(Tree::leaf));
            let leaf = if has_rivals(tree, id) {
                Tree::new(Kind::Subtree(Holder::Value), [either])
            } else {
                Tree::leaf(Leaf::Polled)
            };
            // A leaf that can give any result at once leaves little for later ticks to find.
            let twice = Some(Argument::Fixed(2));
            let tamers =
                [Kind::ForceSuccess, Kind::ForceFailure, Kind::Repeat(twice), Kind::Retry(twice)];
            return match tamers.get(rng.usize(..8)) {
                Some(&kind) => Tree::new(kind, [leaf]),
                None => leaf,
            };
        }
        Kind::Timeout(Argument::Drawn(..)) => Kind::Timeout(Argument::Drawn(0, 2)),
        Kind::Timeout(_) => Kind::Timeout(Argument::Read),
        kind => with_least_delay(kind),
    };
    let children = tree.children(id).into_iter().enumerate();
    Tree::new(
        kind,
        children.map(|(at, child)| {
            opened(tree, child, in_clean_up || kind == Kind::Finally && at == 1, rng)
        }),
    )
}

/// Whether a task here could displace anything. If not, trying one would only slow the search.
fn has_rivals(tree: &Tree, id: NodeId) -> bool {
    tree.parent(id).is_some_and(|parent| match tree[parent].kind {
        Kind::Pick => true,
        Kind::ReactiveSequence | Kind::ReactiveFallback | Kind::ReactiveIf
            if tree.span(id).end < tree.span(parent).end =>
        {
            true
        }
        _ => has_rivals(tree, parent),
    })
}
