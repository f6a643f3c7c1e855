//! Refuses trees that parse but make no sense, and repairs them so that later stages need not care.

mod arms;
mod counts;
mod named;

use syn::Expr;

use crate::errors::Errors;
use crate::syntax::{Header, Input, Kind, Node, Word, unbraced};

/// Checks the tree, and numbers its nodes.
pub fn input(input: &mut Input, errors: &mut Errors) {
    node(&mut input.root, input.header.as_ref(), None, errors);
    input.root.renumber(1);
}

fn node(checked: &mut Node, header: Option<&Header>, parent: Option<Word>, errors: &mut Errors) {
    let word = checked.word();
    for child in &mut checked.children {
        node(child, header, word, errors);
    }
    if let (Kind::Leaf(leaf), Some(header)) = (&mut checked.kind, header)
        && let Expr::Path(name) = unbraced(&leaf.expr)
    {
        leaf.declared = header.parameter(&name.path).cloned().map(Box::new);
    }
    arms::refuse_stray_pattern(checked, parent, errors);
    // Not `&&`: each check reports its own mistakes.
    let sound = counts::check(checked, errors)
        & arms::check(checked, errors)
        & header.is_none_or(|header| named::check(checked, header, errors));
    refuse_loops_in_clean_up(checked, errors);
    if !sound {
        checked.disarm();
    }
}

/// The leaves of a clean-up are checked by their types, in `bt-core`.
fn refuse_loops_in_clean_up(node: &Node, errors: &mut Errors) {
    let (Some(Word::Finally), [_, clean_up]) = (node.word(), node.children.as_slice()) else {
        return;
    };
    let mut pending = vec![clean_up];
    while let Some(inner) = pending.pop() {
        match inner.kind {
            Kind::Custom(_) | Kind::Word(Word::Loop(_), _) => errors.at(
                &inner.head,
                "the clean-up of `finally` must be instant, and this node can be Running: move it after the `finally`",
            ),
            // An inner clean-up has been checked already.
            Kind::Word(Word::Finally, _) => pending.extend(inner.children.first()),
            _ => pending.extend(&inner.children),
        }
    }
}
