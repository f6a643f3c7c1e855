//! The user's expressions, with the context's type supplied where closures leave it out, and with
//! the values that they mention.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprClosure, Pat, PatType, Type, parse_quote};

use super::context::{call_at, token};
use super::form::Form;
use super::names::{end, local, near};
use super::values::{Source, shape};
use crate::lower::Store;
use crate::syntax::{
    Choice, Input, Leaf, Node, context_reader, is_stub, pinned_function, unbraced, with_wait_type,
};

/// Writes the leaf or the arguments of one node.
#[derive(Clone, Copy)]
pub struct Leaves<'a> {
    pub krate: &'a TokenStream,
    pub input: &'a Input,
    pub store: &'a Store,
    pub node: &'a Node,
}

/// How a closure takes the context.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Shared,
    Mutable,
}

impl<'a> Leaves<'a> {
    pub fn new(input: &'a Input, store: &'a Store) -> Self {
        Self { krate: &input.krate, input, store, node: &input.root }
    }

    pub fn at(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    /// The path to what generated code refers to.
    pub fn runtime(self) -> TokenStream {
        let krate = self.krate;
        quote!(#krate::__private)
    }

    pub fn is_named(self) -> bool {
        self.input.header.is_some()
    }

    /// The type of the node's context, if the tree can spell it.
    pub fn context(self) -> Option<Type> {
        let Some(focus) = self.node.focus else { return self.input.context.clone() };
        let open = || self.is_named().then(|| parse_quote!(__Focused));
        self.input.root.find(focus).focused_type().or_else(open)
    }

    /// Whether `expr` compiles only after another leaf has shown the type of the context.
    pub fn needs_inference(self, expr: &Expr) -> bool {
        match unbraced(expr) {
            Expr::Closure(closure) => is_untyped(closure) && self.context().is_none(),
            Expr::Verbatim(tokens) => Form::of(tokens) != Form::Value,
            _ => false,
        }
    }

    /// The part for a leaf of any kind in an inline tree.
    pub fn any(self, leaf: &Leaf) -> TokenStream {
        if let Some(binding) = &leaf.binding {
            return self.binding(
                leaf,
                binding,
                if binding.awaits { Source::Task } else { Source::Function },
            );
        }
        let (runtime, context, head) = (self.runtime(), token(self.node), &self.node.head);
        let leaf = self.function(&leaf.expr, Access::Mutable);
        // An error shows at the receiver, which spans the leaf.
        let (written, field) = (Ident::new("bt_leaf", near(head)), quote_spanned!(end(head)=> .0));
        let method = Ident::new("bt_part", near(head));
        quote!(match (#runtime::Written(#context, #leaf),) { #written => #written #field.#method() })
    }

    /// A function of the context, whose parameter has a type even if it spells none.
    pub fn function(self, function: &Expr, access: Access) -> TokenStream {
        let (context, tokens) = (token(self.node), self.expression(function, access));
        match access {
            _ if !self.needs_inference(function) || self.needs_values(function) => tokens,
            Access::Shared => quote!(#context.reader(#tokens)),
            Access::Mutable => quote!(#context.writer(#tokens)),
        }
    }

    /// A leaf of a named tree. What a call makes anew at each use is checked to have nothing to lose.
    pub fn named(self, leaf: &Leaf) -> TokenStream {
        let Some(call) = leaf.maker().filter(|_| self.node.uses.is_empty()) else {
            return self.expression(&with_wait_type(leaf), Access::Mutable);
        };
        let (runtime, function, given) = (self.runtime(), &call.func, call.args.iter());
        let arguments = Ident::new("bt_arguments", near(&self.node.head));
        let fields = (0..call.args.len()).map(syn::Index::from);
        let (types, made) = (local("types"), quote!(#function(#(#arguments.#fields),*)));
        let check = "__a_named_tree_would_lose_this_state_so_make_the_function_a_parameter";
        let (krate, check) = (self.krate, Ident::new(check, near(&self.node.head)));
        let frozen = quote_spanned!(check.span()=> #check!());
        let remade = call_at(self.node, "remade", &quote!((#types, #frozen),), &made);
        let body = quote! {
            use #krate::#check;
            let #arguments = (#(#given,)*);
            let #types = #runtime::type_of(&#arguments);
            #remade
        };
        quote_spanned!(near(&self.node.head)=> { #body })
    }

    /// An argument of type `ty`. A name may be a function's by mistake, which has an error of its own.
    pub fn variable(self, given: &Expr, ty: &TokenStream) -> Expr {
        let is_const = self.input.header.as_ref().is_some_and(|header| header.constness.is_some());
        let runtime = self.runtime();
        match given {
            Expr::Path(_) if !is_const => {
                Expr::Verbatim(quote!(#runtime::Variable::<#ty>::value(#given)))
            }
            _ => given.clone(),
        }
    }

    /// A leaf or a control node. One that mentions a value becomes a function that makes it.
    pub fn expression(self, expr: &Expr, access: Access) -> TokenStream {
        // Without its brackets, `{ leaf }` gets no warning that they are needless.
        let mut expr = unbraced(expr).clone();
        if let Some(reader @ Expr::Closure(_)) = context_reader(&mut expr) {
            *reader = Expr::Verbatim(self.expression(reader, Access::Shared));
            return self.genuine(&expr);
        }
        if let Some(function) = pinned_function(&mut expr).filter(|it| self.needs_values(it)) {
            *function = Expr::Verbatim(self.expression(function, Access::Mutable));
            return expr.into_token_stream();
        }
        match expr {
            Expr::Closure(closure) if self.needs_values(&closure) => self.scoped(closure, access),
            Expr::Closure(closure) => self.typed(closure, access).into_token_stream(),
            // In braces, rustc's error for half-typed code does not depend on the code around it.
            Expr::Verbatim(tokens) => quote_spanned!(end(&tokens)=> { #tokens }),
            expr if self.needs_values(&expr) => {
                let method = if access == Access::Mutable && !self.is_named() {
                    "making"
                } else {
                    "computing"
                };
                self.made_from_values(method, &self.genuine(&expr))
            }
            expr => self.genuine(&expr),
        }
    }

    /// The children of the library's control nodes share the room for their values, and those of a
    /// user's node of the same name must not.
    fn genuine(self, expr: &Expr) -> TokenStream {
        let krate = self.krate;
        match Choice::of(expr).filter(|_| self.node.descendants().any(Node::binds)) {
            Some(choice) => {
                let ty = choice.open_type();
                quote!(::core::convert::identity::<#krate::#ty>(#expr))
            }
            None => expr.to_token_stream(),
        }
    }

    fn scoped(self, closure: ExprClosure, access: Access) -> TokenStream {
        let (closure, shape, context) = (self.typed(closure, access), shape(), token(self.node));
        let tokens = self.with_values(&closure, access);
        match access {
            _ if !is_untyped(&closure) => quote!(#shape.using(#tokens)),
            Access::Shared => quote!(#shape.using(#context.scoped_reader(#tokens))),
            Access::Mutable => quote!(#shape.using(#context.scoped_writer(#tokens))),
        }
    }

    /// With the context's type, if the tree spells it. A named tree's closures take its parameters along.
    pub fn typed(self, mut closure: ExprClosure, access: Access) -> ExprClosure {
        if access == Access::Mutable && is_stub(&closure) {
            let body = &closure.body;
            (closure.output, closure.body) =
                (parse_quote!(-> ::core::primitive::bool), parse_quote!({ #body }));
        }
        if self.is_named() {
            closure.capture.get_or_insert_with(|| syn::Token![move](closure.inputs_begin.span));
        }
        let Some(context) = self.context().filter(|_| is_untyped(&closure)) else { return closure };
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
        closure
    }
}

/// Binds `name` to what is at `place` as closures see a parameter or a value: a copy, or else a reference.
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
