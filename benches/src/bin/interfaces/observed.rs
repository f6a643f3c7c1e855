//! A tree that reports to an observer, beside a machine that sends the same events itself.

use std::hint::black_box;

use bt_core::Status::{Failure, Running};
use bt_core::inspect::{Change, Event, NodeInfo, Observer};
use bt_core::{Node, Status, bt};
use harness::Workload;
use suites::World;
use suites::agents::single;
use suites::by_hand::Machine;
use suites::leaves::inlined::{phase, work};

fn tree() -> impl Node<World> {
    bt! { reactive_sequence < phase::<16, 14>, work::<3, 4> > }
}

/// Folds the events of one tick into the checksum.
#[inline]
fn watch(world: &mut World, tick: impl FnOnce(&mut dyn Observer, &mut World) -> Status) -> Status {
    let mut hash = 0_u32;
    let mut observer = |event: Event| {
        let change = match event.change {
            Change::Result(status) => status as u32,
            Change::Start => 3,
            Change::Halt => 4,
            Change::Delay(_) | Change::Stopped => 5,
        };
        hash = hash.rotate_left(3) ^ change;
        black_box(&event);
    };
    let status = tick(black_box(&mut observer), world);
    world.acc += u64::from(hash);
    status
}

struct ByHand {
    nodes: [NodeInfo; 3],
    running: bool,
}

impl ByHand {
    fn new() -> Self {
        let mut nodes = Vec::new();
        tree().outline().for_each(|path| nodes.push(path.node()));
        Self { nodes: nodes.try_into().expect("the tree has three nodes"), running: false }
    }

    #[inline]
    fn tick(&mut self, observer: &mut dyn Observer, world: &mut World) -> Status {
        let [root, guard, leaf] = &self.nodes;
        let mut send = |node: &NodeInfo, change| observer.event(Event { node: *node, change });
        if !self.running {
            send(root, Change::Start);
        }
        send(guard, Change::Start);
        let holds = phase::<16, 14>(world);
        send(guard, Change::Result(holds.into()));
        let mut status = Failure;
        if holds {
            if !self.running {
                send(leaf, Change::Start);
            }
            status = work::<3, 4>(world);
            send(leaf, Change::Result(status));
        } else if self.running {
            send(leaf, Change::Halt);
        }
        send(root, Change::Result(status));
        self.running = status == Running;
        status
    }
}

pub fn workload() -> Workload {
    fn observed(tree: &mut impl Node<World>, world: &mut World) -> Status {
        watch(world, |observer, world| tree.observed(observer).tick(world))
    }
    fn by_hand(machine: &mut ByHand, world: &mut World) -> Status {
        watch(world, |observer, world| machine.tick(observer, world))
    }
    let contenders = vec![
        single("hand-written", || Machine(ByHand::new(), by_hand)),
        single("bt!", || Machine(tree(), observed)),
    ];
    Workload::new("observed", contenders)
}
