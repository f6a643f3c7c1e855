//! What the items of one named tree have in common.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::GenericParam;

use super::lifetimes::ContextType;
use crate::emit::checks::Checks;
use crate::emit::leaves::Leaves;
use crate::syntax::{Header, Input, Node};

pub struct Named<'a> {
    pub input: &'a Input,
    pub leaves: Leaves<'a>,
    pub header: &'a Header,
    pub context: ContextType,
    pub module: Ident,
    pub checks: Checks<'a>,
}

impl Named<'_> {
    pub fn is_generic(&self) -> bool {
        !self.header.generics.params.is_empty()
    }

    pub fn is_template(&self) -> bool {
        !self.header.children.is_empty()
    }

    /// The type and the value that the parts get for the tree's `params`, if it is lent no children.
    pub fn parameters(&self, params: &TokenStream) -> (TokenStream, TokenStream) {
        let runtime = self.leaves.runtime();
        if self.is_template() {
            (quote!(#runtime::Lent<'_, #params, ()>), quote!(&#runtime::Lent(&self.params, ())))
        } else {
            (params.clone(), quote!(&self.params))
        }
    }

    /// The tree with these `params` and this `machine`.
    pub fn value(&self, params: &TokenStream, machine: &TokenStream) -> TokenStream {
        let runtime = self.leaves.runtime();
        let notes = self.input.root.is_saved.then(|| quote!(_notes: #runtime::Notes::NONE,));
        quote!(Self { params: #params, machine: #machine, #notes generics: ::core::marker::PhantomData })
    }

    /// The context of `node`, which below a `focus` is not the tree's.
    pub fn context_of(&self, node: &Node) -> ContextType {
        ContextType::new(&self.leaves.at(node).context().unwrap_or(syn::parse_quote!(())))
    }

    /// `impl<…> #interface Name<…> where …`, with the tree's generics and these `parameters`.
    pub fn impl_header(
        &self,
        interface: &TokenStream,
        parameters: &[GenericParam],
        bounds: &[TokenStream],
    ) -> TokenStream {
        let (name, arguments) = (self.header.tree_name(), self.header.generics.split_for_impl().1);
        self.impl_for(&quote!(#interface #name #arguments), parameters, bounds)
    }

    /// The same with any `subject`.
    pub fn impl_for(
        &self,
        subject: &TokenStream,
        parameters: &[GenericParam],
        bounds: &[TokenStream],
    ) -> TokenStream {
        let mut extended = self.header.generics.clone();
        // `syn` prints the lifetimes first.
        extended.params.extend(parameters.iter().cloned());
        let ((parameters, _, clause), allowed) = (extended.split_for_impl(), self.allowed());
        let own = clause.into_iter().flat_map(|clause| &clause.predicates);
        quote!(#allowed impl #parameters #subject where #(#own,)* #(#bounds,)*)
    }

    /// The attributes of an item that names the tree. The user's leaves are in such items, so the
    /// lints that the user allows are too.
    pub fn allowed(&self) -> TokenStream {
        let named = |name| self.header.attributes.iter().filter(move |it| it.path().is_ident(name));
        let own_use = named("deprecated").map(|_| quote!(#[allow(deprecated)]));
        named("allow").map(ToTokens::to_token_stream).chain(own_use).collect()
    }
}
