//! What every tree promises its leaves, checked without the interpreter's help.

use std::collections::BTreeSet;

use bt_model::{Kind, Leaf, NodeId, Status, Tree};

use crate::script::{Call, Command, Step};

pub struct Promises<'a> {
    tree: &'a Tree,
    /// The node leaves and task leaves that are owed an end.
    running: BTreeSet<NodeId>,
    /// The task leaves that have not been dropped.
    alive: BTreeSet<NodeId>,
    /// The values that have not been dropped, each with its binder.
    values: Vec<(NodeId, u32)>,
}

type Verdict = Result<(), String>;

fn require(holds: bool, id: NodeId, otherwise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(format!("leaf {id} {otherwise}")) }
}

impl<'a> Promises<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, running: BTreeSet::new(), alive: BTreeSet::new(), values: Vec::new() }
    }

    pub fn check(&mut self, command: Command, step: &Step) -> Verdict {
        step.calls.iter().try_for_each(|&call| self.follow(call))?;
        self.check_order(command, step)?;
        let has_ended = matches!(step.outcome, Ok(status) if status != Some(Status::Running));
        if let Some(&(id, _)) = self.values.first() {
            require(
                command != Command::Reset || !has_ended,
                id,
                "keeps its value through a reset",
            )?;
        }
        match self.running.union(&self.alive).next() {
            Some(&id) => require(!has_ended, id, "outlives the run of its tree"),
            None => Ok(()),
        }
    }

    fn follow(&mut self, call: Call) -> Verdict {
        match call {
            Call::Create(id) => {
                let is_beside = |&other| runs_several(self.tree[self.fork(id, other)].kind);
                let alone = self.running.union(&self.alive).all(is_beside);
                require(alone, id, "starts before what it displaces is gone")?;
                if matches!(self.tree[id].kind, Kind::Leaf(Leaf::Task) | Kind::Let(_)) {
                    require(self.alive.insert(id), id, "is made twice")?;
                    self.running.insert(id);
                }
            }
            Call::Tick(id, Ok(Status::Running)) if self.tree[id].kind == Kind::Leaf(Leaf::Node) => {
                self.running.insert(id);
            }
            Call::Tick(id, Ok(Status::Success | Status::Failure)) => _ = self.running.remove(&id),
            Call::Halt(id) => require(self.running.remove(&id), id, "is halted while idle")?,
            Call::Drop(id) => {
                require(!self.running.contains(&id), id, "is dropped while it runs")?;
                self.alive.remove(&id);
            }
            Call::Forget(id) => require(self.running.is_empty(), id, "forgets before the halt")?,
            Call::Make(id, value) => self.values.push((id, value)),
            Call::Release(id, value) => {
                let position = self.values.iter().position(|&made| made == (id, value));
                require(
                    position.map(|at| self.values.swap_remove(at)).is_some(),
                    id,
                    "drops a value twice",
                )?;
            }
            Call::Tick(..) | Call::Show(..) | Call::Event(..) => {}
        }
        Ok(())
    }

    /// Ticks go from left to right, but for a loop's next round; so does all that a halt does.
    fn check_order(&self, command: Command, step: &Step) -> Verdict {
        let ordered = step.calls.iter().filter_map(|&call| match (command, call) {
            (Command::Tick, Call::Tick(id, _)) if !self.tree.is_in_clean_up(id) => Some(id),
            (Command::Halt | Command::Reset, Call::Tick(id, _) | Call::Halt(id)) => Some(id),
            _ => None,
        });
        ordered.collect::<Vec<_>>().windows(2).try_for_each(|pair| {
            let is_loop = |id: NodeId| {
                matches!(
                    self.tree[id].kind,
                    Kind::Repeat(_) | Kind::Retry(_) | Kind::For | Kind::CheckpointFor
                )
            };
            let loops = command == Command::Tick
                && self.tree.upwards(self.fork(pair[0], pair[1])).any(is_loop);
            require(pair[0] < pair[1] || loops, pair[1], "is called out of order")
        })
    }

    /// The lowest node that has both below it.
    fn fork(&self, one: NodeId, other: NodeId) -> NodeId {
        self.tree.upwards(one).find(|&above| self.tree.span(above).contains(&other)).unwrap_or(0)
    }
}

fn runs_several(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Parallel { .. } | Kind::Race | Kind::Join { .. } | Kind::Beside | Kind::Pick
    )
}
