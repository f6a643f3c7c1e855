//! Takes a tree through the macro and the checks, as rustc would.

use bt_core::__private as checks;
use bt_model::{Holder, Kind, Leaf, NodeId, Tree};
use checks::{Class, Count, Rule};

use crate::emit::checks::table;
use crate::errors::Errors;
use crate::prove::{self, Delay, Proof};
use crate::syntax::{Input, Lint, Node, Relation};
use crate::{check, parse};

const MOST_NODES: usize = 64;

/// The nodes that the errors of a tree and its subtrees stand at. The macro's own are at the root.
pub fn refusals(tree: &Tree, spell: &dyn Fn(NodeId) -> String) -> Vec<NodeId> {
    let mut compiler = Compiler { tree, spell, refusals: Vec::new() };
    compiler.subtree(0, false);
    compiler.refusals
}

/// Whether the template at `root` has no error of its own.
pub fn accepts_template(tree: &Tree, root: NodeId, spell: &dyn Fn(NodeId) -> String) -> bool {
    let mut compiler = Compiler { tree, spell, refusals: Vec::new() };
    compiler.subtree(root, true);
    compiler.refusals.is_empty()
}

/// What a tree with no subtree foresees, if a tree above it has something to displace.
pub fn foresight(tree: &Tree) -> checks::Foresight {
    let mut compiler = Compiler { tree, spell: &|_| "leaf".to_owned(), refusals: Vec::new() };
    let (table, list) = compiler.compile(0, false);
    let classes = table.classes::<MOST_NODES>(list, 1);
    checks::Foresight::new(leak(checks::hops::<MOST_NODES>(table, &classes, 1, true)))
}

struct Compiler<'a> {
    tree: &'a Tree,
    spell: &'a dyn Fn(NodeId) -> String,
    refusals: Vec<NodeId>,
}

impl Compiler<'_> {
    fn subtree(&mut self, root: NodeId, is_template: bool) -> Class {
        let (table, list) = self.compile(root, is_template);
        Class::tree(table, leak(table.classes::<MOST_NODES>(list, 1)))
    }

    /// Adds the nodes of the branch at `id` that are written in a `bt!` with these `holes`, and their classes.
    fn collect(
        &mut self,
        id: NodeId,
        holes: &[NodeId],
        is_body: bool,
        written: &mut Vec<(NodeId, Class)>,
    ) {
        let tree = self.tree;
        let (class, children) =
            match (holes.iter().position(|&hole| hole == id), &tree[id].template) {
                (Some(position), _) => (Class::child(position, None), Vec::new()),
                (_, Some(template)) if !is_body => {
                    (self.subtree(id, true), template.children.clone())
                }
                _ if tree[id].kind.is_leaf() => (self.class(id), Vec::new()),
                _ => (self.class(id), tree.children(id)),
            };
        written.push((id, class));
        for child in children {
            self.collect(child, holes, false, written);
        }
    }

    fn compile(
        &mut self,
        root: NodeId,
        is_template: bool,
    ) -> (&'static checks::Table, &'static Class) {
        let (tree, mut errors) = (self.tree, Errors::default());
        let template = tree[root].template.as_ref().filter(|_| is_template);
        let source = if is_template { Tree::template_source } else { Tree::source };
        let source = format!("[bt_core] {}", source(tree, root, self.spell));
        let mut input = parse::input(source.parse().unwrap(), &mut errors);
        check::names(&mut input, &mut errors);
        check::input(&mut input, &mut errors);
        assert!(errors.is_empty(), "{source}\n{}", errors.into_tokens());
        let proofs = prove::guarantees(&input.root, &mut errors);

        let mut written = Vec::new();
        self.collect(root, template.map_or(&[], |it| &it.children), is_template, &mut written);
        let list =
            written.iter().rfold(&Class::None, |rest, it| leak(Class::Both(leak(it.1), rest)));
        let table = leak(table_of(&input, &proofs));

        let findings = checks::findings::<MOST_NODES>(table, list).0.into_iter().flatten();
        self.refusals.extend(findings.map(|it| written.get(it.at - 1).map_or(root, |it| it.0)));
        self.refusals.extend((!errors.is_empty()).then_some(root));
        (table, list)
    }

    fn class(&mut self, id: NodeId) -> Class {
        match self.tree[id].kind {
            Kind::Leaf(Leaf::Command) => Class::Command,
            Kind::Leaf(Leaf::Instant) => Class::Condition,
            Kind::Leaf(Leaf::Polled) => Class::Polled,
            Kind::Leaf(Leaf::Node) => Class::Node,
            Kind::Leaf(Leaf::Task) | Kind::Let(Leaf::Task) => Class::Task(&Class::Node),
            Kind::Wait(_) => Class::Wait,
            Kind::Subtree(holder) => match (holder, self.subtree(id + 1, false)) {
                (Holder::Value, class) => class,
                (Holder::Task, class) => Class::Task(leak(class)),
                (Holder::Boxed, _) => Class::Slot,
            },
            Kind::Weighted => Class::Weighted,
            Kind::Ranked => Class::Ranked,
            Kind::Utility { .. } => Class::Utility,
            Kind::Beside | Kind::Pick => Class::Control,
            _ => Class::None,
        }
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn text(text: String) -> &'static str {
    text.leak()
}

fn table_of(input: &Input, proofs: &[Proof<'_>]) -> checks::Table {
    let (nodes, mut rows) = (|| input.root.descendants(), Vec::new());
    add_rows(&input.root, (0, 0, 0), &mut rows);
    let allowed = nodes().flat_map(|node| {
        node.attributes.allowed.iter().map(|lint| {
            let lint = match lint {
                Lint::Starvation => checks::Lint::Starvation,
                Lint::LateHalt => checks::Lint::LateHalt,
                Lint::LostMemory => checks::Lint::LostMemory,
                Lint::Unproved => checks::Lint::Unproved,
            };
            (lint, node.number)
        })
    });
    checks::Table {
        source: leak(checks::Source { file: "", fingerprint: 0, identity: 0, rows: rows.leak() }),
        tuned: &[],
        saved: None,
        module: "robot::__bt",
        rules: Vec::leak(nodes().map(rule).collect()),
        names: Vec::leak(nodes().map(|node| text(table::names(input, node))).collect()),
        allowed: Vec::leak(allowed.collect()),
        guarantees: Vec::leak(proofs.iter().map(guarantee).collect()),
    }
}

fn add_rows(node: &Node, (parent, position, depth): (u16, u16, u8), rows: &mut Vec<checks::Row>) {
    rows.push(checks::Row(
        "",
        None,
        0,
        checks::Role::Control,
        parent,
        position,
        depth,
        node.last(),
    ));
    (0..)
        .zip(&node.children)
        .for_each(|(at, child)| add_rows(child, (node.number, at, depth + 1), rows));
}

/// Reads the tokens that the macro writes.
fn rule(node: &Node) -> Rule {
    let tokens = table::rule(node).to_string();
    let mut words = tokens.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let (name, arguments): (_, Vec<_>) = (words.next().unwrap(), words.collect());
    let number = |position: usize| arguments[position].parse().unwrap();
    let count = || match arguments[1] {
        "One" => Count::One,
        "Several" => Count::Several,
        "Endless" => Count::Endless,
        _ => Count::Unknown,
    };
    macro_rules! named {
        ($($plain:ident)*) => {
            match name {
                $(stringify!($plain) => Rule::$plain,)*
                "Let" => Rule::Let(arguments[0] == "true"),
                "Parallel" => Rule::Parallel(number(0), number(1)),
                "Join" => Rule::Join(number(0), number(1)),
                "Repeat" => Rule::Repeat(count()),
                "Retry" => Rule::Retry(count()),
                "Recovery" => Rule::Recovery(count()),
                "RoundRobin" => Rule::RoundRobin(arguments[0] == "true"),
                "RandomFallback" => Rule::RandomFallback(arguments[0] == "true"),
                _ => panic!("the model has no `{name}`"),
            }
        };
    }
    named! {
        Leaf Sequence ReactiveSequence Fallback ReactiveFallback Checkpoint If ReactiveIf Match
        ReactiveMatch Invert ForceSuccess ForceFailure Once Finally Preempt Timeout Cooldown Control
        RebindingMatch For CheckpointFor Focus PauseWhile Recharge RateLimit RatePerRun Alongside
        Pipeline Ranked Utility Weighted
    }
}

fn guarantee(proof: &Proof<'_>) -> checks::Guarantee {
    let guarantee = proof.guarantee;
    let holdup = |delay: &Delay| match *delay {
        Delay::Stop(node) => checks::Holdup::Stop(node),
        Delay::Run(node) => checks::Holdup::Run(node),
    };
    checks::Guarantee {
        node: proof.node,
        text: "",
        relation: match guarantee.relation {
            Relation::OnlyWhile => checks::Relation::OnlyWhile,
            Relation::OnlyAfter => checks::Relation::OnlyAfter,
            Relation::NeverWith => checks::Relation::NeverWith,
        },
        is_negated: guarantee.negation.is_some(),
        names: guarantee.names().map(text),
        condition: proof.condition.clone().map(text),
        conditions: proof.conditions.clone().leak(),
        guarded: proof.guarded.clone().leak(),
        harmful: proof.harmful.each_ref().map(|all| &*Vec::leak(all.iter().map(holdup).collect())),
        missing: proof.missing.clone().map(|message| message.map(text)),
        seems_misspelt: proof.seems_misspelt,
        deferred: proof.deferred.clone().map(|(subjects, error)| (&*subjects.leak(), text(error))),
    }
}
