//! Writes the trees of the plan as Rust, since `bt!` needs its tree as source.

#[path = "src/patches/plan.rs"]
mod patches;
#[path = "src/plan.rs"]
mod plan;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use bt_model::{Holder, Kind, Leaf, NodeId, Template, Tree};

const DERIVES: &str = "#[derive(serde::Serialize, serde::Deserialize)]";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/plan.rs");
    println!("cargo::rerun-if-changed=src/patches/plan.rs");
    println!("cargo::rerun-if-env-changed=BT_FULL");
    let (mut items, mut table) = (String::new(), String::new());
    for case in plan::cases() {
        let (tree, name) = (&case.tree, format!("Tree{}", case.seed));
        let timed = |source: String| if case.in_ticks { in_ticks(&source) } else { source };
        let (derives, leaf) =
            (if case.saved { DERIVES } else { "" }, |id| typed_leaf(tree, id, &name));
        for id in tree.ids() {
            let is_root = id == 0 || matches!(tree[id - 1].kind, Kind::Subtree(_));
            if is_root && (case.named || tree.owner(id).is_some()) {
                let source = timed(tree.source(id, &leaf));
                writeln!(items, "bt! {{ {derives} struct {name}At{id} for World: {source} }}")?;
            }
            if let Some(Template { name, children, .. }) = &tree[id].template {
                let children: Vec<_> = (0..children.len()).map(|it| format!("child{it}")).collect();
                let (children, source) =
                    (children.join(", "), timed(tree.template_source(id, &leaf)));
                writeln!(
                    items,
                    "bt! {{ {derives} struct {name} < {children} > for World: {source} }}"
                )?;
            }
        }
        let value = if case.named {
            format!("{name}At0::new()")
        } else {
            timed(format!("bt! {{ for World: {tree} }}"))
        };
        let wrapper = if case.observed { "Watched" } else { "Plain" };
        let subject = format!("{wrapper}({value})");
        let subject = if case.saved { format!("Saved({subject})") } else { subject };
        writeln!(table, "|| Box::new({subject}),")?;
    }
    let code = format!(
        "{items}pub const COMPILED: &[fn() -> Box<dyn Subject>] = &[\n{table}];{}",
        patched()?
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("trees.rs"), code)?)
}

/// A module for each side of each patch, and the table of them.
fn patched() -> Result<String, Box<dyn Error>> {
    let (mut items, mut table) = (String::new(), String::new());
    for patch in patches::all() {
        let (tree, seed) = (&patch.whole, patch.seed);
        for (side, absent) in ["old", "new"].into_iter().zip(&patch.absent) {
            writeln!(
                items,
                "mod {side}{seed} {{ #![allow(dead_code, clippy::pedantic, clippy::let_unit_value)] use super::*;"
            )?;
            let subtrees = tree.ids().filter(|&id| matches!(tree[id].kind, Kind::Subtree(_)));
            for root in subtrees.map(|holder| holder + 1).chain([0]) {
                let source = source_without(tree, root, absent);
                let allow = "#[allow(starvation, late_halt, lost_memory)]";
                writeln!(
                    items,
                    "bt! {{ {DERIVES} pub(super) struct TreeAt{root} for World: {allow} {source} }}"
                )?;
            }
            for id in tree.ids().filter(|&id| tree[id].kind == Kind::Leaf(Leaf::Node)) {
                writeln!(items, "type Stateful{id} = Stateful;")?;
            }
            writeln!(items, "}}")?;
        }
        writeln!(
            table,
            "|| Box::new(Patchable::<_, new{seed}::TreeAt0>::new(old{seed}::TreeAt0::new())),"
        )?;
    }
    Ok(format!("{items}pub const PATCHED: &[fn() -> Box<dyn Patch>] = &[\n{table}];"))
}

/// The branch at `id`. Each leaf has a name of its own, since to a save its number is only a constant.
fn source_without(tree: &Tree, id: NodeId, absent: &patches::Absent) -> String {
    let (children, kind) = (tree.children(id), tree[id].kind);
    if absent.words.contains(&id) {
        return source_without(tree, id + 1, absent);
    } else if kind.is_leaf() {
        return tree.source(id, &|id| {
            let leaf = typed_leaf(tree, id, "Tree").replace("Stateful", &format!("Stateful{id}"));
            let (function, task) = leaf.rsplit_once(" as ").map_or((&*leaf, ""), |it| (it.0, it.1));
            let task = if task.is_empty() { String::new() } else { format!("-> {task}") };
            match kind {
                Kind::Leaf(Leaf::Node) | Kind::Wait(_) | Kind::Subtree(_) => leaf,
                _ if function.starts_with('|') => {
                    leaf.replacen('{', &format!("{{ let _leaf{id} = ();"), 1)
                }
                _ => format!("|w| {task} {{ let _leaf{id} = (); {function}(w) }}"),
            }
        });
    }
    let present = children.iter().enumerate().filter(|it| !absent.branches.contains(it.1));
    let arms = present.map(|(arm, &child)| {
        let pattern = match kind {
            Kind::Match | Kind::ReactiveMatch if arm + 1 == children.len() => "_ => ".into(),
            Kind::Match | Kind::ReactiveMatch => format!("{arm} => "),
            _ => String::new(),
        };
        pattern + &source_without(tree, child, absent)
    });
    format!("{} < {} >", tree.head(id), arms.collect::<Vec<_>>().join(", "))
}

fn in_ticks(source: &str) -> String {
    let (before, rest) = source.split_once("duration::<").unzip();
    let head = before.unwrap_or(source).replace("ms(", "Ticks(");
    match rest.and_then(|rest| rest.split_once("(w)")) {
        Some((id, rest)) => format!("{head}Ticks(count::<{id}(w)){}", in_ticks(rest)),
        None => head,
    }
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
