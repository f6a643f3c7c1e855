//! The code of each block of a `tick`.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use syn::Lifetime;

use super::dispatch::arrivals;
use crate::emit::{list, names};
use crate::lower::{Action, Label, Machine, PartId, PartKind, Target};
use crate::syntax::{Number, Outcome};

pub struct Writer<'a> {
    pub machine: &'a Machine<'a>,
    pub arrivals: HashMap<Label, TokenStream>,
    /// For each label, the position of the first block that breaks to it.
    pub first_jump: HashMap<Label, usize>,
    pub position: usize,
    /// Whether the current block can run into the next.
    pub falls_through: bool,
}

impl<'a> Writer<'a> {
    pub fn new(machine: &'a Machine<'a>) -> Self {
        Self {
            machine,
            arrivals: arrivals(machine),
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

    pub fn jump(&mut self, target: Target) -> TokenStream {
        let next = self.machine.blocks.get(self.position + 1).map(|next| Target::Block(next.label));
        if Some(target) != next {
            return self.jump_out(target);
        }
        self.falls_through = true;
        quote!({})
    }

    /// A jump from where the code cannot run into the next block, such as the end of a `loop`.
    pub fn jump_out(&mut self, target: Target) -> TokenStream {
        match target {
            Target::Return(outcome) => {
                let status = status(outcome);
                quote!(return finish::<C, _>(index, #status))
            }
            Target::Block(label) => {
                let (lifetime, arrival) = (self.break_to(label), self.arrivals.get(&label));
                quote!(break #lifetime #arrival)
            }
        }
    }

    pub fn break_to(&mut self, label: Label) -> Lifetime {
        self.first_jump.entry(label).or_insert(self.position);
        names::lifetime(self.machine, label)
    }

    pub fn variant(&self, part: PartId) -> TokenStream {
        let (index, variant) =
            (names::index(self.machine), names::variant(&self.machine.parts[part]));
        quote!(#index::#variant)
    }

    fn action(&mut self, action: &Action) -> TokenStream {
        match action {
            Action::Dispatch { arms, otherwise } => self.dispatch(arms, *otherwise),
            Action::Tick { part, displaces, success, failure } => {
                let arrival = if self.arrivals.contains_key(&Label::Tick(*part)) {
                    quote!(arrival)
                } else {
                    quote!(Arrival::Either)
                };
                let exits = [self.jump(*success), self.jump(*failure)];
                self.step(*part, *displaces, &arrival, exits)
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
            Action::Preempt { node, displaces, child } => {
                let (later, child) = (self.borrow_from(*displaces), self.jump(*child));
                let node = Literal::u16_unsuffixed(*node);
                quote!(frame.preempt(#node, index, #later, ctx); #child;)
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
                if let PartKind::CleanUp(..) = self.machine.parts[*part].kind {
                    return quote!(frame.clean_up(#own, ctx); #next;);
                }
                let status = status(*outcome);
                quote!(frame.leave(#own, #status, ctx); #next;)
            }
            Action::Halt { node, within, next } => {
                let (node, next) = (Literal::u16_unsuffixed(*node), self.jump(*next));
                let [first, last] = [*within.start(), *within.end()].map(Literal::u16_unsuffixed);
                let positions = self.positions(within);
                quote!(frame.halt_within(#node, #first..=#last, #positions, index, leaves, ctx); #next;)
            }
        }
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

    /// Ticks a part, and goes on with the code for its Success or its Failure.
    pub fn step(
        &self,
        id: PartId,
        displaces: Option<PartId>,
        arrival: &TokenStream,
        [success, failure]: [TokenStream; 2],
    ) -> TokenStream {
        let part = &self.machine.parts[id];
        let (number, ty) = (Literal::u16_unsuffixed(part.node.number), names::variant(part));
        let (held, variant, later) =
            (self.borrow(id), self.variant(id), self.borrow_from(displaces));
        let (index, payload) = (names::index(self.machine), names::payload(part));
        quote! {
            match #ty::Kind::step(#number, #held.0, #arrival, index, #variant, #index::#payload, #later, ctx, frame) {
                Status::Success => #success,
                Status::Failure => #failure,
                Status::Running => return Status::Running,
            }
        }
    }
}

fn status(outcome: Outcome) -> TokenStream {
    match outcome {
        Outcome::Success => quote!(Status::Success),
        Outcome::Failure => quote!(Status::Failure),
    }
}
