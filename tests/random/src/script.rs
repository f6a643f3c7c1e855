//! The random inputs of a run, which both sides get alike, and the record of what they did.

use std::rc::Rc;

use bt_model::Status::{Failure, Running, Success};
use bt_model::{Event, Kind, Leaf, NodeId, Oracle, Panic, Status, Tree};
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Tick,
    Halt,
    Stopping,
    Reset,
}

/// What a leaf or an observer sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Create(NodeId),
    Tick(NodeId, Result<Status, Panic>),
    Halt(NodeId),
    Stopping(NodeId, Result<bool, Panic>),
    Drop(NodeId),
    Forget(NodeId),
    /// A value of this binder is made, read or dropped.
    Make(NodeId, u32),
    Show(NodeId, u32),
    Release(NodeId, u32),
    Event(NodeId, Event),
}

/// What one [`Command`] did.
#[derive(Debug, PartialEq, Eq)]
pub struct Step {
    pub calls: Vec<Call>,
    /// For [`Command::Stopping`], Running stands for true.
    pub outcome: Result<Option<Status>, Panic>,
}

impl Step {
    pub fn seen_by_leaves(&self) -> Self {
        let mut step = self.without(|call| matches!(call, Call::Event(..)));
        // What is dropped together, in a reset or with a task, has no order.
        let is_drop =
            |call: &Call| matches!(call, Call::Drop(_) | Call::Forget(_) | Call::Release(..));
        for drops in step.calls.chunk_by_mut(|one, next| is_drop(one) && is_drop(next)) {
            drops.sort_by_key(|call| {
                if let Call::Release(id, value) = *call { Some((id, value)) } else { None }
            });
        }
        step
    }

    /// Around a panic, it is promised only that each value is dropped once.
    pub fn without_releases(&self) -> Self {
        self.without(|call| matches!(call, Call::Release(..)))
    }

    /// Events among the calls. A task or a value may be dropped before or after the event of its end.
    pub fn timeline(&self) -> Self {
        self.without(|call| matches!(call, Call::Drop(_) | Call::Release(..)))
    }

    /// Without what a template keeps to itself: the events of its nodes, a child's wait for its own last run,
    /// and that a reset makes it anew.
    pub fn outside_templates(&self, tree: &Tree) -> Self {
        let is_child = |id| {
            tree.upwards(id).any(|it| tree[it].template.iter().any(|it| it.children.contains(&id)))
        };
        self.without(|call| match *call {
            Call::Forget(id) | Call::Event(id, Event::Result(Success | Failure)) => {
                tree.owner(id).is_some()
            }
            Call::Event(id, event) => {
                let may_be_wait = matches!(event, Event::Waiting | Event::Result(_) | Event::Halt);
                tree.owner(id).is_some()
                    || tree[id].template.is_some()
                    || may_be_wait && is_child(id)
            }
            _ => false,
        })
    }

    fn without(&self, unwanted: impl Fn(&Call) -> bool) -> Self {
        Self { calls: self.calls.iter().copied().filter(|call| !unwanted(call)).collect(), ..*self }
    }
}

/// What a tree shows of itself between ticks.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Each node, with its parent and whether it is running.
    pub nodes: Vec<(NodeId, Option<NodeId>, bool)>,
    /// The leaves that are stopping, but for those that are a whole clean-up.
    pub stopping: Vec<NodeId>,
    /// The way to each running leaf, as nodes and their positions among their siblings.
    pub paths: Vec<Vec<(NodeId, usize)>>,
}

#[derive(Clone, Default)]
pub struct Script {
    pub now: u32,
    pub calls: Vec<Call>,
    rng: Rng,
    /// Fixes the choices and arguments of one step, however often they are read.
    salt: u64,
    leaves: Rc<[Habits]>,
    /// The chances of a leaf's onward answer, of Running, of a stop that goes on, and of a panic, in percent.
    eagerness: u8,
    slowness: u8,
    inertia: u8,
    fragility: u8,
}

impl Script {
    pub fn new(tree: &Tree, rng: &mut Rng) -> Self {
        Self {
            leaves: tree.ids().map(|id| Habits::new(tree, id)).collect(),
            eagerness: [0, 40, 75, 95][rng.usize(..4)],
            slowness: rng.u8(20..70),
            inertia: [0, 30, 60, 80][rng.usize(..4)],
            fragility: [0, 0, 1, 6][rng.usize(..4)],
            ..Self::default()
        }
    }

    pub fn without_panics(self) -> Self {
        Self { fragility: 0, ..self }
    }

    /// Goes on to the next step.
    pub fn advance(&mut self, rng: &mut Rng, may_go_back: bool) {
        (self.rng, self.salt) = (rng.fork(), rng.u64(..));
        self.now = match rng.u8(..16) {
            0 => self.now + 1000,
            1 if may_go_back => self.now.saturating_sub(rng.u32(..60)),
            _ => self.now + rng.u32(..15),
        };
    }

    /// What the context's generator gives, all through this step. It is so many sixteenths, so that a
    /// draw from a range is whole in milliseconds.
    pub fn draw(&self) -> u64 {
        self.salt >> 60 << 60
    }

    fn happens(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn survive(&mut self, may_panic: bool) -> Result<(), Panic> {
        if may_panic && self.happens(self.fragility) { Err(Panic) } else { Ok(()) }
    }

    fn steady(&self, id: NodeId) -> Rng {
        Rng::with_seed(self.salt ^ id as u64)
    }
}

/// The score or weight of a child, which is often equal to another's.
fn score(survey: u64, child: usize) -> Option<u8> {
    Rng::with_seed(survey.wrapping_add(child as u64)).u8(..6).checked_sub(1)
}

struct Habits {
    /// The answer that leads further into the tree.
    onwards: Status,
    tick_may_panic: bool,
    halt_may_panic: bool,
}

impl Habits {
    fn new(tree: &Tree, id: NodeId) -> Self {
        // A panic in the halt of a task drops all of it, which the interpreter does not model.
        let in_task = tree.upwards(id).skip(1).any(|above| tree[above].kind.is_task());
        Self {
            onwards: onwards(tree, id),
            tick_may_panic: !(in_task && tree.is_in_clean_up(id)),
            halt_may_panic: !in_task,
        }
    }
}

/// Without this bias, a run would seldom get far into a large tree.
fn onwards(tree: &Tree, id: NodeId) -> Status {
    let Some(parent) = tree.parent(id) else { return Success };
    let is_last = tree.span(id).end == tree.span(parent).end;
    match tree[parent].kind {
        Kind::Invert if onwards(tree, parent) == Success => Failure,
        Kind::Invert => Success,
        _ if is_last => onwards(tree, parent),
        Kind::Fallback | Kind::ReactiveFallback => Failure,
        _ => Success,
    }
}

impl Oracle for Script {
    fn tick(&mut self, id: NodeId, leaf: Leaf) -> Result<Status, Panic> {
        let answer = self.survive(self.leaves[id].tick_may_panic).map(|()| {
            if leaf == Leaf::Command {
                Success
            } else if self.happens(self.eagerness) {
                self.leaves[id].onwards
            } else if leaf != Leaf::Instant && self.happens(self.slowness) {
                Running
            } else if self.rng.bool() {
                Success
            } else {
                Failure
            }
        });
        self.calls.push(Call::Tick(id, answer));
        answer
    }

    fn choice(&mut self, id: NodeId, options: usize) -> usize {
        self.steady(id).usize(..options)
    }

    fn scores(&mut self, id: NodeId, children: usize) -> Vec<Option<u8>> {
        let survey = self.survey(id);
        (0..children).map(|child| score(survey, child)).collect()
    }

    fn survey(&mut self, id: NodeId) -> u64 {
        self.steady(id).u64(..)
    }

    fn pick(&mut self, _: NodeId, kind: Kind, survey: u64, left: &[usize]) -> Option<usize> {
        let (left, score) = (left.iter().copied(), |child| score(survey, child));
        if kind == Kind::Ranked {
            return left.rev().filter(|&it| score(it).is_some()).max_by_key(|&it| score(it));
        }
        let is_weighted = kind != Kind::RandomFallback { is_weighted: false };
        let weight = |child| if is_weighted { score(child).unwrap_or(0) } else { 1 };
        let tickets: Vec<_> = left.flat_map(|child| vec![child; weight(child).into()]).collect();
        let drawn = (u128::from(self.draw()) * tickets.len() as u128) >> 64;
        tickets.get(usize::try_from(drawn).ok()?).copied()
    }

    fn value(&mut self, id: NodeId) -> u32 {
        let value = [0, 1, 2, 2, 2, 3][self.rng.usize(..6)];
        self.calls.push(Call::Make(id, value));
        value
    }

    fn release(&mut self, id: NodeId, value: u32) {
        self.calls.push(Call::Release(id, value));
    }

    fn show(&mut self, binder: NodeId, value: u32) {
        self.calls.push(Call::Show(binder, value));
    }

    fn now(&mut self) -> u32 {
        self.now
    }

    fn argument(&mut self, id: NodeId) -> u32 {
        [0, 1, 2, 3, 20, 40][self.steady(id).usize(..6)]
    }

    fn part_of(&mut self, _: NodeId, width: u32) -> u32 {
        width / 16 * (self.draw() >> 60) as u32
    }

    fn event(&mut self, id: NodeId, event: Event) {
        self.calls.push(Call::Event(id, event));
    }

    fn create(&mut self, id: NodeId) -> Result<(), Panic> {
        self.survive(true).map(|()| self.calls.push(Call::Create(id)))
    }

    fn halt(&mut self, id: NodeId) -> Result<(), Panic> {
        self.calls.push(Call::Halt(id));
        self.survive(self.leaves[id].halt_may_panic)
    }

    fn stopping(&mut self, id: NodeId) -> Result<bool, Panic> {
        let answer =
            self.survive(self.leaves[id].halt_may_panic).map(|()| self.happens(self.inertia));
        self.calls.push(Call::Stopping(id, answer));
        answer
    }

    fn pauses(&mut self, id: NodeId) -> bool {
        self.steady(id).u8(..5) < 2
    }

    fn discard(&mut self, id: NodeId) {
        self.calls.push(Call::Drop(id));
    }

    fn forget(&mut self, id: NodeId) {
        self.calls.push(Call::Forget(id));
    }
}
