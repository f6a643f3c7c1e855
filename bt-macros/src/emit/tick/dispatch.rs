//! A `match` on the index.

use proc_macro2::TokenStream;
use quote::quote;

use super::writer::Writer;
use crate::emit::names;
use crate::lower::{Label, PartId, Target};

/// From this many arms on, a `match` is meant to become a jump table.
const JUMP_TABLE_ARMS: usize = 16;

impl Writer<'_> {
    pub fn dispatch(&mut self, arms: &[(Label, Vec<PartId>)], otherwise: Label) -> TokenStream {
        let machine = self.machine;
        let (count, mut code) = (arms.len(), TokenStream::new());
        let otherwise = self.jump(Target::Block(otherwise));
        let or_else = (!self.falls_through).then(|| quote!(else { #otherwise }));
        let mut has_arm = vec![false; machine.parts.len()];
        for (label, running) in arms {
            let (own, guarded): (Vec<_>, Vec<_>) =
                running.iter().partition(|&&part| *label == Label::Tick(part));
            for part in own {
                self.with_arm.insert(part);
                // The condition removes the jump to an instant leaf, so that none lands between two.
                let (variant, part) = (self.variant(part), names::variant(&machine.parts[part]));
                let jump = self.jump_out(Target::Block(*label));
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
}
