//! Which trees are tested. The build script compiles them, and the test interprets them.
//!
//! To try others, set `BT_SEED` to a number for `cargo test`.

use bt_model::depth::{is_full, sample};
use bt_model::{Generator, Holder, Kind, Tree};

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Case {
    pub seed: u64,
    pub tree: Tree,
    pub named: bool,
    /// It is named, and is saved and loaded between steps.
    pub saved: bool,
    /// Its events and running paths are checked too, which takes twice as long to compile.
    pub observed: bool,
    /// Its times are in `Ticks`, on a counter that wraps in mid-run and never goes backwards.
    pub in_ticks: bool,
}

/// How many trees to make, of how many leaves, and of which kinds.
type Batch = (usize, usize, fn(Kind) -> bool);

const BATCHES: [Batch; 12] = [
    (40, 2, any),
    (70, 4, any),
    (30, 8, any),
    (40, 5, has_no_state),
    (20, 9, has_no_state),
    (40, 4, has_values),
    (30, 4, has_stops),
    (30, 4, has_paces),
    (1, 80, |kind| is_in_one_machine(kind) || matches!(kind, Kind::Let(_) | Kind::For)),
    // A machine of more than 254 leaves is cut into chunks.
    (2, 260, is_jumps),
    // A word with state counts as several.
    (1, 100, is_in_one_machine),
    (1, 100, |kind| matches!(kind, Kind::Leaf(_) | Kind::CheckpointSequence)),
];

/// The same for trees out of which named trees that take children are cut.
const CUT_BATCHES: [Batch; 4] =
    [(10, 5, any), (6, 7, has_no_state), (6, 4, has_values), (10, 4, has_stops)];

fn any(_: Kind) -> bool {
    true
}

/// Leaves, and what the compiler turns into nothing but jumps.
fn is_jumps(kind: Kind) -> bool {
    use Kind::{
        Fallback, ForceFailure, ForceSuccess, If, Invert, Leaf, ReactiveFallback, ReactiveIf,
        ReactiveSequence, Sequence,
    };
    matches!(kind, Leaf(_) | Invert | ForceSuccess | ForceFailure | If | ReactiveIf)
        || matches!(kind, Sequence | Fallback | ReactiveSequence | ReactiveFallback)
}

fn is_in_one_machine(kind: Kind) -> bool {
    use Kind::{CheckpointSequence, Cooldown, Finally, Once, Repeat, Retry, Timeout};
    is_jumps(kind)
        || matches!(kind, CheckpointSequence | Finally | Kind::Preempt | Once)
        || matches!(kind, Repeat(_) | Retry(_) | Timeout(_) | Cooldown(_))
}

/// The jumps, and the boundaries that the order of halts must cross.
fn has_no_state(kind: Kind) -> bool {
    is_jumps(kind) || matches!(kind, Kind::Subtree(_) | Kind::Finally | Kind::Preempt)
}

/// Values, and the words under which they displace one another or are kept.
fn has_values(kind: Kind) -> bool {
    use Kind::{
        BindingReactiveMatch, CheckpointSequence, Finally, Let, ReactiveFallback, ReactiveIf,
        ReactiveSequence, Sequence,
    };
    matches!(kind, Kind::Leaf(_) | Let(_) | BindingReactiveMatch | Finally | CheckpointSequence)
        || matches!(kind, Sequence | ReactiveSequence | ReactiveFallback | ReactiveIf)
        || kind.is_loop()
}

/// What stops slowly, and the words that halt it, wait for it or pause it.
fn has_stops(kind: Kind) -> bool {
    use Kind::{
        Finally, PauseWhile, Pick, Race, ReactiveFallback, ReactiveIf, ReactiveMatch, Sequence,
    };
    matches!(
        kind,
        Kind::Leaf(_) | Kind::Wait(_) | Kind::Subtree(_) | Kind::Timeout(_) | Kind::Cooldown(_)
    ) || matches!(kind, Finally | PauseWhile | Pick | Race | ReactiveFallback | ReactiveIf)
        || matches!(kind, ReactiveMatch | Sequence)
}

/// The words with a timer or a turn of their own, and what restarts, halts or pauses them.
fn has_paces(kind: Kind) -> bool {
    use Kind::{Alongside, PauseWhile, Pipeline, ReactiveFallback, Recharge, Recovery};
    matches!(kind, Kind::Leaf(_) | Kind::Subtree(_) | Kind::RoundRobin { .. })
        || matches!(kind, Kind::RateLimit { .. } | Kind::Backoff { .. } | Recharge(_))
        || matches!(kind, Alongside | PauseWhile | Pipeline | ReactiveFallback | Recovery(_))
}

pub fn first_seed() -> u64 {
    option_env!("BT_SEED").map_or(0, |seed| seed.parse().expect("a number"))
}

/// A large tree takes as long to compile as a whole sample of the others.
pub fn cases() -> impl Iterator<Item = Case> {
    sample(all_cases()).filter(|case| is_full() || case.tree.ids().len() < 64)
}

fn all_cases() -> impl Iterator<Item = Case> {
    let batches = BATCHES.map(|it| (it, false)).into_iter().chain(CUT_BATCHES.map(|it| (it, true)));
    let shapes = batches.flat_map(|batch| (0..batch.0.0).map(move |nth| (nth, batch)));
    shapes.zip(first_seed()..).map(|((nth, ((_, leaves, kinds), is_cut)), seed)| {
        let mut tree = Generator::new(seed).only(kinds).with_slow_clean_ups().tree(leaves);
        let (named, observed) = (nth % 4 == 1, nth % 3 == 0);
        let saved = nth % 8 == 5 || nth % 8 == 1 && leaves < 8 || nth == 0 && leaves > 64;
        if is_cut {
            tree.cut_templates(&format!("Tree{seed}Over"), &mut fastrand::Rng::with_seed(seed));
        }
        for id in tree.ids() {
            if saved && tree[id].kind == Kind::Subtree(Holder::Boxed) {
                tree[id].kind = Kind::Subtree(Holder::Value);
            }
            if id == 0
                || tree[id].template.is_some()
                || matches!(tree[id - 1].kind, Kind::Subtree(_))
            {
                tree[id].attributes.push("allow(starvation, late_halt, lost_memory)".into());
            }
            tree[id].label = observed.then(|| format!("n{id}"));
        }
        Case { seed, tree, named: named || saved, saved, observed, in_ticks: nth % 5 < 2 }
    })
}
