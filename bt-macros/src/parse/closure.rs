//! Finds the end of a closure that has no brackets around it.

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, ExprClosure};

use super::cursor::Cursor;
use super::nesting;
use crate::syntax::Leaf;

/// How many possible ends are tried. Only a `,` in parameters or generic arguments makes a false one.
const MAX_ENDS: usize = 128;

pub fn begins(cursor: Cursor<'_>) -> bool {
    cursor.is('|') || cursor.is_keyword("move") || cursor.is_keyword("async")
}

/// A closure ends at the first `,`, or `>` in a run before a `,` or the end, at which it parses.
pub fn parse(cursor: &mut Cursor<'_>) -> syn::Result<(TokenStream, Leaf)> {
    let start = *cursor;
    for (tried, end) in possible_ends(start).enumerate() {
        if let Some(first) = start.peek().filter(|_| tried == MAX_ENDS) {
            return Err(nesting::too_involved(first.span()));
        }
        let (closure, unread) = attempt(start.piece(end)?);
        let stop = start.skip(start.slice(end).len().saturating_sub(unread).max(1));
        match closure {
            // A name after a whole closure begins the next child, whose comma is missing.
            Some(closure) if unread == 0 || stop.ident().is_some() => {
                *cursor = stop;
                return Ok((start.until(stop), leaf(closure)));
            }
            None if unread == 0 => {}
            // More tokens cannot mend a mistake that has been passed.
            _ => break,
        }
    }
    // It is half typed. Passed on as it is, it gets rustc's error and the editor's completions.
    *cursor = possible_ends(start).next().unwrap_or(start.skip(usize::MAX));
    let tokens = start.until(*cursor);
    Ok((tokens.clone(), Leaf::new(Expr::Verbatim(tokens), None)))
}

/// The closure that `tokens` begin with, and how many of them `syn` left unread.
fn attempt(tokens: TokenStream) -> (Option<ExprClosure>, usize) {
    let mut unread = 0;
    let parser = |stream: ParseStream<'_>| {
        let closure = stream.parse();
        unread = stream.parse::<TokenStream>()?.into_iter().count();
        closure
    };
    (parser.parse2(tokens).ok(), unread)
}

/// A cast is never what a leaf returns, so `|c| body as T` says that the task is a `T`.
pub fn leaf(mut closure: ExprClosure) -> Leaf {
    let mut ascribed = None;
    if let Expr::Cast(cast) = *closure.body {
        closure.body = cast.expr;
        ascribed = Some(*cast.ty);
    }
    Leaf::new(Expr::Closure(closure), ascribed)
}

pub fn possible_ends(start: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let ends_node = |cursor: Cursor<'_>| cursor.at_end() || cursor.is(',') || cursor.is(';');
    let mut run_is_end = None;
    std::iter::successors(Some(start), |cursor| (!cursor.at_end()).then(|| cursor.skip(1))).filter(
        move |&cursor| {
            if !cursor.is('>') {
                run_is_end = None;
                return ends_node(cursor);
            }
            *run_is_end.get_or_insert_with(|| {
                let mut after = cursor;
                while after.eat('>').is_some() {}
                ends_node(after)
            })
        },
    )
}
