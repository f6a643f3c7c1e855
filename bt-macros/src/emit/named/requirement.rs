//! What a named tree requires of the types in it.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::tree::Named;
use crate::emit::context::call_at;
use crate::emit::names::near;
use crate::syntax::Node;

/// `ty` must be a node, or a control node for the children of `node`.
#[derive(Clone)]
pub struct Requirement<'t> {
    node: &'t Node,
    pub ty: TokenStream,
    text: String,
}

impl PartialEq for Requirement<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.node.children.len() == other.node.children.len()
    }
}

impl<'t> Requirement<'t> {
    pub fn new(node: &'t Node, ty: TokenStream) -> Self {
        let text = ty.to_string();
        // rustc would take the `<T>` of `where <T>::Name: …` for generic parameters.
        let ty = if text.starts_with('<') { quote!((#ty)) } else { ty };
        Self { node, ty, text }
    }

    fn children(&self) -> Option<Literal> {
        (!self.node.children.is_empty())
            .then(|| Literal::usize_unsuffixed(self.node.children.len()))
    }

    pub fn interface(&self, named: &Named<'_>, context: &TokenStream) -> TokenStream {
        // By way of the module, since a path that begins with `$crate` cannot take the user's span.
        let (mut module, span) = (named.module.clone(), near(&self.node.head));
        module.set_span(span);
        let Some(count) = self.children() else {
            return quote_spanned!(span=> #module::AsNode<#context>);
        };
        quote_spanned!(span=> #module::AsControl<#context, #count>)
    }

    /// As a bound, a type that does not fit gives one error, and none wherever the tree uses it.
    pub fn bound(&self, named: &Named<'_>) -> Option<TokenStream> {
        // A field names a control node's state with `'static` for the context's lifetimes. Under a
        // bound with other lifetimes, rustc would take them all to be `'static`.
        let context = named.context_of(self.node);
        if self.children().is_some() && (!context.lifetimes.is_empty() || !named.is_generic()) {
            return None;
        }
        let (ty, interface) = (self.checked_type(named), self.interface(named, &context.named));
        Some(quote_spanned!(near(&self.node.head)=> #ty: #interface))
    }

    /// The type, by way of the constant of `checks::requirements` if there is one.
    pub fn checked_type(&self, named: &Named<'_>) -> TokenStream {
        if named.is_generic() || self.node.focus.is_some() {
            self.ty.clone()
        } else {
            unless_misfit(named, &self.ty)
        }
    }

    pub fn statement(&self, krate: &TokenStream) -> TokenStream {
        let ty = &self.ty;
        let value = quote!(#krate::__private::stand_in::<#ty>());
        let call = if self.node.children.is_empty() {
            call_at(self.node, "node", &quote!(), &value)
        } else {
            let count = self.children();
            call_at(self.node, "control", &quote!([(); #count],), &value)
        };
        quote!(let _ = #call;)
    }
}

/// `ty`, or if the constant of `checks::requirements` has an error, a type that rustc says no more about.
pub fn unless_misfit(named: &Named<'_>, ty: &TokenStream) -> TokenStream {
    let (krate, name) = (&named.input.krate, named.header.tree_name());
    quote!(<#ty as #krate::__private::Unless<{ #name::__MISFIT }>>::Same)
}
