//! The context and the leaves that most tests share. They write down every call.
//!
//! In a transcript, `go` is a tick of that leaf, `+go` makes a task, and `-go` is a halt.

use std::collections::HashMap;
use std::mem::take;
use std::time::Duration;

use bt_core::{Clock, Node, Status};

#[derive(Default)]
pub struct World {
    pub now: Duration,
    /// For closures to read.
    pub number: u32,
    pub list: Vec<&'static str>,
    pub scores: [f32; 3],
    answers: HashMap<&'static str, Status>,
    calls: Vec<String>,
}

impl World {
    /// Sets answers such as `a=F go=S`, which persist, and gives the transcript of one tick.
    pub fn tick(&mut self, tree: &mut impl Node<Self>, answers: &'static str) -> String {
        self.set(answers);
        let status = tree.tick(self);
        self.note(format!("=> {status:?}"));
        self.transcript()
    }

    pub fn halt(&mut self, tree: &mut impl Node<Self>) -> String {
        tree.halt(self);
        self.transcript()
    }

    pub fn set(&mut self, answers: &'static str) {
        self.answers.extend(answers.split_whitespace().map(
            |answer| match answer.split_once('=') {
                Some((leaf, "S")) => (leaf, Status::Success),
                Some((leaf, "F")) => (leaf, Status::Failure),
                Some((leaf, "R")) => (leaf, Status::Running),
                _ => panic!("`{answer}` is not an answer"),
            },
        ));
    }

    /// The calls since the last transcript.
    pub fn transcript(&mut self) -> String {
        take(&mut self.calls).join(" ")
    }

    pub fn note(&mut self, call: impl Into<String>) {
        self.calls.push(call.into());
    }

    /// An instant leaf, which succeeds unless told otherwise.
    pub fn check(&mut self, name: &str) -> bool {
        self.note(name);
        self.answers.get(name) != Some(&Status::Failure)
    }

    /// A polled leaf, which is Running unless told otherwise.
    pub fn poll(&mut self, name: &str) -> Status {
        self.note(name);
        self.answers.get(name).copied().unwrap_or(Status::Running)
    }

    /// A task.
    pub fn start(&mut self, name: &'static str) -> Act {
        self.note(format!("+{name}"));
        Act(name)
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

/// A node, which is Running unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Act(pub &'static str);

impl Node<World> for Act {
    fn tick(&mut self, world: &mut World) -> Status {
        world.poll(self.0)
    }

    fn halt(&mut self, world: &mut World) {
        world.note(format!("-{}", self.0));
    }
}

/// A node that succeeds, and writes down how often it has been ticked since it last forgot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally(pub u32);

impl Tally {
    pub fn new(from: u32) -> Self {
        Self(from)
    }
}

impl Node<World> for Tally {
    fn tick(&mut self, world: &mut World) -> Status {
        self.0 += 1;
        world.note(format!("#{}", self.0));
        Status::Success
    }

    fn forget(&mut self) {
        self.0 = 0;
    }
}

pub fn a(world: &mut World) -> bool {
    world.check("a")
}

pub fn b(world: &mut World) -> bool {
    world.check("b")
}

pub fn poll(world: &mut World) -> Status {
    world.poll("poll")
}

pub fn go(world: &mut World) -> Act {
    world.start("go")
}

pub fn stay(world: &mut World) -> Act {
    world.start("stay")
}

pub const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// The first of the list.
pub fn first(world: &mut World) -> Option<&'static str> {
    world.note("first");
    world.list.first().copied()
}

pub fn world_with(list: &[&'static str]) -> World {
    World { list: list.to_vec(), ..World::default() }
}

/// Runs `$test` on a tree in both forms.
macro_rules! in_both_forms {
    ($test:expr, $($tree:tt)*) => {{
        bt_core::bt! { struct Named for World: $($tree)* }
        let test: &dyn Fn($crate::any_tree::AnyTree) = &$test;
        test($crate::any_tree::AnyTree::new(bt_core::bt! { for World: $($tree)* }));
        let named = Named::new();
        test($crate::any_tree::AnyTree::new(named));
    }};
}

pub(crate) use in_both_forms;
