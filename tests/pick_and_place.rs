//! The first example shows what it says it shows.

#[expect(dead_code, reason = "its `main` only prints the story")]
#[path = "../examples/pick_and_place.rs"]
mod example;

const STORY: &str = "\
sequence* < battery_ok, deliver() >
skips the steps that have finished, so it misses the drop:

  tick  battery  result   what ran
     1      90%  Running  battery_ok? yes, detect, plan
     2      90%  Running  plan, drive 1/1, drive 2/3
     3      90%  Running  drive 3/3, pick, drive 4/7
     4      90%  Running  drive 5/7
     5      10%  Running  drive 6/7
     6      10%  Success  drive 7/7, place

reactive_sequence < battery_ok, deliver() >
checks the battery on every tick, and halts the drive:

  tick  battery  result   what ran
     1      90%  Running  battery_ok? yes, detect, plan
     2      90%  Running  battery_ok? yes, plan, drive 1/1, drive 2/3
     3      90%  Running  battery_ok? yes, drive 3/3, pick, drive 4/7
     4      90%  Running  battery_ok? yes, drive 5/7
     5      10%  Failure  battery_ok? no, HALT drive
";

#[test]
fn only_the_reactive_tree_notices_the_battery() {
    assert_eq!(example::story(), STORY);
}
