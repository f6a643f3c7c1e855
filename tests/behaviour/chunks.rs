//! A large tree is cut into chunks, which must change nothing. Here they divide a reactive node.

use bt_core::inspect::Event;
use bt_core::{Node, bt};

use crate::stops::{Slow, arm};
use crate::world::{World, a, b, poll};

fn leg(world: &mut World) -> Slow {
    Slow(world.start("leg").0)
}

/// Each `$padding` fails without a call.
macro_rules! tree {
    ($($padding:tt)*) => {
        bt! { for World: #[allow(starvation, late_halt)] reactive_fallback <
            reactive_sequence < a, if* < b, |w| w.note("set"), poll > >,
            sequence* < b, leg >,
            $($padding)* $($padding)* $($padding)* $($padding)*
            Slow("eye"),
            invert < arm >,
            Slow("ear"),
        > }
    };
}

#[rustfmt::skip]
const ANSWERS: [&str; 29] = [
    "a=S", "a=F", "a=F", "b=S", "b=F", "b=F", "poll=R", "poll=F", "poll=S",
    "leg=R", "leg=F", "~leg=R", "~leg=S", "eye=R", "eye=S", "eye=F", "eye=F", "~eye=R", "~eye=S",
    "arm=R", "arm=S", "arm=S", "arm=F", "~arm=R", "~arm=S", "ear=R", "ear=F", "~ear=R", "~ear=S",
];

/// The calls, the events and the delays of each of some random ticks and halts.
fn history(mut tree: impl Node<World>) -> Vec<String> {
    let (mut rng, mut world) = (fastrand::Rng::with_seed(1), World::default());
    let step = |_| {
        (0..3).for_each(|_| world.set(rng.choice(ANSWERS).unwrap()));
        let mut lines = Vec::new();
        let mut observer = |event: Event| lines.push(event.to_string());
        let watched = &mut tree.observed(&mut observer);
        let calls = if rng.u8(..20) == 0 { world.halt(watched) } else { world.tick(watched, "") };
        lines.extend(tree.outline().to_string().lines().map(String::from));
        lines.retain(|line| !["once", "pad"].iter().any(|padding| line.contains(padding)));
        calls + "\n" + &lines.join("\n")
    };
    (0..11_000).map(step).collect()
}

#[test]
fn a_reactive_node_stops_and_waits_as_if_it_were_whole() {
    let cut = tree! {
        once < once < once < once < once < once < once < once < once < once < once <
        once < once < once < once < once < once < once < once < once < once < once <
            pad: |_| false
        >>>>>>>>>>>>>>>>>>>>>>,
    };
    for (step, (cut, whole)) in history(cut).iter().zip(&history(tree!())).enumerate() {
        assert_eq!(cut, whole, "step {step}");
    }
}
