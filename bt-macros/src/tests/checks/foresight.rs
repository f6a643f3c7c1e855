//! Which running branches a command halts first.

use bt_model::depth::{sample, share};
use bt_model::{Generator, Kind, Leaf, NodeId, Tree};
use fastrand::Rng;

use super::compiled;

#[test]
fn a_command_cuts_off_the_branches_that_the_model_says() {
    let (mut verdicts, mut wrong) = ([0; 2], Vec::new());
    for seed in sample(0..4000) {
        let rng = &mut Rng::with_seed(seed);
        let mut generator = Generator::new(seed).only(|kind| !matches!(kind, Kind::Subtree(_)));
        // With a later child, the result of the whole branch counts.
        let word = [Kind::ReactiveSequence, Kind::ReactiveFallback][rng.usize(..2)];
        let mut tree = Tree::new(word, [generator.tree(rng.usize(1..=6)), Tree::leaf(Leaf::Task)]);
        let leaves = tree.span(1).filter(|&id| tree[id].kind.is_leaf() && !tree.is_in_clean_up(id));
        let command = rng.choice(leaves.collect::<Vec<_>>()).unwrap();
        tree[command].kind = Kind::Leaf(Leaf::Command);

        let (foresight, cut_off) = (compiled::foresight(&tree), tree.cut_off_by(command));
        let number = |id: NodeId| u16::try_from(id + 1).unwrap();
        for (child, parent) in tree.upwards(command).zip(tree.upwards(command).skip(1)) {
            let is_earlier = match tree[parent].kind {
                Kind::ReactiveIf => child == parent + 1,
                kind => matches!(kind, Kind::ReactiveSequence | Kind::ReactiveFallback),
            };
            for later in tree.children(parent).into_iter().filter(|&it| is_earlier && it > child) {
                let expected = cut_off.contains(&later);
                let mut nodes = tree.span(later).map(number);
                if nodes.any(|it| {
                    foresight.cuts_off(foresight.after_command(number(command)).unwrap(), it)
                        != expected
                }) {
                    wrong.push(format!(
                        "seed {seed}, {command} cuts off {later}: {expected}: {tree}"
                    ));
                }
                verdicts[usize::from(expected)] += 1;
            }
        }
    }
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(verdicts.iter().all(|&count| count > share(300)), "too tame: {verdicts:?}");
}
