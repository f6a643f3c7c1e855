//! Writes a test for each recording and scenario in `data/`, since `bt!` needs its tree as source.

mod recordings;
mod scenarios;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-env-changed=BT_FULL");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("recordings.rs"), recordings::tests("data".as_ref())?)?;
    let scenarios = fs::read_to_string("data/scenarios.txt")?;
    Ok(fs::write(out.join("scenarios.rs"), scenarios::tests(&scenarios)?)?)
}

/// Makes a function's name of a title.
fn identifier(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}
