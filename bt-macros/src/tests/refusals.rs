//! The compiler's own errors in `tests/ui/fail`, without rustc, and so on any version of it.

use std::fs;

use proc_macro2::{Span, TokenStream};

use super::{Refusal, calls, refusals};

/// A message, its line and column, and how many columns are underlined.
type Report = (String, String, usize);

fn reported(source: &str) -> Vec<Report> {
    let report = |Refusal { message, span }, call: Span| {
        let span = if span.byte_range().is_empty() { call } else { span };
        let (start, end) = (span.start(), span.end());
        (message, format!("{}:{}", start.line, start.column + 1), end.column - start.column)
    };
    let trees = calls("bt", source.parse::<TokenStream>().unwrap());
    let reports = trees.into_iter().flat_map(|(call, tree)| {
        refusals(&tree).into_iter().map(move |refusal| report(refusal, call))
    });
    reports.collect()
}

/// Leaves out those of `delegate_node!`, and rustc's own: its syntax errors, and those with a code,
/// as in `error[E0277]`.
fn recorded(stderr: &str) -> Vec<Report> {
    let errors = stderr.split("\n\n").filter_map(|error| error.strip_prefix("error: "));
    let is_ours =
        |error: &&str| !error.starts_with("expected ") && !error.contains("`delegate_node`");
    let reports = errors.filter(is_ours).map(|error| {
        let (message, rest) = error.split_once("--> ").unwrap();
        let mut lines = rest.lines();
        let (_, position) = lines.next().unwrap().split_once(':').unwrap();
        let marks = lines.nth(2).unwrap().matches('^').count();
        (message.trim_end().replace("\n       ", "\n"), position.to_owned(), marks)
    });
    reports.collect()
}

#[test]
fn the_failing_cases_get_their_recorded_errors() {
    let mut compared = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/ui/fail")).unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        // Only rustc can expand a case's own macros, and to exhaust the prover takes seconds.
        let is_left_out =
            source.contains("macro_rules!") || path.ends_with("ensure_too_many_states.rs");
        if path.extension().is_some_and(|kind| kind == "rs") && !is_left_out {
            let expected = recorded(&fs::read_to_string(path.with_extension("stderr")).unwrap());
            assert_eq!(reported(&source), expected, "{}", path.display());
            compared += expected.len();
        }
    }
    assert!(compared > 50, "only {compared} errors were found");
}
