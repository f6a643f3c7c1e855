//! Prints a tree as the inside of a `bt!`.
//!
//! The text refers to these, which whoever compiles it provides. `ID` is the node's [`NodeId`].
//!
//! | Name | What it is |
//! |---|---|
//! | `command::<ID>`, `instant::<ID>`, `polled::<ID>`, `task::<ID>`, `Stateful::new(ID)` | the five kinds of leaf |
//! | `count::<ID>`, `duration::<ID>`, `choice::<ID, OPTIONS>` | functions of the context |
//! | `ms(n)`, `boxed(tree)` | a `Duration`, a `Box<dyn Node>` |
//! | `Beside`, `Pick(ID)` | users' control nodes |
//! | `World`, with a method `create(ID)` | the context |

use std::fmt;

use crate::{Argument, Holder, Kind, Leaf, NodeId, Tree};

impl Tree {
    /// The source of the branch at `id`, in which `leaf` spells whatever is written as a leaf.
    pub fn source(&self, id: NodeId, leaf: &dyn Fn(NodeId) -> String) -> String {
        let node = &self[id];
        let attributes = node.attributes.iter().map(|attribute| format!("#[{attribute}] "));
        let label = node.label.iter().map(|label| format!("{label}: "));
        let prefix: String = attributes.chain(label).collect();
        if node.kind.is_leaf() {
            return prefix + &leaf(id);
        }
        let children = self.children(id);
        let arms = children.iter().enumerate().map(|(arm, &child)| {
            let pattern = match node.kind {
                Kind::Match | Kind::ReactiveMatch if arm + 1 == children.len() => "_ => ".into(),
                Kind::Match | Kind::ReactiveMatch => format!("{arm} => "),
                _ => String::new(),
            };
            pattern + &self.source(child, leaf)
        });
        format!("{prefix}{} < {} >", self.head(id), arms.collect::<Vec<_>>().join(", "))
    }

    /// A node as it is written, without its label and children. A subtree is written whole.
    #[must_use]
    pub fn head(&self, id: NodeId) -> String {
        let count = |count| match count {
            None => String::new(),
            Some(Argument::Fixed(count)) => format!("({count})"),
            Some(Argument::Read) => format!("(|w| count::<{id}>(w))"),
        };
        let duration = |duration| match duration {
            Argument::Fixed(duration) => format!("(ms({duration}))"),
            Argument::Read => format!("(|w| duration::<{id}>(w))"),
        };
        let choice = || format!("(|w| choice::<{id}, {}>(w))", self.children(id).len());
        match self[id].kind {
            Kind::Leaf(Leaf::Command) => format!("command::<{id}>"),
            Kind::Leaf(Leaf::Instant) => format!("instant::<{id}>"),
            Kind::Leaf(Leaf::Polled) => format!("polled::<{id}>"),
            Kind::Leaf(Leaf::Node) => format!("Stateful::new({id})"),
            Kind::Leaf(Leaf::Task) => format!("task::<{id}>"),
            Kind::Wait(duration) => format!("Wait(ms({duration}))"),
            Kind::Subtree(holder) => self.subtree(id, holder),
            Kind::Sequence => "sequence*".into(),
            Kind::ReactiveSequence => "reactive_sequence".into(),
            Kind::Fallback => "fallback*".into(),
            Kind::ReactiveFallback => "reactive_fallback".into(),
            Kind::CheckpointSequence => "checkpoint_sequence".into(),
            Kind::Parallel { success, failure } => {
                format!("parallel{}", thresholds(success, failure))
            }
            Kind::Race => "race".into(),
            Kind::Join { failure } => format!("join{}", thresholds(None, failure)),
            Kind::If => "if*".into(),
            Kind::ReactiveIf => "reactive_if".into(),
            Kind::Match => format!("match*{}", choice()),
            Kind::ReactiveMatch => format!("reactive_match{}", choice()),
            Kind::Invert => "invert".into(),
            Kind::ForceSuccess => "force_success".into(),
            Kind::ForceFailure => "force_failure".into(),
            Kind::Repeat(times) => format!("repeat{}", count(times)),
            Kind::Retry(times) => format!("retry{}", count(times)),
            Kind::Once => "once".into(),
            Kind::Finally => "finally".into(),
            Kind::Preempt => "preempt".into(),
            Kind::Timeout(limit) => format!("timeout{}", duration(limit)),
            Kind::Cooldown(pause) => format!("cooldown{}", duration(pause)),
            Kind::Beside => "Beside".into(),
            Kind::Pick => format!("Pick({id})"),
        }
    }

    fn subtree(&self, id: NodeId, holder: Holder) -> String {
        let tree = format!("bt! {{ for World: {} }}", self.source(id + 1, &|id| self.head(id)));
        match holder {
            Holder::Value => format!("{{ {tree} }}"),
            Holder::Task => format!("|w| {{ w.create({id}); {tree} }}"),
            Holder::Boxed => format!("boxed({tree})"),
        }
    }
}

fn thresholds(success: Option<usize>, failure: Option<usize>) -> String {
    match (success, failure) {
        (None, None) => String::new(),
        (Some(success), None) => format!("(success = {success})"),
        (None, Some(failure)) => format!("(failure = {failure})"),
        (Some(success), Some(failure)) => format!("(success = {success}, failure = {failure})"),
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source(0, &|id| self.head(id)))
    }
}
