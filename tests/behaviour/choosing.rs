//! `Ranked`, `random_fallback`, a margin, and weights from the context. The random trees cover their halts.

use std::collections::BTreeMap;

use bt_core::{Node, Random, Ranked, Status, Utility, Weighted, bt};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::world::{Act, World, a, b, go, in_both_forms, stay};

#[test]
fn ranked_stays_on_its_child_and_keeps_the_order_of_its_start() {
    in_both_forms!(
        |mut tree| {
            let mut world = World::default();
            world.scores = [0.5, 0.9, 0.1];
            assert_eq!(world.tick(&mut tree, ""), "+go go => Running");
            world.scores = [0.0, 0.0, 1.0];
            assert_eq!(world.tick(&mut tree, ""), "go => Running");
            assert_eq!(world.tick(&mut tree, "go=F a=F b=F"), "go a b => Failure");
            assert_eq!(world.tick(&mut tree, "a=S"), "b a => Success");
        },
        Ranked(|w| w.scores) < a, go as Act, b >
    );
}

#[test]
fn ranked_orders_every_kind_of_score() {
    let mut tree = bt! { for World: Ranked(|w| w.scores) < a, b, |w| w.check("c") > };
    for (scores, order) in [
        ([f32::NEG_INFINITY, f32::INFINITY, f32::MIN], "b c a"),
        ([-0.0, 0.0, f32::MIN_POSITIVE], "c a b"),
        ([-2.0, f32::NAN, -1.0], "c a"),
        ([1.0, -f32::NAN, 1.0], "a c"),
    ] {
        let mut world = World::default();
        world.scores = scores;
        assert_eq!(world.tick(&mut tree, "a=F b=F c=F"), format!("{order} => Failure"));
    }
}

#[test]
fn a_margin_favours_only_a_running_child() {
    bt! {
        struct Sticky(margin: f32) for World:
        Utility(|w| [w.scores[0], w.scores[1]]).margin(margin) < go as Act, stay as Act >
    }
    let (mut tree, mut world) = (Sticky::new(0.25), World::default());
    for (scores, calls) in [
        ([0.5, 0.625, 0.0], "+stay stay"),
        ([0.75, 0.5, 0.0], "stay"),
        ([0.875, 0.5, 0.0], "-stay +go go"),
        ([f32::NAN, 0.0, 0.0], "-go +stay stay"),
    ] {
        world.scores = scores;
        assert_eq!(world.tick(&mut tree, ""), format!("{calls} => Running"));
    }
}

#[test]
fn scores_may_mention_a_value() {
    in_both_forms!(
        |mut tree| assert_eq!(World::default().tick(&mut tree, "b=F"), "b a a => Success"),
        sequence* <
            let high: f32 = |_| 2.0,
            Ranked(|_| [1.0, high]) < a, b >,
            Utility(|_| [high, 1.0]).margin(0.5) < a, b >,
        >
    );
}

struct Npc {
    rng: SmallRng,
    odds: [u32; 3],
    log: String,
}

impl Random for Npc {
    fn rng(&mut self) -> &mut impl Rng {
        &mut self.rng
    }
}

fn miss<const NAME: char>(npc: &mut Npc) -> bool {
    npc.log.push(NAME);
    false
}

fn odds(npc: &Npc) -> [u32; 3] {
    npc.odds
}

/// Each order in which 6,000 ticks call the children, and its count to the nearest 500.
fn orders(mut tree: impl Node<Npc>) -> String {
    let mut npc = Npc { rng: SmallRng::seed_from_u64(1), odds: [3, 0, 1], log: String::new() };
    let mut counts = BTreeMap::<_, u32>::new();
    for _ in 0..6000 {
        assert_eq!(tree.tick(&mut npc), Status::Failure);
        *counts.entry(std::mem::take(&mut npc.log)).or_default() += 1;
    }
    let told = counts.iter().map(|(order, count)| format!("{order}={}", (count + 250) / 500 * 500));
    told.collect::<Vec<_>>().join(" ")
}

/// Asserts the [`orders`] of a node over three children, inline and in a named tree.
macro_rules! assert_orders {
    ($expected:expr, $($node:tt)*) => {{
        bt! { struct Named for Npc: $($node)* < miss::<'a'>, miss::<'b'>, miss::<'c'> > }
        assert_eq!(orders(Named::new()), $expected);
        assert_eq!(orders(bt! { for Npc: $($node)* < miss::<'a'>, miss::<'b'>, miss::<'c'> > }), $expected);
    }};
}

#[test]
fn random_fallback_takes_every_order_equally_often() {
    assert_orders!("abc=1000 acb=1000 bac=1000 bca=1000 cab=1000 cba=1000", random_fallback);
}

#[test]
fn weights_say_which_child_comes_first_and_zero_leaves_one_out() {
    assert_orders!("ac=4500 ca=1500", random_fallback([3, 0, 1]));
    assert_orders!("ac=4500 ca=1500", random_fallback(|npc| npc.odds));
    assert_orders!("a=4500 c=1500", Weighted(|npc| npc.odds));
    assert_orders!("a=4500 c=1500", Weighted(odds));
}

#[test]
fn weights_may_mention_a_value() {
    macro_rules! with_value {
        ($expected:expr, $name:ident, $($node:tt)*) => {{
            bt! { struct Named for Npc: sequence* < let $name: u32 = |_| 3, $($node)* < miss::<'a'>, miss::<'b'> > > }
            let inline = bt! { for Npc: sequence* < let $name = |_| 3, $($node)* < miss::<'a'>, miss::<'b'> > > };
            assert_eq!([orders(Named::new()), orders(inline)], [$expected; 2]);
        }};
    }
    with_value!("a=4500 b=1500", odd, Weighted(|_| [odd, 1]));
    with_value!("a=4500 b=1500", odd, Weighted([odd, 1]));
    with_value!("ab=4500 ba=1500", odd, random_fallback([odd, 1]));

    bt! { struct Whole for Npc: sequence* < let odds: [u32; 2] = |_| [3, 1], Weighted(odds) < miss::<'a'>, miss::<'b'> > > }
    assert_eq!(orders(Whole::new()), "a=4500 b=1500");
}
