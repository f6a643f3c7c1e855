//! `focus`.

use std::future::ready;

use bt_core::{Node, Status, bt};

use crate::world::{Act, World, a, go, stay};

#[derive(Default)]
struct Robot {
    arms: [World; 2],
    alarm: bool,
    log: Vec<&'static str>,
}

struct Drive;

impl Node<Robot> for Drive {
    fn tick(&mut self, _: &mut Robot) -> Status {
        Status::Running
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.arms[0].note("-drive");
    }
}

fn left(robot: &mut Robot) -> &mut World {
    &mut robot.arms[0]
}

fn calls(tree: &mut impl Node<Robot>, robot: &mut Robot) -> String {
    tree.tick(robot);
    robot.arms.each_mut().map(World::transcript).join("|")
}

#[test]
fn a_subtree_runs_over_a_part_of_the_context() {
    bt! { struct Grasp for World: sequence* < a, go as Act > }
    bt! { struct Untyped for Robot: focus(|r| &mut r.arms[0]) < Grasp::new() > }
    bt! { struct Typed for Robot: focus(left as &mut World) < sequence* < |w| w.check("a"), go as Act > > }
    fn test(mut tree: impl Node<Robot>) {
        let mut robot = Robot::default();
        assert_eq!(calls(&mut tree, &mut robot), "a +go go|");
        assert!(tree.running().to_string().ends_with("go"), "{}", tree.running());
        tree.halt(&mut robot);
        assert_eq!(robot.arms[0].transcript(), "-go");
    }
    test(Untyped::new());
    test(Typed::new());
    test(bt! { focus(left) < Grasp::new() > });
    test(bt! { for Robot: focus(|r| &mut r.arms[0]) < sequence* < |w| w.check("a"), go > > });
}

#[test]
fn a_focus_with_a_task_in_it_makes_way_first() {
    let mut tree = bt! { for Robot: reactive_fallback < sequence* < |r| r.alarm, focus(left) < stay > >, |_| Drive > };
    let mut robot = Robot::default();
    calls(&mut tree, &mut robot);
    robot.alarm = true;
    assert_eq!(calls(&mut tree, &mut robot), "-drive +stay stay|");
}

#[test]
fn a_focus_on_a_condition_displaces_nothing() {
    let mut tree = bt! { for Robot: reactive_sequence < focus(left) < a >, |r| { r.log.push("start"); Drive } > };
    let mut robot = Robot::default();
    assert_eq!([(); 2].map(|()| calls(&mut tree, &mut robot)), ["a|", "a|"]);
    assert_eq!(robot.log, ["start"]);
}

#[test]
fn values_reach_into_a_focus_and_its_function() {
    macro_rules! check {
        ($($tree:tt)*) => {
            bt! { struct Named for Robot: $($tree)* }
            let mut robot = Robot::default();
            robot.arms[0].set("x=S");
            assert_eq!(calls(&mut bt! { for Robot: $($tree)* }, &mut robot), "x|y");
            assert_eq!(calls(&mut Named::new(), &mut robot), "x|y");
        };
    }
    check!(for (arm, name) in [(0, "x"), (1, "y")] < focus(|r| &mut r.arms[arm]) < Act(name) > >);
}

#[test]
fn a_generic_tree_may_have_a_focus_and_an_await_below_a_guard() {
    struct Count;
    impl Node<u32> for Count {
        fn tick(&mut self, count: &mut u32) -> Status {
            *count += 1;
            Status::Success
        }
    }
    bt! {
        struct Tree<N: Node<World>>(action: N) for World: reactive_sequence <
            |w| w.number == 0,
            sequence* <
                let _one: u8 = await |_| ready(1),
                await |_| ready(true),
                focus(|w| -> &mut u32 { &mut w.number }) < Count >,
                action,
            >,
        >
    }
    let mut world = World::default();
    assert_eq!(world.tick(&mut Tree::new(Act("x")), ""), "x => Running");
    assert_eq!(world.number, 1);
}
