//! `only_while` and `only_after`: nothing takes time where the macro's proof needs that it does not.

use crate::check::finding::{Breach, Cause, Culprit};
use crate::check::pace::own_pace;
use crate::check::table::{Guarantee, Rule, Typed};
use crate::inspect::source::Number;

pub const fn check(tree: Typed<'_>, guarantee: &Guarantee) -> Result<(), Breach> {
    let (table, mut prompt, mut instant) = (tree.table, guarantee.prompt, guarantee.instant);
    while let [top, others @ ..] = prompt {
        if let Some(node) = first_to_linger(tree, *top) {
            let culprit = Culprit::new(table.place(node), Cause::Other);
            return Err(Breach::Lingers(culprit, table.place(*top)));
        }
        prompt = others;
    }
    while let [top, others @ ..] = instant {
        let mut node = *top;
        while node <= table.last(*top) {
            if own_pace(tree, node).takes_time {
                return Err(Breach::SlowCleanUp(Culprit::new(table.place(node), Cause::Other)));
            }
            node += 1;
        }
        instant = others;
    }
    Ok(())
}

/// A node whose stop `top` may have to wait for.
const fn first_to_linger(tree: Typed<'_>, top: Number) -> Option<Number> {
    let table = tree.table;
    let mut node = match tree.rule(top) {
        // These never halt their first child, which gives its own result only once it has stopped.
        Rule::ReactiveSequence | Rule::ReactiveFallback | Rule::ReactiveIf => table.last(top + 1),
        _ => top,
    };
    while node < table.last(top) {
        node += 1;
        let pace = own_pace(tree, node);
        if pace.lingers || pace.takes_time && table.is_in_clean_up_below(top, node) {
            return Some(node);
        }
    }
    None
}
