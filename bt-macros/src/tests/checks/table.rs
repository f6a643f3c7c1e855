//! The `Table` of a tree as a value, where the macro writes it as tokens.

use bt_core::__private as checks;
use checks::{Class, Count, Rule};
use syn::spanned::Spanned;

use crate::emit::checks::table;
use crate::prove::{Delay, Proof};
use crate::syntax::text::as_written;
use crate::syntax::{Input, Lint, Node, Relation};

pub const MOST_NODES: usize = 64;

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn text(text: String) -> &'static str {
    text.leak()
}

pub fn list_of(classes: Vec<Class>) -> &'static Class {
    classes.into_iter().rfold(&Class::None, |rest, class| leak(Class::Both(leak(class), rest)))
}

/// The table of a `bt!` that is written in `module`.
pub fn table_of(input: &Input, proofs: &[Proof<'_>], module: &str) -> &'static checks::Table {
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
    leak(checks::Table {
        source: leak(checks::Source {
            file: "tree.rs",
            fingerprint: 0,
            identity: 0,
            rows: rows.leak(),
        }),
        tuned: Vec::leak(table::tuned(input).collect()),
        saved: None,
        module: text(format!("{module}::__bt")),
        rules: Vec::leak(nodes().map(rule).collect()),
        names: Vec::leak(nodes().map(|node| text(table::names(input, node))).collect()),
        allowed: Vec::leak(allowed.collect()),
        guarantees: Vec::leak(proofs.iter().map(guarantee).collect()),
    })
}

fn add_rows(node: &Node, (parent, position, depth): (u16, u16, u8), rows: &mut Vec<checks::Row>) {
    rows.push(checks::Row(
        text(as_written(node.head.clone())),
        None,
        node.head.span().start().line.try_into().unwrap(),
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
                _ => panic!("there is no rule `{name}`"),
            }
        };
    }
    named! {
        Leaf Sequence ReactiveSequence Fallback ReactiveFallback Checkpoint If ReactiveIf Match
        ReactiveMatch Invert ForceSuccess ForceFailure Once Finally Preempt Timeout Cooldown Control
        RebindingMatch For CheckpointFor Focus PauseWhile Recharge RateLimit RatePerRun Alongside
        Pipeline Ranked Utility Weighted AnyThreshold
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
        text: text(guarantee.text()),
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
