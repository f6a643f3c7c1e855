//! Keeps the grouping of an `$expr` that a user's `macro_rules!` puts into a tree.
//!
//! It arrives in an invisible group, which rustc ignores in the output of a procedural macro:
//! `$e * 2` would become `1 + 2 * 2`. So it gets real parentheses.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

pub fn parenthesise(tokens: TokenStream) -> TokenStream {
    let mut tokens = tokens.into_iter().peekable();
    let mut output = TokenStream::new();
    while let Some(token) = tokens.next() {
        let TokenTree::Group(group) = token else {
            output.extend([token]);
            continue;
        };
        let inner = parenthesise(group.stream());
        let group =
            if group.delimiter() == Delimiter::None && needs_parentheses(&inner, tokens.peek()) {
                // With the macro's own span, so that rustc does not call them unnecessary.
                Group::new(Delimiter::Parenthesis, inner)
            } else {
                let mut same = Group::new(group.delimiter(), inner);
                same.set_span(group.span());
                same
            };
        output.extend([TokenTree::Group(group)]);
    }
    output
}

/// A fragment may also be a type or a pattern. Those that read as these expressions take parentheses too.
fn needs_parentheses(fragment: &TokenStream, next: Option<&TokenTree>) -> bool {
    let goes_on = match next {
        Some(TokenTree::Punct(punct)) => !",;>#:=".contains(punct.as_char()),
        Some(TokenTree::Group(group)) => group.delimiter() != Delimiter::Brace,
        Some(TokenTree::Ident(keyword)) => keyword == "as",
        Some(TokenTree::Literal(_)) | None => false,
    };
    let tokens: Vec<_> = fragment.clone().into_iter().collect();
    // What is too deep for `syn` is refused later.
    if super::nesting::shallow_prefix(&tokens) < tokens.len() {
        return false;
    }
    match syn::parse2(fragment.clone()) {
        Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_)) => true,
        Ok(
            Expr::Unary(_)
            | Expr::Reference(_)
            | Expr::RawAddr(_)
            | Expr::Closure(_)
            | Expr::If(_)
            | Expr::Match(_),
        ) => goes_on,
        _ => false,
    }
}
