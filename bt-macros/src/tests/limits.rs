//! Everything up to the limits is accepted, and anything past them gets one error.

// The packaged crate has no `bt-model`, and tries every case.
#[cfg(not(feature = "__workspace"))]
use std::convert::identity as sample;

#[cfg(feature = "__workspace")]
use bt_model::depth::sample;

use super::{on_rustc_stack, refusals};
use crate::syntax::{MAX_LEVELS, MAX_NODES};

const NAMED: &str = "struct Tree for Robot:";

/// Ways to nest: what comes first, what opens a level, the middle, what closes a level, what comes last.
const BRANCHES: [[&str; 5]; 9] = [
    ["", "invert <", "a", ">", ""],
    ["", "x: sequence* < a,", "a", ">", ""],
    ["", "match*(f) < _ =>", "a", ">", ""],
    ["", "Own(1) <", "a", "", ""],
    ["", "sequence*", "a", "", ""],
    ["", "<", "a", ">", ""],
    ["", "sequence*(", "a", ")", ""],
    ["", "[", "a", "]", ""],
    ["", "{", "a", "}", ""],
];

const CODE: [[&str; 5]; 28] = [
    ["", "|x|", "a", "", ""],
    ["", "||", "a", "", ""],
    ["|x|", "move |x, y|", "a", "", ""],
    ["|x|", "!", "a", "", ""],
    ["|x|", "&", "a", "", ""],
    ["|x|", "return", "a", "", ""],
    ["|x|", "a =", "a", "", ""],
    ["|x|", "a +", "a", "", ""],
    ["|x| a", "", "", "?", ""],
    ["|x| a", "", "", "as u8", ""],
    ["|x|", "if a {} else", "{}", "", ""],
    ["|x|", "match", "a", "{}", ""],
    ["|x:", "&", "u8", "", "| a"],
    ["|x| a as", "fn() ->", "u8", "", ""],
    ["a", "", "", ".b()", ""],
    ["|x|", "{", "a", "}", ""],
    ["|x|", "f(", "a", ")", ""],
    ["a as", "(", "u8", ",)", ""],
    ["a as", "&'a", "u8", "", ""],
    ["a::<", "A<", "u8", ">", ">"],
    ["a::<", "A<u8,", "u8", ">", ">"],
    ["a as", "A<", "u8", ">", ""],
    ["{ a::<", "<", "A", "as B>::C", "> }"],
    ["retry(", "-", "a", "", ") < a >"],
    ["match*(f) <", "&", "_", "", "=> a >"],
    ["for", "A<", "u8", ">", ": a"],
    ["struct Tree(x:", "&", "u8", "", ") for Robot: a"],
    ["struct Tree<T:", "A<u8,", "u8", ">", "> for Robot: a"],
];

fn nested([first, open, middle, close, last]: [&str; 5], levels: usize) -> String {
    let repeated = |text: &str| format!("{text} ").repeat(levels);
    format!("{first} {}{middle} {}{last}", repeated(open), repeated(close))
}

fn errors(source: &str) -> Vec<String> {
    refusals(&source.parse().unwrap()).into_iter().map(|refusal| refusal.message).collect()
}

#[track_caller]
fn assert_one_error(source: &str, message: &str) {
    let errors = errors(source);
    let start: String = source.chars().take(60).collect();
    assert!(matches!(&errors[..], [only] if only.contains(message)), "{start}: {errors:?}");
}

#[test]
fn the_limits_are_exact() {
    on_rustc_stack(|| {
        let wide = |nodes: usize| format!("sequence* < {} >", "a, ".repeat(nodes - 1));
        let deep = |levels: usize| nested(["", "once <", "a", ">", ""], levels - 1);
        for header in sample(["", NAMED]) {
            assert_eq!(errors(&format!("{header} {}", wide(MAX_NODES))), [""; 0]);
            assert_eq!(errors(&format!("{header} < {} >", deep(MAX_LEVELS))), [""; 0]);
            assert_one_error(&format!("{header} {}", wide(MAX_NODES + 1)), "4096 nodes");
            assert_one_error(&format!("{header} {}", deep(MAX_LEVELS + 1)), "128 levels deep");
        }
    });
}

#[test]
fn a_tree_of_50_000_levels_gets_one_error() {
    on_rustc_stack(|| {
        for shape in sample(BRANCHES) {
            assert_one_error(&nested(shape, 50_000), "128 levels deep");
        }
        assert_one_error(&format!("{NAMED} {}", nested(BRANCHES[0], 50_000)), "128 levels deep");
    });
}

#[test]
fn code_of_10_000_levels_gets_one_error() {
    on_rustc_stack(|| {
        for shape in sample(CODE) {
            assert_one_error(&nested(shape, 10_000), "more than");
        }
    });
}

/// The stack is fullest with the deepest code that is accepted, in the deepest tree.
#[test]
fn the_deepest_accepted_code_fits_the_stack() {
    on_rustc_stack(|| {
        for shape in sample(CODE) {
            let has_header = shape[0].starts_with("for") || shape[0].starts_with("struct");
            let around = if has_header { 0 } else { MAX_LEVELS - 2 };
            let is_accepted = |&levels: &usize| errors(&nested(shape, levels)).is_empty();
            let depths: Vec<_> = (0..600).collect();
            let deepest = depths.partition_point(is_accepted) - 1;
            assert!(deepest >= 50, "{shape:?} is refused after {deepest} levels");
            let tree = nested(["", "once <", &nested(shape, deepest), ">", ""], around);
            assert_eq!(errors(&tree), [""; 0], "{shape:?}");
        }
    });
}

#[test]
fn long_code_that_does_not_nest_is_accepted() {
    for shape in [
        ["|x| {", "x.a += 1;", "", "", "}"],
        ["|x| {", "if x.a < 1 { b() }", "", "", "}"],
        ["|x| match x {", "A | B if x < 1 => {}", "", "", "}"],
        ["Table([", "|x, y| -x.a | y, a || b, f::<u8>(),", "", "", "])"],
        ["bt! { sequence* <", "|x| x.a < 1,", "", "", "> }"],
        ["for Robot: sequence* <", "|x| x.a < 1,", "", "", ">"],
        ["", "/** Docs. */", NAMED, "", "a"],
    ] {
        assert_eq!(errors(&nested(shape, 600)), [""; 0], "{shape:?}");
    }
}

#[test]
fn too_many_nodes_get_one_error_however_they_are_written() {
    for child in ["a,", "|x| x +,", "|x| x <,", "|x| x.,", "a::<b> c,", "#[no] a"] {
        assert_one_error(&format!("sequence* < {} >", format!("{child} ").repeat(5_000)), "nodes");
    }
}

/// In quadratic time, each of these would take minutes.
#[test]
fn a_list_of_50_000_nodes_without_commas_gets_one_error() {
    let nodes = "a ".repeat(50_000);
    for word in ["sequence*", "match*(f)"] {
        assert_one_error(&format!("{word} < {nodes} >"), "nodes");
    }
    assert_one_error(&nodes, "nodes");
    assert_one_error(&format!("sequence* < {} >", "|x| x ".repeat(50_000)), "nests");
}
