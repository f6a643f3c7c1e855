//! Cancels and clean-ups that take time, and what waits for them.
//!
//! In a transcript, `~arm` is a call of `stopping`. It is true until the answer `~arm=S`.

use std::future::{pending, poll_fn};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::task::Poll;

use bt_core::{
    Children, Control, Deadline, Node, Producer, Status, Utility, Wait, bt, delegate_node,
};

use crate::world::{Act, World, a, b, first, go, in_both_forms, ms, poll, stay, world_with};

/// An [`Act`] whose cancel takes time.
#[derive(Clone, Copy)]
pub struct Slow(pub &'static str);

impl Node<World> for Slow {
    fn tick(&mut self, world: &mut World) -> Status {
        world.poll(self.0)
    }

    fn halt(&mut self, world: &mut World) {
        world.note(format!("-{}", self.0));
    }

    fn stopping(&mut self, world: &mut World) -> bool {
        world.poll(&format!("~{}", self.0)) == Status::Running
    }

    fn next_deadline(&self) -> Deadline {
        Deadline::OnWake
    }
}

impl Producer<World> for Slow {
    type Output = u32;

    fn poll(&mut self, world: &mut World) -> Poll<u32> {
        if self.tick(world) == Status::Running { Poll::Pending } else { Poll::Ready(7) }
    }

    fn halt(&mut self, world: &mut World) {
        Node::halt(self, world);
    }

    fn stopping(&mut self, world: &mut World) -> bool {
        Node::stopping(self, world)
    }
}

pub fn arm(world: &mut World) -> Slow {
    Slow(world.start("arm").0)
}

pub fn tidy(world: &mut World) -> Act {
    world.start("tidy")
}

fn cut(world: &mut World) {
    world.note("cut");
}

/// Ticks `tree` once for each pair, with its answers, and expects its transcript.
#[track_caller]
pub fn play(world: &mut World, tree: &mut impl Node<World>, ticks: &[(&'static str, &str)]) {
    for (index, (answers, expected)) in ticks.iter().enumerate() {
        assert_eq!(world.tick(tree, answers), *expected, "in tick {}", index + 1);
    }
}

/// The same in a new world.
#[track_caller]
pub fn expect(mut tree: impl Node<World>, ticks: &[(&'static str, &str)]) {
    play(&mut World::default(), &mut tree, ticks);
}

/// The transcript of one call of `stopping`.
fn step(world: &mut World, tree: &mut impl Node<World>, answers: &'static str) -> String {
    world.set(answers);
    let is_stopping = tree.stopping(world);
    world.note(format!("=> {is_stopping}"));
    world.transcript()
}

/// For a tree that runs `arm` while the number is 0, and `go` when it is 1.
#[track_caller]
fn go_waits_for_arm(mut tree: impl Node<World>) {
    let world = &mut World::default();
    play(world, &mut tree, &[("", "+arm arm => Running")]);
    world.number = 1;
    let ticks = [
        ("", "-arm ~arm => Running"),
        ("", "~arm => Running"),
        ("~arm=S", "~arm +go go => Running"),
        ("", "go => Running"),
    ];
    play(world, &mut tree, &ticks);
}

fn turned(world: &World) -> bool {
    world.number == 1
}

#[test]
fn a_task_waits_for_what_it_displaces_under_each_word() {
    in_both_forms!(
        go_waits_for_arm,
        reactive_fallback < sequence* < turned, go as Act >, arm as Slow >
    );
    go_waits_for_arm(bt! { reactive_sequence < fallback* < invert < turned >, go >, arm > });
    go_waits_for_arm(bt! { reactive_if < turned, go, arm > });
    go_waits_for_arm(bt! { reactive_if < invert < turned >, arm, go > });
    go_waits_for_arm(bt! { reactive_match(turned) < true => go, false => arm > });
    go_waits_for_arm(bt! { sequence* < race < turned_up, arm >, go > });
    go_waits_for_arm(bt! { sequence* < parallel(success = 1) < turned_up, arm >, go > });
    go_waits_for_arm(bt! { fallback* < reactive_sequence < invert < turned >, arm >, go > });
    go_waits_for_arm(bt! { for World:
        Utility(|w| if turned(w) { [0.0, 1.0] } else { [1.0, 0.0] }) < arm, go >
    });
}

fn turned_up(world: &World) -> Status {
    if turned(world) { Status::Success } else { Status::Running }
}

#[test]
fn a_stop_is_seen_through_every_word() {
    macro_rules! below {
        ($($branch:tt)*) => {
            go_waits_for_arm(bt! { for World: reactive_if < turned, go, $($branch)* > })
        };
    }
    below!(checkpoint_sequence < repeat(2) < retry < once < invert < arm > > > > >);
    below!(timeout(ms(9)) < cooldown(ms(9)) < force_success < preempt < arm > > > >);
    below!(join < match*(turned) < _ => if* < |_| true, arm > > >);
    below!(sequence* < let list = |_| [1], for _item in list < focus(|w| w) < arm > > >);
    below!(sequence* < let _pose = await arm, a >);
    below!(pause_while(|_| false) < arm >);
}

#[test]
fn a_stop_is_seen_through_subtrees_tasks_boxes_and_wrappers() {
    bt! { struct Reach for World: arm as Slow }
    struct Wrapped(Reach);
    impl Node<World> for Wrapped {
        delegate_node!(for World: Self(tree) => tree);
    }
    let boxed = |_: &World| -> Box<dyn Node<World>> { Box::new(Reach::new()) };
    let borrowed: &mut dyn Node<World> = &mut Reach::new();

    go_waits_for_arm(bt! { reactive_if < turned, go, Reach::new() > });
    go_waits_for_arm(bt! { reactive_if < turned, go, |_| Reach::new() > });
    go_waits_for_arm(bt! { reactive_if < turned, go, boxed > });
    go_waits_for_arm(bt! { reactive_if < turned, go, borrowed > });
    go_waits_for_arm(bt! { reactive_if < turned, go, Wrapped(Reach::new()) > });

    let urgent = || bt! { sequence* < turned, go > };
    let slot: Box<dyn Node<World>> = Box::new(urgent());
    go_waits_for_arm(bt! { reactive_fallback < urgent(), arm > });
    go_waits_for_arm(bt! { reactive_fallback < #[allow(late_halt)] slot, arm > });
}

/// Runs the child whose position is the context's number.
struct Pick;

impl Control<World, 2> for Pick {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), children: &mut impl Children<World>, world: &mut World) -> Status {
        children.tick_instead(world.number as usize, world)
    }
}

/// Ticks three children side by side, and halts the first when the number is 1.
struct DropFirst;

impl Control<World, 3> for DropFirst {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), children: &mut impl Children<World>, world: &mut World) -> Status {
        if turned(world) {
            children.halt(0, world);
        } else {
            children.tick(0, world);
        }
        children.tick(1, world);
        children.tick(2, world)
    }
}

#[test]
fn a_control_node_needs_no_code_for_stops() {
    go_waits_for_arm(bt! { Pick < arm, go > });
}

#[test]
fn beside_a_halted_child_only_the_tasks_that_have_started_go_on() {
    let (mut tree, world) = (bt! { DropFirst < arm, go, poll > }, &mut World::default());
    play(world, &mut tree, &[("", "+arm arm +go go poll => Running")]);
    world.number = 1;
    play(
        world,
        &mut tree,
        &[("", "-arm ~arm go => Running"), ("~arm=S", "~arm go poll => Running")],
    );
}

#[test]
fn a_stop_within_one_child_of_a_parallel_does_not_hold_up_the_others() {
    expect(
        bt! { parallel < reactive_if < a, arm, go >, poll > },
        &[("", "a +arm arm poll => Running"), ("a=F", "a -arm ~arm poll => Running")],
    );
}

#[test]
fn a_cancel_that_is_confirmed_at_once_costs_no_tick() {
    expect(
        bt! { reactive_if < a, arm, go > },
        &[("", "a +arm arm => Running"), ("a=F ~arm=S", "a -arm ~arm +go go => Running")],
    );
}

#[test]
fn a_waiting_branch_has_been_chosen() {
    expect(
        bt! { reactive_fallback < sequence* < a, go >, arm > },
        &[
            ("a=F", "a +arm arm => Running"),
            ("a=S", "a -arm ~arm => Running"),
            ("a=F", "~arm => Running"),
            ("~arm=S", "~arm +go go => Running"),
        ],
    );
}

#[test]
fn a_polled_leaf_displaces_with_one_tick_and_then_waits() {
    expect(
        bt! { reactive_fallback < sequence* < a, poll >, arm > },
        &[
            ("a=F", "a +arm arm => Running"),
            ("a=S", "a poll -arm ~arm => Running"),
            ("", "~arm => Running"),
            ("~arm=S", "~arm poll => Running"),
        ],
    );
}

#[test]
fn after_preempt_or_a_command_a_leaf_waits_before_its_first_tick() {
    let ticks =
        |turn| [("a=F", "a +arm arm => Running"), ("a=S", turn), ("~arm=S", "~arm x => Running")];
    expect(
        bt! { reactive_fallback < sequence* < a, preempt < Act("x") > >, arm > },
        &ticks("a -arm ~arm => Running"),
    );
    expect(
        bt! { for World: reactive_fallback < sequence* < a, cut, force_success < |w| w.poll("x") > >, arm > },
        &ticks("a -arm ~arm cut => Running"),
    );
}

#[test]
fn an_emergency_stop_acts_at_once_and_a_task_that_waited_never_starts() {
    expect(
        bt! { reactive_fallback < sequence* < a, cut >, sequence* < b, go >, arm > },
        &[
            ("a=F b=F", "a b +arm arm => Running"),
            ("b=S", "a b -arm ~arm => Running"),
            ("a=S", "~arm a cut => Running"),
            ("~arm=S", "~arm => Success"),
        ],
    );
}

#[test]
fn a_polled_guard_is_still_ticked() {
    expect(
        bt! { reactive_sequence < poll, reactive_if < a, arm, go > > },
        &[
            ("poll=S", "poll a +arm arm => Running"),
            ("a=F", "poll a -arm ~arm => Running"),
            ("", "~arm poll a => Running"),
        ],
    );
}

#[test]
fn a_result_is_kept_back_and_not_decided_again() {
    expect(
        bt! { reactive_sequence < a, arm > },
        &[
            ("", "a +arm arm => Running"),
            ("a=F", "a -arm ~arm => Running"),
            ("a=S", "~arm => Running"),
            ("~arm=S", "~arm => Failure"),
        ],
    );
    expect(
        bt! { race < poll, arm > },
        &[
            ("", "poll +arm arm => Running"),
            ("poll=S", "poll -arm ~arm => Running"),
            ("poll=F ~arm=S", "~arm => Success"),
        ],
    );
}

#[test]
fn a_timeout_fails_when_its_child_has_stopped() {
    let (mut tree, world) = (bt! { timeout(ms(5)) < arm > }, &mut World::default());
    world.tick(&mut tree, "");
    world.now = ms(5);
    play(world, &mut tree, &[("", "-arm ~arm => Running"), ("~arm=S", "~arm => Failure")]);
}

#[test]
fn a_branch_waits_whole_for_its_own_last_run() {
    expect(
        bt! { reactive_if < a, sequence* < b, arm >, go > },
        &[
            ("", "a b +arm arm => Running"),
            ("a=F", "a -arm ~arm => Running"),
            ("a=S", "~arm a => Running"),
            ("~arm=S", "~arm a b +arm arm => Running"),
        ],
    );
}

#[test]
fn a_halted_tree_is_stepped_by_stopping_or_by_its_next_ticks() {
    let (mut tree, world) = (bt! { sequence* < a, arm > }, &mut World::default());
    assert_eq!(step(world, &mut tree, ""), "=> false");
    world.tick(&mut tree, "");
    assert_eq!(world.halt(&mut tree), "-arm ~arm");
    assert_eq!(world.halt(&mut tree), "");
    assert_eq!(step(world, &mut tree, ""), "~arm => true");
    play(world, &mut tree, &[("", "~arm => Running"), ("~arm=S", "~arm a +arm arm => Running")]);
}

#[test]
fn a_slow_clean_up_runs_to_its_end_before_the_result_of_the_body() {
    in_both_forms!(
        |tree| expect(tree, &[
            ("go=F", "+go go +tidy tidy => Running"),
            ("", "tidy => Running"),
            ("tidy=S", "tidy => Failure"),
        ]),
        finally < go as Act, tidy as Act >
    );
}

#[test]
fn a_clean_up_may_be_a_polled_leaf_a_future_or_a_subtree() {
    fn takes_two_ticks(clean_up: impl Node<World>) {
        let mut tree = bt! { for World: reactive_sequence < |w| w.number == 0, clean_up > };
        let world = &mut World::default();
        tree.tick(world);
        world.number = 1;
        assert_eq!(tree.tick(world), Status::Running);
        world.set("poll=S tidy=S");
        assert_eq!(tree.tick(world), Status::Failure);
    }
    let twice = |_: &World| {
        let mut polls = [Poll::Pending, Poll::Ready(())].into_iter();
        poll_fn(move |_| polls.next().unwrap())
    };
    takes_two_ticks(bt! { finally < go, poll > });
    takes_two_ticks(bt! { finally < go, twice > });
    takes_two_ticks(bt! { finally < go, { bt! { sequence* < a, tidy, b > } } > });
    takes_two_ticks(bt! { finally < go, parallel < poll, tidy > > });
}

#[test]
fn clean_ups_follow_the_stop_of_their_body_innermost_first() {
    expect(
        bt! { reactive_if < a, finally < finally < arm, tidy >, b >, go > },
        &[
            ("", "a +arm arm => Running"),
            ("a=F", "a -arm ~arm => Running"),
            ("~arm=S", "~arm +tidy tidy a => Running"),
            ("tidy=S", "tidy b a +go go => Running"),
        ],
    );
}

#[test]
fn a_finally_waits_to_be_entered_only_if_its_clean_up_can_take_time() {
    let ticks = |turn| [("", "a +arm arm => Running"), ("a=F", turn)];
    expect(
        bt! { reactive_if < a, arm, finally < sequence* < cut, go >, b > > },
        &ticks("a -arm ~arm cut => Running"),
    );
    expect(
        bt! { reactive_if < a, arm, finally < sequence* < cut, go >, tidy > > },
        &ticks("a -arm ~arm => Running"),
    );
    expect(
        bt! { reactive_if < a, arm, finally < sequence* < cut, go >, repeat(2) < b > > > },
        &ticks("a -arm ~arm => Running"),
    );
}

#[test]
fn a_halt_does_not_interrupt_a_clean_up_but_a_timeout_in_it_does() {
    let mut tree = bt! { finally < a, timeout(ms(5)) < tidy > > };
    let world = &mut World::default();
    play(world, &mut tree, &[("", "a +tidy tidy => Running")]);
    assert_eq!(world.halt(&mut tree), "");
    assert_eq!(step(world, &mut tree, ""), "tidy => true");
    world.now = ms(5);
    assert_eq!(step(world, &mut tree, ""), "-tidy => false");
}

#[test]
fn a_clean_up_sees_the_old_value_and_the_new_one_waits() {
    let mut tree = bt! { for World:
        reactive_sequence < let Some(name) = first, finally < Act(name), |w| w.poll(&format!("put_{name}")) > >
    };
    let world = &mut world_with(&["cup"]);
    play(world, &mut tree, &[("", "first cup => Running")]);
    world.list = vec!["pot"];
    let ticks = [
        ("", "first -cup put_cup => Running"),
        ("", "put_cup first => Running"),
        ("put_cup=S", "put_cup first pot => Running"),
    ];
    play(world, &mut tree, &ticks);
}

#[test]
fn an_arm_that_binds_nothing_does_not_wait_for_the_old_value() {
    let mut tree = bt! { for World:
        reactive_match(|w| w.list.first().copied()) <
            Some(name) => finally < Act(name), |w| w.poll(&format!("put_{name}")) >,
            None => sequence* < cut, go >,
        >
    };
    let world = &mut world_with(&["cup"]);
    play(world, &mut tree, &[("", "cup => Running")]);
    world.list.clear();
    let ticks = [("", "-cup put_cup cut => Running"), ("put_cup=S", "put_cup +go go => Running")];
    play(world, &mut tree, &ticks);
}

#[test]
fn only_a_value_that_a_clean_up_reads_outlives_the_halt() {
    let (read, unread) = (Rc::new(()), Rc::new(()));
    let mut tree = bt! { for World: sequence* <
        let kept = |_| Rc::clone(&read),
        finally <
            sequence* < let _dropped = |_| Rc::clone(&unread), arm >,
            |w| w.note(format!("{}", Rc::strong_count(kept))),
        >,
    > };
    let (world, counts) = (&mut World::default(), || [&read, &unread].map(Rc::strong_count));
    world.tick(&mut tree, "");
    world.halt(&mut tree);
    assert_eq!(counts(), [2, 1]);
    assert_eq!(step(world, &mut tree, "~arm=S"), "~arm 2 => false");
    assert_eq!(counts(), [1, 1]);
}

#[test]
fn reset_cuts_stops_short() {
    let mut tree = bt! { finally < finally < arm, tidy >, stay > };
    let world = &mut World::default();
    world.tick(&mut tree, "");
    tree.reset(world);
    assert_eq!(world.transcript(), "-arm ~arm +tidy tidy -tidy +stay stay -stay");
    assert_eq!(step(world, &mut tree, ""), "=> false");

    play(world, &mut tree, &[("arm=S", "+arm arm +tidy tidy => Running")]);
    tree.reset(world);
    assert_eq!(world.transcript(), "-tidy +stay stay -stay");
}

#[test]
fn after_a_panic_a_halt_begins_the_stops() {
    let mut tree = bt! { for World: finally < parallel < arm, |_| -> bool { panic!() } >, tidy > };
    let world = &mut World::default();
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(world))).is_err());
    assert_eq!(world.halt(&mut tree), "+arm arm -arm ~arm");
    assert_eq!(step(world, &mut tree, "~arm=S"), "~arm +tidy tidy => true");
    assert_eq!(step(world, &mut tree, "tidy=S"), "tidy => false");
}

#[test]
fn a_stopping_leaf_needs_every_tick() {
    let (mut tree, world) = (bt! { arm }, &mut World::default());
    world.tick(&mut tree, "");
    assert_eq!(tree.next_deadline(), Deadline::OnWake);
    world.halt(&mut tree);
    assert_eq!(tree.next_deadline(), Deadline::EveryTick);
}

#[test]
fn the_deadline_of_a_clean_up_counts() {
    let mut tree = bt! { for World: sequence* <
        timeout(ms(5)) < finally < |_| pending::<()>(), Wait(ms(30)) > >,
        go,
    > };
    let world = &mut World::default();
    world.tick(&mut tree, "");
    world.now = ms(5);
    world.tick(&mut tree, "");
    assert_eq!(tree.next_deadline(), Deadline::At(ms(35)));
    world.halt(&mut tree);
    assert_eq!(tree.next_deadline(), Deadline::At(ms(35)));
}

#[test]
fn stops_and_pauses_allocate_nothing() {
    struct Brake(u32);
    impl Node<u32> for Brake {
        fn tick(&mut self, _: &mut u32) -> Status {
            Status::Running
        }

        fn stopping(&mut self, _: &mut u32) -> bool {
            self.0 -= 1;
            self.0 > 0
        }
    }
    let mut clean_ups = 0;
    let allocations = allocation_counter::measure(|| {
        let tree = bt! { for u32: pause_while(|time| time.is_multiple_of(7)) < reactive_if <
            |time| *time % 20 < 10,
            finally < |_| Brake(3), repeat(2) < |_| clean_ups += 1 > >,
            |_| Brake(2),
        > > };
        let mut time = 0;
        let mut runner = bt_core::Runner::new(tree, &mut time);
        for _ in 0..45 {
            runner.tick();
            *runner.context += 1;
        }
        runner.shut_down(|_| {});
    });
    assert_eq!((allocations.count_total, clean_ups), (0, 6));
}

#[test]
fn a_tree_in_which_a_leaf_is_stopping_differs_from_an_idle_one() {
    #[derive(PartialEq, Hash)]
    struct Arm;

    impl Node<World> for Arm {
        fn tick(&mut self, _: &mut World) -> Status {
            Status::Running
        }

        fn stopping(&mut self, world: &mut World) -> bool {
            world.poll("~arm") == Status::Running
        }
    }

    bt! { #[derive(PartialEq, Hash)] struct Reach for World: Arm }
    let hash = |tree: &Reach| BuildHasherDefault::<DefaultHasher>::new().hash_one(tree);
    let is_new = |tree: &Reach| [*tree == Reach::new(), hash(tree) == hash(&Reach::new())];
    let (mut tree, mut world) = (Reach::new(), World::default());
    world.tick(&mut tree, "");
    world.halt(&mut tree);
    assert_eq!(is_new(&tree), [false; 2]);
    world.set("~arm=S");
    assert!(!tree.stopping(&mut world));
    assert_eq!(is_new(&tree), [true; 2]);
}

#[test]
fn a_stop_that_begins_in_an_observed_subtree_goes_on() {
    let (mut inner, mut ignore) = (bt! { reactive_if < a, arm, go > }, |_| {});
    expect(
        bt! { for World: invert < { inner.observed(&mut ignore) } > },
        &[
            ("", "a +arm arm => Running"),
            ("a=F", "a -arm ~arm => Running"),
            ("~arm=S", "~arm a +go go => Running"),
        ],
    );
}

#[test]
fn a_later_child_goes_on_where_it_waits() {
    expect(
        bt! { reactive_sequence < a, reactive_sequence < b, arm > > },
        &[
            ("", "a b +arm arm => Running"),
            ("b=F", "a b -arm ~arm => Running"),
            ("b=S ~arm=S", "~arm a => Failure"),
        ],
    );
    expect(
        bt! { reactive_if < a, arm, sequence* < b, finally < go, tidy > > > },
        &[
            ("", "a +arm arm => Running"),
            ("a=F", "a -arm ~arm b => Running"),
            ("~arm=S", "~arm a +go go => Running"),
        ],
    );
}
