//! The enum that names a machine's running part.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{list, names};
use crate::lower::{Machine, PartKind};

/// What an index derives.
pub struct Derives {
    pub attributes: TokenStream,
    /// The `cfg` predicate under which it derives serde's traits.
    pub serde: Option<TokenStream>,
}

pub fn items(machine: &Machine<'_>, Derives { attributes, serde }: &Derives) -> TokenStream {
    let (name, runs) = (names::index(machine), names::runs(machine));
    let variants: Vec<_> = machine.parts.iter().map(names::variant).collect();
    let numbers: Vec<_> =
        machine.parts.iter().map(|part| Literal::u16_unsuffixed(part.node.number)).collect();
    let count = Literal::usize_unsuffixed(variants.len());
    let positions = (1..=variants.len()).map(Literal::usize_unsuffixed);
    let ticked = machine
        .parts
        .iter()
        .filter(|part| !part.kind.is_around() && !matches!(part.kind, PartKind::CleanUp(..)));
    let payloads = ticked.map(|part| {
        let (method, variant) = (names::payload(part), names::variant(part));
        quote! {
            #[inline]
            fn #method(&mut self) -> Option<&mut R::#variant> {
                if let Self::#variant(run) = self { Some(run) } else { None }
            }
        }
    });
    // A save names a variant by its node's number, which no change to this crate can move.
    let saved_as = |name: String| {
        serde.as_ref().map(|condition| quote!(#[cfg_attr(#condition, serde(rename = #name))]))
    };
    let (idle, renames) =
        (saved_as("idle".to_owned()), numbers.iter().map(|number| saved_as(number.to_string())));
    let serde = serde.as_ref().map(|condition| {
        quote!(#[cfg_attr(#condition, derive(bt_serde::Serialize, bt_serde::Deserialize), serde(crate = "bt_serde"))])
    });
    let paths = list::paths(&quote!(R), variants.len());
    // With a type parameter for each variant, every mention of the index would cost rustc as many steps.
    quote! {
        pub trait #runs { #(type #variants;)* }

        impl<R: Payloads> #runs for R { #(type #variants = Run<#paths>;)* }

        #attributes
        #serde
        pub enum #name<R: #runs> {
            #idle Idle,
            #(#renames #variants(R::#variants),)*
        }

        impl<R: #runs> #name<R> {
            #[inline]
            pub const fn over<L: Holds<Run = R>>(leaves: L) -> Machine<Self, L> {
                Machine { index: Self::Idle, leaves }
            }

            #(#payloads)*
        }

        impl<C: ?Sized, R: #runs> Index<C> for #name<R> where #(R::#variants: Held<C>),* {
            const PARTS: usize = #count;

            #[inline]
            fn idle() -> Self {
                Self::Idle
            }

            #[inline]
            fn node(&self) -> u16 {
                match self {
                    Self::Idle => 0,
                    #(Self::#variants(_) => #numbers,)*
                }
            }

            #[inline]
            fn position(&self) -> u16 {
                match self {
                    Self::Idle => 0,
                    #(Self::#variants(_) => #positions,)*
                }
            }

            #[inline]
            fn halt_task(&mut self, ctx: &mut C, env: impl Env) {
                match self {
                    Self::Idle => {}
                    #(Self::#variants(run) => run.halt(ctx, env),)*
                }
            }

            #[inline]
            fn peek(&self, peek: &mut impl Peek<C>) {
                match self {
                    Self::Idle => {}
                    #(Self::#variants(run) => run.peek(peek),)*
                }
            }
        }
    }
}
