//! The items of a named tree that are there only to be checked.

use proc_macro2::TokenStream;
use quote::quote;

use super::kept::preamble;
use super::parts::Parts;
use super::tree::Named;
use crate::emit::context::{call, declare};
use crate::emit::leaves::Access;
use crate::emit::names::local;
use crate::syntax::{Kind, Node, Storage, constructed_type};

/// Checks the requirements in a constant that their types mention. After an error in it, rustc
/// reports nothing more about those types. Such a constant cannot depend on generics.
pub(super) fn requirements(named: &Named<'_>, parts: &Parts<'_>) -> Option<TokenStream> {
    (!named.is_generic() && !parts.requirements.is_empty()).then(|| {
        let statements =
            parts.requirements.iter().map(|needed| needed.statement(&named.input.krate));
        let (krate, header) = (&named.input.krate, named.impl_header(&quote!(), &[], &[]));
        let declaration = declare(krate, None, &named.context.elided);
        quote! {
            #header {
                const __MISFIT: ::core::primitive::bool = {
                    let _ = || { #declaration #(#statements)* };
                    false
                };
            }
        }
    })
}

/// What has `cargo check` check the tree: all of it, unless it is generic.
pub(super) fn implementation(named: &Named<'_>, parts: &Parts<'_>) -> TokenStream {
    let (krate, module) = (&named.input.krate, &named.module);
    if !named.is_generic() {
        let name = named.header.tree_name();
        let items = named.checks.as_items(module, &named.context.fixed, &name);
        let allowed = named.allowed();
        return items.map(|item| quote!(#allowed #item)).collect();
    }
    let mut functions = TokenStream::new();
    let mut add = |name: TokenStream, bounds: &[TokenStream], body: TokenStream| {
        let (params, params_type) = (local("params"), &parts.params.ty);
        let header = named.impl_header(&quote!(), &[], bounds);
        let preamble = preamble(named, &parts.kept, &body, None, &named.context.elided);
        functions.extend(quote!(#header { fn #name(#params: &#params_type) { #preamble #body } }));
    };
    // A bound with a lifetime in it is not an error when it fails: it only makes the `impl` conditional.
    if !named.context.lifetimes.is_empty() && named.header.generics.type_params().next().is_none() {
        let statements = parts.requirements.iter().map(|needed| needed.statement(krate));
        add(quote!(__require), &[], statements.collect());
    }
    if let Some(check) = named.checks.on_sight(&quote!(#module::), &|node| part(named, node)) {
        add(quote!(__check), &parts.bounds_for_any_context(named), check);
    }
    functions
}

/// A value of the type that an inline tree would give this leaf's part or this control node, unless it has another context.
fn part<'a>(named: &Named<'a>, node: &'a Node) -> Option<TokenStream> {
    let (runtime, leaves) = (named.leaves.runtime(), named.leaves.at(node));
    let leaf = match &node.kind {
        Kind::Leaf(leaf) if node.focus.is_none() => leaf,
        Kind::Custom(control) => {
            return constructed_type(control).map(|ty| quote!(#runtime::stand_in::<#ty>()));
        }
        _ => return None,
    };
    let part = match node.storage(named.header).unwrap_or(Storage::Function) {
        Storage::Child(_) => return None,
        _ if leaf.binding.is_some() || leaf.awaits => quote!(Task<(), (), #runtime::Broken>),
        Storage::Value(ty) => quote!(Value<#ty>),
        Storage::Task(ty) => quote!(Task<(), (), #ty>),
        Storage::Function => {
            return Some(call(node, "function", &leaves.expression(&leaf.expr, Access::Mutable)));
        }
    };
    Some(quote!(#runtime::stand_in::<#runtime::#part>()))
}
