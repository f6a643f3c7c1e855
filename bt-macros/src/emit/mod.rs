//! Machines to Rust.
//!
//! Both forms of `bt!` share the generated module, with an index and a `tick` for each machine, and
//! the `impl Node`. They differ only in how the parts are made and stored.

mod arms;
pub mod checks;
mod context;
mod editor;
mod focus;
mod form;
mod host;
mod index;
mod inline;
mod leaves;
mod list;
mod module;
mod named;
mod names;
mod node_impl;
mod source;
#[cfg(test)]
mod tests;
mod tick;
mod values;
mod words;

use proc_macro2::TokenStream;
use quote::quote;

pub use editor::sketch;

use self::checks::Checks;
use self::leaves::Leaves;
use crate::errors::Errors;
use crate::lower::{Machine, Store};
use crate::prove::Proof;
use crate::syntax::{Header, Input, Kind};

pub fn expansion(
    input: &Input,
    machine: &Machine<'_>,
    proofs: &[Proof<'_>],
    sketch: &TokenStream,
    errors: Errors,
) -> TokenStream {
    let checks = Checks::new(input, errors.is_empty().then_some(proofs));
    let (errors, store) = (errors.into_tokens(), Store::of(input));
    let leaves = Leaves::new(input, &store);
    let aliases = aliases(input);
    if let Some(header) = &input.header {
        let items = named::items(leaves, header, machine, checks);
        let items = configured(input, header, quote! { #sketch #aliases #items });
        quote! { #items #errors }
    } else {
        let tree = inline::expression(leaves, machine, checks);
        if sketch.is_empty() && errors.is_empty() && aliases.is_none() {
            return tree;
        }
        let name = names::local("tree");
        quote! {{ #sketch #aliases let #name = #tree; #errors #name }}
    }
}

/// Has rustc suggest `recovery` for a `RecoveryNode` that the user has not defined, and so on.
fn aliases(input: &Input) -> Option<TokenStream> {
    let krate = &input.krate;
    let has_own = input.root.descendants().any(|node| matches!(node.kind, Kind::Custom(_)));
    has_own.then(|| quote!(#krate::__use_aliases!();))
}

/// A `#[cfg]` on a named tree governs all of its items, not only the struct.
fn configured(input: &Input, header: &Header, items: TokenStream) -> TokenStream {
    let switches: Vec<_> =
        header.attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
    let krate = &input.krate;
    if switches.is_empty() { items } else { quote!(#(#switches)* #krate::__items! { #items }) }
}
