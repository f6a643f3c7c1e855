//! How any node starts, ends and is halted. The rule of each kind is in [`rules`].

mod rules;
mod values;

use std::mem::take;

use crate::state::Memory;
use crate::{Event, Holder, Kind, Leaf, NodeId, Oracle, Panic, Status, Tree};

type Outcome = Result<Status, Panic>;

/// One tick or halt in progress.
pub(crate) struct Interpreter<'a> {
    tree: &'a Tree,
    memory: &'a mut [Memory],
    oracle: &'a mut dyn Oracle,
    /// The branches that a task would displace if it started now.
    threatened: Vec<NodeId>,
}

impl<'a> Interpreter<'a> {
    pub fn new(tree: &'a Tree, memory: &'a mut [Memory], oracle: &'a mut dyn Oracle) -> Self {
        Self { tree, memory, oracle, threatened: Vec::new() }
    }

    pub fn tick(&mut self, id: NodeId) -> Outcome {
        let starts = !self.memory[id].live;
        if starts {
            self.start(id)?;
        }
        let status = self.apply_rule(id, starts)?;
        if status == Status::Running {
            self.memory[id].live = true;
        } else {
            self.halt_all(&self.tree.children(id))?;
            self.end(id, status == Status::Success);
        }
        let is_instant_let = matches!(self.tree[id].kind, Kind::Let(Leaf::Command | Leaf::Instant));
        let made = (is_instant_let && status == Status::Success).then(|| self.oracle.value(id));
        self.oracle.event(id, Event::Result(status));
        if let Some(value) = made {
            self.rebind(id, value, &self.tree.scope(id))?;
        }
        Ok(status)
    }

    pub fn halt(&mut self, id: NodeId) -> Result<(), Panic> {
        if !self.memory[id].live {
            return Ok(());
        }
        self.halt_all(&self.tree.children(id))?;
        self.clean_up(id)?;
        let told = matches!(self.tree[id].kind, Kind::Leaf(Leaf::Node | Leaf::Task) | Kind::Let(_));
        // A leaf is halted once, even if it panics at that.
        let halted = if told { self.oracle.halt(id) } else { Ok(()) };
        self.end(id, false);
        self.oracle.event(id, Event::Halt);
        halted
    }

    fn start(&mut self, id: NodeId) -> Result<(), Panic> {
        let kind = self.tree[id].kind;
        if self.tree.preempts(id) {
            let mut displaced = self.threatened.clone();
            displaced.sort_unstable();
            self.halt_all(&displaced)?;
        }
        let is_threatened = self.threatened.iter().any(|&branch| self.memory[branch].live);
        if kind == Kind::Leaf(Leaf::Command) && is_threatened && !self.tree.is_in_clean_up(id) {
            let mut cut_off = self.tree.cut_off_by(id);
            cut_off.retain(|branch| self.threatened.contains(branch));
            self.halt_all(&cut_off)?;
        }
        self.oracle.event(id, Event::Start);
        if kind.is_task() {
            self.show_values(id);
            self.oracle.create(id)?;
        }
        // These are live only once they give Running, which matters if they panic first.
        self.memory[id].live = !matches!(
            kind,
            Kind::Leaf(Leaf::Command | Leaf::Instant | Leaf::Polled | Leaf::Node)
                | Kind::Let(Leaf::Command | Leaf::Instant)
        );
        self.memory[id].owes_clean_up = kind == Kind::Finally;
        Ok(())
    }

    fn end(&mut self, id: NodeId, succeeded: bool) {
        self.end_values(id, succeeded);
        self.memory[id] = Memory { kept: self.memory[id].kept, ..Memory::default() };
        let kind = self.tree[id].kind;
        if kind == Kind::Subtree(Holder::Task) {
            self.forget_places(id);
            self.memory[self.tree.span(id)].fill(Memory::default());
        }
        if matches!(kind, Kind::Leaf(Leaf::Task) | Kind::Let(Leaf::Task)) {
            self.oracle.discard(id);
        }
    }

    fn clean_up(&mut self, id: NodeId) -> Result<(), Panic> {
        if take(&mut self.memory[id].owes_clean_up) {
            self.tick(self.tree.children(id)[1])?;
        }
        Ok(())
    }

    fn halt_all(&mut self, ids: &[NodeId]) -> Result<(), Panic> {
        for &id in ids {
            if self.memory[id].live {
                self.halt(id)?;
                self.end_halted_scopes(id, ids);
            }
        }
        Ok(())
    }

    /// Ticks `child` so that it halts `rivals` before it starts a task, or else if it is Running.
    fn tick_instead(&mut self, child: NodeId, rivals: &[NodeId]) -> Outcome {
        let outer = self.threatened.len();
        self.threatened.extend(rivals);
        let status = self.tick(child)?;
        self.threatened.truncate(outer);
        if status == Status::Running {
            self.halt_all(rivals)?;
        }
        Ok(status)
    }
}
