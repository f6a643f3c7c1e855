//! Checks, counts and times the contenders of a suite.
//!
//! A suite's binary takes a comma-separated list of measures and a filter, and prints one [`Row`]
//! of JSON for each contender.

mod checksum;
mod count;
mod time;
mod workload;

use std::env;

pub use anyhow::Result;
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
pub use workload::{Contender, Run, Workload};

/// What was measured of one contender on one workload.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub workload: String,
    pub contender: String,
    /// The tree's own size, without what it keeps on the heap.
    pub bytes: usize,
    /// Whether its checksum is right. If not, it is neither counted nor timed.
    pub right: bool,
    /// See [`Workload::events`].
    pub events: Option<f64>,
    /// For each tick.
    pub instructions: Option<f64>,
    /// For each tick.
    pub nanoseconds: Option<f64>,
}

/// A suite's `main`.
pub fn main(workloads: &[Workload]) -> Result<()> {
    let mut arguments = env::args().skip(1);
    let measures = arguments.next().context("run the suites through benches/run")?;
    if measures == count::UNDER_VALGRIND {
        return count::run_chosen(workloads, arguments);
    }
    let filter = arguments.next().unwrap_or_default();
    let (mut chosen, mut rows) = (Vec::new(), Vec::new());
    for (index, workload) in workloads.iter().enumerate() {
        if !filter.split(',').any(|part| workload.name.contains(part)) {
            continue;
        }
        let verdicts = checksum::verdicts(workload);
        for (position, (contender, right)) in workload.contenders.iter().zip(verdicts).enumerate() {
            if right {
                chosen.push(Entry { place: (index, position), workload, contender });
            }
            rows.push(Row {
                workload: workload.name.to_owned(),
                contender: contender.name.to_owned(),
                bytes: contender.bytes,
                right,
                events: workload.events,
                instructions: None,
                nanoseconds: None,
            });
        }
    }
    for measure in measures.split(',') {
        let rows = rows.iter_mut().filter(|row| row.right);
        match measure {
            "count" => {
                rows.zip(count::measure(&chosen)?).for_each(|(row, it)| row.instructions = it);
            }
            "time" => {
                rows.zip(time::quick(&chosen)?).for_each(|(row, it)| row.nanoseconds = Some(it));
            }
            #[cfg(feature = "criterion")]
            "criterion" => {
                rows.zip(time::criterion(&chosen)?)
                    .for_each(|(row, it)| row.nanoseconds = Some(it));
            }
            _ => bail!("unknown measure `{measure}`"),
        }
    }
    for row in rows {
        println!("{}", serde_json::to_string(&row)?);
    }
    Ok(())
}

/// A contender that is to be measured.
struct Entry<'a> {
    /// The positions of the workload in the suite, and of the contender in the workload.
    place: (usize, usize),
    workload: &'a Workload,
    contender: &'a Contender,
}
