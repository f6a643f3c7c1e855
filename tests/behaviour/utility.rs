//! `Utility`.

use bt_core::{Utility, bt};

use crate::world::{Act, World, go};

const NAN: f32 = f32::NAN;

fn assert_ticks(steps: &[([f32; 3], &str)]) {
    let mut tree = bt! { Utility(|w: &World| w.scores) < Act("x"), Act("y"), go > };
    let mut world = World::default();
    for &(scores, expected) in steps {
        world.scores = scores;
        assert_eq!(world.tick(&mut tree, ""), expected, "with {scores:?}");
    }
}

#[test]
fn the_best_child_runs_once_the_one_before_is_halted() {
    assert_ticks(&[
        ([0.1, 0.9, 0.5], "y => Running"),
        ([0.1, 0.6, 0.5], "y => Running"),
        ([0.1, 0.4, 0.5], "-y +go go => Running"),
        ([-1.0, -2.0, -3.0], "-go x => Running"),
    ]);
}

#[test]
fn a_tie_goes_to_the_running_child_and_else_to_the_first() {
    assert_ticks(&[
        ([0.0, 1.0, 1.0], "y => Running"),
        ([1.0, 1.0, 1.0], "y => Running"),
        ([1.0, 0.0, 1.0], "-y x => Running"),
    ]);
}

#[test]
fn nan_rules_a_child_out() {
    assert_ticks(&[
        ([NAN, f32::NEG_INFINITY, NAN], "y => Running"),
        ([0.0, NAN, NAN], "-y x => Running"),
        ([NAN, NAN, NAN], "-x => Failure"),
        ([NAN, NAN, NAN], "=> Failure"),
    ]);
}

#[test]
fn it_gives_the_result_of_the_best_child_and_tries_no_other() {
    let mut tree = bt! { Utility(|_: &World| [1.0, 2.0]) < Act("x"), Act("y") > };
    let mut world = World::default();
    assert_eq!(world.tick(&mut tree, "y=F"), "y => Failure");
    assert_eq!(world.tick(&mut tree, "y=S"), "y => Success");
}

#[test]
fn the_closure_takes_its_type_from_the_tree() {
    bt! { struct Named(bias: f32) for World: Utility(|w| [w.scores[0], bias]) < |_| true, |_| false > }
    let mut inline = bt! { for World: Utility(|w| [w.scores[0], 0.5]) < |_| true, |_| false > };
    let (mut named, mut world) = (Named::new(0.5), World::default());
    for (score, expected) in [(0.9, "=> Success"), (0.1, "=> Failure")] {
        world.scores[0] = score;
        assert_eq!(world.tick(&mut inline, "").trim(), expected);
        assert_eq!(world.tick(&mut named, "").trim(), expected);
    }
}
