//! The parts for `let`, and what they and a `match` compare values with.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Pat, ReturnType, Type, parse_quote};

use super::reading::list_name;
use super::shape;
use crate::emit::context::{call, call_at, token};
use crate::emit::leaves::{Access, Leaves};
use crate::emit::names::{local, near};
use crate::lower::Slot;
use crate::syntax::{
    Leaf, Let, Mode, Node, Word, bindings, borrowing, constructed_type, has_bare_constant,
    inside_ok, is_plain_value, pinned_function, unbraced,
};

/// What the right side of a `let` is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Function,
    Task,
    /// A future in a named tree.
    Boxed,
}

impl Leaves<'_> {
    /// The part for a `let`.
    pub fn binding(self, leaf: &Leaf, binding: &Let, kind: Source) -> TokenStream {
        let (runtime, node, shape, raw) = (self.runtime(), self.node, shape(), local("raw"));
        let ty = binding.ty.as_ref().map_or_else(|| quote!(_), ToTokens::to_token_stream);
        let (source, first) =
            (self.source(leaf, binding.awaits, binding.ty.as_ref()), quote!(#raw,));
        let (source, bind) = match kind {
            Source::Function => {
                let last = Literal::u16_unsuffixed(self.last_in_scope());
                (call_at(node, "source", &first, &source), quote!(bind::<#last, _>))
            }
            Source::Task => (call_at(node, "awaited", &first, &source), quote!(bind)),
            Source::Boxed => {
                (call_at(node, "awaited", &first, &call(node, "boxed", &source)), quote!(bind))
            }
        };
        let unwrap =
            if inside_ok(&binding.pattern).is_some() { quote!(FromOk) } else { quote!(AsIs) };
        let place = self.place(Slot::Value(node.number));
        let first = quote!(#raw, #shape.type_at::<#place>(),);
        let unwrap = call_at(node, "unwrap", &first, &quote!(#runtime::#unwrap));
        let (binder, value) = (self.binder(), local("value"));
        let arm =
            checked_arm(&borrowing(binding.stored_pattern(), &|_| None), &quote!(), &quote!(true));
        quote! {{
            use #runtime::{IsDebug as _, IsOpaque as _};
            let #raw = #runtime::PhantomData::<#ty>;
            #source.#bind(#shape.pattern((#unwrap, (&#shape.type_at::<#place>()).bt_shows()), #binder, |#value| match *#value {
                #arm
                #[allow(unreachable_patterns)]
                _ => false,
            }))
        }}
    }

    /// The function of a `let` whose type is `ty`, or of a leaf that `awaits`.
    pub fn source(self, leaf: &Leaf, awaits: bool, ty: Option<&Type>) -> TokenStream {
        let (runtime, node, mut expr) = (self.runtime(), self.node, unbraced(&leaf.expr).clone());
        let is_function = match &expr {
            Expr::Closure(_) | Expr::Verbatim(_) => true,
            Expr::Path(_) => node.uses.is_empty() && !(awaits && constructed_type(&expr).is_some()),
            value if is_plain_value(value) => false,
            _ => pinned_function(&mut expr).is_some() || !awaits && node.uses.is_empty(),
        };
        if !is_function {
            let (making, context) = (local("making"), token(node));
            let made = self.made_from_values("computing", &expr.to_token_stream());
            return quote! {{
                use #runtime::{GivesFunction as _, GivesValue as _};
                let #making = #made;
                (&#context.sort(&#making)).callable(#making)
            }};
        }
        if let (Expr::Closure(closure), Some(ty), false) = (&mut expr, ty, awaits)
            && matches!(closure.output, ReturnType::Default)
        {
            closure.output = parse_quote!(-> #ty);
        }
        self.function(&expr, Access::Mutable)
    }

    /// The last node that sees the names of this `let`.
    pub fn last_in_scope(self) -> u16 {
        let parent = self.input.root.parent_of(self.node.number);
        if let Some(Word::If(_)) = parent.word() {
            parent.children[1].last()
        } else {
            parent.last()
        }
    }

    /// What stores the values of this `let` or `match`.
    pub fn binder(self) -> TokenStream {
        let (shape, [place, loops], [arm, old, new]) =
            (shape(), self.places(), ["arm", "old", "new"].map(local));
        let arms = self.compared().into_iter().enumerate().filter(|it| !it.1.is_empty()).map(
            |(position, names)| {
                let equal = names
                    .iter()
                    .map(|name| self.equal(name, &renamed(name, "old"), &renamed(name, "new")));
                let (both, position) =
                    (self.both(position, &names), Literal::usize_unsuffixed(position));
                quote!((#position, #both) => #(#equal)&&*,)
            },
        );
        let loops_over = self.node.loops_over(&self.input.root);
        let (count, lists) =
            (loops_over.len(), loops_over.iter().map(|each| self.equal_lists(each)));
        let (outlives, node) = (self.node.is_read_in_stop, self.node);
        let is_unused = |&arm: &usize| node.kept_names(arm).is_empty();
        let unused = (0..node.children.len()).filter(is_unused).map(Literal::usize_unsuffixed);
        quote! {
            #shape.binder::<#outlives, #place, #loops, _, _, _, _>(
                |#arm, #old, #new| match (#arm, (#old, #new)) { #(#arms)* _ => true },
                |#arm, #old, #new| -> [::core::primitive::bool; #count] { [#(#lists),*] },
                |#arm| match #arm { #(#unused => false,)* _ => true },
            )
        }
    }

    /// For each arm, or for a `let`, the names whose change starts the branch afresh.
    fn compared(self) -> Vec<Vec<Ident>> {
        let node = self.node;
        if node.word() == Some(Word::Match(Mode::Reactive)) {
            return (0..node.children.len()).map(|arm| node.kept_names(arm)).collect();
        }
        let is_reactive = || self.input.root.parent_of(node.number).shape().is_reactive();
        let binding = node
            .as_let()
            .filter(|it| !it.awaits && is_reactive() && self.last_in_scope() > node.number);
        binding
            .iter()
            .map(|it| bindings(&it.pattern).into_iter().map(|name| name.ident).collect())
            .collect()
    }

    /// A pattern for references to the old and the new value, which borrows these `names` from each.
    fn both(self, arm: usize, names: &[Ident]) -> TokenStream {
        let [old, new] = ["old", "new"].map(|age| {
            let rename = |name: &Ident| names.contains(name).then(|| renamed(name, age));
            self.node.pattern_of(arm).map(|pattern| borrowing(pattern, &rename))
        });
        quote!((&(#old), &(#new)))
    }

    /// Whether the loop `each` is given the same list by the old and the new value.
    fn equal_lists(self, each: &Node) -> TokenStream {
        let names: Vec<_> = each.uses.iter().map(|it| it.name.clone()).collect();
        let (both, list, first) =
            (self.both(each.uses[0].arm, &names), list_name(each), local("first"));
        let [old_list, new_list] = ["old", "new"]
            .map(|age| self.list_from(each, &|used| renamed(&used.name, age).into_token_stream()));
        let (equal, [arm, old, new]) =
            (self.equal(&each.list(), &first, &list), ["arm", "old", "new"].map(local));
        // A value that an earlier arm takes may fit this one's pattern too.
        let position = Literal::usize_unsuffixed(each.uses[0].arm);
        quote! {
            match (#arm, (#old, #new)) {
                (#position, #both) => { #old_list let #first = #list; #new_list #equal }
                #[allow(unreachable_patterns)]
                _ => false,
            }
        }
    }

    /// Compares two references. If it cannot, the error shows at `written`.
    fn equal(self, written: &impl ToTokens, old: &Ident, new: &Ident) -> TokenStream {
        let (runtime, argument) =
            (self.runtime(), Ident::new("bt_value", near(&written.to_token_stream())));
        quote!(({ let #argument = [#old, #new]; #runtime::Compares::are_equal(#argument) }))
    }
}

fn renamed(name: &Ident, age: &str) -> Ident {
    local(&format!("{age}_{}", crate::syntax::plain(name)))
}

/// `pattern guard => value,`. A bare name in it that is meant as a constant must be one.
pub fn checked_arm(pattern: &Pat, guard: &TokenStream, value: &TokenStream) -> TokenStream {
    let span = near(&pattern.to_token_stream());
    let mut arms = TokenStream::new();
    if has_bare_constant(pattern) {
        // `Name | _` compiles only if `Name` is a constant, so a misspelt one cannot match
        // everything. That error makes the lints about such a name redundant.
        let allow = quote!(#[allow(unreachable_patterns, unused_variables, non_snake_case, bindings_with_variant_name)]);
        let rest =
            quote_spanned!(proc_macro2::Span::call_site().located_at(span)=> if false => #value,);
        let unbound = borrowing(pattern, &|_| None);
        arms.extend(quote_spanned!(span=> #allow #unbound | _ #rest #allow));
    }
    arms.extend(quote_spanned!(span=> #pattern #guard => #value,));
    arms
}
