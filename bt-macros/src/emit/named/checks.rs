//! What a named tree requires of the types in it, and a function that is there only to be type-checked.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::Named;
use super::builders::preamble;
use super::parts::Parts;
use crate::emit::conditions;
use crate::emit::context::{call, call_at, checked, declare};
use crate::emit::leaves::{Access, Leaves};
use crate::emit::names::{binding, local, near};
use crate::lower::Conditions;
use crate::syntax::{Kind, Node, Storage};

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

    pub(super) fn interface(&self, named: &Named<'_>, context: &TokenStream) -> TokenStream {
        // By way of the module, since a path that begins with `$crate` cannot take the user's span.
        let (mut module, span) = (named.module.clone(), near(&self.node.head));
        module.set_span(span);
        let Some(count) = self.children() else {
            return quote_spanned!(span=> #module::AsNode<#context>);
        };
        quote_spanned!(span=> #module::AsControl<#context, #count>)
    }

    /// As a bound, a type that does not fit gives one error, and none wherever the tree uses it.
    pub(super) fn bound(&self, named: &Named<'_>) -> Option<TokenStream> {
        // A field names a control node's state with `'static` for the context's lifetimes. Under a
        // bound with other lifetimes, rustc would take them all to be `'static`.
        if self.children().is_some() && (!named.context.lifetimes.is_empty() || !named.is_generic())
        {
            return None;
        }
        let (ty, interface) =
            (self.checked_type(named), self.interface(named, &named.context.named));
        Some(quote_spanned!(near(&self.node.head)=> #ty: #interface))
    }

    /// The type, by way of the constant of [`requirements`] if there is one.
    pub(super) fn checked_type(&self, named: &Named<'_>) -> TokenStream {
        let (ty, krate, name) = (&self.ty, &named.input.krate, &named.header.name);
        if named.is_generic() {
            return ty.clone();
        }
        quote!(<#ty as #krate::__private::Unless<{ #name::__MISFIT }>>::Same)
    }

    fn statement(&self, krate: &TokenStream) -> TokenStream {
        let ty = &self.ty;
        let value = quote!(#krate::__private::stand_in::<#ty>());
        let call = if self.node.children.is_empty() {
            call_at(self.node, "node", &quote!(), &value)
        } else {
            checked(self.node, &value)
        };
        quote!(let _ = #call;)
    }
}

/// Checks the requirements in a constant that their types mention. After an error in it, rustc
/// reports nothing more about those types. Such a constant cannot depend on generics.
pub(super) fn requirements(named: &Named<'_>, parts: &Parts<'_>) -> Option<TokenStream> {
    (!named.is_generic() && !parts.requirements.is_empty()).then(|| {
        let statements =
            parts.requirements.iter().map(|needed| needed.statement(&named.input.krate));
        let (krate, header) = (&named.input.krate, named.impl_header(&quote!(), &[], &[]));
        let declaration = declare(krate, &named.context.elided);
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

pub(super) fn implementation(
    named: &Named<'_>,
    parts: &Parts<'_>,
    conditions: &Conditions<'_>,
) -> TokenStream {
    let (input, krate) = (named.input, &named.input.krate);
    let (mut statements, leaves) = conditions::statements(krate, &input.root, conditions);
    // A bound with a lifetime in it is not an error when it fails: it only makes the `impl` conditional.
    if named.is_generic()
        && !named.context.lifetimes.is_empty()
        && named.header.generics.type_params().next().is_none()
    {
        statements.extend(parts.requirements.iter().map(|needed| needed.statement(krate)));
    }
    if statements.is_empty() {
        return statements;
    }
    let values = leaves.iter().map(|leaf| classified(named, leaf));
    let (bindings, values) = (leaves.iter().copied().map(binding), quote!(#(#values,)*));
    let (params, params_type) = (local("params"), &parts.params.ty);
    let (header, preamble) = (
        named.impl_header(&quote!(), &[], &[]),
        preamble(named, parts, &values, &named.context.elided),
    );
    quote! {
        #header {
            fn __check(#params: &#params_type) {
                #preamble
                let (#(#bindings,)*) = (#values);
                #statements
            }
        }
    }
}

/// A value whose type shows what kind of leaf `node` is.
fn classified(named: &Named<'_>, node: &Node) -> TokenStream {
    let krate = &named.input.krate;
    let Kind::Leaf(leaf) = &node.kind else { unreachable!("only leaves have kinds") };
    let part = match leaf.storage(named.header).unwrap_or(Storage::Function) {
        Storage::Value(ty) => quote!(Value<#ty>),
        Storage::Task(_) => quote!(Task<(), (), ()>),
        Storage::Function => {
            return call(
                node,
                "classified",
                &Leaves::new(named.input).expression(&leaf.expr, Access::Mutable),
            );
        }
    };
    quote!(#krate::__private::stand_in::<#krate::__private::#part>())
}
