//! A proof runs the blocks of one word at a time, and the generated code those of a whole machine.
//! Equal summaries show that the two agree on every run.

use bt_model::depth::{sample, share};
use bt_model::{Generator, Kind};

use super::parsed;
use crate::lower;
use crate::prove::Cache;
use crate::prove::budget::Budget;
use crate::prove::compose::product::Product;
use crate::prove::compose::reduce::summarise;
use crate::prove::plan::Planner;
use crate::prove::rules::jumps::Graph;
use crate::prove::rules::turn::MAX_CHILDREN;

#[test]
fn a_machine_has_the_summary_of_its_pieces() {
    let mut compared = 0;
    for seed in sample(0..50) {
        let tree = Generator::new(seed).only(is_jumps_or_leaf).tree(MAX_CHILDREN);
        // Clean-ups make halts visible, and their order. Under a `join`, each is one part.
        let leaves = [
            "join < finally < x, a > >",
            "join < finally < x, b > >",
            "a",
            "b",
            "join < once < x > >",
        ];
        let source = tree.source(0, &|id| leaves[id % leaves.len()].to_owned());
        let root =
            parsed(&format!("#[ensure(a only_while b, a only_after b, a never_with b)] {source}"));
        for (_, claim) in super::claims(&root) {
            let (cache, budget) = (&mut Cache::default(), &mut { Budget::PROOF });
            let mut planner = Planner { claim: &claim, cache, budget };
            let mut piece = |node| planner.node(node, false).unwrap();
            let (pieces, machine) = (piece(&root), lower::tree(&root));
            let parts: Vec<_> = machine.parts.iter().map(|part| piece(part.node)).collect();
            let children = parts.iter().map(|part| &*part.summary).collect();
            let whole = Product { graph: Some(Graph::of(machine)), children, ..pieces.product() };
            assert!(summarise(&whole, budget).unwrap() == *pieces.summary, "{source}");
            compared += 1;
        }
    }
    assert!(compared > share(100), "only {compared} comparisons");
}

fn is_jumps_or_leaf(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Leaf(_)
            | Kind::Sequence
            | Kind::ReactiveSequence
            | Kind::Fallback
            | Kind::ReactiveFallback
            | Kind::If
            | Kind::ReactiveIf
            | Kind::Invert
            | Kind::ForceSuccess
            | Kind::ForceFailure
    )
}
