//! Tokens as text. `TokenStream::to_string` will not do: its spacing changes between compilers.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

use super::Word;

/// The tokens on one line, without comments, and with a space wherever the source has any.
pub fn as_written(tokens: TokenStream) -> String {
    let mut text = String::new();
    let mut previous: Option<Span> = None;
    let mut glued = true;
    flatten(tokens, &mut |piece, span, joint| {
        // Last, since rustc reads the whole line to find a column.
        let touches = || previous.is_some_and(|previous| previous.end() == span.start());
        let hugs = matches!(piece, ")" | "]" | "," | ";")
            || text.ends_with(['(', '['])
            || piece == "*" && Word::is_name(&text);
        if !(glued || hugs || touches()) {
            text.push(' ');
        }
        text.push_str(piece);
        (previous, glued) = (Some(span), joint);
    });
    text
}

/// Calls `visit` with the text and span of each token, and whether the next is joined to it.
/// Trailing commas are left out.
pub fn flatten(tokens: TokenStream, visit: &mut dyn FnMut(&str, Span, bool)) {
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::None => {
                        flatten(group.stream(), visit);
                        continue;
                    }
                };
                visit(open, group.span_open(), false);
                flatten(group.stream(), visit);
                visit(close, group.span_close(), false);
            }
            TokenTree::Punct(comma) if comma.as_char() == ',' && tokens.peek().is_none() => {}
            TokenTree::Punct(punct) => {
                visit(&punct.to_string(), punct.span(), punct.spacing() == Spacing::Joint);
            }
            token => visit(&token.to_string(), token.span(), false),
        }
    }
}
