//! A `match` on the index.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::blocks::Writer;
use crate::emit::names;
use crate::lower::{Action, Guard, Label, Machine, PartId, Shortcut, Target};
use crate::syntax::Outcome;

/// From this many arms on, a `match` is meant to become a jump table.
const JUMP_TABLE_ARMS: usize = 16;

/// The blocks that a `match` on the index jumps straight to, each with what any other way to it tells
/// of its part. LLVM could not always work that out from the index.
pub fn arrivals(machine: &Machine<'_>) -> HashMap<Label, TokenStream> {
    let arms = machine.blocks.iter().flat_map(|block| match &block.action {
        Action::Dispatch { arms, .. } => arms.as_slice(),
        _ => &[],
    });
    let with_arm = arms
        .filter(|(label, running)| running.iter().any(|&part| *label == Label::Tick(part)))
        .map(|arm| (arm.0, quote!(Arrival::Fresh)));
    // A shortcut is not always taken.
    let with_shortcut =
        machine.shortcuts.iter().map(|it| (Label::Tick(it.to), quote!(Arrival::Either)));
    with_shortcut.chain(with_arm).collect()
}

impl Writer<'_> {
    pub fn dispatch(&mut self, arms: &[(Label, Vec<PartId>)], otherwise: Label) -> TokenStream {
        let machine = self.machine;
        let here = machine.blocks[self.position].label;
        let shortcuts = machine.shortcuts.iter().filter(|shortcut| shortcut.from == here);
        let count = arms.len() + shortcuts.clone().count();
        let mut code: TokenStream = shortcuts.map(|shortcut| self.shortcut(shortcut)).collect();

        let otherwise = self.jump(Target::Block(otherwise));
        let or_else = (!self.falls_through).then(|| quote!(else { #otherwise }));
        let mut has_arm = vec![false; machine.parts.len()];
        for (label, running) in arms {
            let (own, guarded): (Vec<_>, Vec<_>) =
                running.iter().partition(|&&part| *label == Label::Tick(part));
            for part in own {
                // The condition removes the jump to an instant leaf, so that none lands between two.
                let (variant, part) = (self.variant(part), names::variant(&machine.parts[part]));
                let jump = self.resume_at(*label);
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
        let rest = if count >= JUMP_TABLE_ARMS && rest.len() <= 4 * count {
            let (index, variants) =
                (names::index(machine), rest.iter().map(|&part| self.variant(part)));
            quote!(#index::Idle #(| #variants(_))*)
        } else {
            quote!(_)
        };
        quote!(match index { #code #rest => #otherwise, })
    }

    /// An arm that is not worth its compile time in a debug build, nor its bytes in firmware.
    fn shortcut(&mut self, Shortcut { guards, to, .. }: &Shortcut) -> TokenStream {
        let parts = &self.machine.parts;
        let (variant, own) = (self.variant(*to), names::variant(&parts[*to]));
        let types = guards.iter().map(|guard| names::variant(&parts[guard.part]));
        let steps: TokenStream = guards.iter().map(|guard| self.guard(guard)).collect();
        let resume = self.resume_at(Label::Tick(*to));
        quote! {
            #[cfg(not(any(debug_assertions, target_os = "none")))]
            #variant(_) if #own::RUNS #(&& frame.repeats::<#types::Kind>())* => { #steps #resume }
        }
    }

    fn resume_at(&mut self, label: Label) -> TokenStream {
        let lifetime = self.break_to(label);
        quote!(break #lifetime Arrival::Resumed)
    }

    fn guard(&mut self, guard: &Guard) -> TokenStream {
        let (on, off) = (quote!({}), self.jump_out(guard.otherwise));
        let exits = if guard.passes == Outcome::Success { [on, off] } else { [off, on] };
        self.step(guard.part, Some(guard.displaces), &quote!(Arrival::Fresh), exits)
    }
}
