//! Seeded random trees.

use fastrand::Rng;

use crate::{Argument, Holder, Kind, Leaf, Tree};

/// Makes the same trees from the same seed.
///
/// The trees are well formed, but may starve a branch, halt late or lose memory: to compile one,
/// allow that on its root and on the root of each subtree.
pub struct Generator {
    rng: Rng,
    /// Decides what draws at random, so that a tree's shape does not depend on that.
    draws: Rng,
    allowed: fn(Kind) -> bool,
    has_slow_clean_ups: bool,
}

impl Generator {
    /// A generator of trees with every kind of node.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            draws: Rng::with_seed(!seed),
            allowed: |_| true,
            has_slow_clean_ups: false,
        }
    }

    /// Uses only the kinds that `allowed` accepts, which must include a leaf and a node that takes
    /// any number of children. A clean-up may be made of instant leaves regardless.
    #[must_use]
    pub fn only(self, allowed: fn(Kind) -> bool) -> Self {
        Self { allowed, ..self }
    }

    /// Makes some clean-ups of any nodes.
    #[must_use]
    pub fn with_slow_clean_ups(self) -> Self {
        Self { has_slow_clean_ups: true, ..self }
    }

    /// A tree with `leaves` leaves, not counting clean-ups and `let`s.
    pub fn tree(&mut self, leaves: usize) -> Tree {
        loop {
            let arity = self.arity(leaves);
            let kind = match arity {
                0 => self.leaf(),
                1 if self.rng.u8(..8) > 0 => self.decorator(),
                _ => self.control(arity),
            };
            if (self.allowed)(kind) {
                let shares = self.split(leaves, arity);
                let mut children: Vec<_> =
                    shares.into_iter().map(|share| self.tree(share)).collect();
                if kind == Kind::Finally {
                    children.push(self.clean_up());
                }
                self.add_lets(kind, &mut children);
                let drawing = self.drawing(kind).filter(|&it| (self.allowed)(it));
                return Tree::new(drawing.unwrap_or(kind), children);
            }
        }
    }

    /// At times, a kind for the same children that draws its choice or its duration at random.
    fn drawing(&mut self, kind: Kind) -> Option<Kind> {
        // A sixteenth of its width is whole.
        let least = self.draws.choice([0, 1, 5])?;
        let most = least + self.draws.choice([0, 16, 16, 32])?;
        let is_reversed = self.draws.u8(..4) == 0;
        let range =
            if is_reversed { Argument::Drawn(most, least) } else { Argument::Drawn(least, most) };
        Some(match kind {
            _ if self.draws.u8(..3) > 0 => return None,
            Kind::Ranked | Kind::Utility { .. } | Kind::RandomFallback { .. } => Kind::Weighted,
            Kind::Wait(_) => Kind::Wait(range),
            Kind::Timeout(_) => Kind::Timeout(range),
            Kind::Cooldown(_) => Kind::Cooldown(range),
            Kind::Recharge(_) => Kind::Recharge(range),
            Kind::RateLimit { per_run, .. } => Kind::RateLimit { period: range, per_run },
            Kind::Backoff { count, .. } => Kind::Backoff { count, delay: range },
            _ => return None,
        })
    }

    /// Puts `let`s among the `children` of a sequence, or one for the test of an if.
    fn add_lets(&mut self, parent: Kind, children: &mut Vec<Tree>) {
        let is_if = matches!(parent, Kind::If | Kind::ReactiveIf) && children[0].ids().len() == 1;
        let is_sequence =
            matches!(parent, Kind::Sequence | Kind::ReactiveSequence | Kind::CheckpointSequence);
        while (is_if || is_sequence)
            && (self.allowed)(Kind::Let(Leaf::Instant))
            && self.rng.u8(..5) < 2
        {
            let kind =
                Kind::Let(self.one_of(&[Leaf::Command, Leaf::Instant, Leaf::Instant, Leaf::Task]));
            match (self.allowed)(kind).then(|| Tree::new(kind, [])) {
                Some(binding) if is_if => children[0] = binding,
                Some(binding) => {
                    let last = if self.rng.bool() { 0 } else { children.len() };
                    children.insert(self.rng.usize(..=last), binding);
                }
                None => {}
            }
        }
    }

    fn arity(&mut self, leaves: usize) -> usize {
        match leaves {
            _ if self.rng.u8(..4) == 0 => 1,
            0 | 1 => 0,
            _ => self.rng.usize(2..=leaves.min(4 + leaves / 16)),
        }
    }

    /// Deals out `leaves` among `arity` children, at least one each.
    fn split(&mut self, leaves: usize, arity: usize) -> Vec<usize> {
        let mut shares = vec![1; arity];
        // Large trees are often lopsided, with one branch that holds nearly all.
        let heir = (leaves > 64 && self.rng.bool()).then(|| self.rng.usize(..arity));
        for _ in (arity..leaves).filter(|_| arity > 0) {
            let child =
                heir.filter(|_| self.rng.u8(..8) > 0).unwrap_or_else(|| self.rng.usize(..arity));
            shares[child] += 1;
        }
        shares
    }

    fn leaf(&mut self) -> Kind {
        match self.rng.u8(..14) {
            0 => Kind::Leaf(Leaf::Command),
            1..4 => Kind::Leaf(Leaf::Instant),
            4..6 => Kind::Leaf(Leaf::Polled),
            6..9 => Kind::Leaf(Leaf::Node),
            9..13 => Kind::Leaf(Leaf::Task),
            _ => Kind::Wait(Argument::Fixed(self.rng.u32(..30))),
        }
    }

    fn decorator(&mut self) -> Kind {
        let count = self.argument(1, 3);
        let count = (self.rng.u8(..4) > 0).then_some(count);
        let duration = self.argument(0, 40);
        self.one_of(&[
            Kind::Invert,
            Kind::ForceSuccess,
            Kind::ForceFailure,
            Kind::Repeat(count),
            Kind::Retry(count),
            Kind::Once,
            Kind::Finally,
            Kind::Finally,
            Kind::Preempt,
            Kind::PauseWhile,
            Kind::For,
            Kind::CheckpointFor,
            Kind::Focus,
            Kind::Timeout(duration),
            Kind::Cooldown(duration),
            Kind::Recharge(duration),
            Kind::RateLimit { period: duration, per_run: false },
            Kind::RateLimit { period: duration, per_run: true },
            Kind::Backoff { count, delay: duration },
            Kind::Subtree(Holder::Value),
            Kind::Subtree(Holder::Task),
            Kind::Subtree(Holder::Boxed),
        ])
    }

    fn control(&mut self, arity: usize) -> Kind {
        let [success, failure] =
            [(); 2].map(|()| self.rng.bool().then(|| self.rng.usize(1..=arity)));
        let mut kinds = vec![
            Kind::CheckpointSequence,
            Kind::Parallel { success, failure },
            Kind::Race,
            Kind::Join { failure },
            Kind::Match,
            Kind::ReactiveMatch,
            Kind::BindingMatch,
            Kind::BindingReactiveMatch,
            Kind::Beside,
            Kind::Pick,
            Kind::Pipeline,
            Kind::RoundRobin { wraps: self.rng.bool() },
            Kind::RandomFallback { is_weighted: self.rng.bool() },
            Kind::Ranked,
            Kind::Utility { margin: self.rng.u8(..3) },
        ];
        kinds.extend((arity > 1).then_some(Kind::Alongside));
        kinds.extend((arity == 2).then(|| Kind::Recovery(self.argument(1, 2))));
        // The compiler fuses these with their neighbours, so they have the most ways to go wrong.
        kinds.extend([Kind::Sequence, Kind::Fallback].repeat(2));
        kinds.extend([Kind::ReactiveSequence, Kind::ReactiveFallback].repeat(4));
        if matches!(arity, 2 | 3) {
            kinds.extend([Kind::If, Kind::ReactiveIf, Kind::ReactiveIf]);
        }
        self.one_of(&kinds)
    }

    fn clean_up(&mut self) -> Tree {
        if self.has_slow_clean_ups && self.rng.u8(..3) > 0 {
            let leaves = self.one_of(&[1, 1, 2, 3]);
            return self.tree(leaves);
        }
        let (kind, leaves) = self.one_of(&[
            (Kind::Leaf(Leaf::Instant), 0),
            (Kind::Leaf(Leaf::Instant), 0),
            (Kind::Sequence, 2),
            (Kind::ReactiveFallback, 2),
            (Kind::Invert, 1),
        ]);
        Tree::new(kind, vec![Tree::leaf(Leaf::Instant); leaves])
    }

    fn argument(&mut self, least: u32, most: u32) -> Argument {
        if self.rng.u8(..3) == 0 {
            Argument::Read
        } else {
            Argument::Fixed(self.rng.u32(least..=most))
        }
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }
}
