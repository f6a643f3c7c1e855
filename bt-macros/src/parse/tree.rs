//! The root, and the lists of children between `<` and `>`.

use proc_macro2::{Group, Span, TokenStream, TokenTree};

use super::cursor::Cursor;
use super::node::Expect;
use super::{head, unclosed};
use crate::errors::Errors;
use crate::syntax::Node;

pub struct Parser<'e> {
    pub errors: &'e mut Errors,
    /// How many nodes have begun.
    pub nodes: usize,
    /// How many of those have not ended.
    pub level: usize,
    /// Whether the innermost list is that of a `match`. Elsewhere an `if` belongs to a closure.
    pub in_match: bool,
    /// The first `<` that turned out to have no `>`.
    unclosed: Option<TokenTree>,
    reported_semicolon: bool,
}

/// Parses the whole tree. Only a tree past the limits is an `Err`.
pub fn root(tokens: &[TokenTree], errors: &mut Errors) -> syn::Result<Node> {
    let mut parser = Parser {
        errors,
        nodes: 0,
        level: 0,
        in_match: false,
        unclosed: None,
        reported_semicolon: false,
    };
    let mut root = parser.root(Cursor::new(tokens))?;
    if let Some(open) = parser.unclosed {
        unclosed::report(&open, &mut root, errors);
    }
    Ok(root)
}

impl Parser<'_> {
    fn root(&mut self, mut cursor: Cursor<'_>) -> syn::Result<Node> {
        let mut roots = Vec::new();
        // An outer `< >` is allowed, but `<T as Trait>::leaf` also begins with `<`.
        if cursor.is('<') && head::expression_end(cursor).is_none() {
            roots = self.bracketed(&mut cursor)?;
        }
        let (mut reported_surplus, mut expect) = (false, Expect::AnyNode);
        while !cursor.at_end() {
            if !cursor.at_boundary() {
                roots.push(self.node(&mut cursor, expect)?);
                expect = Expect::NoPattern;
                continue;
            }
            if cursor.is('>') && !std::mem::replace(&mut reported_surplus, true) {
                self.errors.at(
                    cursor.peek(),
                    "this `>` closes nothing: remove it, or add the `<` that is missing",
                );
            }
            cursor.bump();
            expect = Expect::AnyNode;
        }
        match roots.as_slice() {
            [] => self.errors.push(syn::Error::new(Span::call_site(), "the tree is empty: write one, as in `sequence* < a, b >`")),
            [_] => return Ok(roots.remove(0)),
            // A `>` too early also leaves several roots.
            [..] if reported_surplus => {}
            [_, second, ..] => self.errors.at(
                &second.head,
                "a tree has one root, and this is a second: put them under one node, as in `sequence* < a, b >`",
            ),
        }
        Ok(Node::group(TokenStream::new(), roots))
    }

    /// Parses `< a, b >`.
    pub fn bracketed(&mut self, cursor: &mut Cursor<'_>) -> syn::Result<Vec<Node>> {
        self.children(cursor, false)
    }

    /// The same, where the children may be `arms`.
    pub fn children(&mut self, cursor: &mut Cursor<'_>, arms: bool) -> syn::Result<Vec<Node>> {
        let (open, outer) = (cursor.bump(), std::mem::replace(&mut self.in_match, arms));
        let children = self.list(cursor)?;
        self.in_match = outer;
        if cursor.eat('>').is_none() && self.unclosed.is_none() {
            self.unclosed = open.cloned();
        }
        Ok(children)
    }

    /// Parses children that stand in the wrong kind of brackets.
    pub fn misbracketed(&mut self, group: &Group) -> syn::Result<Vec<Node>> {
        let tokens: Vec<_> = group.stream().into_iter().collect();
        self.list(&mut Cursor::new(&tokens))
    }

    pub fn list(&mut self, cursor: &mut Cursor<'_>) -> syn::Result<Vec<Node>> {
        let mut children: Vec<Node> = Vec::new();
        let mut separated = true;
        while !cursor.at_end() && !cursor.is('>') {
            if let Some(separator) = cursor.eat(',').or_else(|| self.semicolon(cursor)) {
                if std::mem::replace(&mut separated, true) {
                    self.errors.at(
                        separator,
                        "a child is missing here: write one, or remove this separator",
                    );
                }
                continue;
            }
            children.push(match children.last() {
                Some(Node { pattern, .. }) if !separated => {
                    let expect =
                        if pattern.is_some() { Expect::AnyNode } else { Expect::NoPattern };
                    self.unseparated(cursor, expect)?
                }
                _ => self.node(cursor, Expect::AnyNode)?,
            });
            separated = false;
        }
        Ok(children)
    }

    fn semicolon<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<&'t TokenTree> {
        let semicolon = cursor.eat(';')?;
        if !std::mem::replace(&mut self.reported_semicolon, true) {
            self.errors
                .at(semicolon, "children are separated by commas: write `,` instead of each `;`");
        }
        Some(semicolon)
    }
}
