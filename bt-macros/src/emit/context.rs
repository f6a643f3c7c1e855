//! The variable through which the context's type goes from leaf to leaf, and calls on it whose
//! errors show at the user's own tokens.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::names::{end, local, near};
use crate::syntax::{Kind, Node};

pub fn declare(krate: &TokenStream, context: &TokenStream) -> TokenStream {
    let name = local("context");
    quote!(let #name = #krate::__private::Context::<#context>::NEW;)
}

/// Calls `method` with arguments that the user wrote.
pub fn call(node: &Node, method: &str, arguments: &TokenStream) -> TokenStream {
    let (context, method) = (local("context"), Ident::new(method, near(&node.head)));
    quote!(#context.#method(#arguments))
}

/// Calls `method` with any `first` arguments and a generated `value`, in an argument that spans the head of `node`.
pub fn call_at(node: &Node, method: &str, first: &TokenStream, value: &TokenStream) -> TokenStream {
    let (name, field) =
        (Ident::new("bt_argument", near(&node.head)), quote_spanned!(end(&node.head)=> .0));
    let call = call(node, method, &quote!(#first #name #field));
    quote!({ let #name = (#value,); #call })
}

/// The `settings` of a node with children, checked against its children and the context.
pub fn checked(node: &Node, settings: &TokenStream) -> TokenStream {
    let count = Literal::usize_unsuffixed(node.children.len());
    match node.kind {
        Kind::Custom(_) => call_at(node, "control", &quote!([(); #count],), settings),
        Kind::Word(word, _) if word.needs_clock() => call_at(node, "timed", &quote!(), settings),
        _ => settings.clone(),
    }
}
