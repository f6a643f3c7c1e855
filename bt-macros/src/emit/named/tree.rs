//! What the items of one named tree have in common.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Lifetime, parse_quote};

use super::lifetimes::ContextType;
use crate::emit::checks::Checks;
use crate::syntax::{Header, Input};

pub struct Named<'a> {
    pub input: &'a Input,
    pub header: &'a Header,
    pub context: ContextType,
    pub module: Ident,
    pub checks: Checks<'a>,
}

impl Named<'_> {
    pub fn is_generic(&self) -> bool {
        !self.header.generics.params.is_empty()
    }

    /// `impl<…> #interface Name<…> where …`, with the tree's generics and these `lifetimes`.
    pub fn impl_header(
        &self,
        interface: &TokenStream,
        lifetimes: &[Lifetime],
        bounds: &[TokenStream],
    ) -> TokenStream {
        let Header { name, generics, .. } = self.header;
        let mut extended = generics.clone();
        for lifetime in lifetimes {
            extended.params.insert(0, parse_quote!(#lifetime));
        }
        let (parameters, (_, arguments, clause)) =
            (extended.split_for_impl().0, generics.split_for_impl());
        let own = clause.into_iter().flat_map(|clause| &clause.predicates);
        // The user's leaves are in these items, so the lints that the user allows are too.
        let allowed =
            self.header.attributes.iter().filter(|attribute| attribute.path().is_ident("allow"));
        let is_deprecated =
            self.header.attributes.iter().any(|attribute| attribute.path().is_ident("deprecated"));
        let own_use = is_deprecated.then(|| quote!(#[allow(deprecated)]));
        quote!(#(#allowed)* #own_use impl #parameters #interface #name #arguments where #(#own,)* #(#bounds,)*)
    }
}
