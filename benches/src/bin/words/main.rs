//! Every word and library type, in the smallest tree that exercises it.

mod children;
mod choices;
mod decorators;
mod displacing;
mod draws;
mod library;
mod orders;
mod paces;
mod parallels;
mod stops;
mod values;

use suites::workload;

fn main() -> harness::Result<()> {
    let mut workloads = vec![
        workload!("sequence", inlined, single, ["inline"]),
        workload!("fallback", inlined, single, ["inline"]),
        workload!("reactive_sequence", inlined, single, ["inline"]),
        workload!("reactive_fallback", inlined, single, ["inline"]),
    ];
    workloads.extend(choices::workloads());
    workloads.extend(parallels::workloads());
    workloads.extend(decorators::workloads());
    workloads.extend(displacing::workloads());
    workloads.extend(stops::workloads());
    workloads.extend(library::workloads());
    workloads.extend(orders::workloads());
    workloads.extend(paces::workloads());
    workloads.extend(draws::workloads());
    workloads.extend(values::workloads());
    workloads.extend(children::workloads());
    harness::main(&workloads)
}
