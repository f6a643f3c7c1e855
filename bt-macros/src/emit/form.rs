//! What an expression is, judged by its first tokens, since the rest may not be typed yet.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// In the order in which the type of the context can be inferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Value,
    TypedClosure,
    UntypedClosure,
}

impl Form {
    pub fn of(expression: &TokenStream) -> Self {
        let is = |token: &TokenTree, symbol| matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol);
        let mut tokens = expression
            .clone()
            .into_iter()
            .skip_while(|token| matches!(token, TokenTree::Ident(word) if word == "move"));
        match tokens.next() {
            Some(TokenTree::Group(block)) if block.delimiter() != Delimiter::Parenthesis => {
                Self::of(&block.stream())
            }
            Some(bar) if is(&bar, '|') => {
                match tokens.find(|token| is(token, ':') || is(token, '|')) {
                    Some(colon) if is(&colon, ':') => Self::TypedClosure,
                    _ => Self::UntypedClosure,
                }
            }
            _ => Self::Value,
        }
    }
}
