//! The instruction counts and sizes of `bt!` that must not get worse.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::results::{self, Workload};
use crate::suite::{self, Build};

const PATH: &str = "baseline.txt";
const TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy)]
struct Cost {
    bytes: usize,
    instructions: f64,
}

/// By `suite / workload / contender`.
type Costs = BTreeMap<String, Cost>;

/// Counts hold for one compiler and one architecture.
fn heading() -> Result<String> {
    Ok(format!("rustc {} {}", suite::rustc_version()?, std::env::consts::ARCH))
}

fn measure() -> Result<Costs> {
    // The other crowds run the instructions of the one in `fixed`.
    let suites: Vec<_> = suite::ALL.into_iter().filter(|&suite| suite != "crowds").collect();
    let workloads = Build::default().run(&suites, "count", "")?;
    results::ensure_right(&workloads)?;
    let mut costs = Costs::new();
    for Workload { suite, rows, .. } in workloads {
        for row in rows.into_iter().filter(|row| row.contender.starts_with("bt!")) {
            let name = format!("{suite} / {} / {}", row.workload, row.contender);
            let instructions = row.instructions.with_context(|| format!("{name} has no count"))?;
            costs.insert(name, Cost { bytes: row.bytes, instructions });
        }
    }
    Ok(costs)
}

pub fn rewrite() -> Result<()> {
    let line =
        |(name, Cost { bytes, instructions })| format!("{name} | {bytes} | {instructions:.2}");
    let lines: Vec<_> = measure()?.into_iter().map(line).collect();
    Ok(fs::write(PATH, format!("{}\n{}\n", heading()?, lines.join("\n")))?)
}

pub fn check() -> Result<()> {
    let (text, heading) = (fs::read_to_string(PATH)?, heading()?);
    let (recorded, lines) = text.split_once('\n').context("the baseline is empty")?;
    ensure!(recorded == heading, "the baseline is for {recorded}, and this is {heading}");
    let complaints = compare(&parse(lines)?, &measure()?);
    ensure!(
        complaints.is_empty(),
        "{}\nIf that is intended, run `benches/run baseline`.",
        complaints.join("\n")
    );
    println!("No instruction count or size has regressed.");
    Ok(())
}

fn parse(lines: &str) -> Result<Costs> {
    let entry = |line: &str| {
        let fields: Option<[&str; 3]> = line.split(" | ").collect::<Vec<_>>().try_into().ok();
        let [name, bytes, instructions] =
            fields.with_context(|| format!("cannot read `{line}`"))?;
        Ok((name.to_owned(), Cost { bytes: bytes.parse()?, instructions: instructions.parse()? }))
    };
    lines.lines().map(entry).collect()
}

fn compare(before: &Costs, now: &Costs) -> Vec<String> {
    let gone = before.keys().filter(|name| !now.contains_key(*name));
    let mut complaints: Vec<_> = gone.map(|name| format!("{name}: no longer measured")).collect();
    for (name, now) in now {
        let Some(before) = before.get(name) else {
            complaints.push(format!("{name}: not in the baseline"));
            continue;
        };
        if now.bytes > before.bytes {
            complaints.push(format!("{name}: {} bytes, up from {}", now.bytes, before.bytes));
        }
        let (now, before) = (now.instructions, before.instructions);
        if now > before * (1.0 + TOLERANCE) {
            complaints.push(format!("{name}: {now:.2} instructions, up from {before:.2}"));
        }
    }
    complaints
}

#[cfg(test)]
mod tests {
    use super::{compare, parse};

    fn complaints(now: &str) -> Vec<String> {
        compare(&parse("a | 2 | 100").unwrap(), &parse(now).unwrap())
    }

    #[test]
    fn accepts_gains_and_small_losses() {
        assert_eq!(complaints("a | 1 | 50"), [""; 0]);
        assert_eq!(complaints("a | 2 | 101.9"), [""; 0]);
    }

    #[test]
    fn refuses_regressions_and_changed_rows() {
        assert_eq!(complaints("a | 3 | 100"), ["a: 3 bytes, up from 2"]);
        assert_eq!(complaints("a | 2 | 102.1"), ["a: 102.10 instructions, up from 100.00"]);
        assert_eq!(complaints("b | 2 | 100"), ["a: no longer measured", "b: not in the baseline"]);
    }
}
