//! Writes the trees of the plan as Rust, since `bt!` needs its tree as source.

#[path = "src/plan.rs"]
mod plan;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use bt_model::{Holder, Kind, Leaf, NodeId, Tree};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/plan.rs");
    let (mut items, mut table) = (String::new(), String::new());
    for case in plan::cases() {
        let (tree, name) = (&case.tree, format!("Tree{}", case.seed));
        let value = if case.named {
            let subtrees = tree.ids().filter(|&id| matches!(tree[id].kind, Kind::Subtree(_)));
            for root in subtrees.map(|holder| holder + 1).chain([0]) {
                let source = tree.source(root, &|id| typed_leaf(tree, id, &name));
                writeln!(items, "bt! {{ struct {name}At{root} for World: {source} }}")?;
            }
            format!("{name}At0::new()")
        } else {
            format!("bt! {{ for World: {tree} }}")
        };
        let wrapper = if case.observed { "Watched" } else { "Plain" };
        writeln!(table, "|| Box::new({wrapper}({value})),")?;
    }
    let code = format!("{items}pub const COMPILED: &[fn() -> Box<dyn Subject>] = &[\n{table}];");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("trees.rs"), code)?)
}

/// A leaf as a named tree needs it, with the type of whatever holds state in sight.
fn typed_leaf(tree: &Tree, id: NodeId, name: &str) -> String {
    let subtree = format!("{name}At{}::new()", id + 1);
    match tree[id].kind {
        Kind::Leaf(Leaf::Task) => format!("{} as Job", tree.head(id)),
        Kind::Let(Leaf::Task) => format!("{} as Making", tree.head(id)),
        Kind::Subtree(Holder::Value) => subtree,
        Kind::Subtree(Holder::Task) => {
            format!("|w| {{ {}w.create({id}); {subtree} }}", tree.shows(id))
        }
        Kind::Subtree(Holder::Boxed) => format!("boxed({subtree}) as Box<dyn Node<World>>"),
        _ => tree.head(id),
    }
}
