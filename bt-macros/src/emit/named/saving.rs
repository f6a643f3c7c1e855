//! `Serialize` and `Deserialize`. Derived ones would neither mark a save nor check it.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::derives::{Derive, Derives};
use super::parts::Parts;
use super::tree::Named;
use crate::emit::names::local;

pub(super) fn implementations(
    named: &Named<'_>,
    parts: &Parts<'_>,
    derives: &Derives,
) -> TokenStream {
    let serialize = derives.serialize.as_ref().map(|derive| (derive, serialize(named, parts)));
    let deserialize =
        derives.deserialize.as_ref().map(|derive| (derive, deserialize(named, parts)));
    // The `use` counts as a use of the user's import.
    let items = |(Derive { path, condition }, items): (&Derive, _)| {
        quote! {
            #[cfg(#condition)]
            const _: () = {
                #[allow(unused_imports)]
                use #path as _;
                #items
            };
        }
    };
    [serialize, deserialize].into_iter().flatten().map(items).collect()
}

fn serialize(named: &Named<'_>, parts: &Parts<'_>) -> TokenStream {
    let (krate, module, serializer) = (&named.input.krate, &named.module, local("serializer"));
    let serde = quote!(#krate::__private::bt_serde);
    let bounds: Vec<_> = parts.stored.iter().map(|ty| quote!(#ty: #serde::Serialize)).collect();
    let header = named.impl_header(&quote!(#serde::Serialize for), &[], &bounds);
    quote! {
        #header {
            fn serialize<__S: #serde::Serializer>(&self, #serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                #krate::__private::save::<{ #module::SOURCE.fingerprint }, _>(&self.params, &self.machine, #serializer)
            }
        }
    }
}

fn deserialize(named: &Named<'_>, parts: &Parts<'_>) -> TokenStream {
    let (krate, module, context) = (&named.input.krate, &named.module, &named.context.elided);
    let runtime = quote!(#krate::__private);
    let de = Lifetime::new("'__de", Span::call_site());
    let mut bounds = parts.bounds_for_any_context(named);
    bounds.extend(parts.stored.iter().map(|ty| quote!(#ty: #runtime::bt_serde::Deserialize<#de>)));
    let header = named.impl_header(
        &quote!(#runtime::bt_serde::Deserialize<#de> for),
        &[syn::parse_quote!(#de)],
        &bounds,
    );
    let [deserializer, params, machine, tree, node] =
        ["deserializer", "params", "machine", "tree", "node"].map(local);
    quote! {
        #header {
            fn deserialize<__D: #runtime::bt_serde::Deserializer<#de>>(#deserializer: __D) -> ::core::result::Result<Self, __D::Error> {
                let (#params, #machine) = #runtime::load::<{ #module::SOURCE.fingerprint }, _, _, _>(#deserializer)?;
                let #tree = Self { params: #params, machine: #machine, generics: ::core::marker::PhantomData };
                match #runtime::Possible::<#context, _>::first_impossible(&#tree.machine, #module::SOURCE, &#tree.params) {
                    ::core::option::Option::None => ::core::result::Result::Ok(#tree),
                    ::core::option::Option::Some(#node) => ::core::result::Result::Err(#runtime::impossible(#module::SOURCE, #node)),
                }
            }
        }
    }
}
