//! Saving a named tree in mid-run, and refusing saves that do not fit.

use std::time::Duration;

use bt_core::{Children, Clock, Control, Node, Status, Utility, Wait, bt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Default, PartialEq, Debug)]
struct World {
    now: Duration,
    alarm: bool,
    log: Vec<String>,
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Walk(u32);

impl Node<World> for Walk {
    fn tick(&mut self, world: &mut World) -> Status {
        world.log.push(format!("walk {}", self.0));
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 { Status::Success } else { Status::Running }
    }

    fn halt(&mut self, world: &mut World) {
        world.log.push(format!("stop {}", self.0));
    }
}

/// Ticks its child on every nth tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Every(u8);

impl Control<World> for Every {
    type State = u8;
    const INITIAL: u8 = 0;

    fn tick(&self, ticks: &mut u8, child: &mut impl Children<World>, world: &mut World) -> Status {
        *ticks = ticks.wrapping_add(1) % self.0.max(1);
        if *ticks == 0 { child.tick(0, world) } else { Status::Running }
    }
}

/// Counts the ticks of its child, up to a limit.
#[derive(Serialize, Deserialize)]
struct UpTo(u8);

impl Control<World> for UpTo {
    type State = u8;
    const INITIAL: u8 = 0;

    fn tick(&self, ticks: &mut u8, child: &mut impl Children<World>, world: &mut World) -> Status {
        *ticks += 1;
        if *ticks > self.0 { Status::Failure } else { child.tick(0, world) }
    }

    fn is_possible(&self, ticks: &u8, _: Option<[bool; 1]>) -> bool {
        *ticks <= self.0
    }
}

fn alarm(world: &World) -> bool {
    world.alarm
}

fn note(world: &mut World) {
    world.log.push("note".into());
}

fn listen(world: &mut World) -> Status {
    if world.now.as_secs().is_multiple_of(5) { Status::Failure } else { Status::Running }
}

bt! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Rest(seconds: u64) for World: sequence* < Wait(Duration::from_secs(seconds)), note >
}

bt! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Guard(steps: u32, rounds: u32) for World:
    reactive_fallback <
        sequence* < alarm, cooldown(Duration::from_secs(4)) < |_| Walk(2) > >,
        checkpoint_sequence <
            once < note >,
            repeat(rounds) < sequence* < |_| Walk(steps), Rest::new(2) > >,
            parallel(success = 2) < timeout(Duration::from_secs(3)) < listen >, |_| Rest::new(3), Every(2) < |_| Walk(2) > >,
            finally < join < retry(2) < listen >, |_| Walk(3) >, note >,
            match*(|world| world.now.as_secs() % 2) < 0 => |_| Walk(2), _ => note >,
            Utility::<fn(&World) -> [f32; 2]>(|_| [0.0, 1.0]) < note, |_| Walk(2) >,
        >,
    >
}

fn step(tree: &mut Guard, world: &mut World) -> Status {
    world.now += Duration::from_secs(1);
    world.alarm = world.now.as_secs() % 17 == 16;
    tree.tick(world)
}

fn after(ticks: usize) -> (Guard, World) {
    let (mut tree, mut world) = (Guard::new(3, 2), World::default());
    for _ in 0..ticks {
        step(&mut tree, &mut world);
    }
    (tree, world)
}

fn refusal<T: for<'de> Deserialize<'de>>(save: Value) -> String {
    serde_json::from_value::<T>(save).err().expect("the save is refused").to_string()
}

#[test]
fn a_loaded_or_cloned_tree_goes_on_as_the_original() {
    for ticks in 0..80 {
        let (mut original, world) = after(ticks);
        let json = serde_json::from_str(&serde_json::to_string(&original).unwrap()).unwrap();
        let compact = postcard::from_bytes(&postcard::to_vec(&original).unwrap()).unwrap();
        let copies: [Guard; 3] = [json, compact, original.clone()];
        assert!(copies.iter().all(|copy| *copy == original));

        let run = |tree: &mut Guard| {
            let mut world = world.clone();
            let statuses: Vec<_> = (0..40).map(|_| step(tree, &mut world)).collect();
            (statuses, world)
        };
        let expected = run(&mut original);
        for mut copy in copies {
            assert_eq!(run(&mut copy), expected, "saved after {ticks} ticks");
        }
    }
}

#[test]
fn saves_in_format_1_load_and_are_written_the_same() {
    let (tree, _) = after(13);
    let (json, compact) = (include_str!("guard-1.json"), include_bytes!("guard-1.postcard"));
    assert_eq!(serde_json::from_str::<Guard>(json).unwrap(), tree);
    assert_eq!(postcard::from_bytes::<Guard>(compact).unwrap(), tree);
    assert_eq!(serde_json::to_string(&tree).unwrap(), json.trim_end());
    assert_eq!(postcard::to_vec(&tree).unwrap(), compact);
}

#[test]
fn format_1_has_the_rounds_done_less_a_count_from_the_context() {
    bt! {
        #[derive(Serialize)]
        struct Loops(rounds: u32) for World:
        repeat(5) < repeat(rounds) < repeat(|_| 5) < note > > >
    }
    let mut tree = Loops::new(5);
    for _ in 0..2 {
        tree.tick(&mut World::default());
    }
    assert_eq!(json!(tree)["state"], json!([{"3": null}, 0, 0, 2_u32.wrapping_sub(5)]));
}

#[test]
fn spacing_comments_labels_and_the_name_do_not_change_the_fingerprint() {
    bt! {
        #[derive(Deserialize)]
        struct Retyped(seconds : u64,) for World: < sequence *<
            pause: Wait( Duration :: from_secs(seconds, ) ), // for a while
            /// and then
            note,
        >>
    }
    let mut tree: Retyped = serde_json::from_value(json!(Rest::new(0))).unwrap();
    assert_eq!(tree.tick(&mut World::default()), Status::Success);
}

#[test]
fn a_save_from_another_tree_or_format_is_refused() {
    bt! {
        #[derive(Deserialize)]
        struct OtherWord(seconds: u64) for World: fallback* < Wait(Duration::from_secs(seconds)), note >
    }
    bt! {
        #[derive(Deserialize)]
        struct OtherLeaf(seconds: u64) for World: sequence* < Wait(Duration::from_secs(seconds)), alarm >
    }
    let mut save = json!(Rest::new(1));
    for error in [
        refusal::<OtherWord>(save.clone()),
        refusal::<OtherLeaf>(save.clone()),
        refusal::<Guard>(save.clone()),
    ] {
        assert!(error.starts_with("this save is from a different tree"), "{error}");
    }
    save["format"] = json!(2);
    assert_eq!(
        refusal::<Rest>(save),
        "this save has format 2, and this release of bt-core reads format 1"
    );
}

/// Saves a tree after one tick, and checks that each change to one of its values is refused.
macro_rules! impossible {
    ($($test:ident: [$($tree:tt)*] $($place:literal = $value:tt blames $blamed:literal),+;)*) => {$(
        #[test]
        fn $test() {
            bt! { #[derive(Serialize, Deserialize)] struct Tree for World: $($tree)* }
            let mut tree = Tree::new();
            tree.tick(&mut World { now: Duration::from_secs(1), ..World::default() });
            assert!(serde_json::from_value::<Tree>(json!(tree)).is_ok());
            $(
                let mut save = json!(tree);
                *save["state"].pointer_mut($place).expect($place) = json!($value);
                let error = refusal::<Tree>(save);
                assert!(error.ends_with(&format!("(node {}) is in an impossible state", $blamed)), "{}: {error}", $place);
            )+
        }
    )*};
}

impossible! {
    an_instant_leaf_cannot_run: [sequence* < note, listen, Walk(2) >] "/0" = {"2": null} blames 2;
    a_subtree_runs_when_its_parent_says: [sequence* < Rest::new(5), listen >] "/0" = {"3": null} blames 2, "/0" = "idle" blames 2;
    a_task_that_is_a_subtree_runs: [|_| Rest::new(5)] "/0/running" = (Rest::new(5)) blames 1;
    a_wait_has_a_deadline_while_it_runs: [Wait(Duration::MAX)] "/1/deadline" = null blames 1;
    a_count_is_within_its_limit: [retry(3) < listen >] "/1" = 3 blames 1;
    a_count_from_the_context_is_not_used_up: [retry(|_| 3) < listen >] "/1" = 0 blames 1;
    an_idle_loop_has_counted_nothing: [sequence* < listen, retry(3) < listen > >] "/1" = 1 blames 3;
    a_child_runs_only_under_its_parent: [sequence* < listen, race < listen > >] "/3" = {"running": null} blames 3, "/1" = true blames 3, "/0" = {"3": null} blames 3;
    an_instant_child_cannot_run: [join < listen, note >] "/4" = {"running": null} blames 3, "/3" = "idle" blames 1;
    a_place_is_at_the_running_child: [checkpoint_sequence < note, listen, listen >] "/1" = 0 blames 1, "/1" = 2 blames 1;
    every_child_of_a_race_runs: [race < listen, listen >] "/4" = "idle" blames 1;
    a_kept_place_is_a_child: [checkpoint_sequence < alarm, invert < listen > >] "/1" = 2 blames 1, "/1" = 3 blames 1;
    an_arm_is_the_running_one: [match*(alarm) < true => listen, false => listen >] "/2" = 0 blames 1;
    a_choice_is_the_running_one: [Utility::<fn(&World) -> [f32; 2]>(|_| [0.0, 1.0]) < listen, listen >] "/2" = 0 blames 1;
    a_parallel_is_undecided: [parallel < listen, listen >] "/2/successes" = 0 blames 1, "/2/successes" = 3 blames 1, "/2/failures" = 0 blames 1, "/2/failures" = 2 blames 1;
    a_stored_control_node_is_asked: [UpTo(1 + 2) < listen >] "/2" = 4 blames 1;
    once_has_no_result_while_it_runs: [once < listen >] "/1" = true blames 1;
    a_clean_up_is_due_while_its_body_runs: [finally < listen, note >] "/1" = false blames 1, "/0" = "idle" blames 1, "/2" = {"running": null} blames 3;
}

#[test]
fn a_save_that_is_cut_short_or_is_no_list_is_refused() {
    let mut save = json!(Rest::new(1));
    save["state"] = json!(["idle"]);
    assert_eq!(refusal::<Rest>(save.clone()), "this save is damaged: values are missing");
    save["state"] = json!(7);
    assert!(refusal::<Rest>(save).ends_with("expected the 2 values of a saved tree"));
}

#[test]
fn no_damaged_save_causes_a_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut loaded, mut refused) = (0, 0);
    for _ in 0..5000 {
        let (tree, mut world) = after(random.usize(..40));
        let mut bytes = postcard::to_vec(&tree).unwrap();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..bytes.len());
            bytes[place] = *random.choice(&[0, 1, 2, 3, 127, 255]).unwrap();
        }
        let Ok(mut tree) = postcard::from_bytes::<Guard>(&bytes) else {
            refused += 1;
            continue;
        };
        loaded += 1;
        for _ in 0..20 {
            step(&mut tree, &mut world);
        }
        tree.halt(&mut world);
        assert_eq!(tree.running().to_string(), "");
    }
    assert!(loaded > 500 && refused > 500, "{loaded} loaded, {refused} refused");
}

#[test]
fn generic_trees_borrowing_contexts_and_stored_settings_are_saved() {
    struct View<'a>(&'a mut u32);
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Add<T: Copy + Into<u32>>(amount: T) for View<'_>: repeat(2) < |view| *view.0 += amount.into() >
    }
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Slow(period: u8) for World: Every(period) < note >
    }

    let (mut tree, mut total) = (Add::new(5_u8), 0);
    tree.tick(&mut View(&mut total));
    let mut tree: Add<u8> = serde_json::from_value(json!(tree)).unwrap();
    assert_eq!((tree.tick(&mut View(&mut total)), total), (Status::Success, 10));

    let mut tree: Slow = serde_json::from_value(json!(Slow::new(2))).unwrap();
    let statuses = [(); 2].map(|()| tree.tick(&mut World::default()));
    assert_eq!(statuses, [Status::Running, Status::Success]);
}

#[test]
fn a_tree_cannot_be_saved_in_mid_stop_and_can_afterwards() {
    bt! {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        struct Retreat for World:
        reactive_if < alarm, |_| Walk(9), finally < |_| Walk(9), |_| Walk(3) > >
    }
    let (mut tree, mut world) = (Retreat::new(), World::default());
    tree.tick(&mut world);
    world.alarm = true;
    for _ in 0..2 {
        tree.tick(&mut world);
        let error = serde_json::to_string(&tree).unwrap_err().to_string();
        assert!(error.starts_with("this tree is stopping or waiting"), "{error}");
    }
    tree.tick(&mut world);
    assert_eq!(serde_json::from_value::<Retreat>(json!(tree)).unwrap(), tree);
    assert_eq!(world.log, ["walk 9", "stop 8", "walk 3", "walk 2", "walk 1", "walk 9"]);
}
