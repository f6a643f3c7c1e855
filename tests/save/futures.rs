//! A mission whose actions are futures.

use std::future::poll_fn;
use std::task::Poll;

use bt_core::{Node, Status, bt};
use serde::{Deserialize, Serialize};

use crate::world::{World, note};
use crate::{log_of, notes, patch, patch_compactly, ticked, versions};

/// Takes two ticks.
fn drive(world: &mut World, goal: u32) -> impl Future<Output = bool> + use<> {
    world.log.push(format!("to {goal}"));
    let mut has_waited = false;
    poll_fn(move |_| {
        if std::mem::replace(&mut has_waited, true) { Poll::Ready(true) } else { Poll::Pending }
    })
}

fn dock(world: &mut World) -> impl Future<Output = bool> + use<> {
    drive(world, 0)
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct Mission(goals: Vec<u32>) for World:
    finally < sequence* < for goal in goals < await |world| drive(world, goal) >, await dock >, note >
}

#[test]
fn a_running_future_starts_afresh_and_the_rest_goes_on() {
    let old = ticked(Mission::new(vec![4, 7]), 2);
    for mut new in [patch::<Mission>(&old), patch_compactly(&old).unwrap()] {
        assert_eq!(notes(&mut new), ["await |world| drive(world, goal)"]);
        assert_eq!(log_of(&mut new, &mut World::default(), 3), ["to 7", "to 0", "note"]);
    }
}

#[test]
fn so_does_a_task_without_the_traits_whose_halt_is_reported() {
    struct Call;

    impl Node<World> for Call {
        fn tick(&mut self, _: &mut World) -> Status {
            Status::Running
        }
    }

    fn call(world: &mut World) -> Call {
        world.log.push("call".into());
        Call
    }

    bt! { #[derive(Serialize, Deserialize)] struct Tree for World: sequence* < note, call as Call > }
    let mut new: Tree = patch(&ticked(Tree::new(), 1));
    assert_eq!(notes(&mut new), ["call!"]);
    assert_eq!(log_of(&mut new, &mut World::default(), 2), ["call"]);
}

#[test]
fn a_future_that_gives_running_is_made_again_as_in_an_inline_tree() {
    fn poll(count: &mut u32) -> impl Future<Output = Status> + use<> {
        *count += 1;
        std::future::ready(if *count < 3 { Status::Running } else { Status::Success })
    }

    bt! { struct Named for u32: await poll }
    let trees: [&mut dyn Node<u32>; 2] = [&mut Named::new(), &mut bt! { await poll }];
    for tree in trees {
        let mut count = 0;
        assert_eq!(
            [(); 3].map(|()| tree.tick(&mut count)),
            [Status::Running, Status::Running, Status::Success]
        );
    }
}

#[test]
fn so_does_one_that_has_lost_the_traits() {
    struct Walk(u32);

    impl Node<World> for Walk {
        fn tick(&mut self, world: &mut World) -> Status {
            crate::world::Walk(self.0).tick(world)
        }
    }

    versions! { Old: [go: |_| crate::world::Walk(9)]; Patched: [go: |_| Walk(9)]; }
    let mut new: Patched = patch(&ticked(Old::new(), 1));
    assert_eq!(log_of(&mut new, &mut World::default(), 1), ["walk 9"]);
}
