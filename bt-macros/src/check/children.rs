//! Where the children of a named tree may stand in it.

use syn::Ident;

use crate::errors::Errors;
use crate::syntax::{Choice, Header, Node, Word, plain};

/// Checks that each child is one leaf, in a place that the tree which writes it can allow for.
pub fn check(root: &mut Node, header: &Header, errors: &mut Errors) {
    let (name, children) = (&header.name, &header.children);
    if !children.is_empty() && Choice::of(&syn::parse_quote!(#name())).is_some() {
        errors.at(
            name,
            format!("`bt!` takes `{name}(…) < … >` for the library's node: choose another name"),
        );
    }
    let mut is_placed = vec![false; children.len()];
    place(root, header, None, &mut is_placed, errors);
    for (position, child) in children.iter().enumerate() {
        let is_namesake = |other: &Ident| plain(other) == plain(child);
        let mut earlier = header.parameters.iter().map(|it| &it.0).chain(&children[..position]);
        if earlier.any(is_namesake) {
            errors.at(child, format!("the tree has two parameters or children called `{child}`"));
        } else if !is_placed[position] {
            errors.at(
                child,
                format!("this child is never ticked: write `{child}` as a leaf of the tree"),
            );
        }
    }
}

/// `objection` says why no child can stand in this branch.
fn place(
    node: &mut Node,
    header: &Header,
    objection: Option<&str>,
    is_placed: &mut [bool],
    errors: &mut Errors,
) {
    if let Some(position) = node.hole(header) {
        let twice = "a child stands in one place: to run it again, use `retry`, `repeat` or `recovery`, or take a second child";
        if let Some(objection) = objection.or(is_placed[position].then_some(twice)) {
            errors.at(&node.head, objection);
            node.disarm();
        }
        is_placed[position] = true;
    }
    let word = node.word();
    for (position, child) in node.children.iter_mut().enumerate() {
        let objection = objection.or(match (word, position) {
            (Some(Word::Finally), 1) => Some(
                "a child cannot be in a clean-up, which runs when its guards no longer hold and its values are gone: write the `finally` where this tree is used",
            ),
            (Some(Word::Focus), _) => Some(
                "a child cannot be below a `focus`, since it is written for the whole context: write the `focus` in the child",
            ),
            _ => None,
        });
        place(child, header, objection, is_placed, errors);
    }
}
