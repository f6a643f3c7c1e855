//! What a named tree requires of the types in it, and a function that is there only to be type-checked.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::Named;
use super::builders::preamble;
use super::parts::Parts;
use crate::emit::context::{call, call_at, checked, declare};
use crate::emit::leaves::{Access, Leaves};
use crate::emit::names::{local, near};
use crate::syntax::{Leaf, Node, Storage};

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
        if named.is_generic() { self.ty.clone() } else { unless_misfit(named, &self.ty) }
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

/// `ty`, or if the constant of [`requirements`] has an error, a type that rustc says no more about.
pub(super) fn unless_misfit(named: &Named<'_>, ty: &TokenStream) -> TokenStream {
    let (krate, name) = (&named.input.krate, &named.header.name);
    quote!(<#ty as #krate::__private::Unless<{ #name::__MISFIT }>>::Same)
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

/// What has `cargo check` check the tree: all of it, unless it is generic.
pub(super) fn implementation(named: &Named<'_>, parts: &Parts<'_>) -> TokenStream {
    let (krate, module) = (&named.input.krate, &named.module);
    if !named.is_generic() {
        let items = named.checks.as_items(module, &named.context.fixed, &named.header.name);
        return items.map(|item| quote!(#[allow(deprecated)] #item)).collect();
    }
    let mut functions = TokenStream::new();
    let mut add = |name: TokenStream, bounds: &[TokenStream], body: TokenStream| {
        let (params, params_type) = (local("params"), &parts.params.ty);
        let header = named.impl_header(&quote!(), &[], bounds);
        let preamble = preamble(named, parts, &body, &named.context.elided);
        functions.extend(quote!(#header { fn #name(#params: &#params_type) { #preamble #body } }));
    };
    // A bound with a lifetime in it is not an error when it fails: it only makes the `impl` conditional.
    if !named.context.lifetimes.is_empty() && named.header.generics.type_params().next().is_none() {
        let statements = parts.requirements.iter().map(|needed| needed.statement(krate));
        add(quote!(__require), &[], statements.collect());
    }
    if let Some(check) =
        named.checks.on_sight(&quote!(#module::), &|node, leaf| part(named, node, leaf))
    {
        add(quote!(__check), &named.bounds_for_any_context(parts), check);
    }
    functions
}

/// A value of the type that an inline tree would give the part for this leaf.
fn part(named: &Named<'_>, node: &Node, leaf: &Leaf) -> TokenStream {
    let krate = &named.input.krate;
    let part = match leaf.storage(named.header).unwrap_or(Storage::Function) {
        Storage::Value(ty) => quote!(Value<#ty>),
        Storage::Task(ty) => quote!(Task<(), (), #ty>),
        Storage::Function => {
            let function = Leaves::new(named.input).expression(&leaf.expr, Access::Mutable);
            return call(node, "function", &function);
        }
    };
    quote!(#krate::__private::stand_in::<#krate::__private::#part>())
}
