use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Outcome, identifier};

/// A test for each recording in `folder`, and a table of all the trees in them.
pub fn tests(folder: &Path) -> Outcome<String> {
    let (mut code, mut trees) = (String::new(), BTreeSet::new());
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let Some(name) = file.strip_suffix(".jsonl").map(identifier) else { continue };
        writeln!(code, "#[test] fn agrees_with_{name}() {{ replay_file({file:?}) }}")?;
        for case in serde_json::Deserializer::from_slice(&fs::read(folder.join(file))?).into_iter()
        {
            let case: serde_json::Value = case?;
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
