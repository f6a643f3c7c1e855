//! Which edits are tested. Both sides of one are a random tree without some of its nodes, so a node has
//! the same number in both.

use bt_model::depth::share;
use bt_model::{Generator, Holder, Kind, NodeId, Tree};
use fastrand::Rng;

pub struct Plan {
    pub seed: u64,
    pub whole: Tree,
    /// From the old side, and from the new.
    pub absent: [Absent; 2],
}

#[derive(Default)]
pub struct Absent {
    pub branches: Vec<NodeId>,
    /// Each has its first child in its place.
    pub words: Vec<NodeId>,
}

const PATCHES: usize = 36;

/// The more of sequences and clean-ups, the more there is to go wrong.
fn is_allowed(kind: Kind) -> bool {
    !matches!(
        kind,
        Kind::BindingMatch
            | Kind::BindingReactiveMatch
            | Kind::Pick
            | Kind::Subtree(Holder::Task | Holder::Boxed)
            | Kind::ForceSuccess
            | Kind::ForceFailure
            | Kind::Invert
            | Kind::Preempt
    )
}

pub fn all() -> impl Iterator<Item = Plan> {
    (crate::plan::first_seed()..)
        .map(plan)
        .filter(|plan| plan.absent.iter().any(|it| it.branches.len() + it.words.len() > 0))
        .take(share(PATCHES))
}

fn plan(seed: u64) -> Plan {
    let whole = Generator::new(seed).only(is_allowed).with_slow_clean_ups().tree(6);
    let (mut rng, mut absent) = (Rng::with_seed(seed), [Absent::default(), Absent::default()]);
    for _ in 0..4 {
        let (id, side) = (rng.usize(whole.ids()), &mut absent[rng.usize(..2)]);
        let is_word = matches!(
            whole[id].kind,
            Kind::Finally
                | Kind::Once
                | Kind::PauseWhile
                | Kind::Focus
                | Kind::Repeat(_)
                | Kind::Retry(_)
                | Kind::Timeout(_)
                | Kind::Cooldown(_)
        );
        let can_go = whole.parent(id).is_some_and(|parent| {
            let is_left = |&it: &NodeId| it != id && !side.branches.contains(&it);
            takes_any_children(whole[parent].kind) && whole.children(parent).iter().any(is_left)
        });
        if is_word {
            side.words.push(id);
        } else if can_go && !matches!(whole[id].kind, Kind::Let(_)) {
            side.branches.push(id);
        }
    }
    Plan { seed, whole, absent }
}

fn takes_any_children(kind: Kind) -> bool {
    use Kind::{
        Beside, CheckpointSequence, Fallback, Race, ReactiveFallback, ReactiveSequence, Sequence,
    };
    matches!(kind, Sequence | Fallback | ReactiveSequence | ReactiveFallback | CheckpointSequence)
        || matches!(
            kind,
            Race | Beside
                | Kind::Parallel { success: None, failure: None }
                | Kind::Join { failure: None }
        )
}
