//! The program `bt-replay`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use bt_core::inspect::{RecordingWriter, replay_html};
use bt_core::{Node, bt};

/// What it prints as an error.
fn bt_replay(paths: &[&Path]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_bt-replay")).args(paths).output().unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_file_of_a_program_that_never_finished_becomes_a_page() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("crashed.jsonl");
    let mut tree = bt! { for bool: works: |works| *works };
    let mut writer = RecordingWriter::new(File::create(&path).unwrap(), &tree.outline()).unwrap();
    for mut works in [true, true, false] {
        tree.observed(&mut writer).tick(&mut works);
    }
    std::mem::forget(writer);

    let page = path.with_extension("jsonl.html");
    assert_eq!(bt_replay(&[&path]), "");
    let html = fs::read_to_string(&page).unwrap();
    assert!(html.contains("works failed"));

    assert!(bt_replay(&[&path, &path]).contains("would overwrite it"));
    assert_eq!(replay_html(&fs::read(&path).unwrap()).unwrap(), html);
    assert!(bt_replay(&[&page]).contains("crashed.jsonl.html: this is not a recording"));
    assert!(bt_replay(&[Path::new("missing")]).starts_with("missing: "));
}

#[test]
fn it_says_how_it_is_used() {
    for help in ["-h", "--help"] {
        assert_eq!(bt_replay(&[Path::new(help)]), "");
    }
    for wrong in [&[][..], &[Path::new("--unknown")]] {
        assert!(bt_replay(wrong).starts_with("usage: "));
    }
}
