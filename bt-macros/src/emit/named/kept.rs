//! The parameters and arguments that a named tree keeps for its builders.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::tree::Named;
use crate::emit::context::declare;
use crate::emit::leaves::read_parameter;
use crate::emit::list;
use crate::emit::names::local;
use crate::emit::values::shape;
use crate::syntax::{Number, mentions};

/// A name and its type.
pub type Kept = (Ident, TokenStream);

/// Statements that bring into scope the kept parameters that `code` reads, the context below this
/// `focus`, and the type of the values.
pub fn preamble(
    named: &Named<'_>,
    kept: &[Kept],
    code: &TokenStream,
    focus: Option<Number>,
    context: &TokenStream,
) -> TokenStream {
    let (krate, params) = (&named.input.krate, local("params"));
    let read = kept.iter().enumerate().filter(|(_, (name, _))| mentions(code.clone(), name));
    let bindings = read.map(|(position, (name, _))| {
        let field = list::field(kept.len(), position);
        read_parameter(krate, name, &quote!(#params #field.0))
    });
    let declaration = declare(krate, focus, context);
    let shape = mentions(code.clone(), &shape()).then(|| named.leaves.declare_shape());
    quote!(#(#bindings)* #declaration #shape)
}
