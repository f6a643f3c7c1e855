//! The five trees of `workloads.txt`, and a crowd of one of them.

#![recursion_limit = "512"]

use suites::workload;

fn main() -> harness::Result<()> {
    harness::main(&[
        workload!("card", inlined, single, ["inline", "named"] + rivals),
        workload!("deep", inlined, single, ["inline", "named"] + rivals),
        workload!("wide", inlined, single, ["inline", "named", "closures"] + rivals),
        workload!("npc", inlined, single, ["inline", "named", "behaviours", "subtrees"] + rivals),
        workload!("big", inlined, single, ["inline", "named"] + rivals),
        workload!("npc", inlined, crowd, ["inline", "named"] + rivals).crowd("crowd", 100_000),
    ])
}
