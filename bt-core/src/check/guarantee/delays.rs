//! `only_while` and `only_after`: nothing takes time where the macro's proof needs that it does not.

use crate::check::finding::{Breach, Cause, Culprit};
use crate::check::pace::own_pace;
use crate::check::table::{Holdup, Rule, Typed};
use crate::inspect::source::Number;

pub const fn check(tree: Typed<'_>, mut harmful: &[Holdup]) -> Result<(), Breach> {
    while let [holdup, others @ ..] = harmful {
        let (Holdup::Stop(top) | Holdup::Run(top)) = *holdup;
        let cause = match holdup {
            Holdup::Stop(_) => first_to_linger(tree, top),
            Holdup::Run(_) => first_to_run(tree, top),
        };
        if let Some(node) = cause {
            let culprit = Culprit::new(tree.table.place(node), Cause::Other);
            return Err(match holdup {
                Holdup::Stop(_) => Breach::Lingers(culprit, tree.table.place(top)),
                Holdup::Run(_) => Breach::SlowCleanUp(culprit),
            });
        }
        harmful = others;
    }
    Ok(())
}

const fn first_to_run(tree: Typed<'_>, top: Number) -> Option<Number> {
    let mut node = top;
    while node <= tree.table.last(top) {
        if own_pace(tree, node).takes_time {
            return Some(node);
        }
        node += 1;
    }
    None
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
