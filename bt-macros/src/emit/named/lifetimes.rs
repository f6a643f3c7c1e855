//! The context's type with its elided lifetimes filled in, as each position needs.

use proc_macro2::{Group, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericParam, Lifetime, Type, parse_quote};

pub struct ContextType {
    /// As written, for expressions and closures' parameters.
    pub elided: TokenStream,
    /// With [`Self::lifetimes`], for an `impl`.
    pub named: TokenStream,
    pub lifetimes: Vec<Lifetime>,
    /// With `'static`, for a field.
    pub fixed: TokenStream,
}

impl ContextType {
    pub fn new(ty: &Type) -> Self {
        let elided = ty.to_token_stream();
        let mut lifetimes = Vec::new();
        let named = fill(elided.clone(), &mut || {
            lifetimes
                .push(Lifetime::new(&format!("'__context{}", lifetimes.len()), Span::call_site()));
            lifetimes[lifetimes.len() - 1].clone()
        });
        let fixed = fill(elided.clone(), &mut || Lifetime::new("'static", Span::call_site()));
        Self { elided, named, lifetimes, fixed }
    }

    /// What an `impl` for it declares. The context below a `focus` that spells none may be any type.
    pub fn parameters(&self) -> Vec<GenericParam> {
        let is_open = self.elided.to_string() == "__Focused";
        let open = is_open.then(|| parse_quote!(__Focused: ?::core::marker::Sized));
        self.lifetimes.iter().map(|lifetime| parse_quote!(#lifetime)).chain(open).collect()
    }
}

/// Replaces each `'_`, and gives a lifetime to each `&` that has none.
fn fill(tokens: TokenStream, next: &mut dyn FnMut() -> Lifetime) -> TokenStream {
    let is_tick =
        |token: &TokenTree| matches!(token, TokenTree::Punct(tick) if tick.as_char() == '\'');
    let mut filled = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            _ if is_tick(&token) && tokens.next_if(|name| name.to_string() == "_").is_some() => {
                next().to_tokens(&mut filled);
            }
            TokenTree::Punct(and)
                if and.as_char() == '&' && !tokens.peek().is_some_and(is_tick) =>
            {
                proc_macro2::Punct::new('&', Spacing::Alone).to_tokens(&mut filled);
                next().to_tokens(&mut filled);
            }
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), fill(group.stream(), next));
                inner.set_span(group.span());
                inner.to_tokens(&mut filled);
            }
            token => token.to_tokens(&mut filled),
        }
    }
    filled
}
