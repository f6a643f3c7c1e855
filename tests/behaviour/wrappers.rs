//! Users' types around trees.

use std::future::pending;
use std::task::Waker;

use bt_core::inspect::Event;
use bt_core::{Children, Control, Deadline, Node, Status, bt, delegate_node, tick_with_waker};

use crate::world::{Act, Tally, World, a, go, stay};

/// Forwards only the documented methods.
struct ByHand<N>(N);

impl<N: Node<World>> Node<World> for ByHand<N> {
    fn tick(&mut self, world: &mut World) -> Status {
        self.0.tick(world)
    }

    fn next_deadline(&self) -> Deadline {
        self.0.next_deadline()
    }
}

struct Newtype<N>(N);

impl<C, N: Node<C>> Node<C> for Newtype<N> {
    delegate_node!(for C: Self(tree) => tree);
}

enum Choice<'a, N> {
    Plain(Act),
    Borrowed(&'a mut dyn Node<World>),
    Own { tree: N },
}

impl<N: Node<World>> Node<World> for Choice<'_, N> {
    delegate_node!(for World: Self::Plain(tree) | Self::Borrowed(tree) | Self::Own { tree } => tree);
}

struct Pass;

impl<C> Control<C> for Pass {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), child: &mut impl Children<C>, ctx: &mut C) -> Status {
        child.tick(0, ctx)
    }

    fn next_deadline(&self, (): &(), child: Deadline) -> Deadline {
        child
    }
}

bt! { struct Errand for World: sequence* < a, go as Act > }

/// The calls, events and running paths of a run in which `subtree` displaces a task.
fn story(subtree: impl Node<World>) -> [String; 3] {
    let mut tree = bt! { #[allow(late_halt)] reactive_fallback < subtree, stay > };
    let (mut world, mut events) = (World::default(), String::new());
    let mut observer = |event: Event| events.extend([event.to_string(), ", ".to_owned()]);
    world.tick(&mut tree.observed(&mut observer), "a=F");
    let calls = world.tick(&mut tree.observed(&mut observer), "a=S");
    let running = tree.running().to_string();
    let halts = world.halt(&mut tree.observed(&mut observer));
    [format!("{calls} {halts}"), running, events]
}

fn never() -> impl Node<World> {
    bt! { |_: &World| pending::<()>() }
}

fn deadline_with_a_waker(tree: &mut impl Node<World>) -> Deadline {
    tick_with_waker(tree, &mut World::default(), Waker::noop());
    tree.next_deadline()
}

#[test]
fn a_delegate_is_the_tree_that_it_holds() {
    let bare = story(Errand::new());
    assert_eq!(bare[0], "a -stay +go go => Running -go");
    assert_eq!(story(Newtype(Errand::new())), bare);
    assert_eq!(story(Choice::Own { tree: Errand::new() }), bare);
    assert_eq!(story(Choice::<Act>::Borrowed(&mut Newtype(Errand::new()))), bare);
}

#[test]
fn a_delegate_passes_on_a_plain_tick_and_halt_and_forgets() {
    let (mut plain, mut world) = (Choice::<Act>::Plain(Act("x")), World::default());
    assert_eq!(world.tick(&mut plain, ""), "x => Running");
    assert_eq!(world.halt(&mut plain), "-x");
    let mut tree = bt! { Newtype(Tally(7)) };
    tree.reset(&mut world);
    assert_eq!(world.tick(&mut tree, ""), "#1 => Success");
}

#[test]
fn a_control_node_keeps_the_order_of_halts_and_the_path() {
    let [calls, running, _] = story(bt! { for World: Pass < Errand::new() > });
    assert_eq!(calls, "a -stay +go go => Running -go");
    assert!(running.ends_with("Pass › Errand::new() › sequence*[1] › go"), "{running}");
}

#[test]
fn the_waker_reaches_a_future_through_both() {
    assert_eq!(deadline_with_a_waker(&mut Newtype(never())), Deadline::OnWake);
    assert_eq!(deadline_with_a_waker(&mut bt! { for World: Pass < never() > }), Deadline::OnWake);
}

#[test]
fn a_future_that_was_last_polled_without_a_waker_asks_for_every_tick() {
    assert_eq!(deadline_with_a_waker(&mut bt! { ByHand(never()) }), Deadline::EveryTick);

    let mut tree = never();
    assert_eq!(deadline_with_a_waker(&mut tree), Deadline::OnWake);
    tree.tick(&mut World::default());
    assert_eq!(tree.next_deadline(), Deadline::EveryTick);
    assert_eq!(deadline_with_a_waker(&mut tree), Deadline::OnWake);
}

#[test]
fn a_delegate_takes_arms_as_a_match_does() {
    struct Npc<'a>(&'a mut u32);
    bt! { struct Add(amount: u32) for Npc<'_>: |npc| *npc.0 += amount }

    enum Mood {
        Calm(Add),
        Keen(Add),
        Wild { tree: Add },
    }

    impl<'a> Node<Npc<'a>> for Mood {
        delegate_node! { for Npc<'a>:
            | Self::Calm(add) | Self::Keen(add) => add,
            Self::Wild { tree } => tree,
        }
    }

    let mut sum = 0;
    for mut mood in
        [Mood::Calm(Add::new(1)), Mood::Keen(Add::new(2)), Mood::Wild { tree: Add::new(4) }]
    {
        mood.tick(&mut Npc(&mut sum));
    }
    assert_eq!(sum, 7);
}
