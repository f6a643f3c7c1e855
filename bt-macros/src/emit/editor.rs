//! A sketch of the tree that only rust-analyzer compiles.
//!
//! To complete, rust-analyzer expands the macro twice: as written, and with a made-up name at the
//! cursor. It finds that name in the second expansion, and reads the first at the same offset. So
//! all that precedes a user's token must be the same whether or not the token is finished. The real
//! expansion cannot promise that. The sketch comes before it, and looks only at how a node begins.

mod scopes;
#[cfg(test)]
mod tests;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Expr;

use self::scopes::Sketched;
use super::context;
use super::form::Form;
use super::host::is_editor;
use super::leaves::read_parameter;
use crate::syntax::{Header, Input, Kind, Node};

/// A block for an inline tree, or an `impl` for a named one. For rustc, nothing.
pub fn sketch(input: &Input) -> TokenStream {
    if !is_editor() {
        return TokenStream::new();
    }
    let Some(header @ Header { generics, parameters, children, .. }) = &input.header else {
        return block(input, &TokenStream::new());
    };
    let (declared, arguments, clause) = generics.split_for_impl();
    let read =
        parameters.iter().map(|(name, _)| read_parameter(&input.krate, name, &quote!(#name)));
    let (body, parameters) =
        (block(input, &read.collect()), parameters.iter().map(|(name, ty)| quote!(#name: #ty)));
    let (name, krate) = (header.tree_name(), &input.krate);
    let inputs = quote!(#(#parameters,)* #(#children: #krate::__private::Broken),*);
    quote!(impl #declared #name #arguments #clause { fn __sketch(#inputs) #body })
}

/// All the words and expressions of the tree, with `for_closures` in front of its closures.
fn block(input: &Input, for_closures: &TokenStream) -> TokenStream {
    let (krate, root) = (&input.krate, &input.root);
    let (words, names) =
        (root.descendants().filter_map(word), root.descendants().filter_map(lone_name));
    let declaration = context::declare_all(input);
    // What names the type of the context goes first, so that the closures can take it from there.
    let Sketched { mut typed, rest } = Sketched::new(input);
    typed.sort_by_key(|expression| expression.form);
    let (values, closures) =
        typed.split_at(typed.partition_point(|expression| expression.form == Form::Value));
    quote! {{
        // A word without its `<` yet looks like a leaf. The words are types, so they hide no leaf.
        {
            use #krate::__private::vocabulary::*;
            let _ = (#(#names,)*);
        }
        let _: (#(#krate::__private::vocabulary::#words,)*);
        #declaration
        #(#values)*
        #for_closures
        #(#closures)*
        #rest
    }}
}

/// What stands in front of the `<` of a word, or of what was meant as one.
fn word(node: &Node) -> Option<Ident> {
    match (&node.kind, node.head.clone().into_iter().next()?) {
        (Kind::Leaf(_) | Kind::Custom(_), _) => None,
        (_, TokenTree::Ident(name)) if ["if", "match", "for"].iter().any(|it| name == it) => {
            Some(Ident::new_raw(&name.to_string(), name.span()))
        }
        (_, token) => syn::parse2(token.into()).ok(),
    }
}

/// The name of a leaf that is written as `name` or `name(…)`, as a word is.
fn lone_name(node: &Node) -> Option<Ident> {
    let Kind::Leaf(leaf) = &node.kind else { return None };
    let name = if let Expr::Call(call) = &leaf.expr { &call.func } else { &leaf.expr };
    syn::parse2(name.to_token_stream()).ok()
}

/// A leaf, a user's control node or an argument, perhaps half typed.
struct Expression {
    tokens: TokenStream,
    is_leaf: bool,
    context: Ident,
    form: Form,
}

fn expressions(node: &Node) -> Vec<Expression> {
    let all = match &node.kind {
        Kind::Leaf(leaf) => vec![leaf.expr.to_token_stream()],
        Kind::Custom(control) => vec![control.to_token_stream()],
        Kind::Word(_, arguments) if arguments.iter().next().is_some() => {
            arguments.iter().map(ToTokens::to_token_stream).collect()
        }
        Kind::Word(..) | Kind::Broken => unparsed_argument(node).into_iter().collect(),
    };
    let is_leaf = matches!(node.kind, Kind::Leaf(_));
    let expression = |tokens| Expression {
        form: Form::of(&tokens),
        tokens,
        is_leaf,
        context: context::token(node),
    };
    all.into_iter().map(expression).collect()
}

fn unparsed_argument(node: &Node) -> Option<TokenStream> {
    match node.head.clone().into_iter().last()? {
        TokenTree::Group(list) if list.delimiter() == Delimiter::Parenthesis => Some(list.stream()),
        _ => None,
    }
}

impl ToTokens for Expression {
    fn to_tokens(&self, statements: &mut TokenStream) {
        let Self { context, tokens, .. } = self;
        statements.extend(match (self.form, self.is_leaf) {
            (Form::UntypedClosure, true) => quote!(let _ = #context.writer(#tokens);),
            (Form::UntypedClosure, false) => quote!(let _ = #context.reader(#tokens);),
            (_, true) => quote!(let _ = #context.leaf(#tokens);),
            (_, false) => quote!(let _ = (#tokens);),
        });
    }
}
