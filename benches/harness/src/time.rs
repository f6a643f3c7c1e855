//! Nanoseconds for each tick.

use std::time::{Duration, Instant};

use crate::{Entry, Result, Run, Workload};

fn timed(agents: &mut dyn Run, rounds: u64) -> Duration {
    let start = Instant::now();
    agents.run(rounds);
    start.elapsed()
}

/// For each entry, the least that `time` gives for a round. A workload's contenders take turns for
/// as long as `goes_on`, so that a slow spell of the machine falls on all of them.
fn best_of_turns(
    entries: &[Entry<'_>],
    goes_on: impl Fn(usize, Duration) -> bool,
    mut time: impl FnMut(&Workload, &mut dyn Run) -> Result<f64>,
) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    for entries in entries.chunk_by(|a, b| a.place.0 == b.place.0) {
        let workload = entries[0].workload;
        let mut runs: Vec<_> =
            entries.iter().map(|it| (workload.warmed_up(it.contender), f64::MAX)).collect();
        let start = Instant::now();
        for _ in (0..).take_while(|&turn| goes_on(turn, start.elapsed())) {
            for (agents, best) in &mut runs {
                *best = time(workload, &mut **agents)?.min(*best);
            }
        }
        times.extend(runs.iter().map(|(_, best)| best / f64::from(workload.agents)));
    }
    Ok(times)
}

/// The best of many runs. A run is shorter than a time slice, so the figure is of some use on a busy machine.
pub fn quick(entries: &[Entry<'_>]) -> Result<Vec<f64>> {
    const TICKS: u32 = 1 << 16;
    let goes_on = |turn, spent| turn < 5 || turn < 100 && spent < Duration::from_secs(2);
    best_of_turns(entries, goes_on, |workload, agents| {
        let rounds = workload.rounds(TICKS);
        Ok(timed(agents, rounds.into()).as_secs_f64() * 1e9 / f64::from(rounds))
    })
}

/// The best of Criterion's estimates of the median.
#[cfg(feature = "criterion")]
pub fn criterion(entries: &[Entry<'_>]) -> Result<Vec<f64>> {
    use anyhow::Context;

    let directory = tempfile::tempdir()?;
    let mut criterion = criterion::Criterion::default()
        .output_directory(directory.path())
        .warm_up_time(Duration::from_millis(5))
        .measurement_time(Duration::from_millis(20))
        .sample_size(10)
        .nresamples(1001);
    let mut runs = 0;
    let goes_on = |turn, spent| turn < 3 || turn < 40 && spent < Duration::from_secs(6);
    best_of_turns(entries, goes_on, |_, agents| {
        runs += 1;
        let name = runs.to_string();
        let mut group = criterion.benchmark_group("tick");
        group.sampling_mode(criterion::SamplingMode::Flat);
        group.bench_function(&name, |it| it.iter_custom(|rounds| timed(agents, rounds)));
        group.finish();
        let path = directory.path().join("tick").join(name).join("new/estimates.json");
        let estimates: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
        estimates["median"]["point_estimate"].as_f64().context("no median")
    })
}
