//! Refuses trees that parse but make no sense, and repairs them so that later stages need not care.

mod arms;
mod children;
mod counts;
mod named;
mod scopes;
mod times;
mod values;

use syn::{Expr, Ident};

use crate::errors::Errors;
use crate::syntax::{Header, Input, Kind, Node, Word, unbraced};

/// Numbers the nodes, and finds the value that each name stands for.
pub fn names(input: &mut Input, errors: &mut Errors) {
    input.root.renumber(1);
    scopes::resolve(&mut input.root, errors);
}

/// Checks the tree, after [`names`].
pub fn input(input: &mut Input, errors: &mut Errors) {
    let mut unbound = Vec::new();
    node(&mut input.root, input.header.as_ref(), None, &mut unbound, errors);
    if let Some(header) = &input.header {
        children::check(&mut input.root, header, errors);
        named::check_saving(&mut input.root, header, errors);
        named::check_focus(&mut input.root, header, errors);
        input.root.renumber(1);
    }
    if !errors.is_empty() {
        values::disarm_users(&mut input.root, &mut unbound);
        scopes::resolve(&mut input.root, &mut Errors::default());
    }
}

/// Adds to `unbound` the names that a node which is not sound was meant to bind.
fn node(
    checked: &mut Node,
    header: Option<&Header>,
    parent: Option<(Word, usize)>,
    unbound: &mut Vec<Ident>,
    errors: &mut Errors,
) {
    let word = checked.word();
    for (position, child) in checked.children.iter_mut().enumerate() {
        node(child, header, word.map(|word| (word, position)), unbound, errors);
    }
    if let (Kind::Leaf(leaf), Some(header)) = (&mut checked.kind, header)
        && let Expr::Path(name) = unbraced(&leaf.expr)
    {
        leaf.declared = header.parameter(&name.path).cloned().map(Box::new);
    }
    arms::refuse_stray_pattern(checked, parent.map(|it| it.0), errors);
    // Not `&&`: each check reports its own mistakes.
    let sound = counts::check(checked, errors)
        & arms::check(checked, errors)
        & (values::check_let(checked, parent, errors)
            && times::check(checked, header, errors)
            && values::check_margin(checked, errors)
            && values::check_list(checked, header, errors)
            && header.is_none_or(|header| named::check(checked, header, errors)));
    if !sound {
        unbound.extend(values::bound_by(checked));
        checked.disarm();
    }
}
