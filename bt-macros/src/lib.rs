//! The compiler behind `bt_core::bt!`. Depend on `bt-core`, not on this crate.
//!
//! Each stage is a module, and `expand` is the pipeline.

mod check;
mod emit;
mod errors;
mod lower;
mod parse;
mod prove;
mod syntax;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;

use crate::errors::Errors;

/// Compiles `[path to bt-core] tree`. Call it through `bt_core::bt!`.
#[proc_macro]
pub fn compile(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into()).into()
}

/// Every stage records its errors and goes on, so the output is usable even for a bad tree.
fn expand(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut input = parse::input(tokens, &mut errors);
    check::names(&mut input, &mut errors);
    // Before the checks, which drop what they refuse.
    let sketch = emit::sketch(&input);
    check::input(&mut input, &mut errors);
    let machine = lower::tree(&input.root);
    let proofs = prove::guarantees(&input.root, &mut errors);
    emit::expansion(&input, &machine, &proofs, &sketch, errors)
}
