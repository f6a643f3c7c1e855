//! The `impl`s that make a named tree's functions and words from its parameters.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::Named;
use super::checks::Requirement;
use super::parts::Parts;
use crate::emit::context::{call, declare};
use crate::emit::leaves::read_parameter;
use crate::emit::list;
use crate::emit::names::local;
use crate::syntax::{Node, Word, mentions};

pub struct Builder<'t> {
    pub node: &'t Node,
    pub builds: Builds,
    /// What the index holds for a leaf, the type of an argument, or a control node's state.
    pub holds: TokenStream,
    pub body: TokenStream,
    pub requirement: Option<Requirement<'t>>,
}

pub enum Builds {
    Leaf,
    Argument,
    Control { initial: TokenStream },
}

impl Builder<'_> {
    pub(super) fn implementation(&self, named: &Named<'_>, parts: &Parts<'_>) -> TokenStream {
        let Self { node, holds, body, .. } = self;
        let (krate, context, params_type) =
            (&named.input.krate, &named.context.named, &parts.params.ty);
        let (number, count) =
            (Literal::u16_unsuffixed(node.number), Literal::usize_unsuffixed(node.children.len()));
        let (interface, output, constants) = match &self.builds {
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
            Builds::Control { initial } => (
                quote!(BuildsControl<#number, #context, #params_type, #count, #holds>),
                quote!(#krate::Control<#context, #count, State = #holds>),
                quote!(const INITIAL: #holds = #initial;),
            ),
        };
        let bounds: Vec<_> =
            self.requirement.iter().filter_map(|needed| needed.bound(named)).collect();
        let header = named.impl_header(
            &quote!(#krate::__private::#interface for),
            &named.context.lifetimes,
            &bounds,
        );
        let (params, built, preamble) =
            (local("params"), local("built"), preamble(named, parts, body, context));
        let clock =
            matches!(node.word(), Some(Word::Timeout | Word::Cooldown)).then(|| clock(named, node));
        quote! {
            #clock

            #header {
                #constants

                #[inline]
                fn build(#params: &#params_type) -> impl #output {
                    #preamble
                    let #built = #body;
                    #built
                }
            }
        }
    }
}

/// The one place that needs the context to be a `Clock` for `node`, and so gives one error if it is not.
fn clock(named: &Named<'_>, node: &Node) -> TokenStream {
    let (krate, context, ctx) = (&named.input.krate, &named.context.named, local("ctx"));
    let number = Literal::u16_unsuffixed(node.number);
    let interface = quote!(#krate::__private::ReadsClock<#number, #context> for);
    let header = named.impl_header(&interface, &named.context.lifetimes, &[]);
    let (declaration, now) = (declare(krate, context), call(node, "now", &ctx.to_token_stream()));
    quote! {
        #header {
            #[inline]
            fn now(#ctx: &#context) -> ::core::time::Duration {
                #declaration
                #now
            }
        }
    }
}

/// Statements that bring into scope the kept parameters that `code` reads, and the context.
pub(super) fn preamble(
    named: &Named<'_>,
    parts: &Parts<'_>,
    code: &TokenStream,
    context: &TokenStream,
) -> TokenStream {
    let (krate, params) = (&named.input.krate, local("params").into_token_stream());
    let read = parts.kept.iter().enumerate().filter(|(_, (name, _))| mentions(code.clone(), name));
    let bindings = read.map(|(position, (name, _))| {
        let place = list::places(&params, parts.kept.len(), &(position..position + 1));
        read_parameter(krate, name, &quote!(#(#place)*.0))
    });
    let declaration = declare(krate, context);
    quote!(#(#bindings)* #declaration)
}
