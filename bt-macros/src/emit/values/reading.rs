//! Gives the user's code the values that it mentions.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprClosure, Pat, Type, TypeReference};

use super::shape;
use crate::emit::leaves::{Access, Leaves, read_parameter};
use crate::emit::names::{end, local, near};
use crate::lower::Slot;
use crate::syntax::{Node, Number, Use, borrowing, mentions};

impl Leaves<'_> {
    /// Whether this piece of the node's code mentions a value.
    pub fn needs_values(self, code: &impl ToTokens) -> bool {
        self.node.uses.iter().any(|it| mentions(code.to_token_stream(), &it.name))
    }

    /// `closure`, with the values as a second parameter.
    pub fn with_values(self, closure: &ExprClosure, access: Access) -> TokenStream {
        let ExprClosure { capture, inputs, output, body, .. } = closure;
        let (runtime, shape, [ctx, values]) =
            (self.runtime(), shape(), ["ctx", "values"].map(local));
        let ty = match (inputs.first(), access) {
            (Some(Pat::Type(typed)), _) => Some(match (&*typed.ty, access) {
                (Type::Reference(TypeReference { elem, .. }), Access::Mutable) => {
                    quote!(: &mut #elem)
                }
                (ty, _) => quote!(: #ty),
            }),
            _ => None,
        };
        let (reads, inputs) = (self.reads(&self.node.uses), inputs.iter());
        // With the user's bars, so that an error about the closure shows at them.
        let (open, close) = (closure.inputs_begin, closure.inputs_end);
        let mut block = proc_macro2::Group::new(
            proc_macro2::Delimiter::Brace,
            quote! {
                #[allow(clippy::needless_update)]
                let _ = #runtime::Shape { store: #values.store(), ..#shape };
                #reads
                let #(#inputs),* = #ctx;
                #body
            },
        );
        block.set_span(Span::call_site().located_at(end(&body.to_token_stream())));
        quote!(#capture #open #ctx #ty, #values: #runtime::Values<'_, _> #close #output #block)
    }

    /// A function of the values that evaluates `code`. `method` of `Shape` gives it its type.
    pub fn made_from_values(self, method: &str, code: &TokenStream) -> TokenStream {
        let (shape, values, reads) = (shape(), local("values"), self.reads(&self.node.uses));
        let method = Ident::new(method, near(code));
        let closure = quote_spanned!(near(code)=> move |#values|);
        quote!(#shape.#method(#closure { #reads #code }))
    }

    /// For a `for`: a function of the values that gives the length of its list.
    pub fn length(self) -> TokenStream {
        let (shape, values, list) = (shape(), local("values"), list_name(self.node));
        let lists = self.lists(self.node.uses.iter().map(|it| it.binder).chain([self.node.number]));
        let item = self.node.arguments().and_then(|it| it.item.as_ref());
        let item = item.map(|item| borrowing(item, &|_| None));
        // rustc checks that every item matches.
        quote!(#shape.computing(move |#values| { #lists for &(#item) in &#list[..0] {} #list.len() }))
    }

    /// Statements that bring these names into scope: by value if they are `Copy`, and else by reference.
    fn reads(self, uses: &[Use]) -> TokenStream {
        let mut statements = self.lists(uses.iter().map(|it| it.binder));
        statements.extend(uses.iter().map(|used| self.read(used)));
        statements
    }

    /// Statements that name the list of each loop among the `binders`, outermost first.
    fn lists(self, binders: impl Iterator<Item = Number>) -> TokenStream {
        let root = &self.input.root;
        let loops =
            root.with_lists(binders).into_iter().filter(|&it| root.find(it).list().is_some());
        let loops: BTreeSet<_> = loops.collect();
        let lists = loops.into_iter().map(|number| {
            let (node, values) = (root.find(number), local("values"));
            if !self.is_named() && node.stores_list() {
                let place = self.place(Slot::List(number));
                return self.name_list(node, &quote!(#values.get::<#place>()));
            }
            self.list_from(node, &|used| self.reference(used))
        });
        lists.collect()
    }

    /// Statements that name the list of `node`, given a `reference` to each value in it.
    pub(super) fn list_from(
        self,
        node: &Node,
        reference: &dyn Fn(&Use) -> TokenStream,
    ) -> TokenStream {
        let list = node.list();
        // A list that is a whole value is not copied.
        if let ([only], Some(Expr::Path(_))) = (node.uses.as_slice(), list) {
            return self.name_list(node, &reference(only));
        }
        let reads = node.uses.iter().map(|used| self.bind(&used.name, &reference(used)));
        let named = self.name_list(node, &quote!(&#list));
        quote!(#(#reads)* #named)
    }

    fn name_list(self, node: &Node, reference: &TokenStream) -> TokenStream {
        let (runtime, name, list) =
            (self.runtime(), list_name(node), node.list().to_token_stream());
        // At the list, for the error if it is none.
        let (argument, field) =
            (Ident::new("bt_list", near(&list)), quote_spanned!(end(&list)=> .0));
        quote! {
            let #argument = (#reference,);
            let #name = #runtime::Items::items(#argument #field);
        }
    }

    fn read(self, used: &Use) -> TokenStream {
        self.bind(&used.name, &self.reference(used))
    }

    /// A statement that binds `name` to what `reference` points to, or to that reference.
    pub fn bind(self, name: &Ident, reference: &TokenStream) -> TokenStream {
        read_parameter(self.krate, name, &quote!(*#reference))
    }

    /// An expression that borrows one name from the store.
    fn reference(self, used: &Use) -> TokenStream {
        let (binder, values, found) =
            (self.input.root.find(used.binder), local("values"), local("found"));
        let place = self.place(Slot::Value(used.binder));
        let mut whole = quote!(#values.get::<#place>());
        if binder.list().is_some() {
            let list = list_name(binder);
            whole = quote!(#whole.of(#list));
        }
        match binder.pattern_of(used.arm) {
            Some(Pat::Ident(name)) if name.subpat.is_none() => whole,
            Some(pattern) => {
                let pattern =
                    borrowing(pattern, &|name| (*name == used.name).then(|| found.clone()));
                quote!((match *#whole { #pattern => #found, #[allow(unreachable_patterns)] _ => #values.lost() }))
            }
            None => whole,
        }
    }
}

pub(super) fn list_name(node: &Node) -> Ident {
    local(&format!("list{}", node.number))
}
