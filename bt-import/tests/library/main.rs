//! What an import reads, writes and says. `tests/import` in the repository runs what it writes.

mod cases;
mod files;
mod findings;
mod types;

use std::fs;

use bt_import::Import;

/// The text of a module's files, and its warnings.
#[derive(Debug, PartialEq)]
struct Module {
    trees: String,
    keys: String,
    nodes: String,
    warnings: String,
}

/// Writes `files` to a new folder, and imports the `paths` in it.
fn import_with(
    files: &[(&str, &[u8])],
    paths: &[&str],
    adjust: impl FnOnce(Import) -> Import,
) -> Result<Module, String> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    for (name, bytes) in files {
        fs::create_dir_all(input.join(name).parent().unwrap()).unwrap();
        fs::write(input.join(name), bytes).unwrap();
    }
    let short = |text: String| text.replace(&format!("{}/", input.display()), "");
    let import = adjust(Import::new(paths.iter().map(|path| input.join(path))));
    let warnings = import.write(&output).map_err(|error| short(error.to_string()))?.warnings;
    let warnings = short(warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
    let read = |name| fs::read_to_string(output.join(name)).unwrap();
    Ok(Module { trees: read("trees.rs"), keys: read("keys.rs"), nodes: read("nodes.rs"), warnings })
}

fn import(xml: impl AsRef<[u8]>) -> Result<Module, String> {
    import_with(&[("a.xml", xml.as_ref())], &["a.xml"], |import| import)
}

/// A file whose tree `Main` is `node`, and that holds `more` too.
fn file(node: &str, more: &str) -> String {
    format!("<root BTCPP_format='4'><BehaviorTree ID='Main'>{node}</BehaviorTree>{more}</root>")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "there is no {part:?} in:\n{text}");
}
