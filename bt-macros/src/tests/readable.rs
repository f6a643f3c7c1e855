//! A reader of the expansion, or of a named tree's documentation, recognises the tree.

use super::expansion;

#[test]
fn a_variant_is_named_after_its_node() {
    let small = expansion("finally < sequence* < robot::go_home, Drive::new(1), |c| c.a >, b >");
    for variant in ["GoHome3", "Drive4", "Leaf5", "CleanUp6"] {
        assert!(small.contains(&format!(" {variant} (")), "{variant}");
    }
    let binding = expansion("sequence* < let a = f, for b in a < g > >");
    assert!(binding.contains(" Let2 (") && binding.contains(" For3 ("));
    assert!(expansion(&format!("sequence* < {} >", "a, ".repeat(255))).contains(" Chunk66 ("));
}

#[test]
fn a_named_tree_has_its_outline_in_its_documentation() {
    let code = expansion("struct Tree for Robot: match*(f) < A => invert < a >, _ => rest: b >");
    let outline = "\n\n```text\nmatch*(f)\n  A: invert\n    a\n  rest: b\n```";
    assert!(code.contains(&format!("[doc = {outline:?}]")), "{code}");
}
