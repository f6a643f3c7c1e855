//! Durations whose spelling does not say what the user means.

use syn::{Expr, Type, parse_quote};

use crate::errors::Errors;
use crate::syntax::{Header, Kind, Node, wait_length};

/// Returns whether the node is sound: any but a `Wait` of a closure.
pub fn check(node: &mut Node, header: Option<&Header>, errors: &mut Errors) -> bool {
    let lengths = match &mut node.kind {
        Kind::Word(word, arguments) if word.needs_clock() => {
            vec![arguments.only.as_mut(), arguments.delay.as_mut(), arguments.max_delay.as_mut()]
        }
        Kind::Leaf(leaf) => match wait_length(&mut leaf.expr) {
            Some(Expr::Closure(_)) => {
                let help = "to read it from the context, make the leaf a task: `|ctx| Wait(…)`";
                errors.at(
                    &node.head,
                    format!("`Wait` takes a length of time, not a closure: {help}"),
                );
                return false;
            }
            length => vec![length],
        },
        _ => return true,
    };
    if let Some(header) = header.filter(|_| node.uses.is_empty()) {
        lengths.into_iter().flatten().for_each(|length| spell_ticks(length, header));
    }
    true
}

/// Writes a parameter of the type `Ticks` as `Ticks(..)`, by which the later stages know it.
fn spell_ticks(length: &mut Expr, header: &Header) {
    if let Expr::Path(name) = length
        && let Some(Type::Path(ty)) = header.parameter(&name.path)
        && ty.path.segments.last().is_some_and(|last| last.ident == "Ticks")
    {
        *length = parse_quote!(#ty(#name.0));
    }
}
