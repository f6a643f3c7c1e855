//! The user's expressions, with the context's type supplied where closures leave it out.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprClosure, Pat, PatType, Type, parse_quote};

use super::context::call;
use super::form::Form;
use super::names::{end, local};
use crate::syntax::{Input, Leaf, Node, context_reader, is_stub, unbraced};

/// Writes leaves and arguments for one tree.
#[derive(Clone, Copy)]
pub struct Leaves<'a> {
    pub krate: &'a TokenStream,
    context: Option<&'a Type>,
    /// A named tree's closures take its parameters along.
    force_move: bool,
    is_const: bool,
}

/// How a closure takes the context.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Shared,
    Mutable,
}

impl<'a> Leaves<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self {
            krate: &input.krate,
            context: input.context.as_ref(),
            force_move: input.header.is_some(),
            is_const: input.header.as_ref().is_some_and(|header| header.constness.is_some()),
        }
    }

    /// Whether `expr` compiles only after another leaf has shown the type of the context.
    pub fn needs_inference(self, expr: &Expr) -> bool {
        match unbraced(expr) {
            Expr::Closure(closure) => self.context.is_none() && is_untyped(closure),
            Expr::Verbatim(tokens) => Form::of(tokens) != Form::Value,
            _ => false,
        }
    }

    /// The part for a leaf of any kind.
    pub fn any(self, node: &Node, leaf: &Leaf) -> TokenStream {
        let method = if self.needs_inference(&leaf.expr) { "closure" } else { "leaf" };
        call(node, method, &self.expression(&leaf.expr, Access::Mutable))
    }

    /// A closure that reads an argument from the context.
    pub fn reader(self, closure: &Expr) -> TokenStream {
        let (context, tokens) = (local("context"), self.expression(closure, Access::Shared));
        if self.needs_inference(closure) { quote!(#context.reader(#tokens)) } else { tokens }
    }

    /// An argument of type `ty`. A name may be a function's by mistake, which has an error of its own.
    pub fn variable(self, given: &Expr, ty: &TokenStream) -> Expr {
        let krate = self.krate;
        match given {
            Expr::Path(_) if !self.is_const => {
                Expr::Verbatim(quote!(#krate::__private::Variable::<#ty>::value(#given)))
            }
            _ => given.clone(),
        }
    }

    pub fn expression(self, expr: &Expr, access: Access) -> TokenStream {
        // Without its brackets, `{ leaf }` gets no warning that they are needless.
        match unbraced(expr) {
            Expr::Closure(closure) => self.closure(closure.clone(), access),
            // In braces, rustc's error for half-typed code does not depend on the code around it.
            Expr::Verbatim(tokens) => quote_spanned!(end(tokens)=> { #tokens }),
            expr => {
                let mut expr = expr.clone();
                if let Some(reader @ Expr::Closure(_)) = context_reader(&mut expr) {
                    *reader = Expr::Verbatim(self.expression(reader, Access::Shared));
                }
                expr.into_token_stream()
            }
        }
    }

    fn closure(self, mut closure: ExprClosure, access: Access) -> TokenStream {
        if access == Access::Mutable && is_stub(&closure) {
            let body = &closure.body;
            (closure.output, closure.body) =
                (parse_quote!(-> ::core::primitive::bool), parse_quote!({ #body }));
        }
        if self.force_move {
            closure.capture.get_or_insert_with(|| syn::Token![move](closure.inputs_begin.span));
        }
        let Some(context) = self.context.filter(|_| is_untyped(&closure)) else {
            return closure.into_token_stream();
        };
        // Pasted rather than inferred, since inference would fix the lifetimes of a context that borrows.
        let ty = if access == Access::Mutable { quote!(&mut #context) } else { quote!(&#context) };
        let pat = Box::new(closure.inputs[0].clone());
        let colon_token = syn::Token![:](proc_macro2::Span::call_site());
        closure.inputs[0] = Pat::Type(PatType {
            attrs: Vec::new(),
            pat,
            colon_token,
            ty: Box::new(Type::Verbatim(ty)),
        });
        closure.into_token_stream()
    }
}

/// Binds `name` to the parameter at `place` as a named tree's closures see it: a copy, or else a reference.
pub fn read_parameter(krate: &TokenStream, name: &Ident, place: &TokenStream) -> TokenStream {
    quote! {
        #[allow(unused_variables)]
        let #name = {
            use #krate::__private::{ByCopy as _, ByReference as _};
            (&#krate::__private::Param(&#place)).parameter()
        };
    }
}

fn is_untyped(closure: &ExprClosure) -> bool {
    closure.inputs.len() == 1 && !matches!(closure.inputs[0], Pat::Type(_))
}
