//! In a named tree, whatever may hold state must show its type.

use quote::quote;
use syn::Expr;

use crate::errors::Errors;
use crate::syntax::text::as_written;
use crate::syntax::{
    Arguments, Header, Kind, Node, Word, constructed_type, control_type, unbraced,
};

/// Returns whether the node is sound.
pub fn check(node: &Node, header: &Header, errors: &mut Errors) -> bool {
    let help = match &node.kind {
        Kind::Leaf(leaf) if leaf.storage(header).is_none() => {
            let text = as_written(node.head.clone());
            let text = if text.len() > 40 { "leaf" } else { &text };
            format!(
                "write `{text} as T`\nif its type has no name, make it a named tree or write `Box::new(…) as Box<dyn Node<…>>`\nif it is a function that holds no state, call it from a closure"
            )
        }
        Kind::Custom(control) if constructed_type(control).is_none() => {
            "write `T`, `T(..)`, `T { .. }` or `T::new(..)`, with any type arguments as in `T::<2>(..)`".to_owned()
        }
        Kind::Custom(control) if control_type(control, node.children.len(), header, &quote!(_)).is_none() => {
            "give it a closure, which can read the tree's parameters: `Utility(|ctx| …)`".to_owned()
        }
        Kind::Word(Word::Match(_), arguments) => return is_function(arguments, errors),
        _ => return true,
    };
    errors.at(&node.head, format!("a named tree stores this, and so must know its type: {help}"));
    false
}

/// The tree makes the function of a `match` anew at each use, which any other expression could tell.
fn is_function(arguments: &Arguments, errors: &mut Errors) -> bool {
    match arguments.only.as_ref().map(unbraced) {
        None | Some(Expr::Closure(_) | Expr::Path(_) | Expr::Verbatim(_)) => true,
        Some(other) => {
            errors.at(other, "a named tree cannot keep the function that this gives: write a closure or a function's name, or make it a parameter of the tree");
            false
        }
    }
}
