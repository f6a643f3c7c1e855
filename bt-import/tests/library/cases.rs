//! What is written and said for each case in `tests/cases`. `.ci/checks/import snapshots` compiles it.
//!
//! A case is a line of XML: the root of `Main`, and after it any other trees and models. The
//! indented lines below it are its result, which `UPDATE_EXPECT=1 cargo test -p bt-import` rewrites.

use expect_test::{ExpectFile, expect_file};

use crate::{assert_has, file, import, import_with};

fn result(case: &str) -> Vec<String> {
    let others = ["<BehaviorTree", "<TreeNodesModel"].iter().filter_map(|tag| case.find(tag)).min();
    let (node, more) = case.split_at(others.unwrap_or(case.len()));
    let xml = if case.starts_with("<root") { case.to_owned() } else { file(node, more) };
    let files = [("a.xml", xml.as_bytes()), ("model.xml", include_bytes!("../cases/model.xml"))];
    let module = match import_with(&files, &["a.xml", "model.xml"], |it| it) {
        Ok(module) => module,
        Err(errors) => return errors.lines().map(gist).collect(),
    };
    let trees = module.trees.split("bt! {").skip(1).map(on_one_line);
    let keys = module.keys.lines().filter_map(|line| line.trim().strip_prefix("pub "));
    let keys: Vec<_> = keys.filter(|line| line.ends_with(',')).collect();
    let keys = (!keys.is_empty()).then(|| format!("keys {}", keys.join(" ").trim_end_matches(',')));
    trees.chain(keys).chain(module.warnings.lines().map(gist)).collect()
}

/// The tree that `code` begins with, less what all trees say.
fn on_one_line(code: &str) -> String {
    let lines: Vec<_> = code.lines().take_while(|&line| line != "}").map(str::trim).collect();
    let noise = ["pub struct ", " for Context", "::default()", ", ..Default"];
    noise.iter().fold(lines.join(" ").trim().replace(", >", " >"), |line, it| line.replace(it, ""))
}

/// Enough of a finding to tell which it is.
fn gist(finding: &str) -> String {
    finding.split(' ').skip(1).take(14).collect::<Vec<_>>().join(" ")
}

fn assert_results(cases: &ExpectFile) {
    let mut actual = Vec::new();
    for line in cases.data().lines().filter(|line| !line.starts_with(' ')) {
        actual.push(format!("{line}\n"));
        if line.starts_with('<') {
            actual.extend(result(line).iter().map(|line| format!("    {line}\n")));
        }
    }
    cases.assert_eq(&actual.concat());
}

#[test]
fn nodes_become_words() {
    assert_results(&expect_file!["../cases/nodes.txt"]);
}

#[test]
fn skips_and_conditions_keep_their_meaning() {
    assert_results(&expect_file!["../cases/conditions.txt"]);
}

#[test]
fn scripts_become_expressions() {
    assert_results(&expect_file!["../cases/scripts.txt"]);
}

#[test]
fn keys_get_their_owners_and_types() {
    assert_results(&expect_file!["../cases/keys.txt"]);
}

#[test]
fn late_halts_and_starvation_are_foreseen() {
    assert_results(&expect_file!["../cases/faults.txt"]);
}

#[test]
fn a_module_is_laid_out_as_recorded() {
    let module = import(include_str!("../cases/layout.xml")).unwrap();
    expect_file!["../cases/layout.snap"]
        .assert_eq(&[module.trees, module.keys, module.nodes].join("\n"));
}

#[test]
fn a_comment_deep_in_a_tree_still_gets_half_a_line() {
    let (open, close) = ("<Inverter>".repeat(30), "</Inverter>".repeat(30));
    let node = format!("{open}<!--{}--><A/>{close}", " word".repeat(10));
    assert_has(&import(file(&node, "")).unwrap().trees, &format!("//{}\n", " word".repeat(9)));
}
