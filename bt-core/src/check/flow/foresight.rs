//! Whether a tick can get back to the running branch after a command. If not, that branch is
//! halted before the command, which its halt could otherwise undo.

use super::contents::{Contents, contents};
use super::parallel::{self, Thresholds};
use super::pass::Pass;
use super::summary::Flow;
use super::ways::{ANY, FAILURE, Map, RUNNING, SUCCESS, Ways, only_if, onwards};
use crate::check::class::Class;
use crate::check::table::{Count, Rule, Table, Typed};
use crate::inspect::source::Number;

/// What can still come of a tick after a command, without displacing anything.
#[derive(Clone, Copy)]
pub struct Prospect {
    /// The command, or in a tree further up, the leaf that holds it.
    node: Number,
    /// The results that this node can give.
    ways: Ways,
    /// Those that the root of its tree can give.
    of_root: Ways,
}

/// A [`Hop`] for each node of a tree, or none if no command in it can displace anything.
#[derive(Clone, Copy)]
pub struct Foresight(&'static [Hop]);

/// The way from a node up to the next earlier child of a reactive node, or else to the root.
#[derive(Clone, Copy)]
pub struct Hop {
    /// Whether there is such a node, here or in a tree above.
    displaces: bool,
    /// That node above, or 0 from the root.
    to: Number,
    /// Its results, by those of this node.
    map: Map,
    /// The same for the root.
    to_root: Map,
    /// If this node is such an earlier child: the last node of the later ones.
    last_later: Number,
    /// The result with which it moves on to them.
    moves_on: Ways,
    /// Where the `else` of a `reactive_if` begins, to which it moves on with the other result.
    otherwise: Number,
    /// Whether this node is a `focus` that displaces as it starts.
    preempts: bool,
}

impl Foresight {
    /// Knows nothing, and so never cuts a branch off.
    pub const NONE: Self = Self(&[]);

    /// What [`hops`] found.
    #[must_use]
    pub const fn new<const N: usize>(hops: &'static Option<[Hop; N]>) -> Self {
        if let Some(hops) = hops { Self(hops) } else { Self::NONE }
    }

    /// The prospect after the command `node`, if it has anything to cut off.
    #[inline]
    #[must_use]
    pub fn after_command(self, node: Number) -> Option<Prospect> {
        Some(Prospect { node, ways: SUCCESS, of_root: self.hop(node)?.to_root.success })
    }

    /// The prospect `within` the subtree that the leaf `node` holds, as this tree sees it.
    #[inline]
    #[must_use]
    pub fn after_subtree(self, node: Number, within: Prospect) -> Option<Prospect> {
        let ways = within.of_root;
        Some(Prospect { node, ways, of_root: self.hop(node)?.to_root.apply(ways) })
    }

    /// Whether the tick cannot get back to the node `running`.
    #[inline]
    #[must_use]
    pub fn cuts_off(self, Prospect { mut node, mut ways, .. }: Prospect, running: Number) -> bool {
        while let Some(hop) = self.hop(node) {
            if running <= hop.last_later {
                return ways & if running < hop.otherwise { hop.moves_on } else { FAILURE } == 0;
            }
            (node, ways) = (hop.to, hop.map.apply(ways));
        }
        false
    }

    /// Whether the `focus` numbered `node` displaces as it starts.
    #[inline]
    #[must_use]
    pub fn preempts(self, node: Number) -> bool {
        self.0.get(usize::from(node).wrapping_sub(1)).is_some_and(|hop| hop.preempts)
    }

    #[inline]
    fn hop(self, node: Number) -> Option<&'static Hop> {
        self.0.get(usize::from(node).wrapping_sub(1)).filter(|hop| hop.displaces)
    }
}

const SAME: Map = Map { success: SUCCESS, failure: FAILURE, running: RUNNING };
const UNKNOWN: Map = Map { success: ANY, failure: ANY, running: ANY };
const FROM_ROOT: Hop = Hop {
    displaces: false,
    to: 0,
    map: SAME,
    to_root: SAME,
    last_later: 0,
    moves_on: SUCCESS,
    otherwise: Number::MAX,
    preempts: false,
};

/// The hops of the branch at `top`, in a tree of at most `N` nodes, if it has a `focus`, or may have a
/// command that may have something to displace: above the branch if `displaces_above`, or else in it.
#[must_use]
pub const fn hops<const N: usize>(
    table: &'static Table,
    classes: &[&'static Class],
    top: Number,
    displaces_above: bool,
) -> Option<[Hop; N]> {
    let tree = Typed { table, classes };
    if !is_needed(tree, displaces_above) {
        return None;
    }
    let mut flows = [Flow::FAILS; N];
    Pass { flows: &mut flows, ..Pass::new(tree) }.branch(top);

    // For each list, what it can give if it goes on past the child that is being looked at.
    let (mut hops, mut rests) = ([Hop { displaces: displaces_above, ..FROM_ROOT }; N], [None; N]);
    let mut node = table.last(top);
    while node > top {
        let parent = table.parent(node);
        hops[node as usize - 1] = to_parent(tree, node, &flows, &mut rests[parent as usize - 1]);
        node -= 1;
    }
    while node < table.last(top) {
        node += 1;
        // To the template above it, a child is a tree of its own.
        if let Rule::Template = tree.rule(table.parent(node)) {
            hops[node as usize - 1] = Hop { displaces: true, ..FROM_ROOT };
            continue;
        }
        let above = hops[table.parent(node) as usize - 1];
        let hop = &mut hops[node as usize - 1];
        hop.displaces = above.displaces || hop.last_later != 0;
        hop.to_root = hop.map.and_then(above.to_root);
        if above.last_later == 0 {
            (hop.to, hop.map) = (above.to, hop.map.and_then(above.map));
        }
    }
    while node >= top {
        hops[node as usize - 1].preempts = matches!(tree.rule(node), Rule::Focus)
            && matches!(contents(tree, node), Contents::Preempts);
        node -= 1;
    }
    Some(hops)
}

const fn is_needed(tree: Typed<'_>, displaces_above: bool) -> bool {
    let (mut has_command, mut has_halt, mut is_reactive) = (false, false, false);
    let mut node = 0;
    while node < tree.table.rules.len() {
        match (tree.table.rules[node], tree.classes[node]) {
            (Rule::Focus, _) | (Rule::Control, Class::Tree(_) | Class::Task(_)) => return true,
            (Rule::Leaf, Class::Command) => has_command = true,
            (Rule::Leaf, Class::Condition | Class::Polled)
            | (Rule::Sequence | Rule::Fallback, _) => {}
            (Rule::ReactiveSequence | Rule::ReactiveFallback | Rule::ReactiveIf, _) => {
                is_reactive = true;
            }
            (Rule::Leaf, Class::Tree(_) | Class::Child(_) | Class::Slot | Class::Either(..)) => {
                (has_command, has_halt) = (true, true);
            }
            _ => has_halt = true,
        }
        node += 1;
    }
    has_command && (displaces_above || is_reactive && has_halt)
}

const fn to_parent(tree: Typed<'_>, node: Number, flows: &[Flow], rest: &mut Option<Ways>) -> Hop {
    let (table, parent) = (tree.table, tree.table.parent(node));
    let (rule, last) = (tree.rule(parent), table.last(parent));
    let mut hop = Hop { to: parent, ..FROM_ROOT };
    match rule {
        Rule::Sequence | Rule::ReactiveSequence | Rule::Checkpoint | Rule::Pipeline => {
            if let Some(rest) = *rest {
                hop.map.success = rest;
            }
        }
        Rule::Fallback | Rule::ReactiveFallback => {
            hop.moves_on = FAILURE;
            if let Some(rest) = *rest {
                hop.map.failure = rest;
            }
        }
        Rule::If | Rule::ReactiveIf if node == parent + 1 => {
            let then = table.last(node) + 1;
            hop.map.success = flows[then as usize - 1].free;
            if table.last(then) < last {
                hop.otherwise = table.last(then) + 1;
                hop.map.failure = flows[hop.otherwise as usize - 1].free;
            }
        }
        Rule::Invert => (hop.map.success, hop.map.failure) = (FAILURE, SUCCESS),
        Rule::ForceSuccess => hop.map.failure = SUCCESS,
        Rule::ForceFailure => hop.map.success = FAILURE,
        Rule::Repeat(count) => hop.map.success = after_round(count, SUCCESS),
        Rule::Retry(count) => hop.map.failure = after_round(count, FAILURE),
        Rule::Parallel(successes, failures) | Rule::Join(successes, failures) => {
            let limits = Thresholds { successes, failures, waits: matches!(rule, Rule::Join(..)) };
            hop.map = beside(table, node, flows, limits);
        }
        Rule::Alongside => {
            hop.map.running = if let Some(rest) = *rest { rest } else { RUNNING };
            if node != parent + 1 {
                hop.map.success = hop.map.running;
            }
        }
        Rule::Recovery(count) => hop.map = recovering(table, node, flows, count),
        Rule::RoundRobin(false) => match *rest {
            Some(rest) => hop.map.failure = rest,
            None => hop.map.success = FAILURE,
        },
        Rule::RoundRobin(true) | Rule::RandomFallback(_) | Rule::Ranked => {
            hop.map.failure |= flows[parent as usize - 1].free;
        }
        Rule::For | Rule::CheckpointFor => hop.map.success |= flows[node as usize - 1].free,
        Rule::AnyThreshold | Rule::Control => hop.map = UNKNOWN,
        Rule::Leaf
        | Rule::Let(_)
        | Rule::If
        | Rule::ReactiveIf
        | Rule::Match
        | Rule::ReactiveMatch
        | Rule::RebindingMatch
        | Rule::Focus
        | Rule::Once
        | Rule::Finally
        | Rule::Preempt
        | Rule::PauseWhile
        | Rule::Timeout
        | Rule::Cooldown
        | Rule::Recharge
        | Rule::RateLimit
        | Rule::RatePerRun
        | Rule::Utility
        | Rule::Weighted
        | Rule::Template => {}
    }
    *rest = Some(hop.map.apply(flows[node as usize - 1].free));
    let is_earlier = match rule {
        Rule::ReactiveSequence | Rule::ReactiveFallback => table.last(node) < last,
        Rule::ReactiveIf => node == parent + 1,
        _ => false,
    };
    Hop { last_later: if is_earlier { last } else { 0 }, ..hop }
}

/// What a loop gives at once when a round that began in this tick ends with `again`.
const fn after_round(count: Count, again: Ways) -> Ways {
    match count {
        Count::One => again,
        Count::Several | Count::Endless => RUNNING,
        Count::Unknown => again | RUNNING,
    }
}

/// What a `recovery` can give at once after each result of its child `node`.
const fn recovering(table: &Table, node: Number, flows: &[Flow], count: Count) -> Map {
    let task = table.parent(node) + 1;
    let (attempt, remedy) = (flows[task as usize - 1].free, flows[table.last(task) as usize].free);
    if node == task {
        let gives_up = only_if(matches!(count, Count::Unknown), FAILURE);
        Map { failure: onwards(remedy, attempt | FAILURE, FAILURE) | gives_up, ..SAME }
    } else {
        let once_more = only_if(!matches!(count, Count::One), remedy & RUNNING);
        Map { success: onwards(attempt, SUCCESS, FAILURE | once_more), ..SAME }
    }
}

/// What a parallel node can give after each result of its child `node`.
const fn beside(table: &Table, node: Number, flows: &[Flow], limits: Thresholds) -> Map {
    /// The work grows with the square of the children. Any more count as able to give anything.
    const MOST: usize = 32;
    let parent = table.parent(node);
    let (mut children, mut count, mut own, mut child) = ([0; MOST], 0, 0, parent + 1);
    while child <= table.last(parent) {
        if count == MOST {
            return UNKNOWN;
        }
        (children[count], own) =
            (flows[child as usize - 1].free, if child == node { count } else { own });
        (count, child) = (count + 1, table.last(child) + 1);
    }
    let (before, later) =
        (children.split_at(own).0, children.split_at(count).0.split_at(own + 1).1);
    Map {
        success: parallel::at_once(before, SUCCESS, later, limits),
        failure: parallel::at_once(before, FAILURE, later, limits),
        running: parallel::at_once(before, RUNNING, later, limits),
    }
}
