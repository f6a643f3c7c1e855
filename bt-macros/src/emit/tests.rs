//! What changes the size or the speed of a tree, and none of its calls.

use proc_macro2::TokenStream;

use super::words;
use crate::tests::expansion;

#[test]
fn a_checkpoint_takes_a_byte_if_its_children_are_within_255_nodes() {
    let is_byte =
        |last| words::checkpoint(&TokenStream::new(), &(200..=last)).to_string().contains("u8");
    assert_eq!([455, 456].map(is_byte), [true, false]);
}

/// Whether the first `match` lists the variants that have no arm, in place of a `_`.
fn names_every_variant(tree: &str) -> bool {
    expansion(tree).contains(":: Idle |")
}

#[test]
fn a_match_of_16_arms_names_every_variant() {
    let with_arms = |arms| format!("sequence* < first, {} >", "a, ".repeat(arms));
    assert_eq!([15, 16].map(|arms| names_every_variant(&with_arms(arms))), [false, true]);
}

#[test]
fn shortcuts_count_as_arms() {
    let guarded = |leaves| {
        let leaves = "a, ".repeat(leaves);
        format!("sequence* < first, reactive_sequence < g, sequence* < {leaves} > > >")
    };
    // Beside the shortcuts, one arm leads to the guard.
    assert_eq!([14, 15].map(|leaves| names_every_variant(&guarded(leaves))), [false, true]);
}

#[test]
fn it_names_at_most_four_variants_for_each_arm() {
    let without_arm = |leaves| {
        let (without, with) = ("g, ".repeat(leaves), "a, ".repeat(16));
        format!("sequence* < reactive_sequence < {without} >, {with} >")
    };
    assert_eq!([64, 65].map(|leaves| names_every_variant(&without_arm(leaves))), [true, false]);
}

#[test]
fn a_part_that_is_never_ticked_has_no_accessor() {
    let code = expansion("retry < finally < a, b > >");
    assert_eq!(code.matches("(& mut self) -> Option <").count(), 1, "{code}");
}

#[test]
fn a_clean_up_in_a_loop_has_no_arm() {
    let code = expansion("sequence* < first, retry < finally < a, b > > >");
    let (_, tick) = code.split_once("match index").unwrap();
    assert!(tick.contains(":: A5 (_)") && !tick.contains(":: CleanUp6 (_)"), "{tick}");
}
