//! What stands in front of the tree: `pub struct Name(…) for Context:`, `for Context:` or nothing.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Generics, Ident, Token, Type, TypeParamBound, Visibility, parenthesized,
    parse_quote, token,
};

use super::cursor::Cursor;
use super::{nesting, value};
use crate::errors::Errors;
use crate::syntax::{Header, Input};

/// Fills in the header and the context of `input`, and returns the tokens of the tree.
pub fn parse(
    tokens: TokenStream,
    input: &mut Input,
    errors: &mut Errors,
) -> syn::Result<Vec<TokenTree>> {
    // Only `syn` can tell where the header ends, so it gets as many tokens as it can safely take.
    let mut tokens: Vec<_> = tokens.into_iter().collect();
    if value::loop_keyword(Cursor::new(&tokens)).is_some() {
        return Ok(tokens);
    }
    let withheld = tokens.split_off(nesting::shallow_prefix(&tokens));
    let parser = |stream: ParseStream<'_>| {
        let begins_with_for = stream.peek(Token![for]);
        let parsed = header_and_context(stream, input, errors);
        let rest: TokenStream = stream.parse()?;
        match (parsed, withheld.first()) {
            (_, Some(excess)) if rest.is_empty() && (input.header.is_some() || begins_with_for) => {
                Err(nesting::too_involved(excess.span()))
            }
            (parsed, _) => parsed.map(|()| rest),
        }
    };
    let rest = parser.parse2(tokens.into_iter().collect())?;
    Ok(rest.into_iter().chain(withheld).collect())
}

fn header_and_context(
    stream: ParseStream<'_>,
    input: &mut Input,
    errors: &mut Errors,
) -> syn::Result<()> {
    if is_named(stream) {
        let header = input.header.insert(begin_header(stream)?);
        finish_header(stream, header)?;
        if !stream.peek(Token![for]) {
            let name = &header.name;
            let message =
                format!("a named tree names its context: write `struct {name} for Context: tree`");
            return Err(syn::Error::new_spanned(name, message));
        }
    }
    if stream.parse::<Option<Token![for]>>()?.is_some() {
        let context = input.context.insert(self_contained(stream.parse()?));
        if let Some(header) = &mut input.header
            && stream.peek(Token![where])
        {
            header.generics.where_clause = stream.parse()?;
        }
        if stream.parse::<Option<Token![:]>>()?.is_none() {
            errors.at(context, "write `:` between the context and the tree");
        }
    }
    Ok(())
}

/// The context is pasted behind `&mut`, where a bare trait object would take that lifetime.
fn self_contained(context: Type) -> Type {
    let Type::TraitObject(object) = &context else { return context };
    let has_lifetime =
        object.bounds.iter().any(|bound| matches!(bound, TypeParamBound::Lifetime(_)));
    if has_lifetime { parse_quote!((#object)) } else { parse_quote!((#object + 'static)) }
}

fn is_named(stream: ParseStream<'_>) -> bool {
    let ahead = stream.fork();
    ahead.call(Attribute::parse_outer).is_ok()
        && ahead.parse::<Visibility>().is_ok()
        && ahead.parse::<Option<Token![const]>>().is_ok()
        && ahead.peek(Token![struct])
}

/// Parses what `is_named` has seen, so that the expansion is an item whatever follows.
fn begin_header(stream: ParseStream<'_>) -> syn::Result<Header> {
    let attributes = stream.call(Attribute::parse_outer)?;
    let (visibility, constness) = (stream.parse()?, stream.parse()?);
    let name = Ident::new("Unnamed", stream.parse::<Token![struct]>()?.span);
    Ok(Header {
        attributes,
        visibility,
        constness,
        name,
        generics: Generics::default(),
        parameters: Vec::new(),
        children: Vec::new(),
    })
}

fn finish_header(stream: ParseStream<'_>, header: &mut Header) -> syn::Result<()> {
    header.name = stream.parse()?;
    let are_children = |names: Vec<Ident>| {
        !names.is_empty() && names.iter().all(|it| !it.to_string().starts_with(char::is_uppercase))
    };
    if children(&stream.fork()).is_ok_and(are_children) {
        header.children = children(stream)?;
    } else {
        header.generics = stream.parse()?;
    }
    if stream.peek(token::Paren) {
        let list;
        parenthesized!(list in stream);
        header.parameters.extend(list.parse_terminated(parameter, Token![,])?);
    }
    if stream.peek(Token![<]) {
        header.children.extend(children(stream)?);
    }
    header.generics.where_clause = stream.parse()?;
    Ok(())
}

/// `< name, name >`.
fn children(stream: ParseStream<'_>) -> syn::Result<Vec<Ident>> {
    stream.parse::<Token![<]>()?;
    let mut names = Vec::new();
    while stream.parse::<Option<Token![>]>>()?.is_none() {
        if !stream.peek(Ident) || !(stream.peek2(Token![,]) || stream.peek2(Token![>])) {
            return Err(stream
                .error("write a tree's children as names, with no types: `< first, second >`"));
        }
        names.push(stream.parse()?);
        stream.parse::<Option<Token![,]>>()?;
    }
    Ok(names)
}

fn parameter(stream: ParseStream<'_>) -> syn::Result<(Ident, Type)> {
    if stream.peek(Token![mut]) {
        return Err(
            stream.error("a tree cannot change its parameters: keep what changes in the context")
        );
    }
    if !stream.peek2(Token![:]) {
        return Err(stream.error("write a parameter as `name: Type`"));
    }
    let name = stream.parse()?;
    stream.parse::<Token![:]>()?;
    Ok((name, stream.parse()?))
}
