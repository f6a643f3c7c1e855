//! The contenders that are one expression, shaped like the tree.

use crate::tree::{Leaf, Tree};

/// What goes inside `bt!`.
pub fn bt(tree: &Tree) -> String {
    words(tree, &Leaf::path)
}

/// The tree with a closure for each leaf.
pub fn closures(tree: &Tree) -> String {
    format!("bt! {{ for World: {} }}", words(tree, &|leaf| format!("|w| {}(w)", leaf.path())))
}

fn words(tree: &Tree, leaf: &impl Fn(Leaf) -> String) -> String {
    tree.write(leaf, &|word, children| format!("{} < {} >", word.spelling(), children.join(", ")))
}

/// The tree with each child of its root in a `bt!` of its own.
pub fn behaviours(tree: &Tree) -> String {
    let Tree::Branch(word, children) = tree else { return format!("bt! {{ {} }}", bt(tree)) };
    let children: Vec<_> = children.iter().map(|it| format!("bt! {{ {} }}", bt(it))).collect();
    format!("bt! {{ {} < {} > }}", word.spelling(), children.join(", "))
}

/// The tree with every branch in a `bt!` of its own.
pub fn subtrees(tree: &Tree) -> String {
    tree.write(&Leaf::path, &|word, children| {
        format!("{{ bt! {{ {} < {} > }} }}", word.spelling(), children.join(", "))
    })
}

pub fn nested(tree: &Tree) -> String {
    let leaf = |leaf: Leaf| {
        let wrapper = match leaf {
            Leaf::Add { .. } => "Action",
            Leaf::Phase { .. } => "Condition",
            Leaf::Work { .. } | Leaf::Miss { .. } => "Polled",
        };
        format!("nested::{wrapper}({})", leaf.path())
    };
    tree.write(&leaf, &|word, children| {
        format!("nested::{word:?}::new(({},))", children.join(", "))
    })
}
