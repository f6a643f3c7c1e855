//! A machine's `tick`: a `match` on the index, then its blocks, joined by labelled `break`s.
//!
//! A `loop` around a `match` would be simpler, and is several times slower.

mod blocks;
mod dispatch;
mod writer;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use self::writer::Writer;
use super::{list, names};
use crate::lower::{Label, Machine, Part, PartKind, Role};

/// `layout` is that of `Checks`.
pub fn implementation(machine: &Machine<'_>, layout: Option<&TokenStream>) -> TokenStream {
    let (index, runs) = (names::index(machine), names::runs(machine));
    let parts: Vec<_> = machine.parts.iter().map(names::variant).collect();
    let held = |(part, name): (&Part<'_>, _)| list::holder(part, &quote!(#name));
    let bound = |(part, name): (&Part<'_>, _)| match part.kind {
        _ if part.kind.is_around() => quote!(#name: Decorator<C, P, Run = R::#name>),
        PartKind::CleanUp(..) => quote!(#name: Root<C, P>),
        PartKind::End(_) => quote!(#name: Releases<P>),
        _ => quote!(#name: Part<C, P, Run = R::#name>),
    };
    let placed: Vec<_> = machine.parts.iter().zip(&parts).map(held).collect();
    let bounds = machine.parts.iter().zip(&parts).map(bound);
    let leaves = list::ty(&quote!(), &placed);
    let classes: Vec<_> = (machine.parts.iter().zip(&parts))
        .filter(|(part, _)| !part.kind.is_around() && !matches!(part.kind, PartKind::End(_)))
        .map(|(_, name)| quote!(#name::CLASS))
        .collect();
    let class = list::balanced(&classes, &|first, second| quote!(&Class::Both(#first, #second)));
    let body = body(machine);
    let body =
        if machine.is_insulated { quote!(frame.insulated::<C>(|frame| { #body })) } else { body };
    let root = Literal::u16_unsuffixed(machine.root);
    let is_chunk = (machine.role == Role::Chunk).then(|| {
        quote!(
            const IS_WHOLE: bool = false;
        )
    });
    let foresee = (layout.filter(|_| machine.role == Role::ForeseeingCleanUp))
        .map(|layout| quote!(frame.foresee::<#layout, #root, Self, #index<R>, C>();));
    quote! {
        impl<C: ?Sized, P, R: #runs, #(#parts),*> Code<#index<R>, C, P> for #leaves
        where
            #index<R>: Variants<C>,
            #(#bounds,)*
        {
            const CLASS: &'static Class = #class;
            const ROOT: u16 = #root;
            #is_chunk

            #[inline]
            fn tick(index: &mut Current<#index<R>, impl Aside>, leaves: &mut Self, ctx: &mut C, frame: &mut Frame<'_, P, impl Env, impl Displace<C>>) -> Status {
                #foresee
                #body
            }
        }
    }
}

/// A jump to a block leaves a labelled block that ends just before it. That one opens as late as it
/// can, which keeps the nesting shallow.
fn body(machine: &Machine<'_>) -> TokenStream {
    let mut writer = Writer::new(machine);
    // Each with the position of its first block.
    let mut statements: Vec<(usize, TokenStream)> = Vec::new();
    for (position, block) in machine.blocks.iter().enumerate() {
        if let Some(&from) = writer.first_jump.get(&block.label) {
            let inside = statements
                .split_off(statements.partition_point(|statement| statement.0 <= from) - 1);
            let (label, code) = (
                names::lifetime(machine, block.label),
                inside.iter().map(|statement| &statement.1),
            );
            statements.push((inside[0].0, quote!(#label: { #(#code)* })));
        }
        statements.push((position, writer.block(position)));
        if let Label::Round(node) = block.label {
            let first = machine.blocks.iter().position(|block| block.label == Label::Revisit(node));
            let round = statements
                .split_off(statements.partition_point(|statement| Some(statement.0) < first));
            let code = round.iter().map(|statement| &statement.1);
            statements.push((round[0].0, quote!(loop { #(#code)* })));
        }
    }
    statements.into_iter().map(|statement| statement.1).collect()
}
