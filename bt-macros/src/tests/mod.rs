//! Tests of the whole pipeline, on tokens.

#[cfg(feature = "__workspace")]
mod checks;
mod fuzz;
mod limits;
mod mistakes;
mod readable;
#[cfg(feature = "__workspace")]
mod refusals;
mod snapshot;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::LitStr;

use crate::errors::Errors;
use crate::syntax::{Input, Node};
use crate::{check, expand, parse};

/// What `bt!` hands to the compiler.
fn invocation(tree: &TokenStream) -> TokenStream {
    quote!([bt_core] #tree)
}

pub fn expansion(tree: &str) -> String {
    expand(invocation(&tree.parse().unwrap())).to_string()
}

pub fn parsed(source: &str) -> Node {
    checked(source).root
}

/// The checked tree, which must have no mistake.
pub fn checked(source: &str) -> Input {
    let mut errors = Errors::default();
    let mut input = parse::input(format!("[bt_core] {source}").parse().unwrap(), &mut errors);
    check::names(&mut input, &mut errors);
    check::input(&mut input, &mut errors);
    assert!(errors.is_empty(), "{source}\n{}", errors.into_tokens());
    input
}

/// Each `name!(…)` in `tokens`: its span, and what is in its brackets.
fn calls(name: &str, tokens: TokenStream) -> Vec<(Span, TokenStream)> {
    let tokens = Vec::from_iter(tokens);
    let mut found = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let [.., TokenTree::Ident(called), TokenTree::Punct(_)] = &tokens[..position]
            && called == name
        {
            found.push((called.span().join(group.span()).unwrap(), group.stream()));
        }
        found.extend(calls(name, group.stream()));
    }
    found
}

/// An error in an expansion.
pub struct Refusal {
    pub message: String,
    pub span: Span,
}

pub fn refusals(tree: &TokenStream) -> Vec<Refusal> {
    refusals_in(expand(invocation(tree)))
}

fn refusals_in(tokens: TokenStream) -> Vec<Refusal> {
    let errors = calls("compile_error", tokens).into_iter();
    let text = |literal| syn::parse2::<LitStr>(literal).unwrap().value();
    errors.map(|(span, literal)| Refusal { message: text(literal), span }).collect()
}

/// Runs `test` with the 8 MB of stack that rustc has, less one for rustc itself. A test's own is 2 MB.
pub fn on_rustc_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(7 << 20).spawn(test).unwrap().join().unwrap();
}
