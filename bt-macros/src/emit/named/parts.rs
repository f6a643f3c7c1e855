//! The type and the first value of each part of a named tree.
//!
//! What holds state is stored. A function or a closure has no type that a field could name, so a
//! [`Builder`] makes it again, from the parameters that the tree keeps for it.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;

use super::builders::{Builder, Builds};
use super::kept::Kept;
use super::recipe::{Recipe, Setting};
use super::requirement::Requirement;
use super::tree::Named;
use crate::emit::context::{call, call_at, checked, declare};
use crate::emit::leaves::Access;
use crate::emit::names::{self, local, near};
use crate::emit::values::Source;
use crate::emit::words::Decorator;
use crate::emit::{focus, list, words};
use crate::lower::{Head, Machine, Part, PartKind};
use crate::syntax::{
    self, Arguments, Choice, Leaf, Node, Storage, context_reader, control_type, declared_bounds,
    is_constant_control, mentions, names, reads_context,
};

#[derive(Default)]
pub struct Typed {
    pub ty: TokenStream,
    pub value: TokenStream,
}

#[derive(Default)]
pub struct Parts<'t> {
    pub machine: Typed,
    /// The list of [`Self::kept`].
    pub params: Typed,
    /// The parameters and arguments that builders read, with their types.
    pub kept: Vec<Kept>,
    /// Statements for `new` that declare those arguments.
    pub arguments: TokenStream,
    /// Those of the current node. They are evaluated in its place, as in an inline tree.
    evaluations: TokenStream,
    pub builders: Vec<Builder<'t>>,
    pub requirements: Vec<Requirement<'t>>,
    /// The types of the user's that the tree stores, but for tasks and values.
    pub stored: Vec<TokenStream>,
    /// Those of its [`Builds::Node`]s.
    pub tuned: Vec<TokenStream>,
    pub recipe: Recipe<'t>,
}

struct Collector<'a, 't> {
    named: &'a Named<'t>,
    /// `bt_core::__private::`.
    runtime: TokenStream,
    has_derives: bool,
    parts: Parts<'t>,
}

impl<'t> Parts<'t> {
    pub(super) fn new(named: &Named<'t>, machine: &Machine<'t>, has_derives: bool) -> Self {
        let parts = Self::collect(named, machine, has_derives, Recipe::default());
        if !named.input.root.is_saved {
            return parts;
        }
        // Only now is it known which parameters the builders read.
        let is_kept = |name: &Ident| parts.kept.iter().any(|it| it.0 == *name);
        Self::collect(
            named,
            machine,
            has_derives,
            Recipe::new(named.header, &named.input.root, is_kept),
        )
    }

    fn collect(
        named: &Named<'t>,
        machine: &Machine<'t>,
        has_derives: bool,
        recipe: Recipe<'t>,
    ) -> Self {
        let krate = &named.input.krate;
        let runtime = quote!(#krate::__private::);
        let mut collector =
            Collector { named, runtime, has_derives, parts: Self { recipe, ..Self::default() } };
        let Typed { ty, value } = collector.machine(machine);
        collector.parts.machine = match named.leaves.store_type() {
            Some(store) => Typed {
                ty: quote!(#krate::__private::WithValues<#ty, #store>),
                value: quote!(#krate::__private::WithValues(#value, #krate::__private::Store::EMPTY)),
            },
            None => Typed { ty, value },
        };
        for (name, ty) in &named.header.parameters {
            let mut readers =
                collector.parts.builders.iter().filter(|it| !matches!(it.builds, Builds::Node));
            if readers.any(|builder| mentions(builder.body.clone(), name)) {
                collector.parts.kept.push((name.clone(), ty.to_token_stream()));
            }
        }
        let kept = collector.parts.kept.clone();
        let mut kept: Vec<_> = kept
            .iter()
            .map(|(name, ty)| collector.stored(&quote!(Stored), ty, &name.to_token_stream()))
            .collect();
        if !collector.parts.recipe.consumed.is_empty() {
            let (name, types) =
                (local("consumed"), collector.parts.recipe.consumed.iter().map(|it| &it.1));
            let ty = quote!(#krate::__private::Consumed<(#(#types,)*)>);
            kept.push(Typed { ty: ty.clone(), value: quote!(#krate::__private::Consumed(#name)) });
            collector.parts.kept.push((name, ty));
        }
        Self { params: collector.list(kept), ..collector.parts }
    }

    /// What the tree requires, for an `impl` that does not name the context's lifetimes.
    pub fn bounds_for_any_context(&self, named: &Named<'_>) -> Vec<TokenStream> {
        let lifetimes = &named.context.lifetimes;
        let binder = (!lifetimes.is_empty()).then(|| quote!(for<#(#lifetimes),*>));
        let bounds = self.requirements.iter().filter_map(|needed| needed.bound(named));
        bounds.map(|bound| quote!(#binder #bound)).collect()
    }

    /// Evaluates an argument in `new`, and gives the name under which builders find it.
    fn keep(&mut self, node: &'t Node, value: &Expr, ty: &TokenStream) -> TokenStream {
        let name = local(&format!("argument{}", self.kept.len()));
        if self.recipe.needs_consumed(value) {
            let (ty, value, argument) = (ty.clone(), value.to_token_stream(), Some(name.clone()));
            self.recipe.stand_ins.push(Setting { node, ty, value, argument });
        } else {
            self.arguments.extend(quote!(let #name: #ty;));
            self.evaluations.extend(quote!(#name = #value;));
        }
        self.kept.push((name.clone(), ty.clone()));
        name.into_token_stream()
    }

    /// What stands in the machine for a leaf, or for the settings of a control node.
    fn setting(&mut self, node: &'t Node, ty: &TokenStream, value: &TokenStream) -> TokenStream {
        if !self.recipe.needs_consumed(value) {
            return value.clone();
        }
        let setting = Setting { node, ty: ty.clone(), value: value.clone(), argument: None };
        let variable = setting.variable();
        self.recipe.stand_ins.push(setting);
        variable.into_token_stream()
    }
}

impl<'t> Collector<'_, 't> {
    fn list(&self, items: Vec<Typed>) -> Typed {
        let (types, values): (Vec<_>, Vec<_>) =
            items.into_iter().map(|item| (item.ty, item.value)).unzip();
        Typed { ty: list::ty(&self.runtime, &types), value: list::value(&self.runtime, &values) }
    }

    fn machine(&mut self, machine: &Machine<'t>) -> Typed {
        let runtime = self.runtime.clone();
        let (mut runs, mut parts) = (Vec::new(), Vec::new());
        for part in &machine.parts {
            let (run, Typed { ty, value }) = self.part(part);
            let (ty, value) = (list::holder(part, &ty), list::held(part, &value));
            runs.push(run);
            parts.push(Typed { ty: quote!(#runtime #ty), value: quote!(#runtime #value) });
        }
        let (module, index) = (&self.named.module, names::index(machine));
        let number = Literal::u16_unsuffixed(machine.parts[0].node.number);
        let (index, arguments) = if machine.blocks.is_empty() {
            (quote!(#runtime Only), quote!(#number, #(#runs)*))
        } else {
            (quote!(#module::#index), list::payloads(&runs))
        };
        let Typed { ty, value } = self.list(parts);
        let bytes = Literal::usize_unsuffixed(machine.aside_bytes());
        let is_saved = self.named.input.root.is_saved;
        let aside = match () {
            () if is_saved => quote!(#runtime Stops<#bytes, #bytes>),
            () if self.needs_aside(machine) => quote!(#runtime Stops<#bytes>),
            () => quote!(()),
        };
        Typed {
            ty: quote!(#runtime Machine<#runtime Current<#index<#arguments>, #aside>, #ty>),
            value: if is_saved {
                quote!(#runtime Machine { index: #runtime Current::new(#index::Idle), leaves: #value })
            } else {
                quote!(#index::over(#value))
            },
        }
    }

    /// What `Holds::Need` says of the machine's parts.
    fn needs_aside(&self, machine: &Machine<'_>) -> bool {
        machine.all().into_iter().flat_map(|machine| &machine.parts).any(|part| match part.kind {
            PartKind::Leaf(_) => match part.node.as_let() {
                Some(binding) => binding.awaits,
                None => {
                    part.node.is_broken()
                        || part.node.awaits()
                        || matches!(
                            part.node.storage(self.named.header),
                            Some(Storage::Task(_) | Storage::Value(_) | Storage::Child(_))
                        )
                }
            },
            PartKind::CleanUp(..) => true,
            PartKind::Branch(..) => self.site(part.node).is_some(),
            _ => false,
        })
    }

    fn site(&self, node: &Node) -> Option<TokenStream> {
        let module = &self.named.module;
        self.named.checks.site(&quote!(#module::), node)
    }

    /// What the index holds for a part, and the part.
    fn part(&mut self, part: &Part<'t>) -> (TokenStream, Typed) {
        let (node, runtime) = (part.node, self.runtime.clone());
        let typed = match &part.kind {
            PartKind::Chunk(chunk) => self.machine(chunk),
            PartKind::CleanUp(_, clean_up) => {
                return (quote!(#runtime Never), self.machine(clean_up));
            }
            PartKind::End(_) => {
                let places = self.named.leaves.at(node).places();
                let ty = quote!((#(#places),*));
                return (quote!(#runtime Never), Typed { value: ty.clone(), ty });
            }
            PartKind::Focus(arguments, child) => self.focus(node, arguments, child),
            PartKind::Pause(arguments, child) => self.pause(node, arguments, child),
            PartKind::Checkpoint(children) => {
                let ty = words::checkpoint(&runtime, children);
                return (quote!(#runtime Never), Typed { value: quote!(#ty::NEW), ty });
            }
            PartKind::Decorator(kind, arguments) => {
                return (words::payload(&runtime, *kind), self.decorator(node, *kind, arguments));
            }
            PartKind::Leaf(Some(leaf)) => return self.leaf(node, leaf),
            PartKind::Leaf(None) => {
                self.stored(&quote!(Value), &quote!(#runtime Broken), &quote!(#runtime Broken))
            }
            PartKind::Branch(head, children) => {
                let control = match *head {
                    Head::Word(control, arguments) => self.word(node, control, arguments),
                    Head::Custom(control) => self.custom(node, control),
                };
                self.branch(node, control, children)
            }
        };
        (quote!(()), typed)
    }

    fn leaf(&mut self, node: &'t Node, leaf: &Leaf) -> (TokenStream, Typed) {
        let runtime = self.runtime.clone();
        let leaves = self.named.leaves.at(node);
        let storage = node.storage(self.named.header).unwrap_or(Storage::Function);
        if let Some(binding) = &leaf.binding {
            let (kind, run) = match (binding.awaits, storage, &binding.ty) {
                (false, ..) => (Source::Function, quote!(#runtime Never)),
                (true, Storage::Task(ty), _) => {
                    (Source::Task, quote!(#runtime Alive<#runtime Producing<#ty>>))
                }
                (true, _, ty) => {
                    (Source::Boxed, quote!(#runtime Alive<#runtime Producing<#runtime Boxed<#ty>>>))
                }
            };
            let (builds, body) = (Builds::Leaf, leaves.binding(leaf, binding, kind));
            return (
                run.clone(),
                self.rebuilt(Builder { node, builds, holds: run, body, requirement: None }),
            );
        }
        if leaf.awaits {
            let run =
                quote!(#runtime Alive<#runtime Producing<#runtime Boxed<#runtime AnyOutput>>>);
            let (builds, body) = (
                Builds::Leaf,
                call_at(node, "future", &quote!(), &leaves.source(leaf, true, None)),
            );
            return (
                run.clone(),
                self.rebuilt(Builder { node, builds, holds: run, body, requirement: None }),
            );
        }
        let expr = leaves.named(leaf);
        let (run, body, requirement) = match storage {
            Storage::Value(ty) => {
                // A second bound, with other lifetimes, would make the user's own ambiguous.
                if !names(&declared_bounds(&ty, self.named.header), "Node") {
                    self.require(node, &ty);
                }
                return (quote!(()), self.node(node, &ty.to_token_stream(), expr));
            }
            Storage::Child(position) => {
                let hole = quote!(#runtime Hole::<#position>);
                return (quote!(()), Typed { ty: hole.clone(), value: hole });
            }
            Storage::Function => (quote!(()), call(node, "function", &expr), None),
            Storage::Task(ty) => {
                let body = call(node, "task", &quote!(::core::marker::PhantomData::<#ty>, #expr));
                (quote!(#runtime Alive<#ty>), body, Some(self.require(node, &ty)))
            }
        };
        (
            run.clone(),
            self.rebuilt(Builder { node, builds: Builds::Leaf, holds: run, body, requirement }),
        )
    }

    fn node(&mut self, node: &'t Node, ty: &TokenStream, body: TokenStream) -> Typed {
        if !node.is_saved || self.parts.recipe.given(node).is_some() {
            return self.stored(&quote!(Value), ty, &body);
        }
        let (runtime, value) = (self.runtime.clone(), self.parts.setting(node, ty, &body));
        let number = Literal::u16_unsuffixed(node.number);
        self.parts.stored.push(ty.clone());
        self.parts.tuned.push(ty.clone());
        self.parts.builders.push(Builder {
            node,
            builds: Builds::Node,
            holds: ty.clone(),
            body,
            requirement: None,
        });
        let ty = quote!(#runtime Tuned::<#runtime Rebuilt<Self, #number, ()>, #ty>);
        Typed { value: quote!(#ty::new(#value)), ty }
    }

    fn focus(&mut self, node: &'t Node, arguments: &Arguments, child: &Machine<'t>) -> Typed {
        let (runtime, leaves, child) =
            (self.runtime.clone(), self.named.leaves.at(node), self.machine(child));
        let target = node.focused_type().map_or_else(|| quote!(_), |ty| quote!(#ty));
        let (declaration, lens) =
            (declare(leaves.krate, Some(node.number), &target), focus::lens(leaves, arguments));
        let (body, holds) = (quote!({ #declaration #lens }), child.ty.clone());
        let Typed { ty, value } =
            self.rebuilt(Builder { node, builds: Builds::Lens, holds, body, requirement: None });
        let (child_type, child) = (child.ty, child.value);
        Typed {
            ty: quote!(#runtime Focus<#ty, #child_type>),
            value: quote!(#runtime Focus::new(#value, #child)),
        }
    }

    fn pause(&mut self, node: &'t Node, arguments: &Arguments, child: &Machine<'t>) -> Typed {
        let (runtime, body) =
            (self.runtime.clone(), words::condition(self.named.leaves.at(node), arguments));
        let (builds, holds) = (Builds::Argument, quote!(::core::primitive::bool));
        let Typed { ty, value } =
            self.rebuilt(Builder { node, builds, holds, body, requirement: None });
        let Typed { ty: child_type, value: child } = self.machine(child);
        Typed {
            ty: quote!(#runtime Pause<#ty, #child_type>),
            value: quote!(#runtime Pause::new(#value, #child)),
        }
    }

    fn branch(
        &mut self,
        node: &Node,
        (settings, state): (Typed, Typed),
        children: &[Machine<'t>],
    ) -> Typed {
        let count = Literal::usize_unsuffixed(children.len());
        let children = children.iter().map(|child| self.machine(child)).collect();
        let (parts, runtime) = ([settings, state, self.list(children)], &self.runtime);
        let (types, values) =
            (parts.iter().map(|part| &part.ty), parts.iter().map(|part| &part.value));
        let site = self.site(node);
        Typed {
            ty: quote!(#runtime Branch<#count, #(#types,)* #site>),
            value: quote!(#runtime Branch::new(#(#values),*)),
        }
    }

    fn decorator(
        &mut self,
        node: &'t Node,
        word: syntax::Decorator,
        arguments: &Arguments,
    ) -> Typed {
        match words::decorator(self.named.leaves.at(node), word, arguments, &mut |value, ty| {
            self.parts.keep(node, value, ty)
        }) {
            Decorator::Plain(ty, value) => Typed { ty, value },
            Decorator::WithArgument { name, constants, argument: body, ty: holds } => {
                let Typed { ty, value } = self.rebuilt(Builder {
                    node,
                    builds: Builds::Argument,
                    holds,
                    body,
                    requirement: None,
                });
                Typed { ty: quote!(#name<#constants #ty>), value: quote!(#name::new(#value)) }
            }
        }
    }

    /// The settings and the state of any other word.
    fn word(
        &mut self,
        node: &'t Node,
        word: syntax::Control,
        arguments: &Arguments,
    ) -> (Typed, Typed) {
        let keep = &mut |value: &_, ty: &_| self.parts.keep(node, value, ty);
        let words::Control { value: body, state, initial } =
            words::control(self.named.leaves.at(node), word, arguments, keep);
        let (builds, body) =
            (Builds::Control { initial: initial.clone(), key: None }, checked(node, &body));
        let settings =
            self.rebuilt(Builder { node, builds, holds: state.clone(), body, requirement: None });
        (settings, Typed { ty: state, value: initial })
    }

    /// The settings and the state of a user's control node.
    fn custom(&mut self, node: &'t Node, control: &Expr) -> (Typed, Typed) {
        let (header, context, leaves) =
            (self.named.header, self.named.context_of(node), self.named.leaves.at(node));
        let requirement = self
            .require(node, &control_type(control, node.children.len(), header, &context.elided));
        let interface = requirement.interface(self.named, &context.fixed);
        let (ty, body) = (requirement.ty.clone(), leaves.expression(control, Access::Shared));
        let checked = requirement.checked_type(self.named);
        let [state, initial] = ["State", "INITIAL"].map(|item| {
            let item = Ident::new(item, near(&node.head));
            quote_spanned!(item.span()=> <#checked as #interface>::#item)
        });
        let (has_function, key) =
            (reads_context(control, header), node.is_users().then(|| ty.clone()));
        if !node.uses.is_empty() {
            let runtime = &self.runtime;
            let is_made = Choice::of(control) == Some(Choice::Weighted)
                && !matches!(context_reader(&mut control.clone()), Some(Expr::Closure(_)));
            let (state, initial, requirement) = if has_function && !is_made {
                (state, initial, None)
            } else {
                (
                    quote!(#runtime Made<#checked, #state>),
                    quote!((#runtime None, #initial)),
                    Some(requirement),
                )
            };
            self.parts.stored.push(state.clone());
            let (builds, body) =
                (Builds::Control { initial: initial.clone(), key }, words::supplied(leaves, body));
            let settings =
                self.rebuilt(Builder { node, builds, holds: state.clone(), body, requirement });
            return (settings, Typed { ty: state, value: initial });
        }
        self.parts.stored.push(state.clone());
        // `T(..)` may call a function, whose result must be kept. But a derive does not ask for
        // the traits of a constant node, and a save has no place for it.
        let choice = Choice::of(control);
        let may_be_call = choice.is_none() && matches!(control, Expr::Call(_));
        let is_constant =
            is_constant_control(control, header) && (self.has_derives || !may_be_call);
        let settings = if has_function || is_constant {
            let builds = Builds::Control { initial: initial.clone(), key };
            let (krate, typed) = (&self.named.input.krate, quote!(::core::convert::identity));
            let (body, requirement) = match choice {
                // A bound on another `Utility` would hide that the two have the same state.
                Some(choice) if has_function => {
                    let ty = choice.open_type();
                    (quote!(#typed::<#krate::#ty>(#body)), None)
                }
                // Its weights hold no cell, and may be parameters.
                Some(Choice::Weighted) => (quote!(#typed::<#checked>(#body)), Some(requirement)),
                // Only what is constant and holds no cell can be made anew with nothing lost.
                _ => {
                    let value = quote!(#typed::<#checked>(#body));
                    let borrow = quote_spanned!(near(&body)=> &);
                    (quote!({ let _ = const { #borrow #body }; #value }), Some(requirement))
                }
            };
            self.rebuilt(Builder { node, builds, holds: state.clone(), body, requirement })
        } else {
            let value = self.parts.setting(node, &ty, &body);
            self.stored(&quote!(Stored), &ty, &value)
        };
        (settings, Typed { ty: state, value: initial })
    }

    fn stored(&mut self, wrapper: &TokenStream, ty: &TokenStream, value: &TokenStream) -> Typed {
        self.parts.stored.push(ty.clone());
        let runtime = &self.runtime;
        Typed {
            ty: quote!(#runtime #wrapper<#ty>),
            value: quote!(#runtime #wrapper::<#ty>(#value)),
        }
    }

    fn rebuilt(&mut self, builder: Builder<'t>) -> Typed {
        let (runtime, number, holds) =
            (&self.runtime, Literal::u16_unsuffixed(builder.node.number), &builder.holds);
        let holds = if let Builds::Lens = builder.builds { &quote!(()) } else { holds };
        let key = if let Builds::Control { key, .. } = &builder.builds { key } else { &None };
        let ty = quote!(#runtime Rebuilt::<Self, #number, #holds, #key>);
        self.parts.builders.push(builder);
        let evaluations = std::mem::take(&mut self.parts.evaluations);
        let value = if evaluations.is_empty() {
            quote!(#ty::NEW)
        } else {
            quote!({ #evaluations #ty::NEW })
        };
        Typed { ty, value }
    }

    fn require(&mut self, node: &'t Node, ty: &impl ToTokens) -> Requirement<'t> {
        let requirement = Requirement::new(node, ty.to_token_stream());
        // Below a `focus`, its builder asks for what the child needs.
        if node.focus.is_none() && !self.parts.requirements.contains(&requirement) {
            self.parts.requirements.push(requirement.clone());
        }
        requirement
    }
}
