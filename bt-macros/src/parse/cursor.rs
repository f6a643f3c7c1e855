//! A position in a flat list of tokens.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

use super::nesting;
use crate::syntax::MAX_LEVELS;

#[derive(Clone, Copy)]
pub struct Cursor<'a>(&'a [TokenTree]);

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [TokenTree]) -> Self {
        Self(tokens)
    }

    pub fn peek(self) -> Option<&'a TokenTree> {
        self.0.first()
    }

    pub fn at_end(self) -> bool {
        self.0.is_empty()
    }

    /// The cursor `count` tokens on.
    #[must_use]
    pub fn skip(self, count: usize) -> Self {
        Self(self.0.get(count..).unwrap_or_default())
    }

    pub fn bump(&mut self) -> Option<&'a TokenTree> {
        let token = self.peek();
        *self = self.skip(1);
        token
    }

    /// The tokens from here up to `end`.
    pub fn until(self, end: Self) -> TokenStream {
        self.slice(end).iter().cloned().collect()
    }

    /// As [`until`](Self::until), for tokens that go to `syn`, which recurses without a limit.
    pub fn piece(self, end: Self) -> syn::Result<TokenStream> {
        let tokens = self.slice(end);
        match tokens.get(nesting::shallow_prefix(tokens)) {
            Some(excess) => Err(nesting::too_involved(excess.span())),
            None => Ok(self.until(end)),
        }
    }

    pub fn slice(self, end: Self) -> &'a [TokenTree] {
        &self.0[..self.0.len() - end.0.len()]
    }

    pub fn is(self, symbol: char) -> bool {
        matches!(self.peek(), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
    }

    /// Whether two symbols follow with nothing between them, as in `::`.
    pub fn is_pair(self, first: char, second: char) -> bool {
        matches!(self.peek(), Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint)
            && self.is(first)
            && self.skip(1).is(second)
    }

    /// Whether a node may end here.
    pub fn at_boundary(self) -> bool {
        self.at_end() || self.is(',') || self.is(';') || self.is('>')
    }

    pub fn eat(&mut self, symbol: char) -> Option<&'a TokenTree> {
        if self.is(symbol) { self.bump() } else { None }
    }

    pub fn ident(self) -> Option<&'a Ident> {
        match self.peek()? {
            TokenTree::Ident(ident) => Some(ident),
            _ => None,
        }
    }

    pub fn is_keyword(self, keyword: &str) -> bool {
        self.ident().is_some_and(|ident| ident == keyword)
    }

    pub fn any_group(self) -> Option<&'a Group> {
        match self.peek()? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn group(self, delimiter: Delimiter) -> Option<&'a Group> {
        self.any_group().filter(|group| group.delimiter() == delimiter)
    }

    /// From a `<` of generic arguments to just after its `>`.
    pub fn after_generics(mut self) -> Option<Self> {
        let mut depth = 0_usize;
        loop {
            if self.is_pair('-', '>') || self.is_pair('=', '>') {
                self.bump();
            } else if self.is('<') {
                depth += 1;
            } else if self.is('>') {
                depth = depth.checked_sub(1)?;
            }
            self.bump()?;
            match depth {
                0 => return Some(self),
                1..=MAX_LEVELS => {}
                _ => return None,
            }
        }
    }
}
