//! Finds the end of a leaf, of its `as Type`, of a pattern, and of what stands in front of a `<`.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use syn::ext::IdentExt as _;

use super::cursor::Cursor;
use crate::syntax::Word;

/// `name`, `name*`, `name(…)` or `name*(…)`: the shape of a word.
pub struct WordShape<'a> {
    pub name: &'a Ident,
    pub starred: bool,
    pub arguments: Option<&'a Group>,
    pub end: Cursor<'a>,
}

pub fn word_shape(start: Cursor<'_>) -> Option<WordShape<'_>> {
    let mut end = start;
    // A misplaced star is accepted here, so that it gets an error of its own.
    let star_first = end.eat('*').is_some();
    let name = end.ident()?;
    end.bump();
    let mut starred = star_first | end.eat('*').is_some();
    let arguments = end.group(Delimiter::Parenthesis);
    end = end.skip(arguments.iter().count());
    starred |= end.eat('*').is_some();
    Some(WordShape { name, starred, arguments, end })
}

/// The end of a path, call, struct literal, block or reference, with any calls and fields after it.
pub fn expression_end(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let mut end = start;
    if end.eat('&').is_some() {
        end = end.skip(end.is_keyword("mut").into());
        while end.eat('*').is_some() {}
    }
    match end.peek()? {
        TokenTree::Ident(_) | TokenTree::Group(_) => end = end.skip(1),
        _ if end.is('<') => end = end.after_generics().filter(|end| end.is_pair(':', ':'))?,
        _ if end.is_pair(':', ':') => {}
        _ => return None,
    }
    suffixes_end(end, start.any_group().is_none())
}

/// The end of the segments, calls and fields that follow. Braces may follow only a path.
pub fn suffixes_end(mut end: Cursor<'_>, mut is_path: bool) -> Option<Cursor<'_>> {
    loop {
        if end.is_pair(':', ':') {
            end = end.skip(2);
            end = if end.is('<') { end.after_generics()? } else { skip_member(end) };
        } else if end.is('.') {
            end = skip_member(end.skip(1));
        } else if end.is('?') {
            end.bump();
        } else if is_path && end.is('!') && end.skip(1).any_group().is_some() {
            (end, is_path) = (end.skip(2), false);
        } else if let Some(group) = end.any_group()
            && match group.delimiter() {
                Delimiter::Parenthesis | Delimiter::Bracket => true,
                Delimiter::Brace => is_path,
                Delimiter::None => false,
            }
        {
            (end, is_path) = (end.skip(1), false);
        } else {
            return Some(end);
        }
    }
}

/// Skips the name after a `.` or `::`, which the user may not have typed yet.
fn skip_member(cursor: Cursor<'_>) -> Cursor<'_> {
    match cursor.peek() {
        Some(TokenTree::Ident(_) | TokenTree::Literal(_)) => cursor.skip(1),
        _ => cursor,
    }
}

pub fn type_end(mut end: Cursor<'_>) -> Cursor<'_> {
    while !end.at_boundary() {
        if end.is('<') {
            let Some(after) = end.after_generics() else { break };
            end = after;
        } else {
            end = end.skip(if end.is_pair('-', '>') { 2 } else { 1 });
        }
    }
    end
}

/// The `=>` after a pattern, or the `if` if it `may_have_guard`.
pub fn pattern_end(mut end: Cursor<'_>, may_have_guard: bool) -> Option<Cursor<'_>> {
    while !(end.is_pair('=', '>') || may_have_guard && end.is_keyword("if")) {
        if end.is_pair(':', ':') && end.skip(2).is('<') {
            end = end.skip(2).after_generics()?;
        } else if end.at_boundary() || end.is('<') || end.is('*') {
            return None;
        } else {
            end.bump();
        }
    }
    Some(end)
}

/// For a path with a `< >` that cannot hold children: its `<`, and the place after its `>`.
pub fn bare_generics(start: Cursor<'_>) -> Option<(Cursor<'_>, Cursor<'_>)> {
    const PRIMITIVES: [&str; 17] = [
        "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8",
        "u16", "u32", "u64", "u128", "usize",
    ];
    let name = start.ident()?.unraw().to_string();
    let mut open = start.skip(1);
    while open.is_pair(':', ':') && open.skip(2).ident().is_some() {
        open = open.skip(3);
    }
    if !open.is('<') || start.skip(1).is('<') && Word::is_name(&name) {
        return None;
    }
    let after = open.after_generics()?;
    // No type has a closure or an arm in it, whose `>` this may have been.
    let inside = || (1..open.until(after).into_iter().count()).map(|at| open.skip(at));
    let has_children = || inside().any(|at| at.is('|') || at.is_pair('=', '>'));
    let first = open.skip(1);
    let is_no_leaf = matches!(first.peek(), Some(TokenTree::Literal(_)))
        || PRIMITIVES.iter().any(|name| first.is_keyword(name));
    let goes_on = after.is_pair(':', ':')
        || after.group(Delimiter::Parenthesis).or(after.group(Delimiter::Brace)).is_some();
    ((goes_on || is_no_leaf && first.skip(1).at_boundary()) && !has_children())
        .then_some((open, after))
}
