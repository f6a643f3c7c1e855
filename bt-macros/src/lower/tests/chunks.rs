//! Where a large machine is cut. Saved trees depend on it.

use crate::lower::{PartKind, tree};
use crate::tests::parsed;

fn leaves(count: usize) -> String {
    "a, ".repeat(count)
}

fn branch(count: usize) -> String {
    format!("fallback* < {} >, ", leaves(count))
}

/// How many parts the machine of a sequence has beside its chunks, and how many each chunk has.
fn cut(children: &str) -> (usize, Vec<usize>) {
    let root = parsed(&format!("sequence* < {children} >"));
    let parts = tree(&root).parts;
    let chunks = parts.iter().filter_map(|part| match &part.kind {
        PartKind::Chunk(chunk) => Some(chunk.parts.len()),
        _ => None,
    });
    let chunks: Vec<_> = chunks.collect();
    (parts.len() - chunks.len(), chunks)
}

#[test]
fn a_machine_is_whole_up_to_254_parts() {
    assert_eq!(cut(&leaves(254)), (254, vec![]));
    assert_eq!(cut(&leaves(255)), (0, vec![64, 64, 64, 63]));
    assert_eq!(cut(&leaves(257)), (1, vec![64; 4]));
}

#[test]
fn words_with_state_weigh_more_than_their_parts() {
    for (word, weight) in [
        ("once < a >", 4),
        ("finally < a, b >", 4),
        ("checkpoint_sequence < a, b, c >", 7),
        ("parallel < a, b, c >", 1),
        ("preempt < a >", 2),
        ("let v = f", 3),
    ] {
        let is_whole = |others| cut(&format!("{} {word}", leaves(others))).1.is_empty();
        assert_eq!([254 - weight, 255 - weight].map(is_whole), [true, false], "{word}");
    }
}

#[test]
fn only_a_child_with_most_of_the_weight_stays_in_its_machine() {
    assert_eq!(cut(&(branch(130) + &branch(130))), (0, vec![3, 3]));
    assert_eq!(cut(&(branch(131) + &branch(130))), (0, vec![64, 64, 3, 3]));
    assert_eq!(
        cut(&(branch(200) + &format!("invert < {} >", branch(60)))),
        (0, vec![64, 64, 64, 8, 60])
    );
}

#[test]
fn a_run_of_children_is_cut_off_whatever_its_share() {
    assert_eq!(cut(&(leaves(200) + &branch(100))), (0, vec![64, 64, 64, 8, 2]));
}

#[test]
fn a_small_branch_on_the_heaviest_path_is_not_cut() {
    let path = format!("sequence* < {} invert < {} > >", leaves(60), branch(64));
    let longer = format!("sequence* < {} sequence* < {} {path} > >", leaves(100), leaves(100));
    assert_eq!(cut(&longer), (64, vec![64, 36, 64, 36, 60]));
}

#[test]
fn the_heaviest_path_is_followed_for_24_levels() {
    let below =
        |levels| format!("{}{}{}", "invert < ".repeat(levels), branch(256), "> ".repeat(levels));
    assert_eq!(cut(&below(23)).1, [64; 4]);
    assert_eq!(cut(&below(24)).1, [4]);
}

#[test]
fn a_branch_that_is_cut_off_alone_leaves_its_parent_behind() {
    assert_eq!(cut(&format!("if* < a, {} {} >", branch(130), branch(130))), (1, vec![3, 3]));
}

#[test]
fn a_machine_is_insulated_beyond_1024_parts() {
    let is_insulated =
        |count| tree(&parsed(&format!("sequence* < {} >", leaves(count)))).is_insulated;
    assert_eq!([1024, 1025, 1026].map(is_insulated), [false, true, true]);
}
