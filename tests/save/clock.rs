//! A program whose clock restarts.

use std::task::Poll;
use std::time::Duration;

use bt_core::{Children, Control, Node, Producer, Shift, Status, TickClock, Ticks, Wait, bt, save};
use serde::{Deserialize, Serialize};

use crate::world::{Rest, World, alarm, note};
use crate::{patch, versions};

const UPTIME: Duration = Duration::from_hours(8);
const TEN: Duration = Duration::from_secs(10);

/// A leaf with a deadline of its own.
#[derive(Serialize, Deserialize)]
struct Until(Duration);

impl Node<World> for Until {
    fn tick(&mut self, world: &mut World) -> Status {
        if world.now < self.0 { Status::Running } else { Status::Success }
    }

    fn shift_clock(&mut self, shift: Shift) {
        self.0 = shift.apply(self.0);
    }
}

/// The same, for a value.
#[derive(Serialize, Deserialize)]
struct Answer(Duration);

impl Producer<World> for Answer {
    type Output = u8;

    fn poll(&mut self, world: &mut World) -> Poll<u8> {
        if world.now < self.0 { Poll::Pending } else { Poll::Ready(0) }
    }

    fn shift_clock(&mut self, shift: Shift) {
        self.0 = shift.apply(self.0);
    }
}

/// The same, on the counter.
#[derive(Serialize, Deserialize)]
struct UntilTick(u32);

impl Node<World> for UntilTick {
    fn tick(&mut self, world: &mut World) -> Status {
        if world.ticks() == self.0 { Status::Success } else { Status::Running }
    }

    fn shift_clock(&mut self, shift: Shift) {
        self.0 = shift.apply_to_ticks(self.0);
    }
}

/// A control node with a deadline of its own.
#[derive(Serialize, Deserialize)]
struct Within(Duration);

impl Control<World> for Within {
    type State = Option<Duration>;
    const INITIAL: Self::State = None;

    fn tick(
        &self,
        end: &mut Self::State,
        child: &mut impl Children<World>,
        world: &mut World,
    ) -> Status {
        if world.now < *end.get_or_insert(world.now + self.0) {
            child.tick(0, world)
        } else {
            Status::Failure
        }
    }

    fn shift_clock(&self, end: &mut Self::State, shift: Shift) {
        *end = end.map(|end| shift.apply(end));
    }
}

/// Each tree is ticked at `UPTIME` and 4 s later with the alarm on, and must then take 6 s more.
macro_rules! six_seconds_left {
    ($($test:ident: $tree:tt)*) => {$(
        #[test]
        fn $test() {
            versions! { Tree: $tree; }
            let (mut tree, mut world) = (Tree::new(), World { now: UPTIME, ..World::default() });
            tree.tick(&mut world);
            (world.now, world.alarm) = (UPTIME + Duration::from_secs(4), true);
            assert_eq!(tree.tick(&mut world), Status::Running);
            for start in [Duration::ZERO, 2 * UPTIME] {
                let (mut loaded, mut later) = (patch::<Tree>(&tree), World::default());
                save::shift_clock(&mut loaded, world.now, start);
                later.now = start;
                save::shift_ticks(&mut loaded, world.ticks(), later.ticks());
                let waited = (0..20).find(|&seconds| {
                    later.now = start + Duration::from_secs(seconds);
                    loaded.tick(&mut later) != Status::Running
                });
                assert_eq!(waited, Some(6));
            }
        }
    )*};
}

bt! { #[derive(Serialize, Deserialize)] struct Gun for World: cooldown(TEN) < note > }
bt! {
    #[derive(Serialize, Deserialize)]
    struct Holding(holds: bool) < action > for World: pause_while(|world| world.alarm && holds) < action >
}

six_seconds_left! {
    a_timeout_is_shifted: [timeout(TEN) < |_| Status::Running >]
    so_is_a_wait: [Wait(TEN)]
    so_is_a_timeout_in_ticks: [timeout(Ticks(10)) < |_| Status::Running >]
    so_is_a_wait_in_ticks: [Wait(Ticks(10))]
    so_is_the_delay_of_a_retry: [retry(2, delay = TEN) < |_| false >]
    so_is_a_rate_limit: [repeat(2) < rate_limit(Ticks(10)) < note > >]
    so_is_a_cooldown_from_the_start: [retry < sequence* < cooldown(TEN, from_start = true) < note >, |world| world.now != UPTIME > >]
    a_paused_delay_keeps_the_time_that_is_left: [pause_while(alarm) < retry(2, delay = TEN) < |_| false > >]
    so_is_a_task_that_is_a_subtree: [|_| Rest::new(10)]
    so_is_the_cooldown_of_an_idle_subtree: [retry < sequence* < Gun::new(), |world| world.now != UPTIME > >]
    so_is_a_leaf_that_takes_part: [|world| Until(world.now + TEN)]
    so_is_one_that_counts_ticks: [|world| UntilTick(world.ticks().wrapping_add(10))]
    so_is_a_producer: [sequence* < let _answer: u8 = await |world| Answer(world.now + TEN), note >]
    so_is_a_timer_below_a_control_node: [Within(Duration::MAX / 2) < Wait(TEN) >]
    so_is_one_in_a_template_that_mentions_a_value: [sequence* < let holds: bool = |_| false, Holding(holds) < Wait(TEN) > >]
    unless_that_has_paused_it: [sequence* < let holds: bool = |_| true, Holding(holds) < Wait(TEN) > >]
    so_is_a_control_node_that_mentions_a_value: [sequence* < let ten: Duration = |_| TEN, Within(ten) < |_| Status::Running > >]
    a_paused_timer_keeps_the_time_that_is_left: [pause_while(alarm) < Rest::new(10) >]
    a_clean_up_below_a_pause_is_not_paused: [pause_while(alarm) < finally < note, Wait(TEN) > >]
}
