#[cfg(feature = "__workspace")]
mod exhaustive;
#[cfg(feature = "__workspace")]
mod lowering;
#[cfg(feature = "__workspace")]
mod random;
#[cfg(feature = "__workspace")]
mod scale;
mod stories;
mod verdicts;

use super::{Errors, Node};
use crate::{check, parse};

fn parsed(source: &str) -> Node {
    let mut errors = Errors::default();
    let mut input = parse::input(format!("[bt_core] {source}").parse().unwrap(), &mut errors);
    check::input(&mut input, &mut errors);
    assert!(errors.is_empty(), "{source}\n{}", errors.into_tokens());
    input.root
}

/// The errors of the prover, or nothing if every guarantee holds.
fn complaints(source: &str) -> String {
    let mut errors = Errors::default();
    super::guarantees(&parsed(source), &mut errors);
    errors.into_tokens().to_string()
}
