use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use bt_model::depth::sample;
use serde_json::{Deserializer, Value};

use crate::{Outcome, identifier};

/// A file with up to so many cases is always replayed whole.
const FEW: usize = 20;

/// A test for each recording in `folder`, and a table of all the trees in them.
pub fn tests(folder: &Path) -> Outcome<String> {
    let (mut code, mut trees) = (String::new(), BTreeSet::new());
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let Some(name) = file.strip_suffix(".jsonl").map(identifier) else { continue };
        let text = fs::read(folder.join(&file))?;
        let cases: Vec<Value> =
            Deserializer::from_slice(&text).into_iter().collect::<Result<_, _>>()?;
        let all = 0..cases.len();
        let chosen: Vec<_> = if cases.len() > FEW { sample(all).collect() } else { all.collect() };
        writeln!(code, "#[test] fn agrees_with_{name}() {{ replay_file({file:?}, &{chosen:?}) }}")?;
        for case in chosen.into_iter().map(|at| &cases[at]) {
            trees.insert(case["tree"].as_str().ok_or("a case has no tree")?.to_owned());
        }
    }
    writeln!(code, "const TREES: &[(&str, Replay)] = &[")?;
    for tree in trees {
        writeln!(
            code,
            "({tree:?}, |case| replay(bt! {{ for World: #[allow(late_halt)] {tree} }}, case)),"
        )?;
    }
    Ok(code + "];")
}
