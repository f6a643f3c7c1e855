//! Small programs with their recorded errors, in `cases/*.txt`.
//!
//! The tests beside this one leave the checks free to refuse a sound tree, or to blame another node.
//! These pin what they do. `UPDATE_EXPECT=1 cargo test -p bt-macros cases` rewrites the errors.
//!
//! An empty line ends a program. Each line is one `bt!`, in `robot` or in the module of a `mod path;`
//! in front of it. The name of a leaf or control node is that of its [`Class`], of an earlier tree,
//! or else of a condition or a user's control node. `Task(…)` and `Either(…, …)` hold others.

use std::collections::HashMap;
use std::{fs, panic};

use bt_core::__private as checks;
use checks::{Class, Finding, Table};
use expect_test::expect_file;
use syn::Expr;

use super::table::{MOST_NODES, leak, list_of, table_of};
use crate::errors::Errors;
use crate::prove;
use crate::syntax::{Input, Kind, Node};
use crate::tests::{checked, refusals_in};

/// What begins a line that is recorded.
const MARK: &str = "  > ";

/// One `bt!`, as the macro leaves it.
struct Expanded {
    input: Input,
    table: &'static Table,
    errors: Vec<String>,
}

/// The named trees so far.
#[derive(Default)]
struct Program(HashMap<String, Class>);

impl Expanded {
    fn new(line: &str) -> Self {
        let in_module = line.strip_prefix("mod ").and_then(|rest| rest.split_once("; "));
        let (module, source) = in_module.unwrap_or(("robot", line));
        let (input, mut errors) = (checked(source), Errors::default());
        let table = table_of(&input, &prove::guarantees(&input.root, &mut errors), module);
        let errors = refusals_in(errors.into_tokens()).into_iter().map(|it| it.message).collect();
        Self { input, table, errors }
    }
}

impl Program {
    /// Adds a tree, and returns its errors. Of those that only rustc finds, the first line says all.
    fn add(&mut self, Expanded { input, table, errors }: &Expanded) -> Vec<String> {
        let list = list_of(input.root.descendants().map(|node| self.node(input, node)).collect());
        if let Some(header) = &input.header {
            let class = Class::tree(table, leak(table.classes::<MOST_NODES>(list, 1)));
            self.0.insert(header.name.to_string(), class);
        }
        let findings = checks::findings::<MOST_NODES>(table, list).0.into_iter().flatten();
        errors.iter().cloned().chain(findings.map(summary)).collect()
    }

    fn node(&self, input: &Input, node: &Node) -> Class {
        let hole = input.header.as_ref().and_then(|header| node.hole(header));
        match &node.kind {
            _ if let Some(position) = hole => Class::child(position, None),
            _ if node.as_let().is_some_and(|binding| !binding.awaits) => Class::None,
            Kind::Leaf(leaf) => self.class(&leaf.expr, Class::Condition),
            Kind::Custom(control) => self.class(control, Class::Control),
            Kind::Word(..) | Kind::Broken => Class::None,
        }
    }

    fn class(&self, expr: &Expr, otherwise: Class) -> Class {
        let (callee, arguments) = match expr {
            Expr::Call(call) => (&*call.func, Vec::from_iter(&call.args)),
            _ => (expr, Vec::new()),
        };
        let Expr::Path(callee) = callee else { return otherwise };
        let name = callee.path.segments[0].ident.to_string();
        let held = |expr| leak(self.class(expr, otherwise));
        match (&*name, &*arguments) {
            _ if let Some(&tree) = self.0.get(&name) => tree,
            ("command", _) => Class::Command,
            ("polled", _) => Class::Polled,
            ("node", _) => Class::Node,
            ("task", _) => Class::Task(&Class::Node),
            ("wait", _) => Class::Wait,
            ("slot", _) => Class::Slot,
            ("unseen" | "Unseen", _) => Class::Unseen,
            ("Utility", _) => Class::Utility,
            ("Weighted", _) => Class::Weighted,
            ("Ranked", _) => Class::Ranked,
            ("Task", [made]) => Class::Task(held(made)),
            ("Either", [one, other]) => Class::Either(held(one), held(other)),
            _ => otherwise,
        }
    }
}

fn summary(finding: Finding) -> String {
    let panic = panic::catch_unwind(|| checks::refuse(finding)).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    format!("node {}: {}", finding.at, message.lines().next().unwrap())
}

/// The `case`, with the errors of each tree below it.
fn with_errors(case: &str) -> String {
    let (mut program, mut lines) = (Program::default(), Vec::new());
    for line in case.lines().filter(|line| !line.starts_with(MARK)) {
        lines.push(line.to_owned());
        if !line.starts_with("//") {
            let errors = program.add(&Expanded::new(line)).join("\n");
            lines.extend(errors.lines().map(|error| format!("{MARK}{error}")));
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn each_program_gets_its_recorded_errors() {
    for entry in
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/checks/cases")).unwrap()
    {
        let file = expect_file![entry.unwrap().path()];
        let cases: Vec<_> = file.data().split("\n\n").map(with_errors).collect();
        file.assert_eq(&cases.join("\n"));
    }
}

#[test]
fn long_code_and_long_messages_are_cut_between_letters() {
    let (leaf, subject) = (format!("node({})", "é".repeat(99)), "é".repeat(1100));
    let errors = |tree: String| Program::default().add(&Expanded::new(&tree)).concat();
    let late = errors(format!("reactive_sequence < fallback* < ready, {leaf} >, task >"));
    assert!(late.contains(&format!(" `node({}…` is", "é".repeat(27))), "{late}");
    let broken = errors(format!("#[ensure({subject} only_while b)] sequence* < slot, b >"));
    assert_eq!(broken, format!("node 2: `{}`", "é".repeat(1023)));
}

#[test]
fn below_16_subtrees_the_last_is_blamed_as_a_whole() {
    let inner = (1..=16).map(|at| format!("struct T{at} for W: invert < T{}::new() >\n", at - 1));
    let outer = "reactive_sequence < T16::new(), task >";
    let case = with_errors(&format!("struct T0 for W: task\n{}{outer}", String::from_iter(inner)));
    assert!(case.contains("starvation: `T1::new()` (tree.rs:1) in `T16::new()`"), "{case}");
}
