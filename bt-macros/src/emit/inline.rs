//! A tree as an expression. Its struct is generic, and rustc infers the type of every leaf.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;

use super::checks::Checks;
use super::leaves::{Access, Leaves};
use super::names::{self, binding, local};
use super::words::Decorator;
use super::{context, focus, list, module, node_impl, values, words};
use crate::lower::{Head, Machine, Part, PartKind};
use crate::syntax::Kind;

pub fn expression<'a>(
    leaves: Leaves<'a>,
    machine: &Machine<'a>,
    checks: Checks<'_>,
) -> TokenStream {
    let (input, krate, shape, store) =
        (leaves.input, leaves.krate, values::shape(), local("store"));
    let (declaration, shape_declaration) = (context::declare_all(input), leaves.declare_shape());
    let first_store = leaves.store.layout.as_ref().map(|layout| {
        let first = leaves.first_store(layout);
        quote!(let #store = #shape.fill(#first);)
    });
    let inferred = input
        .context
        .is_none()
        .then(|| context::call(&input.root, "inferred", &quote!()))
        .into_iter();

    // Typed leaves go first, so that closures can take the type of the context from them. Whatever
    // mentions a value comes after what binds it.
    let parts = machine.all().into_iter().flat_map(|machine| &machine.parts);
    let mut values: Vec<_> =
        parts.filter_map(|part| Some((part.node, value(leaves.at(part.node), part)?))).collect();
    values.sort_by_key(|(node, _)| (needs_inference(leaves.at(node)), node.number));
    let (bindings, values): (Vec<_>, Vec<_>) =
        values.into_iter().map(|(node, value)| (binding(node), value)).unzip();
    let on_sight =
        checks.on_sight(&quote!(__bt::), &|node| Some(binding(node).into_token_stream()));

    let (context, mut machine_value) = (context::name(None), assemble(leaves, checks, machine));
    if first_store.is_some() {
        machine_value = quote!(#krate::__private::WithValues(#machine_value, #store));
    }
    let machines = module::items(input, machine, &quote!(#[derive(::core::clone::Clone)]), checks);
    let tree = tree_struct(krate, checks);
    quote! {{
        use #krate::__private::leaf_methods::*;
        #declaration
        #(#inferred;)*
        #shape_declaration
        #first_store
        let (#(#bindings,)*) = (#(#values,)*);
        {
            mod __bt {
                #machines
                #tree
            }
            #on_sight
            __bt::Tree::new(#machine_value, #context)
        }
    }}
}

fn needs_inference(leaves: Leaves<'_>) -> bool {
    match &leaves.node.kind {
        _ if !leaves.node.uses.is_empty() => true,
        Kind::Leaf(leaf) => leaves.needs_inference(&leaf.expr),
        Kind::Word(_, arguments) => {
            arguments.iter().any(|argument| leaves.needs_inference(argument))
        }
        Kind::Custom(_) | Kind::Broken => false,
    }
}

/// What the user wrote of a part: a leaf, or the settings of a node with children.
fn value(leaves: Leaves<'_>, part: &Part<'_>) -> Option<TokenStream> {
    let (krate, node) = (leaves.krate, part.node);
    let keep = &mut |value: &Expr, _: &_| value.to_token_stream();
    Some(match part.kind {
        PartKind::Leaf(Some(leaf)) => leaves.any(leaf),
        PartKind::Leaf(None) => quote!(#krate::__private::Value(#krate::__private::Broken)),
        PartKind::Decorator(kind, arguments) => {
            match words::decorator(leaves, kind, arguments, keep) {
                Decorator::Plain(_, value) => value,
                Decorator::WithArgument { name, constants, argument, .. } => {
                    let stored = node.uses.is_empty().then(|| quote!(#krate::__private::Stored));
                    quote!(#name::<#constants _>::new(#stored(#argument)))
                }
            }
        }
        PartKind::Branch(Head::Custom(control), _) => leaves.expression(control, Access::Shared),
        PartKind::Branch(Head::Word(control, arguments), _) => {
            words::control(leaves, control, arguments, keep).value
        }
        PartKind::Focus(arguments, _) => focus::lens(leaves, arguments),
        PartKind::Pause(arguments, _) => {
            let stored = node.uses.is_empty().then(|| quote!(#krate::__private::Stored));
            let condition = words::condition(leaves, arguments);
            quote!(#stored(#condition))
        }
        PartKind::Checkpoint(_) | PartKind::CleanUp(..) | PartKind::Chunk(_) | PartKind::End(_) => {
            return None;
        }
    })
}

fn assemble<'a>(leaves: Leaves<'a>, checks: Checks<'_>, machine: &Machine<'a>) -> TokenStream {
    let krate = leaves.krate;
    let runtime = quote!(#krate::__private::);
    let index = if machine.blocks.is_empty() {
        let number = Literal::u16_unsuffixed(machine.parts[0].node.number);
        quote!(#runtime Only::<#number, _>)
    } else {
        let index = names::index(machine);
        quote!(__bt::#index)
    };
    let parts: Vec<_> = machine
        .parts
        .iter()
        .map(|part| {
            let held = list::held(part, &assemble_part(leaves, checks, &runtime, part));
            quote!(#runtime #held)
        })
        .collect();
    let parts = list::value(&runtime, &parts);
    quote!(#index::over(#parts))
}

fn assemble_part<'a>(
    leaves: Leaves<'a>,
    checks: Checks<'_>,
    runtime: &TokenStream,
    part: &Part<'a>,
) -> TokenStream {
    let (context, name) = (context::token(part.node), binding(part.node));
    match &part.kind {
        PartKind::Leaf(_) => name.into_token_stream(),
        PartKind::Decorator(..) => context::checked(part.node, &name.into_token_stream()),
        PartKind::Checkpoint(children) => {
            let ty = words::checkpoint(runtime, children);
            quote!(#ty::NEW)
        }
        PartKind::Chunk(inner) | PartKind::CleanUp(_, inner) => assemble(leaves, checks, inner),
        PartKind::End(_) => {
            let places = leaves.at(part.node).places();
            quote!((#(#places),*))
        }
        PartKind::Focus(_, child) => {
            let child = assemble(leaves, checks, child);
            quote!(#runtime Focus::new(#name, #child))
        }
        PartKind::Pause(_, child) => {
            let child = assemble(leaves, checks, child);
            quote!(#runtime Pause::new(#name, #child))
        }
        PartKind::Branch(_, children) => {
            let count = Literal::usize_unsuffixed(children.len());
            let children: Vec<_> =
                children.iter().map(|child| assemble(leaves, checks, child)).collect();
            let children = list::value(runtime, &children);
            let settings = context::checked(part.node, &name.into_token_stream());
            let site = checks.site(&quote!(__bt::), part.node).unwrap_or(quote!(()));
            if part.node.binds() || !part.node.uses.is_empty() {
                let shape = values::shape();
                return quote!(#context.scoped_branch::<#count, #site, _, _, _>(#shape, #settings, #children));
            }
            quote!(#context.branch::<#count, #site, _, _>(#settings, #children))
        }
    }
}

/// `Built` is the context that the tree was built for, with its lifetimes fixed. It serves only
/// the methods that are handed no context; `Node` is implemented for every context that fits.
fn tree_struct(krate: &TokenStream, checks: Checks<'_>) -> TokenStream {
    let methods = node_impl::methods(&node_impl::Tree {
        krate,
        module: quote!(),
        context: quote!(C),
        params: (quote!(()), quote!(&())),
        layout: checks.layout(&quote!()),
        facts: checks.facts(&quote!(), &quote!(C), &quote!(Self)),
        on_tick: None,
    });
    let verify = checks.when_built(&quote!(), &quote!(Built));
    quote! {
        pub struct Tree<Built: ?Sized, M> {
            machine: M,
            context: Context<Built>,
        }

        impl<Built: ?Sized, M: Part<Built, ()>> Tree<Built, M> {
            #[inline]
            pub fn new(machine: M, context: Context<Built>) -> Self {
                #verify
                Self { machine, context }
            }
        }

        impl<C: ?Sized, Built: ?Sized, M: Part<C, ()>> Contents<C> for Tree<Built, M> {
            const CLASS: &'static Class = M::CLASS;
        }

        impl<C: ?Sized, Built: ?Sized, M: Root<C, ()>> #krate::Node<C> for Tree<Built, M> {
            #methods
        }

        #krate::__inline_tree_impls!(Tree);
    }
}
