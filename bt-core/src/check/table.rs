//! What the macro tells the checks about one `bt!`.

use super::class::Class;
use super::finding::Place;
use super::likeness::Saved;
use crate::inspect::source::{Number, Source};

/// The most nodes in one `bt!`.
pub(crate) const MAX_NODES: usize = 4096;

/// One `bt!`.
pub struct Table {
    /// Its shape, and the text of its nodes.
    pub source: &'static Source,
    /// The path of its generated module, which is inside the user's.
    pub module: &'static str,
    /// The rule of each node.
    pub rules: &'static [Rule],
    /// For each node, a line with its label and the paths that it mentions, each after a space.
    pub names: &'static [&'static str],
    /// Each `#[allow(…)]`, and the node that it stands on.
    pub allowed: &'static [(Lint, Number)],
    /// Each `#[ensure(…)]`, which is proved of the leaves that the macro can see.
    pub guarantees: &'static [Guarantee],
    /// For a template: the leaves, control nodes and places of loops that it makes of its parameters.
    pub tuned: &'static [Number],
    /// What a save knows it by, if it derives serde's traits.
    pub saved: Option<&'static Saved>,
}

/// What a node does with its children. Most are the word of that name.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the manual has the rule of each word")]
pub enum Rule {
    Leaf,
    /// A `let` without `await`, and whether its pattern can fail to match.
    Let(bool),
    Sequence,
    ReactiveSequence,
    Fallback,
    ReactiveFallback,
    Checkpoint,
    /// Ends at so many successes or failures.
    Parallel(u16, u16),
    /// The same, but only once every child has finished.
    Join(u16, u16),
    /// Either of those, with a threshold that is known only at run time.
    AnyThreshold,
    If,
    ReactiveIf,
    Match,
    ReactiveMatch,
    /// A `reactive_match` that binds a name.
    RebindingMatch,
    For,
    CheckpointFor,
    Focus,
    Invert,
    ForceSuccess,
    ForceFailure,
    Repeat(Count),
    Retry(Count),
    Once,
    Finally,
    Preempt,
    PauseWhile,
    Timeout,
    Cooldown,
    /// A `cooldown` that counts from the start.
    Recharge,
    RateLimit,
    /// A `rate_limit` that waits only when its parent ticks it again.
    RatePerRun,
    Alongside,
    Pipeline,
    Recovery(Count),
    /// Whether it wraps around.
    RoundRobin(bool),
    /// Whether a child may have no weight.
    RandomFallback(bool),
    /// A control node. The next three are those that are spelled as the library's.
    Control,
    Utility,
    Weighted,
    Ranked,
    /// A control node that is a template, or may be for all that `cargo check` can see.
    Template,
}

/// The rounds of a `repeat`, `retry` or `recovery`.
#[derive(Clone, Copy)]
pub enum Count {
    /// Exactly one.
    One,
    /// A literal above one.
    Several,
    /// No limit.
    Endless,
    /// Known only at run time, and so perhaps none.
    Unknown,
}

/// What `#[allow(…)]` accepts.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each is the attribute of that name")]
pub enum Lint {
    Starvation,
    LateHalt,
    LostMemory,
    Unproved,
}

/// `#[ensure(subject relation object)]`.
pub struct Guarantee {
    /// The node that it stands on.
    pub node: Number,
    /// As it is written.
    pub text: &'static str,
    /// How the two names relate.
    pub relation: Relation,
    /// Whether the object has a `!`.
    pub is_negated: bool,
    /// The subject and the object.
    pub names: [&'static str; 2],
    /// The object as its leaves spell it, if it is a condition and the macro has seen one.
    pub condition: Option<&'static str>,
    /// The nodes that are that condition.
    pub conditions: &'static [Number],
    /// The branches that are ticked only after the condition.
    pub guarded: &'static [Number],
    /// What must not happen: for the subjects in sight, and for those in the `guarded` branches too.
    pub harmful: [&'static [Holdup]; 2],
    /// For each name that only a subtree can hold, the error if none does.
    pub missing: [Option<&'static str>; 2],
    /// Whether such a name is close to one that is there, and so is hardly meant for a slot.
    pub seems_misspelt: bool,
    /// The subjects that only a template above them can guard, and the error if none does.
    pub deferred: Option<(&'static [Number], &'static str)>,
}

/// A delay that only the types of the leaves can rule out.
#[derive(Clone, Copy)]
pub enum Holdup {
    /// This node waits for a stop below it.
    Stop(Number),
    /// Something in this clean-up, or part of one, is Running.
    Run(Number),
}

/// The kind of a [`Guarantee`].
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each is the word of that name")]
pub enum Relation {
    OnlyWhile,
    OnlyAfter,
    NeverWith,
}

/// A table, with the class of each node.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub table: &'static Table,
    pub classes: &'a [&'static Class],
}

impl Table {
    /// The last node below `node`, or that node itself.
    pub(super) const fn last(&self, node: Number) -> Number {
        self.source.rows[node as usize - 1].7
    }

    pub(super) const fn parent(&self, node: Number) -> Number {
        self.source.rows[node as usize - 1].4
    }

    /// How many children `node` has.
    pub(super) const fn children(&self, node: Number) -> u16 {
        let (rows, mut count, mut previous) = (self.source.rows, 0, node);
        let last = rows[node as usize - 1].7;
        while previous < last {
            (count, previous) = (count + 1, rows[previous as usize].7);
        }
        count
    }

    pub(super) const fn child(&self, node: Number, mut position: usize) -> Number {
        let mut child = node + 1;
        while position > 0 {
            (child, position) = (self.last(child) + 1, position - 1);
        }
        child
    }

    pub(super) const fn place(&self, node: Number) -> Place {
        Place { source: self.source, node }
    }

    /// Whether `inner` is `node` or below it.
    pub(super) const fn contains(&self, node: Number, inner: Number) -> bool {
        node <= inner && inner <= self.last(node)
    }

    pub(super) const fn allows(&self, lint: Lint, node: Number) -> bool {
        let mut rest = self.allowed;
        while let [(allowed, above), others @ ..] = rest {
            if *allowed as u8 == lint as u8 && self.contains(*above, node) {
                return true;
            }
            rest = others;
        }
        false
    }

    /// Whether `node` is the second child of a `finally`.
    pub(super) const fn is_clean_up(&self, node: Number) -> bool {
        let parent = self.parent(node);
        parent != 0
            && matches!(self.rules[parent as usize - 1], Rule::Finally)
            && node != parent + 1
    }

    /// Whether it is in the clean-up of `top`, or of a node below that. All nodes are below 0.
    pub(super) const fn is_in_clean_up_below(&self, top: Number, mut node: Number) -> bool {
        while node != top && !self.is_clean_up(node) {
            node = self.parent(node);
        }
        node != top
    }

    /// Hands out the `list` to the leaves and control nodes, from the node `first` on. The tree has at most `N` nodes.
    #[must_use]
    pub const fn classes<const N: usize>(
        &self,
        list: &'static Class,
        first: Number,
    ) -> [&'static Class; N] {
        // A stack, since a deep tree would exceed rustc's limit on recursion.
        let (mut classes, mut later) = ([&Class::None; N], [&Class::None; N]);
        let (mut class, mut waiting, mut node) = (list, 0, first as usize - 1);
        loop {
            match class {
                Class::Both(Class::None, only) => class = only,
                Class::Both(first, second) => {
                    (class, later[waiting]) = (first, second);
                    waiting += 1;
                }
                _ => {
                    if !matches!(class, Class::None) {
                        while !matches!(
                            self.rules[node],
                            Rule::Leaf
                                | Rule::Control
                                | Rule::Utility
                                | Rule::Weighted
                                | Rule::Ranked
                        ) {
                            node += 1;
                        }
                        classes[node] = class;
                        node += 1;
                    }
                    if waiting == 0 {
                        return classes;
                    }
                    waiting -= 1;
                    class = later[waiting];
                }
            }
        }
    }
}

impl Typed<'_> {
    pub const fn class(self, node: Number) -> &'static Class {
        self.classes[node as usize - 1]
    }

    /// The rule of `node`. For a control node, its type counts for more than its spelling.
    pub const fn rule(self, node: Number) -> Rule {
        match (self.table.rules[node as usize - 1], self.classes[node as usize - 1]) {
            (Rule::Leaf, _) => Rule::Leaf,
            (_, Class::Control) => Rule::Control,
            (_, Class::Utility) => Rule::Utility,
            (_, Class::Weighted) => Rule::Weighted,
            (_, Class::Ranked) => Rule::Ranked,
            (_, Class::Tree(_) | Class::Task(_)) | (Rule::Control, Class::Unseen) => Rule::Template,
            (rule, _) => rule,
        }
    }
}
