//! Patterns, and the names that they bind.

use proc_macro2::Span;
use syn::{Ident, Pat, PatIdent, PatWild, Token, Type};

use super::constructed_type;
use super::leaf::is_type_name;

/// A name that begins with a capital is taken for a constant, and rustc is made to check that.
fn binds(name: &PatIdent) -> bool {
    name.subpat.is_some() || !name.ident.to_string().starts_with(char::is_uppercase)
}

/// Calls `change` on each bare name in `pattern`, innermost first.
fn for_each_name(pattern: &mut Pat, change: &mut dyn FnMut(&mut Pat)) {
    let inner: Vec<&mut Pat> = match pattern {
        Pat::Ident(name) => name.subpat.iter_mut().map(|it| &mut *it.1).collect(),
        Pat::Or(or) => or.cases.iter_mut().collect(),
        Pat::Paren(paren) => vec![&mut paren.pat],
        Pat::Reference(reference) => vec![&mut reference.pat],
        Pat::Slice(slice) => slice.elems.iter_mut().collect(),
        Pat::Struct(fields) => (fields.fields.iter_mut())
            .map(|field| {
                field.colon_token.get_or_insert_with(|| Token![:](Span::call_site()));
                &mut *field.pat
            })
            .collect(),
        Pat::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        Pat::TupleStruct(tuple) => tuple.elems.iter_mut().collect(),
        _ => Vec::new(),
    };
    for inner in inner {
        for_each_name(inner, change);
    }
    if let Pat::Ident(_) = pattern {
        change(pattern);
    }
}

fn bare_names(pattern: &Pat) -> Vec<PatIdent> {
    let mut names = Vec::new();
    for_each_name(&mut pattern.clone(), &mut |name| {
        if let Pat::Ident(name) = name {
            names.push(name.clone());
        }
    });
    names
}

/// What `pattern` binds, each name once.
pub fn bindings(pattern: &Pat) -> Vec<PatIdent> {
    let mut names = Vec::<PatIdent>::new();
    for name in bare_names(pattern).into_iter().filter(binds) {
        if names.iter().all(|known| known.ident != name.ident) {
            names.push(name);
        }
    }
    names
}

pub fn has_bare_constant(pattern: &Pat) -> bool {
    !bare_names(pattern).iter().all(binds)
}

/// `pattern`, binding by reference what `rename` gives a name, and nothing else.
pub fn borrowing(pattern: &Pat, rename: &dyn Fn(&Ident) -> Option<Ident>) -> Pat {
    let mut pattern = pattern.clone();
    for_each_name(&mut pattern, &mut |pattern| {
        let Pat::Ident(name) = pattern else { return };
        if !binds(name) {
            return;
        }
        if let Some(ident) = rename(&name.ident) {
            (name.by_ref, name.mutability) = (Some(Token![ref](Span::call_site())), None);
            name.ident = ident;
        } else {
            let underscore_token = Token![_](name.ident.span());
            let wild = Pat::Wild(PatWild { attrs: Vec::new(), underscore_token });
            *pattern = name.subpat.take().map_or(wild, |inner| *inner.1);
        }
    });
    pattern
}

/// Whether it matches whatever its type is. A struct's pattern may be a variant's, for all one can see.
pub fn is_irrefutable(pattern: &Pat) -> bool {
    match pattern {
        Pat::Ident(name) => binds(name) && name.subpat.iter().all(|it| is_irrefutable(&it.1)),
        Pat::Paren(paren) => is_irrefutable(&paren.pat),
        Pat::Reference(reference) => is_irrefutable(&reference.pat),
        Pat::Tuple(tuple) => tuple.elems.iter().all(is_irrefutable),
        Pat::Wild(_) | Pat::Rest(_) => true,
        _ => false,
    }
}

/// The `inner` of `Ok(inner)`.
pub fn inside_ok(pattern: &Pat) -> Option<&Pat> {
    match pattern {
        Pat::TupleStruct(call) if call.path.segments.last()?.ident == "Ok" => call
            .elems
            .first()
            .filter(|inner| call.elems.len() == 1 && !matches!(inner, Pat::Rest(_))),
        _ => None,
    }
}

/// The `Alert` of `Alert::Heard(..)`.
pub fn enum_type(pattern: &Pat) -> Option<Type> {
    let path = match pattern {
        Pat::Path(pattern) => &pattern.path,
        Pat::Struct(pattern) => &pattern.path,
        Pat::TupleStruct(pattern) => &pattern.path,
        Pat::Or(or) => return or.cases.iter().find_map(enum_type),
        _ => return None,
    };
    let owner = path.segments.iter().rev().nth(1).filter(|owner| is_type_name(&owner.ident))?;
    constructed_type(&syn::parse_quote!(#path)).filter(|_| owner.ident != "Option")
}
