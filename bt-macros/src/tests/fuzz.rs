//! Mutated trees and random tokens: `expand` must not panic or hang, and must emit Rust.
//!
//! For a longer run: `FUZZ_CASES=200000 cargo test --release -p bt-macros fuzz`.

use std::panic::catch_unwind;

use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

use super::invocation;
use crate::errors::Errors;
use crate::syntax::{Kind, Node};
use crate::{expand, parse};

const HEADERS: [&str; 6] = [
    "",
    "",
    "for Npc<'_, '_>:",
    "struct Plain for dyn World:",
    "/** Docs. */ #[derive(Clone, Debug, Default, serde::Serialize)] pub const struct Guard(speed: f32, a: Walk) for Npc<'_>:",
    "#[cfg(test)] pub(crate) struct Generic<'a, N: Node<C>, C, const K: usize>(b: &'a N, f: fn(&C) -> bool) for C where C: Clock:",
];

const TREES: [&str; 13] = [
    "sequence* < a, b, reactive_sequence < c, d > >",
    "< reactive_fallback < near: |n| n.range < 5 && n.ammo >> 1 > 0, move |n: &mut Npc| -> Walk { Walk(speed) } > >",
    "#[ensure(a only_while b, a never_with c)] #[allow(starvation)] reactive_if < b, a, c >",
    "#[ensure(a only_after b)] checkpoint_sequence < once < b >, retry(3) < a >, repeat < c > >",
    "match*(|n| n.mode) < Mode::A | Mode::B(1..=3, _) => a, LIMIT => invert < b >, _ => x: c >",
    "parallel(success = 1, failure = |n| n.k) < join(failure = k) < a, b >, race < c, Wait(D) > >",
    "finally < timeout(Duration::from_secs(1)) < a as Walk >, cooldown(d) < force_success < b > > >",
    "Recovery(6) < Walk::<f32>::new(speed), Aim { at: 1 }, { make() } as Box<dyn Node<C>>, &mut *slot >",
    "fallback* < <T as Tr>::leaf, ::m::f::<1, u8>, bt! { a }, reactive_match(f) < _ => |n| go(n) as Go > >",
    "reactive_sequence < let Some((x, y)): Option<(u8, P)> = a, let Ok(p): R = await |n| go(x), Walk(p, y), repeat(x) < b > >",
    "if* < let l: L = |n| n.l.clone(), checkpoint_for (i, _) in l.items < focus(|n| &mut n.arms[i] as &mut Arm) < c > > >",
    "reactive_match(|n| n.alert) < Alert::Seen { at, far } if far < 3 && at != X => Walk(at), r @ Alert::Calm => for k in KEYS < |n| r == k > >",
    "#[ensure(a only_while b)] pause_while(|n| n.held) < finally < c, reactive_sequence < b, retry(2) < a > > > >",
];

/// Tokens that the trees above lack, or that deserve to turn up often.
const EXTRAS: &str = "< > < > , , ; : :: => -> | || * & ! ? . .. = # @ $ - _ 'a 0 1.5 99999999999999999999999 \"{a}\" \
    r#if r#type self Self crate async move as for where struct const mut if match fn dyn impl let await in focus return \
    () [] {} selector Utility Weighted Running Größe";

fn tokens(source: &str) -> Vec<TokenTree> {
    source.parse::<TokenStream>().unwrap().into_iter().collect()
}

/// Makes one change to `input`, or to a group in it.
fn mutate(input: &mut Vec<TokenTree>, pool: &[TokenTree], rng: &mut Rng) {
    let start = rng.usize(..=input.len());
    let range = start..input.len().min(start + rng.usize(1..4));
    if let Some(TokenTree::Group(group)) = input.get_mut(start)
        && rng.u8(..4) > 0
    {
        let mut inner = group.stream().into_iter().collect();
        mutate(&mut inner, pool, rng);
        *group = Group::new(group.delimiter(), inner.into_iter().collect());
        return;
    }
    let old = input[range.clone()].to_vec();
    let new = match rng.u8(..7) {
        0 => Vec::new(),
        1 => [&old[..], &old[..]].concat(),
        2 => old.into_iter().rev().collect(),
        3 => {
            let delimiters = [Delimiter::Parenthesis, Delimiter::Bracket, Delimiter::Brace];
            vec![Group::new(rng.choice(delimiters).unwrap(), old.into_iter().collect()).into()]
        }
        4 => [excerpt(pool, rng), &old[..]].concat(),
        _ => [excerpt(pool, rng), old.get(1..).unwrap_or_default()].concat(),
    };
    input.splice(range, new);
}

fn excerpt<'a>(pool: &'a [TokenTree], rng: &mut Rng) -> &'a [TokenTree] {
    let start = rng.usize(..pool.len());
    &pool[start..pool.len().min(start + rng.usize(1..3))]
}

/// Whether the tree has an expression that `syn` cannot parse, which is passed on for rustc to report.
fn is_half_typed(root: &Node) -> bool {
    let is_raw = |expr: &Expr| matches!(expr, Expr::Verbatim(_));
    root.descendants().any(|node| match &node.kind {
        _ if node.guard.as_deref().is_some_and(is_raw) => true,
        Kind::Leaf(leaf) => is_raw(&leaf.expr),
        Kind::Custom(control) => is_raw(control),
        Kind::Word(_, arguments) => arguments.iter().any(is_raw),
        Kind::Broken => false,
    })
}

/// Checks the expansion of `source`, and returns whether it was free of errors.
pub fn expands(source: &str) -> Result<bool, String> {
    let tokens = || invocation(&source.parse().unwrap());
    let output = catch_unwind(|| expand(tokens())).map_err(|_| "a panic")?;
    let input = parse::input(tokens(), &mut Errors::default());
    let parsed = match input.header {
        Some(_) => syn::parse2::<syn::File>(output.clone()).map(drop),
        None => syn::parse2::<Expr>(output.clone()).map(drop),
    };
    match parsed {
        Ok(()) => Ok(!output.to_string().contains("compile_error")),
        Err(_) if is_half_typed(&input.root) => Ok(false),
        Err(error) => Err(format!("output that is not Rust ({error})")),
    }
}

fn fuzz(generate: impl Fn(&[TokenTree], &mut Rng) -> Vec<TokenTree>) -> (u64, u64) {
    let cases = std::env::var("FUZZ_CASES").map_or(300, |cases| cases.parse().unwrap());
    let pool = tokens(&[&HEADERS[..], &TREES, &[EXTRAS; 3]].concat().join(" "));
    let (mut accepted, mut failures) = (0, Vec::new());
    for seed in 0..cases {
        let input = generate(&pool, &mut Rng::with_seed(seed));
        // By way of text, so that only what rustc's lexer can produce is tried.
        let source = TokenStream::from_iter(input).to_string();
        if source.parse::<TokenStream>().is_ok() {
            match expands(&source) {
                Ok(is_accepted) => accepted += u64::from(is_accepted),
                Err(failure) => failures.push(format!("seed {seed} gives {failure}: {source}")),
            }
        }
        if failures.len() == 20 {
            break;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    (accepted, cases)
}

#[test]
fn the_trees_to_mutate_are_valid() {
    let headers = HEADERS.iter().map(|header| (header, &TREES[0]));
    for (header, tree) in headers.chain(TREES.iter().map(|tree| (&"", tree))) {
        assert_eq!(expands(&format!("{header} {tree}")), Ok(true), "{header} {tree}");
    }
}

#[test]
fn mutated_trees_expand_to_rust() {
    let (accepted, cases) = fuzz(|pool, rng| {
        let (header, tree) = (rng.choice(HEADERS).unwrap(), rng.choice(TREES).unwrap());
        let mut input = tokens(&format!("{header} {tree}"));
        (0..rng.u8(1..4)).for_each(|_| mutate(&mut input, pool, rng));
        input
    });
    assert!((cases / 50..cases / 2).contains(&accepted), "{accepted} of {cases} were accepted");
}

#[test]
fn random_tokens_expand_to_rust() {
    fuzz(|pool, rng| {
        let mut input = tokens(rng.choice(HEADERS).unwrap());
        (0..rng.u8(..12)).for_each(|_| input.extend_from_slice(excerpt(pool, rng)));
        input
    });
}

#[test]
fn a_stored_type_may_begin_with_an_angle_bracket() {
    assert_eq!(expands("struct Tree for Robot: make() as <T>::Leaf"), Ok(true));
}
