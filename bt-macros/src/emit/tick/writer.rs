//! Where the writing of a `tick` has got to, and the jumps from there.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::names;
use crate::lower::{Label, Machine, PartId, Target};
use crate::syntax::Outcome;

pub struct Writer<'a> {
    pub machine: &'a Machine<'a>,
    /// For each label, the position of the first block that breaks to it.
    pub first_jump: HashMap<Label, usize>,
    /// The parts that a `match` on the index has jumped straight to.
    pub with_arm: HashSet<PartId>,
    pub position: usize,
    /// Whether the current block can run into the next.
    pub falls_through: bool,
}

impl<'a> Writer<'a> {
    pub fn new(machine: &'a Machine<'a>) -> Self {
        Self {
            machine,
            first_jump: HashMap::new(),
            with_arm: HashSet::new(),
            position: 0,
            falls_through: false,
        }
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
                quote!(return #status)
            }
            Target::Block(label) => {
                self.first_jump.entry(label).or_insert(self.position);
                let lifetime = names::lifetime(self.machine, label);
                quote!(break #lifetime)
            }
        }
    }

    pub fn variant(&self, part: PartId) -> TokenStream {
        let (index, variant) =
            (names::index(self.machine), names::variant(&self.machine.parts[part]));
        quote!(#index::#variant)
    }
}

pub fn status(outcome: Outcome) -> TokenStream {
    match outcome {
        Outcome::Success => quote!(Status::Success),
        Outcome::Failure => quote!(Status::Failure),
    }
}
