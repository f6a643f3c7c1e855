//! The `impl Node` of a tree's struct, which hands each call to the machine at its root.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::local;

pub struct Tree<'a> {
    pub krate: &'a TokenStream,
    /// The path to the generated module, with its `::`.
    pub module: TokenStream,
    pub context: TokenStream,
    /// The type and the value of what the machine gets as the tree's parameters.
    pub params: (TokenStream, TokenStream),
    /// See `Checks::layout`. A repaired tree has none, and its program is never built.
    pub layout: Option<TokenStream>,
    /// The method `facts`.
    pub facts: TokenStream,
    /// A statement that checks the tree, if nothing else does.
    pub on_tick: Option<TokenStream>,
}

pub fn methods(tree: &Tree<'_>) -> TokenStream {
    let Tree { krate, module, context, params: (params_type, params), layout, facts, on_tick } =
        tree;
    let runtime = quote!(#krate::__private);
    let root = quote!(#runtime::Root::<#context, #params_type>);
    let part = quote!(#runtime::Part::<#context, #params_type>);
    let [ctx, frame, env, order, inspector] =
        ["ctx", "frame", "env", "order", "inspector"].map(local);
    let tick = layout.as_ref().map_or(quote!(#krate::Status::Failure), |layout| {
        quote!(#root::tick_tree::<#layout, _, _>(&mut self.machine, #module SOURCE, #params, #ctx, #frame))
    });
    let obey = layout.as_ref().map_or(quote!(false), |layout| {
        quote!(#root::obey_tree::<#layout, _, _>(&mut self.machine, #module SOURCE, #params, #order, #ctx, #env))
    });
    quote! {
        #krate::__derived_node_methods!(#context);

        #facts

        #[inline]
        fn tick_in(
            &mut self,
            #ctx: &mut #context,
            #frame: #runtime::Frame<'_, (), impl #runtime::Env, impl #runtime::Displace<#context>>,
        ) -> #krate::Status {
            #on_tick
            #tick
        }

        #[inline]
        fn obey_in(
            &mut self,
            #order: impl #runtime::Orders,
            _: ::core::primitive::bool,
            #ctx: &mut #context,
            #env: impl #runtime::Env,
        ) -> ::core::primitive::bool {
            #obey
        }

        #[inline]
        fn is_tree(&self) -> ::core::primitive::bool {
            true
        }

        #[inline]
        fn forget(&mut self) {
            #part::forget(&mut self.machine, #runtime::Forget::All, #params);
        }

        #[inline]
        fn forget_places(&mut self) {
            #part::forget(&mut self.machine, #runtime::Forget::Places, #params);
        }

        #[inline]
        fn next_deadline(&self) -> #krate::Deadline {
            #part::next_deadline(&self.machine, #params)
        }

        #[inline]
        fn inspect(&self, #inspector: &mut #runtime::Inspector<'_>) {
            #root::inspect_tree(&self.machine, #module SOURCE, #inspector);
        }
    }
}
