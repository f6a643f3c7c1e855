//! Which parts get a shortcut. `tests/random` shows that one changes no call.

use crate::lower::{PartId, Shortcut, tree};
use crate::tests::parsed;

/// The shortcuts of `branch` as a later child of a sequence: each one's guards, then its part.
fn ways(branch: &str) -> Vec<String> {
    let root = parsed(&format!("sequence* < first, {branch} >"));
    let machine = tree(&root);
    let name = |part: PartId| machine.parts[part].node.head.to_string();
    let way = |Shortcut { guards, to, .. }: &Shortcut| {
        let parts = guards.iter().map(|guard| guard.part).chain([*to]);
        parts.map(name).collect::<Vec<_>>().join(" ")
    };
    machine.shortcuts.iter().map(way).collect()
}

#[test]
fn a_shortcut_saves_a_second_match() {
    assert_eq!(ways("reactive_sequence < g, sequence* < a, b > >"), ["g a", "g b"]);
    assert_eq!(ways("reactive_sequence < g, a >"), [""; 0]);
}

#[test]
fn it_passes_at_most_three_guards_and_no_word_with_state() {
    assert_eq!(ways("reactive_fallback < g, h, i, sequence* < a, b > >"), ["g h i a", "g h i b"]);
    assert_eq!(ways("reactive_fallback < g, h, i, j, sequence* < a, b > >"), [""; 0]);
    assert_eq!(ways("reactive_sequence < g, timeout(d) < sequence* < a, b > > >"), [""; 0]);
}

#[test]
fn it_passes_the_halt_of_another_branch() {
    assert_eq!(ways("reactive_if < g, a, sequence* < b, c > >"), ["g b", "g c"]);
}

#[test]
fn a_machine_that_is_cut_has_none() {
    assert_eq!(
        ways(&format!("reactive_sequence < g, sequence* < a, b > >, {}", "x, ".repeat(251))),
        [""; 0]
    );
}
