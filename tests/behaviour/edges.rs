//! The least and the greatest of counts, durations and children, and clocks that misbehave.

use std::time::Duration;

use bt_core::{Node, Status, Wait, bt};

use crate::world::{Act, World, a, b, go, ms};

/// The transcripts of ticks at these times.
fn ticks_at<const N: usize>(times: [Duration; N], mut tree: impl Node<World>) -> [String; N] {
    let mut world = World::default();
    times.map(|now| {
        world.now = now;
        world.tick(&mut tree, "")
    })
}

#[test]
fn a_count_of_zero_ticks_nothing() {
    let (world, zero) = (&mut World::default(), 0);
    assert_eq!(world.tick(&mut bt! { repeat(zero) < a > }, ""), "=> Success");
    assert_eq!(world.tick(&mut bt! { retry(|w| w.number) < a > }, ""), "=> Failure");
    assert_eq!(world.tick(&mut bt! { parallel(success = zero) < a > }, ""), "=> Success");
    assert_eq!(world.tick(&mut bt! { parallel(failure = zero) < a > }, ""), "=> Failure");
    assert_eq!(world.tick(&mut bt! { join(failure = zero) < a > }, ""), "=> Failure");
}

#[test]
fn the_greatest_count_neither_wraps_nor_spins() {
    let mut tree = bt! { parallel < repeat(u32::MAX) < |()| true >, retry(4_294_967_295) < |(): &()| false > > };
    assert!((0..70_000).all(|_| tree.tick(&mut ()) == Status::Running));
}

#[test]
fn a_threshold_above_the_number_of_children_is_never_reached() {
    for many in [3, 65_537, u32::MAX] {
        let world = &mut World::default();
        assert_eq!(world.tick(&mut bt! { parallel(success = many) < a, b > }, ""), "=> Failure");
        let mut lenient = bt! { parallel(success = 1, failure = many) < a, b > };
        assert_eq!(world.tick(&mut lenient, "a=F b=F"), "a b => Failure");
        assert_eq!(world.tick(&mut bt! { join(failure = many) < a, b > }, ""), "a b => Success");
    }
}

#[test]
fn a_zero_duration_costs_no_tick() {
    let (zero, times) = (Duration::ZERO, [ms(5); 2]);
    assert_eq!(ticks_at(times, bt! { sequence* < Wait(zero), a > }), ["a => Success"; 2]);
    assert_eq!(ticks_at(times, bt! { timeout(zero) < go > }), ["=> Failure"; 2]);
    assert_eq!(ticks_at(times, bt! { cooldown(zero) < a > }), ["a => Success"; 2]);
}

#[test]
fn a_huge_duration_saturates() {
    let (huge, times) = (Duration::MAX, [ms(5), Duration::from_secs(u64::MAX), Duration::MAX]);
    assert_eq!(
        ticks_at(times, bt! { for World: Wait(huge) }),
        ["=> Running", "=> Running", "=> Success"]
    );
    assert_eq!(
        ticks_at(times, bt! { timeout(huge) < Act("x") > }),
        ["x => Running", "x => Running", "-x => Failure"]
    );
    assert_eq!(
        ticks_at(times, bt! { cooldown(huge) < a > }),
        ["a => Success", "=> Failure", "a => Success"]
    );
}

#[test]
fn a_clock_that_jumps_ahead_ends_one_wait_and_earns_no_credit() {
    let tree = bt! { repeat < sequence* < Wait(ms(10)), a > > };
    assert_eq!(
        ticks_at([0, 1000, 1009, 1010].map(ms), tree),
        ["=> Running", "a => Running", "=> Running", "a => Running"]
    );
}

#[test]
fn a_clock_that_goes_backwards_only_lengthens_a_wait() {
    let times = [100, 0, 109, 110].map(ms);
    assert_eq!(
        ticks_at(times, bt! { for World: Wait(ms(10)) }),
        ["=> Running", "=> Running", "=> Running", "=> Success"]
    );
    assert_eq!(
        ticks_at(times, bt! { timeout(ms(10)) < Act("x") > }),
        ["x => Running", "x => Running", "x => Running", "-x => Failure"]
    );
    assert_eq!(
        ticks_at(times, bt! { cooldown(ms(10)) < a > }),
        ["a => Success", "=> Failure", "=> Failure", "a => Success"]
    );
}

#[test]
fn one_child_gives_its_result_to_any_node_that_takes_several() {
    let mut tree = bt! {
        sequence* < reactive_sequence < fallback* < reactive_fallback < checkpoint_sequence <
            parallel < race < join < match*(|_| ()) < () => go > > > >
        > > > > >
    };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, ""), "+go go => Running");
    assert_eq!(world.tick(&mut tree, "go=S"), "go => Success");
    assert_eq!(world.tick(&mut tree, "go=F"), "+go go => Failure");
}

/// It would not compile in any useful time if each level doubled the code below it.
#[test]
fn stateful_nodes_nest_deeply() {
    macro_rules! nested {
        ([] $($tree:tt)*) => { bt! { $($tree)* } };
        ([$level:tt $($levels:tt)*] $($tree:tt)*) => {
            nested!([$($levels)*] checkpoint_sequence < a, retry(1) < $($tree)* > >)
        };
    }
    let mut tree = nested!([1 2 3 4 5 6 7 8 9 10 11 12] go);
    assert_eq!(World::default().tick(&mut tree, ""), "a ".repeat(12) + "+go go => Running");
}

#[test]
fn a_parallel_counts_past_a_byte() {
    macro_rules! parallel {
        ([] $($leaves:tt)*) => { bt! { for World: parallel(success = 257) < $($leaves)* > } };
        ([double $($steps:tt)*] $($leaves:tt)*) => { parallel!([$($steps)*] $($leaves)* $($leaves)*) };
        ([add $($steps:tt)*] $($leaves:tt)*) => { parallel!([$($steps)*] $($leaves)* Act("x"),) };
    }
    // 300 is 100101100 in binary.
    let mut tree =
        parallel!([double double double add double double add double add double double] Act("x"),);
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, ""), "x ".repeat(300) + "=> Running");
    assert_eq!(world.tick(&mut tree, "x=S"), "x ".repeat(257) + &"-x ".repeat(43) + "=> Success");
    assert_eq!(world.tick(&mut tree, "x=F"), "x ".repeat(44) + "=> Failure");
}

#[test]
fn literal_counts_on_both_sides_of_a_byte_are_exact() {
    fn rounds(mut tree: impl Node<u32>) -> u32 {
        let mut rounds = 0;
        while tree.tick(&mut rounds) == Status::Running {}
        rounds
    }
    let count = |rounds: &mut u32| *rounds += 1;
    assert_eq!(rounds(bt! { repeat(255) < count > }), 255);
    assert_eq!(rounds(bt! { repeat(256) < count > }), 256);
    assert_eq!(rounds(bt! { repeat(257) < count > }), 257);
}

#[test]
fn a_clock_that_moves_within_a_tick_does_not_expire_a_timeout_that_has_just_started() {
    struct Racing(std::cell::Cell<Duration>);

    impl bt_core::Clock for Racing {
        fn now(&self) -> Duration {
            self.0.replace(self.0.get().saturating_add(Duration::from_secs(9)))
        }
    }

    for start in [Duration::ZERO, Duration::MAX] {
        let mut tree = bt! { for Racing: timeout(Duration::from_secs(1)) < |_| Status::Running > };
        let clock = &mut Racing(start.into());
        assert_eq!([tree.tick(clock), tree.tick(clock)], [Status::Running, Status::Failure]);
    }
}
