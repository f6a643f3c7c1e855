//! `Serialize` and `Deserialize`. Derived ones would save settings, and could not follow an edit.

pub mod identity;
mod outline;
mod params;
mod walks;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse_quote;

use self::walks::{Walker, Walks, variables};
use super::derives::{Derive, Derives};
use super::parts::Parts;
use super::sites::{Sites, parts_in_scope};
use super::tree::Named;
use crate::emit::context::{declare_all, token};
use crate::emit::names::{self, local};
use crate::lower::{Machine, PartKind};
use crate::syntax::{Storage, mentions};

/// All that a tree gets for deriving either trait.
#[derive(Default)]
pub struct Saving {
    pub items: TokenStream,
    /// For the generated module.
    pub in_module: TokenStream,
    /// For its `impl Node`.
    pub node_methods: TokenStream,
    /// For its `impl Template`, if it has one.
    pub template_methods: TokenStream,
}

struct Emitter<'a, 't> {
    named: &'a Named<'t>,
    parts: &'a Parts<'t>,
    fields: Vec<params::Field<'t>>,
    walks: Walks,
    runtime: TokenStream,
}

pub(super) fn emit<'t>(
    named: &Named<'t>,
    parts: &Parts<'t>,
    machine: &Machine<'t>,
    derives: &Derives,
) -> Saving {
    let (root, module) = (&named.input.root, &named.module);
    let Some(condition) = derives.saving_condition() else { return Saving::default() };
    // A repaired tree is not what the user meant.
    let Some(layout) = named.checks.layout(&quote!(#module::)) else { return Saving::default() };
    let sites = Sites::of(machine, root);
    let (fields, walks) =
        (params::fields(named, parts, &sites), Walker::walk(named, parts, &sites));
    let emitter = Emitter { named, parts, fields, walks, runtime: named.leaves.runtime() };
    // The `use` counts as a use of the user's import.
    let under_derive = |derive: &Option<Derive>, items: TokenStream| {
        derive.as_ref().map(|Derive { path, condition }| {
            quote! {
                #[cfg(#condition)]
                const _: () = {
                    #[allow(unused_imports)]
                    use #path as _;
                    #items
                };
            }
        })
    };
    let (savable, constant) =
        (emitter.savable(&layout), outline::constant(named.header, root, machine));
    let serialize = under_derive(&derives.serialize, emitter.serialize());
    let deserialize = under_derive(&derives.deserialize, emitter.deserialize());
    let old_indices = derives.deserialize.iter().flat_map(|Derive { condition, .. }| {
        let generated = machine.all().into_iter().filter(|machine| !machine.blocks.is_empty());
        generated
            .map(|machine| old_index(named, machine))
            .map(move |item| quote!(#[cfg(#condition)] #item))
    });
    Saving {
        items: quote!(#[cfg(#condition)] #savable #serialize #deserialize),
        in_module: quote!(#constant #(#old_indices)*),
        node_methods: emitter.node_methods(&condition),
        template_methods: emitter.template_methods(&condition),
    }
}

/// Statements that name all that a walk needs: the contexts too.
fn prelude(named: &Named<'_>, mutability: Option<&TokenStream>) -> TokenStream {
    [declare_all(named.input), parts_in_scope(named, mutability)].into_iter().collect()
}

impl Emitter<'_, '_> {
    fn savable(&self, layout: &TokenStream) -> TokenStream {
        let (named, runtime, [_, marks, ..]) = (self.named, &self.runtime, variables());
        let bounds = self.parts.bounds_for_any_context(named);
        let header = named.impl_header(&quote!(#runtime::saving::Savable for), &[], &bounds);
        let (length, context) =
            (outline::length(named.header, &named.input.root), &named.context.fixed);
        let (prelude, body) = (prelude(named, None), &self.walks.marks);
        quote! {
            #header {
                const PLAN: &'static #runtime::saving::Plan =
                    #runtime::saving::Planned::<#layout, #length, #runtime::Inside<#context, Self>>::PLAN;

                #[inline]
                fn marks(&self, #marks: &mut #runtime::saving::Marks<'_>) {
                    #prelude
                    #body
                }
            }
        }
    }

    /// That all which the tree saves has this trait. A task need not, if rustc can see that it does not.
    fn bounds(&self, interface: &TokenStream) -> Vec<TokenStream> {
        let (named, mut bounds) = (self.named, self.parts.bounds_for_any_context(self.named));
        let is_generic = |ty: &TokenStream| {
            named.header.generics.type_params().any(|it| mentions(ty.clone(), &it.ident))
        };
        let mut types = self.parts.stored.clone();
        types.extend(self.fields.iter().map(|field| field.ty.clone()));
        for node in named.input.root.descendants() {
            if let Some(Storage::Task(ty)) = node.storage(named.header) {
                types.extend(Some(ty.into_token_stream()).filter(is_generic));
            }
            types.extend(node.binds().then(|| named.leaves.bound_type(node)));
        }
        types.sort_by_cached_key(ToString::to_string);
        types.dedup_by_key(|ty| ty.to_string());
        bounds.extend(types.iter().map(|ty| quote!((#ty): #interface)));
        bounds
    }

    fn serialize(&self) -> TokenStream {
        let (named, runtime, [_, _, states, ..]) = (self.named, &self.runtime, variables());
        let (serde, saving, to) =
            (quote!(#runtime::bt_serde), quote!(#runtime::saving), local("to"));
        let bounds = self.bounds(&quote!(#serde::Serialize));
        let [save, serialize] = [quote!(#saving::Save for), quote!(#serde::Serialize for)]
            .map(|interface| named.impl_header(&interface, &[], &bounds));
        let params = params::writing(named, self.parts, &self.fields);
        let (prelude, Walks { states: body, room, .. }) = (prelude(named, None), &self.walks);
        quote! {
            #[allow(unused_imports)]
            use #saving::{CannotWriteTask as _, WritesTask as _};

            #save {
                #params

                #[inline]
                fn states<__Q: #serde::ser::SerializeSeq>(&self, #states: &mut #saving::States<'_, __Q>) {
                    #prelude
                    #body
                }
            }

            #serialize {
                #[inline]
                fn serialize<__S: #serde::Serializer>(&self, #to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                    #saving::save::<Self, #room, __S>(self, #to)
                }
            }
        }
    }

    fn deserialize(&self) -> TokenStream {
        let (named, runtime, [machine, _, _, board, from, _]) =
            (self.named, &self.runtime, variables());
        let (serde, saving) = (quote!(#runtime::bt_serde), quote!(#runtime::saving));
        let mut bounds = self.bounds(&quote!(#serde::Deserialize<'__de>));
        bounds.extend(self.parts.tuned.iter().map(|ty| quote!((#ty): #serde::Serialize)));
        let [load, deserialize] =
            [quote!(#saving::Load<'__de> for), quote!(#serde::Deserialize<'__de> for)]
                .map(|interface| named.impl_header(&interface, &[parse_quote!('__de)], &bounds));
        let [target, parameters, slot, params, place] =
            ["target", "parameters", "slot", "params", "place"].map(local);
        let (reading, prelude) =
            (params::reading(named, self.parts, &self.fields), prelude(named, Some(&quote!(mut))));
        let (Walks { arms, settle, room, .. }, context) = (&self.walks, token(&named.input.root));
        let (params_type, machine_type) = (&self.parts.params.ty, &self.parts.machine.ty);
        let (nodes, whole) = (
            usize::from(named.input.root.last()),
            named.value(&quote!(#params), &quote!(#machine)),
        );
        let done = quote!(::core::result::Result<(), __D::Error>);
        quote! {
            #[allow(unused_imports)]
            use #saving::{CannotReadFormat1 as _, CannotReadTask as _, ReadsFormat1 as _, ReadsTask as _};

            #load {
                #[inline]
                fn params<__D: #serde::Deserializer<'__de>>(#target: &mut #saving::Target<'_, Self>, #parameters: #saving::Parameters, #from: __D) -> #done {
                    #reading
                }

                #[inline]
                fn state<__D: #serde::Deserializer<'__de>>(&mut self, #slot: (::core::primitive::u16, ::core::primitive::bool), #board: &mut #saving::Board<'_>, #from: __D) -> #done {
                    #prelude
                    match #slot { #arms _ => #board.pass_over(#slot.0, #from) }
                }

                #[inline]
                fn settle(&mut self, #board: &mut #saving::Board<'_>) {
                    #prelude
                    #(#settle)*
                    #board.root(#context, &mut #machine.index);
                    #board.report(&mut self._notes);
                }

                fn format_1<__A: #saving::Format1<'__de>>(#from: __A) -> ::core::result::Result<Self, __A::Error> {
                    (&#saving::Probe::<(#params_type, #machine_type)>::NEW).read_format_1(#from).map(|(#params, #machine)| #whole)
                }
            }

            #deserialize {
                #[inline]
                fn deserialize<__D: #serde::Deserializer<'__de>>(#from: __D) -> ::core::result::Result<Self, __D::Error> {
                    #saving::load::<Self, #nodes, #room, __D>(#from)
                }

                #[inline]
                fn deserialize_in_place<__D: #serde::Deserializer<'__de>>(#from: __D, #place: &mut Self) -> #done {
                    if ::core::mem::take(&mut #place._notes.keeps_settings) {
                        #saving::load_in_place::<Self, #nodes, #room, __D>(#from, #place)
                    } else {
                        #serde::Deserialize::deserialize(#from).map(|#machine| *#place = #machine)
                    }
                }
            }
        }
    }

    fn template_methods(&self, condition: &TokenStream) -> TokenStream {
        let (prelude, arms, child) =
            (prelude(self.named, None), &self.walks.pauses, local("child"));
        quote! {
            #[cfg(#condition)]
            fn pauses(&self, #child: ::core::primitive::usize) -> ::core::primitive::bool {
                #prelude
                match #child { #arms _ => false }
            }
        }
    }

    fn node_methods(&self, condition: &TokenStream) -> TokenStream {
        let (named, runtime, [.., errand]) = (self.named, &self.runtime, variables());
        let (module, name, context) =
            (&named.module, named.header.name.to_string(), token(&named.input.root));
        let (Walks { errands, blanks, .. }, contexts) = (&self.walks, declare_all(named.input));
        let (shared, mutable) = (prelude(named, None), prelude(named, Some(&quote!(mut))));
        let given = self.parts.recipe.given.iter().map(|(name, leaf)| {
            let (context, ty) = (token(leaf), named.header.parameter(&name.clone().into()));
            quote!(&& #context.keeps_settings::<#ty>())
        });
        let has_no_values = named
            .leaves
            .store_type()
            .map(|_| quote!(&& #runtime::Store::is_empty(&self.machine.1)));
        quote! {
            #[cfg(#condition)]
            #[inline]
            fn is_blank(&self) -> ::core::primitive::bool {
                #shared
                #context.is_at_rest(self) #has_no_values #blanks
            }

            #[cfg(#condition)]
            #[inline]
            fn keeps_settings() -> ::core::primitive::bool {
                #contexts
                true #(#given)*
            }

            #[cfg(#condition)]
            #[inline]
            fn run_errand(&mut self, mut #errand: #runtime::Errand<'_>) {
                if self._notes.run(&mut #errand, #name, #module::SOURCE) {
                    #mutable
                    #errands
                }
            }
        }
    }
}

/// What the reader of format 1 needs of a generated index.
fn old_index(named: &Named<'_>, machine: &Machine<'_>) -> TokenStream {
    let (index, runs) = (names::index(machine), names::runs(machine));
    let numbers = machine.parts.iter().map(|part| Literal::u16_unsuffixed(part.number()));
    let tasks = (1_usize..).zip(&machine.parts).filter(|(_, part)| {
        matches!(part.kind, PartKind::Leaf(_))
            && (part.node.awaits()
                || matches!(part.node.storage(named.header), Some(Storage::Task(_))))
    });
    let (positions, variants): (Vec<_>, Vec<_>) =
        tasks.map(|(at, part)| (at, names::variant(part))).unzip();
    quote! {
        impl<'de, R: #runs> saving::OldIndex<'de> for #index<R> where #(R::#variants: saving::OldTask<'de>),* {
            const NODES: &'static [u16] = &[0, #(#numbers),*];
            const IDLE: Self = Self::Idle;

            fn task<A: bt_serde::de::VariantAccess<'de>>(at: usize, variant: A) -> ::core::result::Result<Option<Self>, A::Error> {
                match at {
                    #(#positions => saving::OldTask::read(variant, Self::#variants),)*
                    _ => saving::no_task(variant),
                }
            }
        }
    }
}
