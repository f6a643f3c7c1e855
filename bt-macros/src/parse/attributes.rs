//! `#[ensure(…)]` and `#[allow(…)]` in front of a node.

use proc_macro2::{Delimiter, Group, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Ident, Token};

use super::cursor::Cursor;
use super::spelling::closest;
use crate::errors::Errors;
use crate::syntax::{Attributes, Guarantee, Lint, Name, Relation};

pub fn parse(cursor: &mut Cursor<'_>, attributes: &mut Attributes, errors: &mut Errors) {
    while cursor.is('#')
        && let Some(brackets) = cursor.skip(1).group(Delimiter::Bracket)
    {
        *cursor = cursor.skip(2);
        if let Err(error) = attribute(brackets, attributes) {
            errors.push(error);
        }
    }
}

fn attribute(brackets: &Group, attributes: &mut Attributes) -> syn::Result<()> {
    let tokens: Vec<_> = brackets.stream().into_iter().collect();
    match tokens.as_slice() {
        // A `///` comment.
        [TokenTree::Ident(name), ..] if name == "doc" => {}
        [TokenTree::Ident(name), TokenTree::Group(list)]
            if name == "ensure" && !list.stream().is_empty() =>
        {
            let guarantees =
                |stream: ParseStream<'_>| stream.parse_terminated(guarantee, Token![,]);
            attributes.guarantees.extend(guarantees.parse2(list.stream())?);
        }
        [TokenTree::Ident(name), TokenTree::Group(list)]
            if name == "allow" && !list.stream().is_empty() =>
        {
            let lints = |stream: ParseStream<'_>| stream.parse_terminated(lint, Token![,]);
            attributes.allowed.extend(lints.parse2(list.stream())?.into_iter().flatten());
        }
        _ => {
            let message = "a node takes only `#[ensure(a only_while b)]` and `#[allow(…)]`";
            return Err(syn::Error::new_spanned(brackets, message));
        }
    }
    Ok(())
}

/// `None` for the `reason = "…"` that Rust's own `#[allow]` takes.
fn lint(stream: ParseStream<'_>) -> syn::Result<Option<Lint>> {
    let written = stream.call(syn::Path::parse_mod_style)?;
    if written.is_ident("reason") && stream.parse::<Option<Token![=]>>()?.is_some() {
        return stream.parse::<syn::LitStr>().map(|_| None);
    }
    if let Some(lint) = Lint::ALL.into_iter().find(|lint| written.is_ident(lint.name())) {
        return Ok(Some(lint));
    }
    let names = Lint::ALL.map(Lint::name);
    let message = match written.get_ident().and_then(|name| closest(&name.to_string(), names)) {
        Some(name) => format!("unknown check: did you mean `{name}`?"),
        None => format!("a node can allow only `{}`", names.join("`, `")),
    };
    Err(syn::Error::new_spanned(written, message))
}

fn name(stream: ParseStream<'_>) -> syn::Result<Name> {
    let path = stream.call(syn::Path::parse_mod_style)?;
    Ok(Name(path.segments.into_iter().map(|segment| segment.ident).collect()))
}

fn guarantee(stream: ParseStream<'_>) -> syn::Result<Guarantee> {
    const FORMS: &str = "`a only_while b`, `a only_after b` or `a never_with b`";
    let span = stream.span();
    let malformed = |_| {
        syn::Error::new(
            span,
            format!("write {FORMS}, where `a` and `b` are labels or the names of leaves"),
        )
    };
    let subject = name(stream).map_err(malformed)?;
    let written = stream.parse::<Ident>().map_err(malformed)?;
    let (negation, object) =
        (stream.parse::<Option<Token![!]>>()?, name(stream).map_err(malformed)?);
    if !stream.is_empty() && !stream.peek(Token![,]) {
        return Err(malformed(stream.error("")));
    }
    let Some(relation) = Relation::ALL.into_iter().find(|relation| written == relation.name())
    else {
        let help = match closest(&written.to_string(), Relation::ALL.map(Relation::name)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("write {FORMS}"),
        };
        return Err(syn::Error::new_spanned(
            &written,
            format!("unknown guarantee `{written}`: {help}"),
        ));
    };
    if relation == Relation::NeverWith && negation.is_some() {
        let message = "only a condition can be negated: `never_with` relates two things that run";
        return Err(syn::Error::new_spanned(negation, message));
    }
    Ok(Guarantee { subject, relation, negation, object })
}
