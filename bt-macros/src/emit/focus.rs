//! The function of a `focus`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use super::context::{call, name};
use super::leaves::{Access, Leaves};
use super::named::ContextType;
use super::values::shape;
use crate::syntax::{Arguments, output, unbraced};

/// The value that `Focuses`.
pub fn lens(leaves: Leaves<'_>, arguments: &Arguments) -> TokenStream {
    let (runtime, node, given) = (leaves.runtime(), leaves.node, arguments.required());
    let (function, inner) = (unbraced(output(&given).0), name(Some(node.number)));
    let Expr::Closure(closure) = function else {
        let checked = call(node, "lens", &quote!(#inner, #function));
        return quote!(#runtime::Focused(#runtime::Stored(#checked)));
    };
    let (closure, is_scoped) =
        (leaves.typed(closure.clone(), Access::Mutable), !node.uses.is_empty());
    let mut tokens =
        if is_scoped { leaves.with_values(&closure, Access::Mutable) } else { quote!(#closure) };
    // Only a bound can tie a closure's output to its input. One on `Context` would fix the lifetimes
    // of a context that borrows, so this spells them.
    if let Some(context) = leaves
        .context()
        .filter(|it| !leaves.is_named() && !ContextType::new(it).lifetimes.is_empty())
    {
        let (values, generic) = if is_scoped {
            (quote!(#runtime::Values<'_, V>), quote!(V,))
        } else {
            (quote!(), quote!())
        };
        tokens = quote! {({
            fn lens<#generic D: ?#runtime::Sized, F: for<'c> ::core::ops::Fn(&'c mut #context, #values) -> &'c mut D>(lens: F) -> F { lens }
            lens
        })(#tokens)};
    }
    let checked =
        call(node, if is_scoped { "scoped_lens" } else { "lens" }, &quote!(#inner, #tokens));
    let shape = shape();
    if is_scoped {
        quote!(#runtime::Focused(#shape.using(#checked)))
    } else {
        quote!(#runtime::Focused(#runtime::Stored(#checked)))
    }
}
