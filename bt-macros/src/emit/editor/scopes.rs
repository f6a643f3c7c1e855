//! The tree's values as plain variables, each in a block around the expressions that see it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, Pat};

use super::{Expression, expressions};
use crate::emit::context::{name, token};
use crate::emit::form::Form;
use crate::emit::leaves::read_parameter;
use crate::emit::names::local;
use crate::syntax::{Input, Kind, Node, Word, bindings, borrowing, output};

/// Every expression of a tree.
pub struct Sketched {
    /// Those that need neither a value nor the type of the context.
    pub typed: Vec<Expression>,
    /// The others, in the order of writing.
    pub rest: TokenStream,
}

impl Sketched {
    pub fn new(input: &Input) -> Self {
        let mut writer = Writer { krate: &input.krate, typed: Vec::new() };
        let rest = writer.siblings(std::slice::from_ref(&input.root), false);
        Self { typed: writer.typed, rest }
    }
}

struct Writer<'a> {
    krate: &'a TokenStream,
    typed: Vec<Expression>,
}

impl Writer<'_> {
    /// What decides where an expression goes is whether it `sees_values`. Whether it mentions one
    /// changes as a name is typed.
    fn siblings(&mut self, nodes: &[Node], mut sees_values: bool) -> TokenStream {
        let mut statements = TokenStream::new();
        for node in nodes {
            statements.extend(self.node(node, sees_values));
            sees_values |= node.as_let().is_some();
        }
        statements
    }

    fn node(&mut self, node: &Node, sees_values: bool) -> TokenStream {
        let (krate, context, value) = (self.krate, token(node), local("value"));
        let argument = node.arguments().and_then(|it| it.only.as_ref()).map(|it| output(it).0);
        if let (Kind::Leaf(leaf), Some(binding)) = (&node.kind, node.as_let()) {
            let (source, names) = (self.source(node, &leaf.expr), self.bind(&binding.pattern));
            let method = if binding.awaits { quote!(awaited_value) } else { quote!(value) };
            let ty = binding.ty.iter();
            return quote!(let #value #(: #ty)* = #context.#method(#source); #names);
        }
        match (node.word(), argument, node.arguments().and_then(|it| it.item.as_ref())) {
            (Some(Word::Match(_)), Some(function), _) => {
                let source = self.source(node, function);
                let arms = node.children.iter().map(|arm| self.arm(arm, sees_values));
                quote!({ let #value = #context.value(#source); #(#arms)* })
            }
            (_, Some(list), Some(item)) => {
                let (names, body) = (self.bind(item), self.siblings(&node.children, true));
                quote!({ let #value = #context.item(#krate::__private::Items::items(&(#list))); #names #body })
            }
            (Some(Word::Focus), Some(lens), _) => {
                let (inner, body) =
                    (name(Some(node.number)), self.siblings(&node.children, sees_values));
                quote!({ let _ = #context.lens(#inner, #lens); #body })
            }
            _ => {
                let (own, body) =
                    (self.own(node, sees_values), self.siblings(&node.children, sees_values));
                if body.is_empty() { own } else { quote!({ #own #body }) }
            }
        }
    }

    fn own(&mut self, node: &Node, sees_values: bool) -> TokenStream {
        let is_name = matches!(&node.kind, Kind::Leaf(leaf) if matches!(leaf.expr, Expr::Path(_)));
        let is_free = !sees_values || is_name && node.uses.is_empty();
        let (typed, rest): (Vec<_>, Vec<_>) = expressions(node)
            .into_iter()
            .partition(|it| is_free && it.form != Form::UntypedClosure);
        self.typed.extend(typed);
        quote!(#(#rest)*)
    }

    fn arm(&mut self, arm: &Node, sees_values: bool) -> TokenStream {
        let binds = arm.pattern.iter().any(|pattern| !bindings(pattern).is_empty());
        let (names, guard) = (arm.pattern.as_deref().map(|it| self.bind(it)), arm.guard.iter());
        let body = self.node(arm, sees_values || binds);
        quote!({ #names #(let _ = (#guard);)* #body })
    }

    /// A function of the context that gives what `source` does.
    fn source(&self, node: &Node, source: &Expr) -> TokenStream {
        let (krate, context, making) = (self.krate, token(node), local("making"));
        match Form::of(&source.to_token_stream()) {
            Form::UntypedClosure => quote!(#context.writer(#source)),
            Form::TypedClosure => source.to_token_stream(),
            Form::Value => quote! {{
                use #krate::__private::{GivesFunction as _, GivesValue as _};
                let #making = #krate::__private::Shape::<()>::NEW.computing(|_| (#source));
                (&#context.sort(&#making)).callable(#making)
            }},
        }
    }

    /// Statements that match the latest value with `pattern`, and name what it binds as leaves see it.
    fn bind(&self, pattern: &Pat) -> TokenStream {
        let reads = bindings(pattern).into_iter().map(|name| name.ident);
        let reads = reads.map(|name| read_parameter(self.krate, &name, &quote!(*#name)));
        let (pattern, value) = (borrowing(pattern, &|name| Some(name.clone())), local("value"));
        quote!(#[allow(unused_variables)] let (#pattern) = #value else { loop {} }; #(#reads)*)
    }
}
