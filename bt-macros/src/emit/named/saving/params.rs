//! Writes and reads a tree's parameters, wherever it keeps them.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::identity::{self, hash};
use crate::emit::context::{declare_all, token};
use crate::emit::list;
use crate::emit::named::parts::Parts;
use crate::emit::named::sites::Sites;
use crate::emit::named::tree::Named;
use crate::emit::names::{self, local};
use crate::syntax::{Node, plain};

/// See `Presence` in `bt-core`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Always,
    Consumed,
    InTheirPlace,
}

pub struct Field<'t> {
    name: String,
    variable: Ident,
    pub ty: TokenStream,
    presence: Presence,
    /// The fields that lead to it from the tree, or for one that is consumed, from the tuple of those.
    path: TokenStream,
    /// The leaf that it is.
    leaf: Option<&'t Node>,
}

fn kept_path(parts: &Parts<'_>, position: usize) -> TokenStream {
    let field = list::field(parts.kept.len(), position);
    quote!(.params #field.0)
}

/// In the order in which a save has them.
pub fn fields<'t>(named: &Named<'t>, parts: &Parts<'t>, sites: &Sites<'_, 't>) -> Vec<Field<'t>> {
    let (recipe, values) = (&parts.recipe, named.leaves.store_type().map(|_| quote!(.0)));
    let kept = |name: &Ident| {
        parts.kept.iter().position(|it| it.0 == *name).map(|at| kept_path(parts, at))
    };
    let in_machine = |node, is_tuned| {
        let path = sites.setting(node, is_tuned);
        quote!(.machine #values #path)
    };
    let declared = named.header.parameters.iter().map(|(name, ty)| {
        let leaf = recipe.given.iter().find(|it| it.0 == *name).map(|it| it.1);
        let consumed = recipe.consumed.iter().position(|it| it.0 == *name).map(syn::Index::from);
        let path = leaf.map(|leaf| in_machine(leaf, false)).or_else(|| kept(name));
        Field {
            name: plain(name),
            variable: name.clone(),
            ty: ty.to_token_stream(),
            presence: if consumed.is_some() { Presence::Consumed } else { Presence::Always },
            path: path.unwrap_or_else(|| quote!(.#consumed)),
            leaf,
        }
    });
    let mut counts = HashMap::<String, usize>::new();
    let stand_ins = recipe.stand_ins.iter().map(|setting| {
        // A name that outlasts an edit elsewhere, and other constants.
        let (node, text) = (setting.node, hash(identity::loose(&setting.value)) >> 16);
        let stem = format!("{}_{text:04x}", names::stem(node));
        let nth = counts.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        Field {
            name: format!("{stem}_{nth}"),
            variable: setting.variable(),
            ty: setting.ty.clone(),
            presence: Presence::InTheirPlace,
            path: setting
                .argument
                .as_ref()
                .and_then(kept)
                .unwrap_or_else(|| in_machine(node, true)),
            leaf: node.children.is_empty().then_some(node),
        }
    });
    declared.chain(stand_ins).collect()
}

/// The methods of `Save` for the parameters.
pub fn writing(named: &Named<'_>, parts: &Parts<'_>, fields: &[Field<'_>]) -> Option<TokenStream> {
    let (runtime, [to, out, consumed]) =
        (named.leaves.runtime(), ["to", "out", "consumed"].map(local));
    let serde = quote!(#runtime::bt_serde);
    let write = |absent| {
        let there: Vec<_> = fields.iter().filter(|field| field.presence != absent).collect();
        let count = there.len();
        let statements = there.into_iter().map(|Field { name, presence, path, .. }| {
            let owner = if *presence == Presence::Consumed { quote!(#consumed) } else { quote!(self) };
            quote!(#serde::ser::SerializeStruct::serialize_field(&mut #out, #name, &#runtime::saving::Opaque(&#owner #path))?;)
        });
        quote!({
            let mut #out = #serde::Serializer::serialize_struct(#to, "Params", #count)?;
            #(#statements)*
            #serde::ser::SerializeStruct::end(#out)
        })
    };
    let (mut body, mut lacks) = (write(Presence::InTheirPlace), None);
    if !parts.recipe.consumed.is_empty() {
        let (path, otherwise) = (kept_path(parts, parts.kept.len() - 1), write(Presence::Consumed));
        body = quote!(if let #runtime::Some(#consumed) = &self #path #body else #otherwise);
        lacks = Some(
            quote!(#[inline] fn lacks_params(&self) -> ::core::primitive::bool { self #path.is_none() }),
        );
    }
    (!fields.is_empty()).then(|| quote! {
        #lacks

        #[inline]
        fn params<__S: #serde::Serializer>(&self, #to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
            #body
        }
    })
}

/// The body of `Load::params`.
pub fn reading(named: &Named<'_>, parts: &Parts<'_>, fields: &[Field<'_>]) -> TokenStream {
    let runtime = named.leaves.runtime();
    let saving = quote!(#runtime::saving);
    let [target, parameters, from, tree, all, is_subtree] =
        ["target", "parameters", "from", "tree", "fields", "is_subtree"].map(local);
    if fields.is_empty() {
        return quote! {
            if #target.get().is_none() { #target.set(Self::new()) }
            #parameters.skip(#from)
        };
    }
    let fields_for = |is_subtree: bool| {
        let each = fields.iter().map(|Field { ty, path, leaf, .. }| {
            let place = leaf.filter(|_| is_subtree).map(token).map_or(quote!(#runtime::None), |context| {
                quote!(#runtime::Some(#saving::Board::keep_settings(#context, &mut #tree #path)))
            });
            quote!(#saving::Field::<#ty>::new(#place))
        });
        list::value(&quote!(#runtime::), &each.collect::<Vec<_>>())
    };
    let take = |absent| -> TokenStream {
        let there = fields.iter().enumerate().filter(|it| it.1.presence != absent);
        let statements = there.map(|(position, Field { name, variable, .. })| {
            let field = list::field(fields.len(), position);
            quote!(let #variable = #all #field.take::<__D::Error>(#name)?;)
        });
        statements.collect()
    };
    let (whole, arguments) =
        (take(Presence::InTheirPlace), named.header.parameters.iter().map(|it| &it.0));
    let mut build = quote!({ #whole Self::new(#(#arguments),*) });
    if !parts.recipe.consumed.is_empty() {
        let (some, assembly) =
            (take(Presence::Consumed), parts.assembly(named, &quote!(#runtime::None)));
        build = quote!(if #parameters.lacks_some { #some #assembly } else #build);
    }
    let (contexts, for_subtree, for_root) =
        (declare_all(named.input), fields_for(true), fields_for(false));
    let keys = fields.iter().map(|field| &field.name);
    let presence = fields.iter().map(|field| match field.presence {
        Presence::Always => quote!(Always),
        Presence::Consumed => quote!(Consumed),
        Presence::InTheirPlace => quote!(InTheirPlace),
    });
    quote! {
        #contexts
        let (mut #all, #is_subtree) = match #target.get() {
            #runtime::Some(#tree) => (#for_subtree, true),
            #runtime::None => (#for_root, false),
        };
        #parameters.read(&mut #all, &[#(#keys),*], &[#(#saving::Presence::#presence),*], #is_subtree, #from)?;
        if !#is_subtree {
            let #tree = #build;
            #target.set(#tree);
        }
        ::core::result::Result::Ok(())
    }
}
