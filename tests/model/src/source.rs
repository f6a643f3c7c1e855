//! Prints a tree as the inside of a `bt!`.
//!
//! The text refers to these, which whoever compiles it provides. `ID` is the node's [`NodeId`].
//!
//! | Name | What it is |
//! |---|---|
//! | `command::<ID>`, `instant::<ID>`, `polled::<ID>`, `task::<ID>`, `Stateful::new(ID)` | the five kinds of leaf |
//! | `count::<ID>`, `duration::<ID>`, `choice::<ID, OPTIONS>`, `pauses::<ID>` | functions of the context |
//! | `scores::<ID, CHILDREN>`, `weights::<ID, CHILDREN>` | functions of the context that give an array |
//! | `made::<ID>`, `found::<ID>`, `awaited::<ID>` | sources that give a `Token`, an `Option` of one, and a `Making` that gives such an `Option` |
//! | `arm::<ID, OPTIONS>` | a function of the context that gives an arm's position and a `Token` |
//! | `ms(n)`, `boxed(tree)` | a `Duration`, a `Box<dyn Node>` |
//! | `Beside`, `Pick(ID)` | users' control nodes |
//! | `World`, with the methods `create(ID)` and `show(ID, value)` | the context |

use std::fmt;

use crate::{Argument, Holder, Kind, Leaf, MAX_DELAY, NodeId, Template, Tree};

impl Tree {
    /// The source of the branch at `id`, in which `leaf` spells whatever is written as a leaf.
    pub fn source(&self, id: NodeId, leaf: &dyn Fn(NodeId) -> String) -> String {
        self.used(id, &[], leaf)
    }

    /// The same for the template at `id`, in which its children are `child0` and so on.
    pub fn template_source(&self, id: NodeId, leaf: &dyn Fn(NodeId) -> String) -> String {
        let template = self[id].template.as_ref();
        let attributes =
            template.iter().flat_map(|it| &it.attributes).map(|it| format!("#[{it}] "));
        attributes
            .chain([self.written(id, template.map_or(&[], |it| &it.children), leaf)])
            .collect()
    }

    /// The branch at `id`, in a `bt!` that takes the `holes` as its children.
    fn used(&self, id: NodeId, holes: &[NodeId], leaf: &dyn Fn(NodeId) -> String) -> String {
        if let Some(position) = holes.iter().position(|&hole| hole == id) {
            return format!("child{position}");
        }
        let Some(Template { name, children, .. }) = &self[id].template else {
            return self.written(id, holes, leaf);
        };
        let children: Vec<_> =
            children.iter().map(|&child| self.used(child, holes, leaf)).collect();
        format!("{}{name} < {} >", self.prefix(id), children.join(", "))
    }

    fn prefix(&self, id: NodeId) -> String {
        let attributes = self[id].attributes.iter().map(|attribute| format!("#[{attribute}] "));
        attributes.chain(self[id].label.iter().map(|label| format!("{label}: "))).collect()
    }

    fn written(&self, id: NodeId, holes: &[NodeId], leaf: &dyn Fn(NodeId) -> String) -> String {
        let (node, prefix) = (&self[id], self.prefix(id));
        if node.kind.is_leaf() {
            return prefix + &binding(node.kind, id) + &leaf(id);
        }
        let children = self.children(id);
        let arms = children.iter().enumerate().map(|(arm, &child)| {
            let pattern = match node.kind {
                Kind::Match | Kind::ReactiveMatch if arm + 1 == children.len() => "_ => ".into(),
                Kind::Match | Kind::ReactiveMatch => format!("{arm} => "),
                Kind::BindingMatch | Kind::BindingReactiveMatch if arm + 1 == children.len() => {
                    format!("(_, v{id}) => ")
                }
                Kind::BindingMatch | Kind::BindingReactiveMatch => format!("({arm}, v{id}) => "),
                _ => String::new(),
            };
            pattern + &self.used(child, holes, leaf)
        });
        format!("{prefix}{} < {} >", self.head(id), arms.collect::<Vec<_>>().join(", "))
    }

    /// A node as it is written, without its label and children. A subtree is written whole.
    #[must_use]
    pub fn head(&self, id: NodeId) -> String {
        let count = |times: Option<_>| times.map_or_default(|it| format!("({})", count_of(id, it)));
        let duration = |duration| duration_of(id, duration);
        let each = |name| format!("|w| {name}::<{id}, {}>(w)", self.children(id).len());
        let choice = || format!("({})", each("choice"));
        let arm = || format!("(arm::<{id}, {}> as (usize, Token))", self.children(id).len());
        let list = || self.list_of(id).map_or("[0_u32, 1]".into(), |binder| format!("v{binder}"));
        match self[id].kind {
            Kind::Leaf(Leaf::Command) => self.function(id, "command"),
            Kind::Leaf(Leaf::Instant) => self.function(id, "instant"),
            Kind::Leaf(Leaf::Polled) => self.function(id, "polled"),
            Kind::Leaf(Leaf::Node) => format!("Stateful::new({id})"),
            Kind::Leaf(Leaf::Task) => self.function(id, "task"),
            Kind::Let(Leaf::Command) => self.function(id, "made"),
            Kind::Let(Leaf::Task) => self.function(id, "awaited"),
            Kind::Let(_) => self.function(id, "found"),
            Kind::BindingMatch => format!("match*{}", arm()),
            Kind::BindingReactiveMatch => format!("reactive_match{}", arm()),
            Kind::For => format!("for v{id} in {}", list()),
            Kind::CheckpointFor => format!("checkpoint_for v{id} in {}", list()),
            Kind::Focus => "focus(|w| -> &mut World { w })".into(),
            Kind::Wait(length) => format!("Wait({})", duration(length)),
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
            Kind::PauseWhile => format!("pause_while(pauses::<{id}>)"),
            Kind::Timeout(limit) => format!("timeout({})", duration(limit)),
            Kind::Cooldown(pause) => format!("cooldown({})", duration(pause)),
            Kind::Recharge(pause) => format!("cooldown({}, from_start = true)", duration(pause)),
            Kind::RateLimit { period, per_run } => {
                format!("rate_limit({}, per_run = {per_run})", duration(period))
            }
            Kind::Backoff { count, delay } => {
                let (count, delay) =
                    (count.map_or_default(|it| count_of(id, it) + ", "), duration(delay));
                format!("retry({count}delay = {delay}, backoff = 2, max_delay = ms({MAX_DELAY}))")
            }
            Kind::Alongside => "alongside".into(),
            Kind::Pipeline => "pipeline".into(),
            Kind::Recovery(times) => format!("recovery{}", count(Some(times))),
            Kind::RoundRobin { wraps } => format!("round_robin(wrap_around = {wraps})"),
            Kind::RandomFallback { is_weighted: false } => "random_fallback".into(),
            Kind::RandomFallback { is_weighted: true } => {
                format!("random_fallback({})", each("weights"))
            }
            Kind::Weighted => format!("Weighted({})", each("weights")),
            Kind::Ranked => format!("Ranked({})", each("scores")),
            Kind::Utility { margin: 0 } => format!("Utility({})", each("scores")),
            Kind::Utility { margin } => format!("Utility({}).margin({margin}.0)", each("scores")),
            Kind::Beside => "Beside".into(),
            Kind::Pick => format!("Pick({id})"),
        }
    }

    /// Statements that show the context `w` every value that `id` sees.
    #[must_use]
    pub fn shows(&self, id: NodeId) -> String {
        let show = |binder| format!("w.show({binder}, v{binder}); ");
        self.visible(id).into_iter().map(show).collect()
    }

    fn function(&self, id: NodeId, name: &str) -> String {
        match self.shows(id) {
            shows if shows.is_empty() => format!("{name}::<{id}>"),
            shows => format!("|w| {{ {shows}{name}::<{id}>(w) }}"),
        }
    }

    fn subtree(&self, id: NodeId, holder: Holder) -> String {
        let tree = format!("bt! {{ for World: {} }}", self.source(id + 1, &|id| self.head(id)));
        match holder {
            Holder::Value => format!("{{ {tree} }}"),
            Holder::Task => format!("|w| {{ {}w.create({id}); {tree} }}", self.shows(id)),
            Holder::Boxed => format!("boxed({tree})"),
        }
    }
}

/// What stands in front of the source of a `let`.
fn binding(kind: Kind, id: NodeId) -> String {
    match kind {
        Kind::Let(Leaf::Command) => format!("let v{id}: Token = "),
        Kind::Let(Leaf::Task) => format!("let Some(v{id}): Option<Token> = await "),
        Kind::Let(_) => format!("let Some(v{id}): Option<Token> = "),
        _ => String::new(),
    }
}

fn count_of(id: NodeId, count: Argument) -> String {
    match count {
        Argument::Fixed(count) => count.to_string(),
        Argument::Read => format!("|w| count::<{id}>(w)"),
        Argument::Drawn(..) => unreachable!("a count is no range"),
    }
}

fn duration_of(id: NodeId, duration: Argument) -> String {
    match duration {
        Argument::Fixed(duration) => format!("ms({duration})"),
        Argument::Read => format!("|w| duration::<{id}>(w)"),
        Argument::Drawn(one, other) => format!("ms({one})..ms({other})"),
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
