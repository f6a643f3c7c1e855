//! Which value each name stands for.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, Pat};

use crate::errors::Errors;
use crate::syntax::{
    Kind, MAX_BINDERS, Node, Number, Use, Word, bindings, mentions, plain, unbraced,
};

/// Fills in the `uses`, `focus`, `is_in_loop` and `is_read_in_stop` of a numbered tree.
pub fn resolve(root: &mut Node, errors: &mut Errors) {
    Resolver { visible: Vec::new(), errors }.node(root);
    let binders = root.with_lists(root.descendants().flat_map(read_in_stop));
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        node.is_read_in_stop = binders.contains(&node.number);
        pending.extend(&mut node.children);
    }
}

/// The binders outside `node` whose values it reads after a halt.
fn read_in_stop(node: &Node) -> Vec<Number> {
    let readers = match (node.word(), node.children.get(1)) {
        (Some(Word::Finally), Some(clean_up)) => clean_up.descendants().collect(),
        (Some(Word::Focus), _) => vec![node],
        _ => Vec::new(),
    };
    let binders = readers.into_iter().flat_map(|reader| &reader.uses).map(|it| it.binder);
    binders.filter(|&binder| binder < node.number).collect()
}

struct Resolver<'e> {
    /// What each binder in scope binds, outermost first.
    visible: Vec<Vec<Use>>,
    errors: &'e mut Errors,
}

impl Resolver<'_> {
    fn node(&mut self, node: &mut Node) {
        node.uses = self.uses(node);
        let (outer, word) = (self.visible.len(), node.word());
        if let Some(item) = node.arguments().and_then(|it| it.item.as_ref()) {
            self.bind(item, node.number, 0);
        }
        for (position, child) in node.children.iter_mut().enumerate() {
            child.focus = if word == Some(Word::Focus) { Some(node.number) } else { node.focus };
            child.is_in_loop = node.is_in_loop || matches!(word, Some(Word::For(_)));
            if matches!((word, position), (Some(Word::Match(_)), _) | (Some(Word::If(_)), 2)) {
                self.visible.truncate(outer);
            }
            if let Some(pattern) = &child.pattern {
                self.bind(pattern, node.number, position);
            }
            self.node(child);
            if let Some(binding) = child.as_let() {
                self.bind(&binding.pattern, child.number, 0);
            }
        }
        self.visible.truncate(outer);
    }

    fn bind(&mut self, pattern: &Pat, binder: Number, arm: usize) {
        let names = bindings(pattern);
        for name in names.iter().filter(|name| name.mutability.is_some()) {
            self.errors.at(name, "a value cannot change: remove `mut`, and keep what changes in the context or in a task");
        }
        if !names.is_empty() {
            if self.visible.len() == MAX_BINDERS {
                let help = "bind several names in one pattern, or move the rest into a subtree";
                self.errors.at(
                    pattern,
                    format!("more than {MAX_BINDERS} values are in scope here: {help}"),
                );
            }
            self.visible
                .push(names.into_iter().map(|it| Use { name: it.ident, binder, arm }).collect());
        }
    }

    /// In the order of binding.
    fn uses(&self, node: &Node) -> Vec<Use> {
        let mut uses = Vec::<Use>::new();
        if self.visible.is_empty() || self.visible.len() > MAX_BINDERS {
            return uses;
        }
        let code = code(node);
        for value in self.visible.iter().flatten().rev() {
            let is_named = |name: &syn::Ident| plain(name) == plain(&value.name);
            let is_mentioned = |(tokens, hiding): &(TokenStream, Vec<syn::PatIdent>)| {
                !hiding.iter().any(|it| is_named(&it.ident))
                    && mentions(tokens.clone(), &value.name)
            };
            if !uses.iter().any(|it| is_named(&it.name)) && code.iter().any(is_mentioned) {
                uses.push(value.clone());
            }
        }
        uses.reverse();
        uses
    }
}

/// The expressions of a node, each with the names that it binds for itself.
fn code(node: &Node) -> Vec<(TokenStream, Vec<syn::PatIdent>)> {
    let own: Vec<&Expr> = match &node.kind {
        Kind::Leaf(leaf) => vec![&leaf.expr],
        Kind::Custom(control) => vec![control],
        Kind::Word(_, arguments) => arguments.iter().collect(),
        Kind::Broken => Vec::new(),
    };
    let own = own.into_iter().map(|expr| match unbraced(expr) {
        Expr::Closure(closure) => {
            let untyped = |input: &Pat| match input {
                Pat::Type(typed) => bindings(&typed.pat),
                input => bindings(input),
            };
            (closure.body.to_token_stream(), closure.inputs.iter().flat_map(untyped).collect())
        }
        expr => (expr.to_token_stream(), Vec::new()),
    });
    let guards = (node.children.iter()).filter_map(|arm| {
        Some((arm.guard.as_ref()?.to_token_stream(), bindings(arm.pattern.as_ref()?)))
    });
    own.chain(guards).collect()
}
