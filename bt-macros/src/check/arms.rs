//! The patterns of `match*` and `reactive_match`. rustc checks that they are exhaustive.

use syn::Pat;

use crate::errors::Errors;
use crate::syntax::{Node, Word};

pub fn refuse_stray_pattern(node: &mut Node, parent: Option<Word>, errors: &mut Errors) {
    if !matches!(parent, Some(Word::Match(_)))
        && let Some(pattern) = node.pattern.take()
    {
        node.guard = None;
        errors.at(pattern, "only the children of `match*` and `reactive_match` have patterns: for a label, write `name: node`");
    }
}

/// Returns whether the node is sound.
pub fn check(node: &Node, errors: &mut Errors) -> bool {
    if !matches!(node.word(), Some(Word::Match(_))) {
        return true;
    }
    let mut sound = true;
    for arm in &node.children {
        let Some(pattern) = &arm.pattern else {
            if !arm.is_broken() {
                errors.at(&arm.head, "an arm begins with a pattern: write `Pattern => node`, or `_ => node` for the rest");
            }
            sound = false;
            continue;
        };
        // The parser has reported a pattern that it could not read.
        sound &= !matches!(&**pattern, Pat::Verbatim(tokens) if tokens.is_empty());
    }
    sound
}
