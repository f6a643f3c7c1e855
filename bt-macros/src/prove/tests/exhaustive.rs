//! What `a relation b` means, said again over the events of the independent interpreter, and a
//! search through all that the interpreter can do.

use std::collections::{BTreeSet, HashSet};

use bt_model::{
    Argument, Event, Generator, Kind, Leaf, NodeId, Oracle, Panic, State, Status, Tree,
};

use crate::prove::rules::turn::Choices;
use crate::syntax::Relation;

pub type Log = Vec<(NodeId, Event)>;

/// A tree, and all that matters of its past.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct World {
    state: State,
    /// The nodes in whose current or remembered run `b` has succeeded.
    granted: BTreeSet<NodeId>,
    /// The children whose result a `once` or a `checkpoint_sequence` remembers.
    remembered: BTreeSet<NodeId>,
}

/// One tick or halt. The log stops at the violation, if there is one.
pub struct Transition {
    pub is_halt: bool,
    pub log: Log,
    pub violates: bool,
    pub to: World,
}

pub struct Subject<'a> {
    pub tree: &'a Tree,
    pub relation: Relation,
    /// The result of `b` that counts.
    pub wanted: Status,
    /// Whether nodes and tasks may take time to stop.
    pub lingers: bool,
}

impl Subject<'_> {
    pub fn start(&self) -> World {
        World {
            state: State::new(self.tree),
            granted: BTreeSet::new(),
            remembered: BTreeSet::new(),
        }
    }

    /// How many ticks and halts the shortest violation takes.
    pub fn shortest_violation(&self) -> Option<usize> {
        self.shortest_violation_within(usize::MAX)
    }

    /// The same, among the first so many `moves` of the search.
    pub fn shortest_violation_within(&self, mut moves: usize) -> Option<usize> {
        let mut seen = HashSet::from([self.start()]);
        let (mut level, mut length) = (vec![self.start()], 1);
        while !level.is_empty() {
            let mut next = Vec::new();
            for transition in level.iter().flat_map(|world| self.transitions(world)) {
                if transition.violates {
                    return Some(length);
                }
                moves = moves.checked_sub(1)?;
                if seen.insert(transition.to.clone()) {
                    next.push(transition.to);
                }
            }
            (level, length) = (next, length + 1);
        }
        None
    }

    pub fn transitions(&self, from: &World) -> impl Iterator<Item = Transition> {
        moves(self.tree, &from.state, self.lingers).map(|Move { is_halt, log, to, .. }| {
            self.transition(is_halt, log, World { state: to, ..from.clone() })
        })
    }

    fn transition(&self, is_halt: bool, mut log: Log, mut world: World) -> Transition {
        let runs =
            |name| self.tree.ids().any(|id| self.is(id, name) && self.runs(id, &world.state, &log));
        let violation = match self.relation {
            Relation::NeverWith => (runs("a") && runs("b")).then_some(log.len()),
            _ => self.first_unguarded_tick(&mut world, &log),
        };
        log.truncate(violation.unwrap_or(log.len()));
        Transition { is_halt, log, violates: violation.is_some(), to: world }
    }

    /// Beside a stop, a branch runs if a leaf in it is stopping, or has started and not ended.
    fn runs(&self, id: NodeId, state: &State, log: &Log) -> bool {
        if !self.lingers {
            return state.is_running(id);
        }
        let mut leaves = self.tree.span(id).filter(|&it| self.tree.span(it).len() == 1);
        leaves.any(|leaf| {
            // A polled leaf has no start, and does something only when it is called.
            let has_started = if self.tree[leaf].kind == Kind::Leaf(Leaf::Polled) {
                log.contains(&(leaf, Event::Result(Status::Running)))
                    && !log.contains(&(leaf, Event::Waiting))
            } else {
                !state.is_unstarted(leaf)
            };
            state.is_stopping(leaf) || state.is_running(leaf) && has_started
        })
    }

    fn is(&self, id: NodeId, name: &str) -> bool {
        self.tree[id].label.as_deref() == Some(name)
    }

    fn first_unguarded_tick(&self, world: &mut World, log: &Log) -> Option<usize> {
        let ticks = self.ticks_of_subject(log);
        let remembers = self.relation == Relation::OnlyAfter;
        for (position, &(id, event)) in log.iter().enumerate() {
            if ticks.contains(&position) && !world.granted.contains(&0) {
                return Some(position);
            }
            // The root's run lasts through its stop.
            if remembers && (id, event) == (0, Event::Start) {
                world.granted.remove(&0);
            }
            let recalls = |child| world.remembered.contains(child) && world.granted.contains(child);
            let grants = match event {
                Event::Start => remembers && self.tree.children(id).iter().any(recalls),
                event => event == Event::Result(self.wanted) && self.is(id, "b"),
            };
            if grants {
                world.granted.extend(std::iter::successors(Some(id), |&id| self.tree.parent(id)));
            }
            let ends =
                matches!(event, Event::Halt | Event::Result(Status::Success | Status::Failure));
            if remembers && ends {
                self.end_run(world, id, event);
            }
        }
        if !remembers {
            world.granted.clear();
        }
        None
    }

    fn end_run(&self, world: &mut World, id: NodeId, event: Event) {
        let succeeded = event == Event::Result(Status::Success);
        if succeeded && self.tree[id].kind == Kind::CheckpointSequence {
            for child in self.tree.children(id) {
                world.remembered.remove(&child);
                world.granted.remove(&child);
            }
        }
        match self.tree.parent(id).map(|parent| self.tree[parent].kind) {
            Some(Kind::Once) if event != Event::Halt => world.remembered.insert(id),
            Some(Kind::CheckpointSequence) if succeeded => world.remembered.insert(id),
            _ => id != 0 && world.granted.remove(&id),
        };
    }

    /// Where in the log a tick of `a` begins. One that resumes it has no event but its result.
    fn ticks_of_subject(&self, log: &Log) -> Vec<usize> {
        let events = log.iter().enumerate().filter(|(_, event)| self.is(event.0, "a"));
        let begins = events.filter_map(|(position, &(id, event))| {
            let is_below =
                |event: &&(NodeId, Event)| event.0 != id && self.tree.span(id).contains(&event.0);
            match event {
                Event::Start => Some(position),
                Event::Result(_) => {
                    Some(position - log[..position].iter().rev().take_while(is_below).count())
                }
                _ => None,
            }
        });
        begins.collect()
    }
}

/// A tree with so many `leaves`, in which one tick makes few enough choices to try them all.
pub fn searchable(mut generator: Generator, leaves: usize) -> Tree {
    let choices = |tree: &Tree| -> usize {
        let is_choice = |&id: &NodeId| {
            let kind = tree[id].kind;
            kind.is_leaf() && !tree.is_in_clean_up(id)
                || matches!(kind, Kind::BindingMatch | Kind::BindingReactiveMatch)
        };
        let factor = |kind| match kind {
            Kind::Recovery(Argument::Fixed(retries)) => 1 + retries as usize,
            Kind::Recovery(Argument::Read) => 3,
            kind => 1 + usize::from(Kind::is_loop(kind)),
        };
        let rounds = |id| tree.upwards(id).map(|it| factor(tree[it].kind)).product::<usize>();
        tree.ids()
            .filter(is_choice)
            .filter(|&id| !matches!(tree[id].kind, Kind::Subtree(_)))
            .map(rounds)
            .sum()
    };
    loop {
        let tree = generator.tree(leaves);
        let tidies = |&id: &NodeId| tree[id].kind.is_leaf() && tree.is_in_clean_up(id);
        if choices(&tree) <= leaves + 1 && tree.ids().filter(tidies).count() <= 3 {
            return tree;
        }
    }
}

/// The search's clock is before every deadline or after it, so one length stands for all but zero.
pub fn with_least_delay(kind: Kind) -> Kind {
    let only = |length, written| match written {
        Argument::Drawn(..) => Argument::Drawn(length, length + 1),
        _ => Argument::Fixed(length),
    };
    match kind {
        Kind::Wait(length) => Kind::Wait(only(1, length)),
        Kind::Timeout(limit) => Kind::Timeout(only(1, limit)),
        Kind::Cooldown(pause) => Kind::Cooldown(only(1, pause)),
        Kind::Recharge(pause) => Kind::Recharge(only(1, pause)),
        Kind::RateLimit { period, per_run } => Kind::RateLimit { period: only(1, period), per_run },
        Kind::Backoff { count, delay } => {
            Kind::Backoff { count, delay: only(bt_model::MAX_DELAY, delay) }
        }
        kind => kind,
    }
}

/// One tick or halt of the interpreter.
pub struct Move {
    pub is_halt: bool,
    pub log: Log,
    /// The loops that have started past their first item.
    pub skipping: Vec<NodeId>,
    pub to: State,
}

/// Every tick and every halt that can follow `from`. If it `lingers`, a leaf takes any time to stop.
pub fn moves(tree: &Tree, from: &State, lingers: bool) -> impl Iterator<Item = Move> {
    let mut pending = Some(Choices::default());
    std::iter::from_fn(move || {
        let (mut choices, mut to) = (pending.take()?, from.clone());
        let is_halt = to.is_running(0) && choices.choose(2) == 1;
        let mut oracle =
            Anything { choices: &mut choices, log: Log::new(), skipping: Vec::new(), lingers };
        if is_halt {
            to.halt(tree, &mut oracle).unwrap();
        } else {
            to.tick(tree, &mut oracle).unwrap();
        }
        let Anything { log, skipping, .. } = oracle;
        pending = choices.advance().then_some(choices);
        Some(Move { is_halt, log, skipping, to })
    })
}

struct Anything<'a> {
    choices: &'a mut Choices,
    log: Log,
    skipping: Vec<NodeId>,
    lingers: bool,
}

impl Oracle for Anything<'_> {
    fn stopping(&mut self, _: NodeId) -> Result<bool, Panic> {
        Ok(self.lingers && self.choices.choose(2) == 1)
    }

    fn tick(&mut self, _: NodeId, leaf: Leaf) -> Result<Status, Panic> {
        let options = match leaf {
            Leaf::Command => 1,
            Leaf::Instant => 2,
            Leaf::Polled | Leaf::Node | Leaf::Task => 3,
        };
        Ok([Status::Success, Status::Failure, Status::Running][self.choices.choose(options)])
    }

    fn choice(&mut self, _: NodeId, options: usize) -> usize {
        self.choices.choose(options)
    }

    fn value(&mut self, _: NodeId) -> u32 {
        [0, 2][self.choices.choose(2)]
    }

    fn skip_items(&mut self, id: NodeId) {
        self.skipping.push(id);
    }

    /// Before every deadline, or after it.
    fn now(&mut self) -> u32 {
        [0, u32::MAX][self.choices.choose(2)]
    }

    fn argument(&mut self, _: NodeId) -> u32 {
        [0, 1, 2, 4][self.choices.choose(4)]
    }

    fn event(&mut self, id: NodeId, event: Event) {
        self.log.push((id, event));
    }
}
