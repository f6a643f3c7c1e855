//! Trees that are too large for Mermaid. `.ci/checks/replay` also has Mermaid draw them.

use bt_core::{Node, bt};

use crate::escaping::{awkward_tree, names};
use crate::robot::{Robot, drive, ok};

type Tree = Box<dyn Node<Robot>>;

/// Has 2 to the power of `levels` ends, and runs in the first.
fn doubled(levels: u32, end: fn() -> Tree) -> Tree {
    match levels.checked_sub(1) {
        None => end(),
        Some(below) => Box::new(bt! { sequence* < doubled(below, end), doubled(below, end) > }),
    }
}

pub fn with_many_nodes() -> Tree {
    let mut tree = doubled(8, || Box::new(bt! { sequence* < ok, drive > }));
    tree.tick(&mut Robot::default());
    tree
}

pub fn with_long_texts() -> Tree {
    doubled(6, || Box::new(awkward_tree()))
}

/// How many nodes a flowchart draws, and how many it says that it leaves out.
fn drawn_and_left_out(chart: &str) -> (usize, usize) {
    let left_out = |line: &str| {
        line.strip_suffix(r#" more"]]"#)?.rsplit_once('"').map(|(_, count)| count.parse().unwrap())
    };
    let counts: Vec<Option<usize>> = chart.lines().skip(2).map(left_out).collect();
    (counts.iter().filter(|count| count.is_none()).count(), counts.iter().flatten().sum())
}

#[test]
fn mermaid_fills_its_500_edges_and_accounts_for_every_node() {
    let tree = with_many_nodes();
    let chart = tree.outline().mermaid().to_string();
    assert!((499..=500).contains(&chart.matches("-> ").count()), "{chart}");
    let (drawn, left_out) = drawn_and_left_out(&chart);
    assert_eq!(drawn + left_out, names(&tree).len());
}

#[test]
fn mermaid_keeps_the_running_nodes_however_deep() {
    let tree = with_many_nodes();
    let chart = tree.outline().mermaid().to_string();
    assert_eq!(
        chart.matches(":::running").count(),
        tree.outline().to_string().matches('▶').count()
    );
    assert!(chart.contains(r#"("drive"):::running"#), "{chart}");
}

#[test]
fn mermaid_fills_its_50_000_characters() {
    let tree = with_long_texts();
    let chart = tree.outline().mermaid().to_string();
    assert!((49_500..=50_000).contains(&chart.encode_utf16().count()), "{}", chart.len());
    let (drawn, left_out) = drawn_and_left_out(&chart);
    assert_eq!(drawn + left_out, names(&tree).len());
}

#[test]
fn mermaid_keeps_the_upper_levels() {
    let chart = with_many_nodes().outline().mermaid().to_string();
    let root = chart.lines().nth(2).unwrap().split('[').next().unwrap();
    assert_eq!(chart.matches(&format!("{root} --> ")).count(), 2, "{chart}");
}
