//! What a named tree that takes children has besides its tree: see `runtime/template` in `bt-core`.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics};

use super::parts::Parts;
use super::requirement::Requirement;
use super::sites::{Site, Sites, parts_in_scope};
use super::tree::Named;
use crate::emit::names::local;
use crate::emit::values;
use crate::lower::{Head, Machine, PartKind};
use crate::syntax::{Header, names};

/// `pauses` is the method of that name, if the tree has one.
pub(super) fn items(
    named: &Named<'_>,
    parts: &Parts<'_>,
    machine: &Machine<'_>,
    docs: &str,
    pauses: &TokenStream,
) -> TokenStream {
    let Header { attributes, visibility, name, parameters, .. } = named.header;
    let (runtime, generics, allowed) =
        (named.leaves.runtime(), own_generics(named.header), named.allowed());
    let (declared, arguments, _) = generics.split_for_impl();
    let (variables, types): (Vec<_>, Vec<_>) =
        parameters.iter().map(|(name, ty)| (name, ty)).unzip();
    let [fields, values] = [quote!(#(#visibility #types),*), quote!(#(#variables),*)]
        .map(|list| (!parameters.is_empty()).then(|| quote!((#list))));
    let bounds: Vec<_> = parts.requirements.iter().filter_map(|it| it.bound(named)).collect();
    let (control, retune) =
        (control(named, parts, &quote!(#name #arguments)), retune(named, machine));
    let tree = tree(named, parts, &bounds, &quote!(#retune #pauses));
    quote! {
        #(#attributes)*
        #[doc = #docs]
        #visibility struct #name #generics #fields;

        #allowed
        impl #declared #name #arguments {
            /// Gives the node, to be written in front of its children.
            #[inline]
            #[must_use]
            #visibility const fn new(#(#variables: #types),*) -> Self {
                Self #values
            }
        }

        #allowed
        impl #declared #runtime::TakesChildren for #name #arguments {}

        #control
        #tree
    }
}

/// The generics that the parameters mention. Any other is the context's, and is inferred where the node is used.
fn own_generics(header: &Header) -> Generics {
    let types: TokenStream = header.parameters.iter().map(|it| it.1.to_token_stream()).collect();
    let (mut own, others): (Vec<_>, Vec<_>) =
        header.generics.params.iter().cloned().partition(|it| names(&types, &name_of(it)));
    for generic in &mut own {
        if let GenericParam::Type(generic) = generic
            && others.iter().any(|other| names(&generic.bounds.to_token_stream(), &name_of(other)))
        {
            generic.bounds.clear();
        }
    }
    syn::parse_quote!(<#(#own),*>)
}

fn name_of(generic: &GenericParam) -> String {
    match generic {
        GenericParam::Lifetime(it) => it.lifetime.ident.to_string(),
        GenericParam::Type(it) => it.ident.to_string(),
        GenericParam::Const(it) => it.ident.to_string(),
    }
}

/// `Template::retune`.
fn retune(named: &Named<'_>, machine: &Machine<'_>) -> TokenStream {
    let (sites, [new, own], scope) =
        (Sites::of(machine, &named.input.root), ["new", "machine"].map(local), values::scope());
    let (root, prelude) =
        (named.leaves.store_type().map(|_| quote!(.0)), parts_in_scope(named, Some(&quote!(mut))));
    let tuned = sites.parts.iter().filter(|site| site.part.node.is_tuned(named.header));
    let (runtime, context) = (named.leaves.runtime(), &named.context.named);
    // A place may be past the end of another list.
    let has_place = tuned.clone().any(|site| site.part.node.word().is_some());
    let places = has_place.then(|| quote!(#runtime::AsNode::<#context>::forget_places(self);));
    let statements = tuned.map(|Site { part, path, .. }| match &part.kind {
        PartKind::Leaf(_) => {
            quote!(::core::mem::swap(&mut #own #path, &mut #new.machine #root #path);)
        }
        PartKind::Branch(Head::Custom(_), children) => {
            let (context, count, branch) = (named.context_of(part.node).elided, children.len(), quote!(#own #path.0));
            quote! {
                ::core::mem::swap(&mut #branch.settings, &mut #new.machine #root #path.0.settings);
                #runtime::Context::<#context>::NEW.retune::<#count, _, _>(&#branch.settings, &mut #branch.state, #scope);
            }
        }
        _ => TokenStream::new(),
    });
    quote! {
        #[inline]
        fn retune(&mut self, mut #new: Self) {
            #places
            ::core::mem::swap(&mut self.params, &mut #new.params);
            #prelude
            #(#statements)*
        }
    }
}

/// The `impl Control` of the `settings`, which hold the parameters.
fn control(named: &Named<'_>, parts: &Parts<'_>, settings: &TokenStream) -> TokenStream {
    let Header { generics, parameters, children, .. } = named.header;
    let (krate, context, this) = (&named.input.krate, &named.context.named, local("settings"));
    let (name, count) = (named.header.tree_name(), Literal::usize_unsuffixed(children.len()));
    let (arguments, fields) =
        (generics.split_for_impl().1, (0..parameters.len()).map(syn::Index::from));
    let clones = parameters.iter().map(|(_, ty)| quote!((#ty): ::core::clone::Clone));
    // A tree that uses it names its state with `'static` for the context's lifetimes. If both had a bound on
    // the same leaf, rustc would take that tree's lifetimes to be `'static`.
    let is_generic = |needed: &&Requirement<'_>| {
        generics.params.iter().any(|it| names(&needed.ty, &name_of(it)))
    };
    let bounds = parts.requirements.iter().filter(is_generic).filter_map(|it| it.bound(named));
    let bounds: Vec<_> = bounds.chain(clones).collect();
    let header = named.impl_for(
        &quote!(#krate::Control<#context, #count> for #settings),
        &named.context.parameters(),
        &bounds,
    );
    quote! {
        #header {
            #krate::__template_items!(#context, #name #arguments, |#this| {
                <#name #arguments>::new(#(::core::clone::Clone::clone(&#this.#fields)),*)
            });
        }
    }
}

/// Its `impl Template`, with these further `methods`.
fn tree(
    named: &Named<'_>,
    parts: &Parts<'_>,
    bounds: &[TokenStream],
    methods: &TokenStream,
) -> TokenStream {
    let (krate, runtime, module) = (&named.input.krate, named.leaves.runtime(), &named.module);
    let (context, params) = (&named.context.named, &parts.params.ty);
    let [children, ctx, frame, order, env] =
        ["children", "ctx", "frame", "order", "env"].map(local);
    let root = quote!(#runtime::Root::<#context, #runtime::Lent<'_, #params, _>>);
    let tree = quote!(&mut self.machine, #module::SOURCE, &#runtime::Lent(&self.params, #children));
    // A repaired tree has no layout, and its program is never built.
    let (tick, obey) = named.checks.layout(&quote!(#module::)).map_or(
        (quote!(#krate::Status::Failure), quote!(false)),
        |layout| {
            (
                quote!(#root::tick_tree::<#layout, _, _>(#tree, #ctx, #frame)),
                quote!(#root::obey_template::<#layout, _, _>(#tree, #order, #ctx, #env)),
            )
        },
    );
    let verify =
        named.checks.when_built(&quote!(#module::), context).filter(|_| named.is_generic());
    let header = named.impl_header(
        &quote!(#runtime::Template<#context> for),
        &named.context.parameters(),
        bounds,
    );
    quote! {
        #header {
            #[inline]
            fn tick_over(
                &mut self,
                #children: impl #runtime::Lends<#context>,
                #ctx: &mut #context,
                #frame: #runtime::Frame<'_, (), impl #runtime::Env, impl #runtime::Displace<#context>>,
            ) -> #krate::Status {
                #verify
                #tick
            }

            #[inline]
            fn obey_over(
                &mut self,
                #children: impl #runtime::Lends<#context>,
                #order: impl #runtime::Orders,
                #ctx: &mut #context,
                #env: impl #runtime::Env,
            ) -> ::core::primitive::bool {
                #obey
            }

            #methods
        }
    }
}
