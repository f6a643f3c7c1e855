//! Whether some code may use a name.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::ext::IdentExt as _;

/// A name without its `r#`, which makes no other name of it.
pub fn plain(name: &Ident) -> String {
    name.unraw().to_string()
}

/// A path without the keywords in front, which say only where it is written.
pub fn relative(path: &[String]) -> String {
    let is_keyword = |name: &str| matches!(name, "crate" | "$crate" | "self" | "Self" | "super");
    let start = path.iter().position(|name| !is_keyword(name)).unwrap_or(0);
    path[start..].join("::")
}

/// Whether `tokens` may refer to the variable `name`, perhaps from inside a format string.
pub fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    search(tokens, &plain(name), false)
}

fn search(tokens: TokenStream, name: &str, in_macro: bool) -> bool {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is = |position: Option<usize>, symbol| matches!(position.and_then(|position| tokens.get(position)), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol);
    tokens.iter().enumerate().any(|(position, token)| {
        let (before, two_before) = (position.checked_sub(1), position.checked_sub(2));
        match token {
            TokenTree::Ident(ident) if plain(ident) == name => {
                // One dot makes a field or a method, and two a range.
                let is_member = is(before, '.') && !is(two_before, '.');
                let is_in_path = is(before, ':') && is(two_before, ':');
                // A field's label, or the start of a path. A macro may mean anything by a colon.
                let is_label = is(Some(position + 1), ':') && !in_macro;
                !(is_member || is_in_path || is_label)
            }
            TokenTree::Group(group) => search(group.stream(), name, in_macro || is(before, '!')),
            TokenTree::Literal(literal) if in_macro => {
                let text = literal.to_string();
                [
                    format!("{{{name}}}"),
                    format!("{{{name}:"),
                    format!("{{{name} "),
                    format!("{name}$"),
                ]
                .iter()
                .any(|form| text.contains(form))
            }
            _ => false,
        }
    })
}
