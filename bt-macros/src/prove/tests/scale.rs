//! Large trees get their verdict within the budget, which counts work and not time.

use bt_model::depth::sample;
use bt_model::{Generator, Kind};

use super::{complaints, parsed};
use crate::errors::Errors;
use crate::prove::{Delay, guarantees};
use crate::syntax::Relation;

#[test]
fn large_random_trees_are_decided() {
    for seed in sample(0..2) {
        let allowed = |kind| match kind {
            // The manual names a middle threshold of a wide parallel node as beyond a proof.
            Kind::Parallel { success, failure } => success.max(failure) <= Some(6),
            Kind::Join { failure } => failure <= Some(6),
            _ => !matches!(kind, Kind::Subtree(_) | Kind::Beside | Kind::Pick),
        };
        let tree = Generator::new(seed).only(allowed).tree(600);
        let branch = tree.source(0, &|id| format!("leaf{}", id % 150));
        let guarantees = (0..20).map(|leaf| {
            let relation = Relation::ALL[leaf % 3].name();
            format!("#[ensure(leaf{leaf} {relation} leaf{})]", leaf + 1)
        });
        let complaints = complaints(&(guarantees.collect::<Vec<_>>().concat() + &branch));
        assert!(complaints.contains("does not hold"), "seed {seed}: {complaints}");
        assert!(!complaints.contains("cannot be proved"), "seed {seed}: {complaints}");
    }
}

#[test]
fn a_branch_with_too_many_states_is_an_error_only_if_it_matters() {
    let knot = format!("parallel(success = 3) < {} >", "once < x >, ".repeat(40));
    let tree =
        |children| complaints(&format!("#[ensure(a only_after b)] sequence* < {children} >"));
    assert_eq!(tree(format!("{knot}, b, a")), "");
    let undecided = tree(format!("{knot}, a, b"));
    assert!(undecided.contains("cannot be proved: this node has too many states"), "{undecided}");
    let hidden = tree(format!("Mine < b >, a, {knot}"));
    assert!(hidden.contains("cannot be proved through `Mine`"), "{hidden}");
}

#[test]
fn a_large_tree_is_held_only_to_the_delays_that_matter() {
    let others = "race < x, timeout(d) < finally < y, z > > >, ".repeat(200);
    let source = format!(
        "#[ensure(a only_while b)] sequence* < {others} reactive_sequence < finally < b, y >, a >, {others} >"
    );
    let root = parsed(&source);
    let proofs = guarantees(&root, &mut Errors::default());
    let guard = root.children[200].children[0].number;
    assert!(proofs[0].harmful[0] == [Delay::Stop(guard)]);
}

#[test]
fn huge_counts_cost_nothing_unless_they_matter() {
    let proved =
        "#[ensure(a only_after b)] sequence* < repeat(1000000) < b >, retry(1000000) < a > >";
    assert_eq!(complaints(proved), "");
    let early = complaints("#[ensure(a only_while b)] sequence* < b, repeat(1000000) < a > >");
    assert!(early.contains("tick 2: `a` is ticked"), "{early}");
    let late = |count| {
        complaints(&format!("#[ensure(a only_after b)] sequence* < repeat({count}) < x >, a, b >"))
    };
    assert!(late(100).contains("tick 100: "), "{}", late(100));
    assert!(late(1_000_000).contains("more rounds of `repeat(1000000)`"));
}

#[test]
fn wide_parallels_are_decided() {
    let others = "x, ".repeat(149);
    for word in [
        "parallel",
        "race",
        "join",
        "parallel(success = 150)",
        "join(failure = 150)",
        "parallel(success = k)",
    ] {
        let both =
            complaints(&format!("#[ensure(a never_with b)] {word} < {others} a, {others} b >"));
        assert!(both.contains("does not hold"), "{word}: {both}");
        let guarded = format!(
            "#[ensure(a only_while b)] reactive_sequence < b, {word} < {others} a, {others} a > >"
        );
        assert_eq!(complaints(&guarded), "", "{word}");
    }
    let all =
        format!("#[ensure(a only_after b)] sequence* < parallel < {others} b, {others} x >, a >");
    assert_eq!(complaints(&all), "");
}

#[test]
fn deep_trees_are_decided() {
    crate::tests::on_rustc_stack(decide_deep_trees);
}

fn decide_deep_trees() {
    let words = [
        "parallel < x,",
        "reactive_fallback < x,",
        "retry(3) <",
        "checkpoint_sequence < x,",
        "race < once < x >,",
    ];
    let opening: String = words.iter().cycle().take(125).copied().collect();
    let deep = format!("{opening} a {}", "> ".repeat(125));
    assert_eq!(
        complaints(&format!("#[ensure(a only_while b)] reactive_sequence < b, {deep} >")),
        ""
    );
    let broken = complaints(&format!("#[ensure(a only_while b)] sequence* < b, {deep} >"));
    assert!(broken.contains("tick 2") && broken.contains("`reactive_sequence`"), "{broken}");
}
