//! The code of each block of a `tick`.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::{list, names};
use crate::lower::{Action, Label, Machine, PartId, PartKind, Target};
use crate::syntax::{Number, Outcome};

/// From this many arms on, a `match` is meant to become a jump table.
const JUMP_TABLE_ARMS: usize = 16;

/// The blocks that a `match` on the index jumps straight to. Every jump to one of them says whether
/// it resumes the part, which LLVM could not always work out from the index.
fn resumable(machine: &Machine<'_>) -> HashSet<Label> {
    let arms = machine.blocks.iter().flat_map(|block| match &block.action {
        Action::Dispatch { arms, .. } => arms.as_slice(),
        _ => &[],
    });
    arms.filter(|(label, running)| running.iter().any(|&part| *label == Label::Tick(part)))
        .map(|arm| arm.0)
        .collect()
}

pub struct Writer<'a> {
    machine: &'a Machine<'a>,
    pub resumable: HashSet<Label>,
    /// For each label, the position of the first block that breaks to it.
    pub first_jump: HashMap<Label, usize>,
    position: usize,
    /// Whether the current block can run into the next.
    pub falls_through: bool,
}

impl<'a> Writer<'a> {
    pub fn new(machine: &'a Machine<'a>) -> Self {
        Self {
            machine,
            resumable: resumable(machine),
            first_jump: HashMap::new(),
            position: 0,
            falls_through: false,
        }
    }

    /// The code of the block at `position`. Blocks must be written in order.
    pub fn block(&mut self, position: usize) -> TokenStream {
        (self.position, self.falls_through) = (position, false);
        self.action(&self.machine.blocks[position].action)
    }

    fn jump(&mut self, target: Target) -> TokenStream {
        let next = self.machine.blocks.get(self.position + 1).map(|next| Target::Block(next.label));
        match target {
            _ if Some(target) == next => {
                self.falls_through = true;
                quote!({})
            }
            Target::Return(Outcome::Success) => {
                quote!(return finish::<C, _>(index, Status::Success))
            }
            Target::Return(Outcome::Failure) => {
                quote!(return finish::<C, _>(index, Status::Failure))
            }
            Target::Block(label) => self.leave(label, false),
        }
    }

    /// A jump from the end of a `loop`, which cannot run into the next block.
    fn jump_out(&mut self, target: Target) -> TokenStream {
        if let Target::Block(label) = target { self.leave(label, false) } else { self.jump(target) }
    }

    fn leave(&mut self, label: Label, resumed: bool) -> TokenStream {
        self.first_jump.entry(label).or_insert(self.position);
        let (lifetime, resumed) = (
            names::lifetime(self.machine, label),
            self.resumable
                .contains(&label)
                .then(|| if resumed { quote!(Arrival::Resumed) } else { quote!(Arrival::Fresh) }),
        );
        quote!(break #lifetime #resumed)
    }

    fn variant(&self, part: PartId) -> TokenStream {
        let (index, variant) =
            (names::index(self.machine), names::variant(&self.machine.parts[part]));
        quote!(#index::#variant)
    }

    fn action(&mut self, action: &Action) -> TokenStream {
        match action {
            Action::Dispatch { arms, otherwise } => self.dispatch(arms, *otherwise),
            Action::Tick { part, displaces, success, failure } => {
                let (step, success, failure) =
                    (self.step(*part, *displaces), self.jump(*success), self.jump(*failure));
                quote! {
                    match #step {
                        Status::Success => #success,
                        Status::Failure => #failure,
                        Status::Running => return Status::Running,
                    }
                }
            }
            Action::Enter { part, child, success, failure } => {
                let (word, [child, success, failure]) = (
                    self.borrow(*part),
                    [child, success, failure].map(|target| self.jump(*target)),
                );
                quote! {
                    match frame.enter(#word, index, ctx) {
                        None => #child,
                        Some(true) => #success,
                        Some(false) => #failure,
                    }
                }
            }
            Action::TakeUp { part, first, later } => {
                let (word, first) = (self.borrow(*part), self.jump(*first));
                let places = later.iter().map(|arm| Literal::u16_unsuffixed(arm.0));
                let jumps: Vec<_> = later.iter().map(|arm| self.jump(arm.1)).collect();
                quote!(match frame.take_up(#word, index) { #(#places => #jumps,)* _ => #first, })
            }
            Action::Advance { part, place, next } => {
                let (word, next) = (self.borrow(*part), self.jump(*next));
                let place = Literal::u16_unsuffixed(*place);
                quote!(Decorator::<C, P>::advance(#word.0, #place); #next;)
            }
            Action::EnterFinally { part, displaces, body } => {
                let (clean_up, later, body) =
                    (self.borrow(*part), self.borrow_from(*displaces), self.jump(*body));
                quote!(frame.enter_finally(#clean_up, index, #later, ctx); #body;)
            }
            Action::CheckTime { part, child, expired } => {
                let (word, child, expired) =
                    (self.borrow(*part), self.jump(*child), self.jump(*expired));
                quote!(if frame.gives_up(#word, index, ctx) { #expired } #child;)
            }
            Action::BeginRound { part, child } => {
                let (word, resumed, child) =
                    (self.borrow(*part), self.round_flag(*part), self.jump(*child));
                let own = self.machine.parts[*part].node;
                let below = self.positions(&(own.number + 1..=own.last()));
                quote!(let #resumed = frame.begin_round(#word, #below, index, ctx); #child;)
            }
            Action::EndRound { part, displaces, last } => {
                let (word, resumed, variant) =
                    (self.borrow(*part), self.round_flag(*part), self.variant(*part));
                let (later, last) = (self.borrow_from(*displaces), self.jump_out(*last));
                quote! {
                    match frame.end_round(#word, #resumed, index, #variant, #later, ctx) {
                        Round::Last => #last,
                        Round::Now => {}
                        Round::Later => return Status::Running,
                    }
                }
            }
            Action::Exit { part, outcome, next } => {
                let (own, next) = (self.borrow(*part), self.jump(*next));
                match (&self.machine.parts[*part].kind, outcome) {
                    (PartKind::CleanUp(..), _) => quote!(frame.clean_up(#own, ctx); #next;),
                    (_, Outcome::Success) => {
                        quote!(frame.leave(#own, Status::Success, ctx); #next;)
                    }
                    (_, Outcome::Failure) => {
                        quote!(frame.leave(#own, Status::Failure, ctx); #next;)
                    }
                }
            }
            Action::Halt { node, within, next } => {
                let (node, next) = (Literal::u16_unsuffixed(*node), self.jump(*next));
                let [first, last] = [*within.start(), *within.end()].map(Literal::u16_unsuffixed);
                let positions = self.positions(within);
                quote!(frame.preempt(#node, #first..=#last, #positions, index, leaves, ctx); #next;)
            }
        }
    }

    fn dispatch(&mut self, arms: &[(Label, Vec<PartId>)], otherwise: Label) -> TokenStream {
        let otherwise = self.jump(Target::Block(otherwise));
        let or_else = (!self.falls_through).then(|| quote!(else { #otherwise }));
        let mut has_arm = vec![false; self.machine.parts.len()];
        let mut code = TokenStream::new();
        for (label, running) in arms {
            let (own, guarded): (Vec<_>, Vec<_>) =
                running.iter().partition(|&&part| *label == Label::Tick(part));
            for part in own {
                // The condition removes the jump to an instant leaf, so that none lands between two.
                let (variant, part) =
                    (self.variant(part), names::variant(&self.machine.parts[part]));
                let jump = self.leave(*label, true);
                code.extend(quote!(#variant(_) => if #part::RUNS { #jump } #or_else,));
            }
            if !guarded.is_empty() {
                let variants: Vec<_> = guarded.into_iter().map(|part| self.variant(part)).collect();
                let jump = self.jump(Target::Block(*label));
                code.extend(quote!(#(#variants(_))|* => #jump,));
            }
            for &part in running {
                has_arm[part] = true;
            }
        }
        let rest: Vec<_> = (0..has_arm.len()).filter(|&part| !has_arm[part]).collect();
        // Naming every variant spares a jump table its bounds check, but a few arms are faster as
        // comparisons, and a `match` on a small share of the parts does not repay the compile time.
        let rest = if arms.len() >= JUMP_TABLE_ARMS && rest.len() <= 4 * arms.len() {
            let (index, variants) =
                (names::index(self.machine), rest.iter().map(|&part| self.variant(part)));
            quote!(#index::Idle #(| #variants(_))*)
        } else {
            quote!(_)
        };
        quote!(match index { #code #rest => #otherwise, })
    }

    fn borrow(&self, part: PartId) -> TokenStream {
        self.borrow_all(&(part..part + 1))
    }

    /// The parts from `first` on, or none.
    fn borrow_from(&self, first: Option<PartId>) -> TokenStream {
        let length = self.machine.parts.len();
        self.borrow_all(&(first.unwrap_or(length)..length))
    }

    fn borrow_all(&self, parts: &Range<PartId>) -> TokenStream {
        let places = list::places(&quote!(leaves), self.machine.parts.len(), parts);
        list::value(&quote!(), &places.iter().map(|place| quote!(&mut #place)).collect::<Vec<_>>())
    }

    /// The positions, counted from 1, of the parts with these `numbers`.
    fn positions(&self, numbers: &RangeInclusive<Number>) -> TokenStream {
        let before = |number| self.machine.parts.partition_point(|part| part.node.number < number);
        let [first, last] = [before(*numbers.start()) + 1, before(numbers.end() + 1)]
            .map(Literal::usize_unsuffixed);
        quote!(#first..=#last)
    }

    fn round_flag(&self, part: PartId) -> Ident {
        format_ident!("{}_resumed", names::part_name(&self.machine.parts[part]))
    }

    fn step(&self, id: PartId, displaces: Option<PartId>) -> TokenStream {
        let part = &self.machine.parts[id];
        let (number, ty) = (Literal::u16_unsuffixed(part.node.number), names::variant(part));
        let (held, variant, later) =
            (self.borrow(id), self.variant(id), self.borrow_from(displaces));
        let resumed = if self.resumable.contains(&Label::Tick(id)) {
            quote!(arrival)
        } else {
            quote!(Arrival::Either)
        };
        let (index, payload) = (names::index(self.machine), names::payload(part));
        quote!(#ty::Kind::step(#number, #held.0, #resumed, index, #variant, #index::#payload, #later, ctx, frame))
    }
}
