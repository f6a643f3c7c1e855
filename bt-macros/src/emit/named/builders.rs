//! The `impl`s that make a named tree's functions and words from its parameters.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse_quote;

use super::kept::preamble;
use super::parts::Parts;
use super::requirement::Requirement;
use super::tree::Named;
use crate::emit::context::{call, declare};
use crate::emit::names::local;
use crate::emit::values::scope;
use crate::syntax::{Arguments, Node, Word};

pub struct Builder<'t> {
    pub node: &'t Node,
    pub builds: Builds,
    /// What the index holds for a leaf, the type of an argument, a control node's state, or the
    /// machine below a `focus`.
    pub holds: TokenStream,
    pub body: TokenStream,
    pub requirement: Option<Requirement<'t>>,
}

pub enum Builds {
    Leaf,
    Argument,
    Control {
        initial: TokenStream,
        /// The node's type, if it is the user's own.
        key: Option<TokenStream>,
    },
    Lens,
    /// A node leaf of a tree that can be loaded.
    Node,
}

impl Builder<'_> {
    pub(super) fn implementation(&self, named: &Named<'_>, parts: &Parts<'_>) -> TokenStream {
        let (kept, params_type) = (&parts.kept, &parts.params.ty);
        let Self { node, holds, body, .. } = self;
        let (krate, own_context) = (&named.input.krate, named.context_of(node));
        let (context, mut generics) = (&own_context.named, own_context.parameters());
        if let Builds::Node = self.builds {
            generics.clear();
        }
        let (params, scope) = (local("params"), scope());
        // A template's parts get its children along with its parameters.
        let (params_type, own) = if named.is_template() {
            generics.extend([parse_quote!('__lent), parse_quote!(__Children)]);
            (
                quote!(#krate::__private::Lent<'__lent, #params_type, __Children>),
                Some(quote!(let #params = #params.0;)),
            )
        } else {
            (params_type.clone(), None)
        };
        let (params_type, lend) = match named.leaves.store_type() {
            Some(store) => {
                generics.push(parse_quote!('__scope));
                let lend = quote!(let (#scope, #params) = (#params, #params.params); #own);
                (quote!(#krate::__private::Scope<'__scope, #params_type, #store>), Some(lend))
            }
            None => (params_type, own),
        };
        let (number, count) =
            (Literal::u16_unsuffixed(node.number), Literal::usize_unsuffixed(node.children.len()));
        let (interface, output, constants) = match &self.builds {
            Builds::Node => {
                let interface =
                    quote!(#krate::__private::BuildsNode<#number, #params_type, #holds> for);
                let (header, clones) =
                    (named.impl_header(&interface, &generics, &[]), parts.clones(named, body));
                return quote! {
                    #header {
                        #[inline]
                        fn build(#params: &#params_type) -> ::core::option::Option<#holds> {
                            #lend
                            #clones
                            ::core::option::Option::Some(#body)
                        }
                    }
                };
            }
            Builds::Leaf => (
                quote!(BuildsLeaf<#number, #context, #params_type, #holds>),
                quote!(#krate::__private::Part<#context, #params_type, Run = #holds>),
                TokenStream::new(),
            ),
            Builds::Argument => (
                quote!(BuildsArgument<#number, #context, #params_type, #holds>),
                quote!(#krate::__private::Argument<#context, #holds>),
                TokenStream::new(),
            ),
            Builds::Control { initial, key } => (
                quote!(BuildsControl<#number, #context, #params_type, #count, #holds, #key>),
                quote!(#krate::Control<#context, #count, State = #holds>),
                quote!(const INITIAL: #holds = #initial;),
            ),
            Builds::Lens => (
                quote!(BuildsLens<#number, #context, #params_type, #holds>),
                quote!(#krate::__private::Focuses<#context, #params_type, #holds>),
                TokenStream::new(),
            ),
        };
        let bounds: Vec<_> =
            self.requirement.iter().filter_map(|needed| needed.bound(named)).collect();
        let header =
            named.impl_header(&quote!(#krate::__private::#interface for), &generics, &bounds);
        let (built, preamble) = (local("built"), preamble(named, kept, body, node.focus, context));
        let is_timed = node.word().is_some_and(Word::needs_clock);
        let clock = (is_timed && matches!(self.builds, Builds::Argument))
            .then(|| clock(named, node, holds));
        quote! {
            #clock

            #header {
                #constants

                #[inline]
                fn build(#params: &#params_type) -> impl #output {
                    #lend
                    #preamble
                    let #built = #body;
                    #built
                }
            }
        }
    }
}

/// The one place that needs the context to be a `Clock` for `node`, and so gives one error if it is not.
fn clock(named: &Named<'_>, node: &Node, time: &TokenStream) -> TokenStream {
    let (krate, own_context, ctx) = (&named.input.krate, named.context_of(node), local("ctx"));
    let context = &own_context.named;
    let number = Literal::u16_unsuffixed(node.number);
    let interface = quote!(#krate::__private::ReadsClock<#number, #context, #time> for);
    let header = named.impl_header(&interface, &own_context.parameters(), &[]);
    let read = if node.arguments().is_some_and(Arguments::is_in_ticks) { "ticks" } else { "now" };
    let (declaration, now) =
        (declare(krate, node.focus, context), call(node, read, &ctx.to_token_stream()));
    quote! {
        #header {
            #[inline]
            fn now(#ctx: &#context) -> #time {
                #declaration
                #now
            }
        }
    }
}
