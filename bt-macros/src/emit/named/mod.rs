//! A tree as a struct with a name, whose fields must spell out every type.

mod builders;
mod checks;
mod construction;
mod derives;
mod kept;
mod lifetimes;
mod parts;
mod recipe;
mod requirement;
mod saving;
mod sites;
mod template;
mod tree;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Type, parse_quote};

use self::derives::{Derive, Derives};
pub use self::lifetimes::ContextType;
use self::parts::Parts;
use self::requirement::unless_misfit;
use self::saving::Saving;
use self::tree::Named;
use super::checks::Checks;
use super::leaves::Leaves;
use super::names::local;
use super::{node_impl, source};
use crate::lower::Machine;
use crate::syntax::text::as_written;
use crate::syntax::{Header, Node};

pub fn items<'a>(
    leaves: Leaves<'a>,
    header: &'a Header,
    machine: &Machine<'a>,
    checks: Checks<'a>,
) -> TokenStream {
    let input = leaves.input;
    let context = ContextType::new(input.context.as_ref().unwrap_or(&parse_quote!(())));
    let named = Named {
        input,
        leaves,
        header,
        context,
        module: format_ident!("__bt_{}", header.name, span = proc_macro2::Span::call_site()),
        checks,
    };
    let derives = Derives::split(&header.attributes);
    let parts = Parts::new(&named, machine, derives.needs_traits());

    let module = &named.module;
    let builders = parts.builders.iter().map(|builder| builder.implementation(&named, &parts));
    let docs = format!("\n\n```text\n{}```", outline(&input.root, 0));
    let (constructors, definition) =
        (named.constructors(&derives, &parts), named.definition(&derives, &parts, &docs));
    let Saving { items: saving, in_module, node_methods, template_methods } =
        saving::emit(&named, &parts, machine, &derives);
    let template = named
        .is_template()
        .then(|| template::items(&named, &parts, machine, &docs, &template_methods));
    let (traits, checks) =
        (named.traits(&parts, &node_methods), checks::implementation(&named, &parts));
    let requirements = checks::requirements(&named, &parts);
    let machines = super::module::items(input, machine, &derives.for_indices(), named.checks);
    quote! {
        #(#builders)*
        #constructors
        #definition
        #template
        #traits
        #requirements
        #checks
        #saving
        mod #module { #machines #in_module }
    }
}

impl Named<'_> {
    fn definition(&self, derives: &Derives, parts: &Parts<'_>, docs: &str) -> TokenStream {
        let Header { visibility, generics, .. } = self.header;
        let (name, clause, written) =
            (self.header.tree_name(), &generics.where_clause, &derives.attributes);
        let (params, machine) = (&parts.params.ty, &parts.machine.ty);
        let attributes = if self.is_template() {
            let (structural, allowed) = (derives.for_indices(), self.allowed());
            quote!(#structural #allowed #[doc(hidden)])
        } else {
            quote!(#(#written)* #[doc = #docs])
        };
        let uses = generics.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Lifetime(parameter) => Some(Type::Reference({
                let lifetime = &parameter.lifetime;
                parse_quote!(&#lifetime ())
            })),
            GenericParam::Type(syn::TypeParam { ident, .. }) => {
                Some(parse_quote!(fn() -> *const #ident))
            }
            GenericParam::Const(_) => None,
        });
        let (runtime, root) = (self.leaves.runtime(), &self.input.root);
        let bytes = usize::from(root.last()) / 8 + 1;
        let notes = root.is_saved.then(|| quote!(_notes: #runtime::Notes<#bytes>,));
        quote! {
            #attributes
            #visibility struct #name #generics #clause {
                params: #params,
                machine: #machine,
                #notes
                generics: ::core::marker::PhantomData<(#(#uses,)*)>,
            }
        }
    }

    fn constructors(&self, derives: &Derives, parts: &Parts<'_>) -> TokenStream {
        let Header { visibility, constness, parameters, .. } = self.header;
        let (names, types): (Vec<_>, Vec<_>) =
            parameters.iter().map(|(name, ty)| (name, ty)).unzip();
        let inherent = self.impl_header(&quote!(), &[], &[]);
        let asked =
            derives.default.as_ref().map(|Derive { condition, .. }| quote!(#[cfg(#condition)]));
        let default = parameters.is_empty().then(TokenStream::new).or(asked).map(|condition| {
            let bounds: Vec<_> =
                types.iter().map(|ty| quote!(#ty: ::core::default::Default)).collect();
            let header = self.impl_header(&quote!(::core::default::Default for), &[], &bounds);
            quote! {
                #condition
                #header {
                    #[inline]
                    fn default() -> Self {
                        Self::new(#(<#types as ::core::default::Default>::default()),*)
                    }
                }
            }
        });
        let (body, assemble) = parts.construction(self);
        quote! {
            #inherent {
                /// Builds the tree, with nothing running.
                #[inline]
                #[must_use]
                #visibility #constness fn new(#(#names: #types),*) -> Self {
                    #body
                }

                #assemble
            }
            #default
        }
    }

    fn traits(&self, parts: &Parts<'_>, saving: &TokenStream) -> TokenStream {
        let (krate, module, params) = (&self.input.krate, &self.module, &parts.params.ty);
        let ContextType { named: context, elided, .. } = &self.context;
        let lifetimes = &self.context.parameters();
        let runtime = quote!(#krate::__private);
        let checked = |ty: &TokenStream| {
            if parts.requirements.is_empty() || self.is_generic() {
                None
            } else {
                Some(unless_misfit(self, ty))
            }
        };
        let own_type = checked(&self.header.tree_name().to_token_stream()).unwrap_or(quote!(Self));
        let checked_params = self.parameters(&checked(params).unwrap_or(params.clone())).0;
        let (params, params_value) = self.parameters(params);
        let methods = node_impl::methods(&node_impl::Tree {
            krate,
            module: quote!(#module::),
            context: context.clone(),
            params: (params.clone(), params_value),
            layout: self.checks.layout(&quote!(#module::)),
            facts: self.checks.facts(&quote!(#module::), context, &own_type),
            on_tick: (self.checks.when_built(&quote!(#module::), context))
                .filter(|_| self.is_generic()),
        });
        let bounds: Vec<_> =
            parts.requirements.iter().filter_map(|needed| needed.bound(self)).collect();
        let node = self.impl_header(&quote!(#krate::Node<#context> for), lifetimes, &bounds);
        // rustc evaluates a constant, and all those below it, once more for each set of bounds.
        let needed = if self.is_generic() { &bounds[..] } else { &[] };
        let contents =
            self.impl_header(&quote!(#runtime::Contents<#context> for), lifetimes, needed);
        let machine = &parts.machine.ty;
        let bounds = parts.bounds_for_any_context(self);
        let (display, f) =
            (self.impl_header(&quote!(::core::fmt::Display for), &[], &bounds), local("f"));
        quote! {
            #node {
                #methods

                #saving

                #[inline]
                fn standing(&self) -> #runtime::Standing {
                    #runtime::Root::<#context, #params>::standing(&self.machine)
                }
            }

            #contents {
                const CLASS: &'static #runtime::Class =
                    <#machine as #runtime::Part<#context, #checked_params>>::CLASS;
            }

            #display {
                #[inline]
                fn fmt(&self, #f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(&#krate::Node::<#elided>::outline(self), #f)
                }
            }
        }
    }
}

/// The tree as indented lines, for its rustdoc.
fn outline(node: &Node, depth: usize) -> String {
    let label = source::label(node).map_or_else(String::new, |label| label + ": ");
    // A line break in a string literal must not end the code block.
    let text = as_written(node.head.clone()).replace(['\n', '\r'], " ");
    let line = format!("{}{label}{text}\n", "  ".repeat(depth));
    node.children.iter().fold(line, |lines, child| lines + &outline(child, depth + 1))
}
