//! The functions that go through a tree's parts for a save. Each is a list of calls, one for each part
//! that has anything to do with it, which costs rustc far less than a trait on the list of parts.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Pat;

use super::outline;
use crate::emit::context::token;
use crate::emit::named::kept::preamble;
use crate::emit::named::parts::Parts;
use crate::emit::named::sites::{Site, Sites};
use crate::emit::named::tree::Named;
use crate::emit::names::{self, local};
use crate::emit::values::scope;
use crate::lower::{PartKind, Slot};
use crate::syntax::{Decorator, Node, Number, Storage, Word, borrowing};

/// The code for one part in each function.
#[derive(Default)]
pub struct Walks {
    pub marks: TokenStream,
    /// How many marks that can give.
    pub room: usize,
    pub states: TokenStream,
    /// The arms of a `match` on the slot.
    pub arms: TokenStream,
    /// In the order in which they run.
    pub settle: [TokenStream; 5],
    pub errands: TokenStream,
    /// Each begins with `&&`.
    pub blanks: TokenStream,
    /// The arms of a `match` on a child's position, which say whether its hole is paused.
    pub pauses: TokenStream,
}

const VALUES: usize = 0;
const LEAVES: usize = 1;
const WORDS: usize = 2;
const ENDS: usize = 3;
const MACHINES: usize = 4;

pub struct Walker<'a, 't> {
    named: &'a Named<'t>,
    parts: &'a Parts<'t>,
    sites: &'a Sites<'a, 't>,
    /// `bt_core::__private`, and its module for saves.
    runtime: TokenStream,
    saving: TokenStream,
    walks: Walks,
}

/// The variables of those functions.
pub fn variables() -> [Ident; 6] {
    ["machine", "marks", "states", "board", "from", "errand"].map(local)
}

fn number(number: Number) -> Literal {
    Literal::u16_unsuffixed(number)
}

impl<'a, 't> Walker<'a, 't> {
    pub fn walk(named: &'a Named<'t>, parts: &'a Parts<'t>, sites: &'a Sites<'a, 't>) -> Walks {
        let runtime = named.leaves.runtime();
        let saving = quote!(#runtime::saving);
        let mut walker = Self { named, parts, sites, runtime, saving, walks: Walks::default() };
        (0..sites.machines.len()).for_each(|machine| walker.machine(machine));
        sites.parts.iter().for_each(|site| walker.part(site));
        // A loop's list is made of values that are bound before it.
        let mut ends: Vec<_> =
            sites.parts.iter().filter(|it| matches!(it.part.kind, PartKind::End(_))).collect();
        ends.sort_by_key(|site| site.part.node.number);
        for site in ends {
            walker.value(site.part.node);
        }
        walker.walks
    }

    fn machine(&mut self, position: usize) {
        let has_tasks = self.tasks(position);
        let (site, [machine, marks, _, board, ..]) = (&self.sites.machines[position], variables());
        let (path, context, chunks) = (&site.path, token(site.first), site.chunks());
        let [first, last, scope] = [site.first.number, site.last, site.scope].map(number);
        self.walks.room += 1;
        self.walks
            .marks
            .extend(quote!(#marks.machine(#context, &#machine #path.index, #scope, #chunks);));
        self.walks.settle[MACHINES].extend(
            quote!(#board.machine(#context, &mut #machine #path.index, (#scope, #first, #last), #has_tasks, #chunks);),
        );
    }

    /// Returns whether the machine has any.
    fn tasks(&mut self, position: usize) -> bool {
        let (site, [machine, _, states, board, from, _]) =
            (&self.sites.machines[position], variables());
        let (runtime, saving, module, path) =
            (&self.runtime, &self.saving, &self.named.module, &site.path);
        let (context, task, mut writes, mut errands) =
            (token(site.first), local("task"), Vec::new(), Vec::new());
        let parts = self.sites.parts.iter().filter(|it| it.machine == position);
        let mut has_task = false;
        for site in parts.filter(|site| matches!(site.part.kind, PartKind::Leaf(_))) {
            let (node, index) =
                (site.part.node, names::index(self.sites.machines[position].machine));
            has_task |= node.awaits();
            let Some(Storage::Task(ty)) = node.storage(self.named.header) else { continue };
            let (name, own) = (names::variant(site.part), number(node.number));
            let variant = if self.sites.machines[position].machine.blocks.is_empty() {
                quote!(#runtime::Only::Running)
            } else {
                quote!(#module::#index::#name)
            };
            let ty = if node.as_let().is_some() {
                quote!(#runtime::Producing<#ty>)
            } else {
                quote!(#ty)
            };
            let (probe, errand) = (quote!((&#saving::Probe::<#ty>::NEW)), errand(site));
            has_task = true;
            self.walks.room += 1;
            writes.push(quote!(#variant(#task) => #probe.write_task(#states, #own, #task),));
            errands.push(quote!(#variant(#task) => #context.send(&mut #task.0, #errand),));
            self.walks.arms.extend(quote!((#own, false) => #probe.read_task(&mut #machine #path.index.part, #variant, #from),));
        }
        if !writes.is_empty() {
            self.walks
                .states
                .extend(quote!(match &#machine #path.index.part { #(#writes)* _ => {} }));
            self.walks
                .errands
                .extend(quote!(match &mut #machine #path.index.part { #(#errands)* _ => {} }));
        }
        if has_task {
            self.walks.settle[LEAVES]
                .extend(quote!(#board.task(#context, &mut #machine #path.index);));
        }
        has_task
    }

    fn part(&mut self, site: &Site<'a, 't>) {
        let [machine, marks, _, board, ..] = variables();
        let (path, node, scope) = (&site.path, site.part.node, scope());
        let (part, own) = (quote!(#machine #path), number(node.number));
        let (mark, settle) = match &site.part.kind {
            PartKind::Leaf(_) => return self.leaf(site),
            PartKind::Decorator(Decorator::Loop(_), arguments) if arguments.only.is_none() => {
                return;
            }
            PartKind::Decorator(..) => return self.decorator(site),
            PartKind::Branch(..) => return self.control(site),
            PartKind::Chunk(_) => return,
            PartKind::End(_) => {
                let root = number(self.sites.machines[site.machine].scope);
                return self.walks.settle[ENDS].extend(quote!(#board.end(&#part, #root, #scope);));
            }
            PartKind::Focus(..) => (quote!(), quote!(#board.focus(#own, &mut #part.0);)),
            PartKind::Pause(..) => {
                self.walks.blanks.extend(quote!(&& !#part.0.is_paused));
                (
                    quote!(#marks.pause(#own, #part.0.is_paused);),
                    quote!(#board.pause(#own, &mut #part.0.is_paused);),
                )
            }
            PartKind::CleanUp(..) => {
                (quote!(#marks.clean_up(&#part);), quote!(#board.clean_up(&mut #part);))
            }
            PartKind::Checkpoint(children) => {
                let (last, chunks) =
                    (number(*children.end()), self.sites.machines[site.machine].chunks());
                self.walks.blanks.extend(quote!(&& #part.0.is_at_start()));
                (
                    quote!(#marks.checkpoint(&#part);),
                    quote!(#board.checkpoint(&mut #part, #last, #chunks);),
                )
            }
        };
        self.walks.room += 1;
        self.walks.marks.extend(mark);
        self.walks.settle[WORDS].extend(settle);
    }

    fn leaf(&mut self, site: &Site<'a, 't>) {
        let [machine, _, states, board, from, _] = variables();
        let (node, path, runtime, scope) = (site.part.node, &site.path, &self.runtime, scope());
        if let Some(position) = node.hole(self.named.header) {
            let is_paused = site.pauses.any();
            self.walks.room += 1;
            self.walks.pauses.extend(quote!(#position => #is_paused,));
        }
        let Some(Storage::Value(ty)) = node.storage(self.named.header) else { return };
        let (context, own, errand) = (token(node), number(node.number), errand(site));
        let is_tuned = self.parts.recipe.given(node).is_none();
        let leaf =
            if is_tuned { quote!(#machine #path.0.value.0) } else { quote!(#machine #path.0.0) };
        self.walks.room += 1;
        self.walks.settle[LEAVES].extend(quote!(#board.leaf(#context, #own, &#leaf);));
        self.walks.errands.extend(quote!(#context.send(&mut #leaf, #errand);));
        self.walks.blanks.extend(quote!(&& #context.is_blank(&#leaf)));
        if !is_tuned {
            return;
        }
        let (is_stale, build) = (
            quote!(#machine #path.0.is_stale),
            quote!(<Self as #runtime::BuildsNode<#own, _, #ty>>::build),
        );
        let write = quote!(#states.leaf(#context, #own, (&#leaf, #is_stale), #build, #scope););
        self.walks.states.extend(if self.parts.recipe.stands_in(node) {
            let saving = &self.saving;
            quote!(if !#saving::Save::lacks_params(self) { #write })
        } else {
            write
        });
        self.walks.arms.extend(quote! {
            (#own, false) => #board.read_leaf(#context, #own, (&mut #leaf, &mut #is_stale), #from),
        });
    }

    fn decorator(&mut self, site: &Site<'a, 't>) {
        let [machine, _, states, board, from, _] = variables();
        let (path, saving, scope, errand) = (&site.path, &self.saving, scope(), errand(site));
        let (word, context, own) =
            (quote!(#machine #path.0), token(site.part.node), number(site.part.node.number));
        self.walks.states.extend(quote!(#states.decorator(#context, #own, &#word, #scope);));
        self.walks.arms.extend(quote!((#own, false) => #saving::Board::read_decorator(#context, &mut #word, #scope, #from),));
        self.walks.settle[WORDS]
            .extend(quote!(#board.decorator(#context, #own, &mut #word, #scope);));
        if let PartKind::Decorator(Decorator::Loop(_), _) = site.part.kind {
            return;
        }
        self.walks
            .errands
            .extend(quote!(#saving::run_errand_on_timer(#context, &mut #word, #scope, &#errand);));
        self.walks.blanks.extend(quote!(&& #saving::is_blank(#context, &#word, #scope)));
    }

    fn control(&mut self, site: &Site<'a, 't>) {
        let [machine, marks, states, board, from, _] = variables();
        let (path, saving, scope, errand) = (&site.path, &self.saving, scope(), errand(site));
        let (branch, context, own) =
            (quote!(#machine #path.0), token(site.part.node), number(site.part.node.number));
        let word = site.part.node.word();
        let remembers = site.part.node.is_users()
            || matches!(
                word,
                Some(Word::RoundRobin { .. } | Word::RateLimit { .. } | Word::Recharge)
            );
        self.walks.room += 2;
        self.walks.marks.extend(quote!(#marks.branch(#own, &#branch);));
        self.walks.states.extend(quote!(#states.control(#own, &#branch, #remembers);));
        self.walks
            .arms
            .extend(quote!((#own, false) => #saving::Board::read_control(#context, &mut #branch, #scope, #from),));
        self.walks.settle[WORDS]
            .extend(quote!(#board.control(#context, #own, &mut #branch, #remembers, #scope);));
        if remembers || word.is_some_and(Word::needs_clock) {
            self.walks.errands.extend(
                quote!(#saving::run_errand_on_control(#context, &mut #branch, #scope, #errand);),
            );
        }
        if remembers {
            self.walks.blanks.extend(quote!(&& #branch.has_no_state()));
        }
    }

    /// For what a `let`, a `match` or a `for` binds.
    fn value(&mut self, binder: &'t Node) {
        let [_, _, states, board, from, _] = variables();
        let (leaves, runtime, saving, scope) =
            (self.named.leaves.at(binder), &self.runtime, &self.saving, scope());
        let (own, place) = (number(binder.number), leaves.place(Slot::Value(binder.number)));
        let (key, lasts, value) =
            (outline::key(binder, "= "), binder.is_read_in_stop, local("value"));
        self.walks.states.extend(quote!(#states.value(#own, #key, <#place as #runtime::Place<_>>::get(&self.machine.1));));
        self.walks.arms.extend(
            quote!((#own, true) => #saving::Board::read_value::<#place, _, _, _>(#scope, #from),),
        );
        let binding = |first: Number, last: Number| {
            let [first, last] = [first, last].map(number);
            quote!((#own, (#first, #last), #lasts))
        };
        let check = |first, last, pattern: Option<&Pat>| {
            let (binding, pattern) =
                (binding(first, last), pattern.map(|it| borrowing(it, &|_| None)));
            (first <= last).then(|| {
                quote! {
                    #board.value::<#place, _, _>(#binding, #scope, |#value| match *#value {
                        #pattern => true,
                        #[allow(unreachable_patterns)]
                        _ => false,
                    });
                }
            })
        };
        let checks = match binder.word() {
            Some(Word::For(_)) => {
                let root = &self.named.input.root;
                let needs = binder.uses.iter().map(|used| {
                    number(
                        root.find(used.binder)
                            .children
                            .get(used.arm)
                            .map_or(used.binder + 1, |it| it.number),
                    )
                });
                let (length, binding, params) =
                    (leaves.length(), binding(binder.number + 1, binder.last()), local("params"));
                let context = self.named.context_of(binder).elided;
                let preamble =
                    preamble(self.named, &self.parts.kept, &length, binder.focus, &context);
                quote!({
                    let #params = &self.params;
                    #preamble
                    #board.place::<#place, _, _>(#binding, #scope, &[#(#needs),*], &#length);
                })
            }
            Some(_) => {
                let arms = binder
                    .children
                    .iter()
                    .enumerate()
                    .filter(|it| !binder.kept_names(it.0).is_empty());
                arms.filter_map(|(at, arm)| check(arm.number, arm.last(), binder.pattern_of(at)))
                    .collect()
            }
            None => check(binder.number + 1, leaves.last_in_scope(), binder.pattern_of(0))
                .into_token_stream(),
        };
        self.walks.settle[VALUES].extend(checks);
    }
}

/// The errand for one part.
fn errand(site: &Site<'_, '_>) -> TokenStream {
    let ([.., errand], is_paused) = (variables(), site.pauses.any());
    let is_in_clean_up = site.pauses.is_in_clean_up;
    quote!(#errand.below(#is_in_clean_up, #is_paused))
}
