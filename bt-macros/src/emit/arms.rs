//! The function with which a `match` picks an arm.

use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprClosure, ReturnType, parse_quote};

use super::context::token;
use super::leaves::{Access, Leaves};
use super::names::{end, local, near};
use super::values::{checked_arm, shape};
use crate::lower::Slot;
use crate::syntax::{Node, bindings, borrowing, mentions, output, unbraced};

/// The word, as a control node, or as its settings if it has to do with values.
pub fn switch(leaves: Leaves<'_>, is_reactive: bool, function: &Expr) -> TokenStream {
    let (runtime, node, selector) =
        (leaves.runtime(), leaves.node, selector(leaves, output(function).0));
    if !node.binds() {
        return quote!(#runtime::Switch::<#is_reactive, _>(#runtime::Arm(#runtime::Read(#selector))));
    }
    let selector = if node.uses.is_empty() {
        quote!(#runtime::Stored(#runtime::Read(#selector)))
    } else {
        selector
    };
    let (context, shape, place) = (token(node), shape(), leaves.place(Slot::Value(node.number)));
    let binder = leaves.binder();
    quote! {
        #runtime::Binding::<#is_reactive, _, _>(#context.selector(#shape, #shape.type_at::<#place>(), #selector), #binder)
    }
}

/// A closure that gives the position of the arm that matches what `function` reads.
fn selector(leaves: Leaves<'_>, function: &Expr) -> TokenStream {
    let (ctx, read) = (local("ctx"), local("read"));
    let pick = |closure: ExprClosure, value: &TokenStream| {
        let body = Box::new(Expr::Verbatim(choice(leaves, function, value)));
        let closure = ExprClosure { body, output: ReturnType::Default, ..closure };
        leaves.function(&Expr::Closure(closure), Access::Shared)
    };
    match unbraced(function) {
        // Matching on the body in place needs no copy of what it names.
        Expr::Closure(closure) if matches!(closure.output, ReturnType::Default) => {
            pick(closure.clone(), &closure.body.to_token_stream())
        }
        Expr::Closure(closure @ ExprClosure { output, body, .. })
            if leaves.needs_values(closure) =>
        {
            pick(closure.clone(), &quote!((|| #output #body)()))
        }
        value if leaves.needs_values(value) => {
            pick(parse_quote!(move |_| ()), &value.to_token_stream())
        }
        _ => {
            let closure = pick(parse_quote!(move |#ctx| ()), &quote!(#read(#ctx)));
            let function = leaves.function(function, Access::Shared);
            quote!({ let #read = #function; #closure })
        }
    }
}

/// The position of the arm that matches `value`, and for a word that binds, what it stores.
fn choice(leaves: Leaves<'_>, function: &Expr, value: &TokenStream) -> TokenStream {
    let (node, span, kept) = (leaves.node, near(&function.to_token_stream()), local("value"));
    let keeps_value = node.keeps_value();
    let arms =
        node.children.iter().enumerate().map(|(at, child)| arm(leaves, at, child, keeps_value));
    if keeps_value {
        let choice = quote_spanned!(span=> match #kept { #(#arms)* });
        return quote!({ let #kept = #value; (#choice, #kept) });
    }
    // A struct literal needs parentheses here. Elsewhere they would move rustc's errors.
    let is_braced =
        |token| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    let value =
        if value.clone().into_iter().any(is_braced) { quote!((#value)) } else { value.clone() };
    let choice = quote_spanned!(span=> match #value { #(#arms)* });
    if node.binds() { quote!((#choice, ())) } else { choice }
}

/// An arm that gives its `position`. A value that `is_kept` is only borrowed by the pattern.
fn arm(leaves: Leaves<'_>, position: usize, child: &Node, is_kept: bool) -> TokenStream {
    let Some(pattern) = child.pattern.as_deref() else { return TokenStream::new() };
    let mut position = Literal::usize_unsuffixed(position);
    // rustc suggests a missing arm after this span.
    position.set_span(end(&child.head));
    let (position, guard) = (position.into_token_stream(), child.guard.as_ref());
    if !is_kept {
        return checked_arm(pattern, &guard.map(|it| quote!(if #it)).to_token_stream(), &position);
    }
    let names = bindings(pattern).into_iter().map(|name| name.ident);
    let names: Vec<_> = names.filter(|name| mentions(guard.to_token_stream(), name)).collect();
    let reads = names.iter().map(|name| leaves.bind(name, &name.to_token_stream()));
    let guard = guard.map(|guard| quote!(if { #(#reads)* #guard }));
    let pattern = borrowing(pattern, &|name| names.contains(name).then(|| name.clone()));
    checked_arm(&pattern, &guard.to_token_stream(), &position)
}
