//! A damaged save never panics, and never gives a state that no run can reach.

use std::time::Duration;

use bt_core::save::Refusal;
use bt_core::{Node, Ranked, Status, Utility, Wait, bt};
use bt_model::depth::{sample, share};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::round_trips::{Brake, Mission};
use crate::world::{Guard, Rest, UpTo, Walk, World, alarm, listen, note, second, step};
use crate::{log_of, notes, patch, refusal, ticked, versions};

bt! {
    #[derive(Serialize, serde::Deserialize)]
    struct Calmly < action > for World: fallback* < alarm, action >
}

/// Saves a tree after one tick, and checks that each change to its marks (`/2`) or states (`/3`) is refused.
macro_rules! impossible {
    ($($test:ident: $tree:tt $($place:literal = $value:tt blames $blamed:literal),+;)*) => {$(
        #[test]
        fn $test() {
            versions! { Tree: $tree; }
            let mut tree = Tree::new();
            tree.tick(&mut World { now: Duration::from_secs(1), ..World::default() });
            serde_json::from_value::<Tree>(json!(tree)).unwrap();
            $(
                let mut save = json!(tree);
                *save["tree"].pointer_mut($place).expect($place) = json!($value);
                let error = refusal::<Tree>(save);
                assert!(error.ends_with(&format!("(node {}) is in an impossible state", $blamed)), "{}: {error}", stringify!($value));
            )+
        }
    )*};
}

impossible! {
    an_instant_leaf_cannot_run: [sequence* < note, listen, Walk(2) >] "/2/0" = {"2": "running"} blames 2;
    nor_can_one_that_no_tick_reaches: [fallback* < force_success < listen >, listen >] "/2/0" = {"4": "running"} blames 4;
    nor_can_two_in_a_sequence: [sequence* < listen, listen >] "/2" = [{"2": "running"}, {"3": "running"}] blames 3;
    a_sequence_never_waits_with_a_result: [sequence* < listen >] "/2/0" = {"1": "failed"} blames 1, "/2/0" = {"2": "stopping"} blames 2;
    a_subtree_runs_when_its_parent_says: [sequence* < Rest::new(5), listen >] "/2/0" = {"3": "running"} blames 2, "/2" = [] blames 2, "/3" = [] blames 2;
    a_task_that_is_a_subtree_runs: [|_| Rest::new(5)] "/3/0" = {"1": Rest::new(5)} blames 1;
    a_task_runs_beside_no_stop: [reactive_if < alarm, Walk(2), |_| Walk(2) >] "/2" = [{"3": "stopping"}, {"4": "running"}] blames 4;
    a_wait_has_a_deadline_while_it_runs: [Wait(Duration::MAX)] "/3" = [] blames 1;
    a_child_runs_only_under_its_parent: [sequence* < listen, race < listen > >]
        "/2" = [{"2": "running"}, {"4": "running"}] blames 3, "/2/0" = {"3": "running"} blames 3, "/2" = [{"2": "running"}, {"3": "failed"}] blames 3;
    an_instant_child_cannot_run: [join < listen, note >] "/2/1" = {"3": "running"} blames 3, "/2" = [{"1": "running"}] blames 1;
    every_child_of_a_race_runs: [race < listen, listen >] "/2" = [{"1": "running"}, {"2": "running"}] blames 1;
    a_kept_place_is_a_child: [checkpoint_sequence < alarm, invert < listen > >] "/2" = [{"4": "checkpoint"}] blames 4, "/2" = [{"5": "checkpoint"}] blames 5;
    an_arm_is_the_running_one: [match*(alarm) < true => listen, false => listen >] "/3/0" = {"1": 0} blames 1;
    a_choice_is_the_running_one: [Utility::<fn(&World) -> [f32; 2]>(|_| [0.0, 1.0]) < listen, listen >] "/2" = [{"2": "running"}] blames 1;
    so_is_the_best_one: [Utility(|_| [0.0, 1.0]) < listen, listen >] "/2" = [{"1": "running"}, {"2": "running"}] blames 1;
    a_parallel_is_undecided: [parallel < listen, listen >]
        "/3/0/1 parallel/successes" = 0 blames 1, "/3/0/1 parallel/successes" = 3 blames 1,
        "/3/0/1 parallel/failures" = 0 blames 1, "/3/0/1 parallel/failures" = 2 blames 1;
    once_has_no_result_while_it_runs: [once < listen >] "/3" = [{"1": {"succeeded": true}}] blames 1, "/3" = [{"2": true}] blames 2;
    a_clean_up_is_due_while_its_body_runs: [finally < listen, listen >]
        "/2" = [{"2": "running"}] blames 1, "/2" = [{"1": "entered"}] blames 1, "/2" = [{"3": "running"}] blames 1, "/2" = [{"1": "cleaning up"}] blames 1;
    a_value_is_there_and_fits_its_pattern: [sequence* < let Some(steps): Option<u32> = |_| Some(5), Walk(steps) >]
        "/3/1" = {"2 =": {"value": null}} blames 1, "/3" = [{"3": 4}] blames 1;
    a_loop_is_at_an_item: [for steps in [5] < Walk(steps) >] "/3" = [{"2": 4}] blames 1;
    a_pause_runs_only_while_it_holds_or_its_child_runs: [pause_while(alarm) < listen >] "/2" = [{"1": "running"}] blames 1;
    a_match_runs_an_arm: [reactive_match(alarm) < true => listen, false => listen >] "/2" = [{"1": "running"}] blames 1;
    so_does_one_whose_value_outlasts_a_halt: [match*(second as u64) < it => finally < listen, |_| it > 0 > >] "/2" = [{"1": "running"}] blames 1;
    a_reactive_one_runs_its_own_arm_or_waits: [reactive_match(second as u64) < 0 => listen, it => finally < listen, |_| it > 0 > >] "/3/0" = {"1": 0} blames 1;
    a_loop_runs_its_child: [for _item in [5] < listen >] "/2" = [{"1": "running"}] blames 1;
    a_choice_with_a_margin_is_the_running_one: [Utility(|_| [0.0, 1.0]).margin(0.5) < listen, listen >] "/2" = [{"1": "running"}, {"2": "running"}] blames 1;
    so_is_a_ranked_one: [Ranked(|_| [0.0, 1.0]) < listen, listen >] "/2" = [{"1": "running"}, {"2": "running"}] blames 1;
    so_is_a_random_one: [random_fallback < listen, listen >] "/2" = [{"1": "running"}] blames 1;
    so_is_the_one_whose_turn_it_is: [round_robin < listen, listen >]
        "/2" = [{"1": "running"}, {"3": "running"}] blames 1, "/3" = [{"1": {"child": 0, "failures": 2}}] blames 1;
    a_helper_never_runs_alone: [alongside < listen, listen >] "/2" = [{"1": "running"}, {"3": "running"}] blames 1;
    a_pipeline_runs_its_front: [pipeline < listen, listen >] "/3" = [{"1": 1}] blames 1;
    a_recovery_runs_one_child: [recovery(1) < listen, listen >] "/2" = [{"1": "running"}, {"2": "running"}, {"3": "running"}] blames 1;
    a_recharge_runs_its_child: [cooldown(Duration::MAX, from_start = true) < listen >] "/2" = [{"1": "running"}] blames 1;
    a_retry_waits_only_after_a_failure: [retry(2, delay = Duration::MAX) < listen >]
        "/2" = [{"1": "running"}] blames 1, "/3/0/1 retry(2, delay = Duration::MAX)/left" = 0 blames 1;
    a_template_runs_when_its_parent_says: [Calmly < listen >] "/3" = [] blames 1;
    an_arm_has_its_value: [match*(second as u64) < 0 => listen, it => |_| Walk(9 + u32::from(it > 0)) >] "/3" = [{"1": 1}, {"3": 9}] blames 1;
}

#[test]
fn a_save_that_is_cut_short_or_is_no_list_is_refused() {
    let mut save = json!(Rest::new(1));
    save["tree"].as_array_mut().unwrap().pop();
    assert_eq!(refusal::<Rest>(save.clone()), "this save is damaged: values are missing");
    save["tree"][0] = json!("Rest 1");
    assert_eq!(refusal::<Rest>(save.clone()), "this save is damaged: its outline cannot be read");
    save["tree"] = json!(7);
    assert!(refusal::<Rest>(save).ends_with("marks and states of a saved tree"));
}

#[test]
fn a_piece_of_another_type_is_named() {
    versions! { Tree(steps: u32): [sequence* < Walk(steps) >]; }
    let mut tree = Tree::new(3);
    tree.tick(&mut World::default());
    for (place, expected) in [
        ("", "a saved tree"),
        ("/tree/0", "the outline of a saved tree"),
        ("/tree/1", "the parameters of a saved tree"),
        ("/tree/2", "a list of the nodes of a saved tree"),
        ("/tree/2/0", "a node of a saved tree"),
        ("/tree/2/0/2 Walk(steps)", "what a node of a saved tree is doing, such as `running`"),
        ("/tree/3/0/2 Walk(steps)", "a saved leaf"),
    ] {
        let mut save = json!(tree);
        *save.pointer_mut(place).expect(place) = json!(true);
        assert_eq!(
            refusal::<Tree>(save),
            format!("invalid type: boolean `true`, expected {expected}")
        );
    }
}

#[test]
fn a_refusal_is_told_from_json_too() {
    let mut save = json!(Rest::new(1));
    assert_eq!(Refusal::of::<Guard>(&save), Refusal::OtherTree);
    save["format"] = json!(3);
    assert_eq!(Refusal::of::<Rest>(&save), Refusal::Format(3));
}

/// Saves at a random tick, damages that with `load`, and runs whatever loads.
fn survives<T: Node<World> + Clone + Serialize + DeserializeOwned>(
    new: &T,
    load: impl Fn(&T, &mut fastrand::Rng) -> Option<T>,
) {
    let (mut random, mut tree, mut world) =
        (fastrand::Rng::with_seed(7), new.clone(), World::default());
    let (mut loaded, mut refused) = (0, 0);
    for round in sample(0..4000) {
        if round % 10 == 0 {
            step(&mut tree, &mut world);
        }
        let Some(mut tree) = load(&tree, &mut random) else {
            refused += 1;
            continue;
        };
        loaded += 1;
        let mut world = World { now: world.now, ..World::default() };
        for _ in 0..8 {
            tree = patch(&tree);
            step(&mut tree, &mut world);
        }
        tree.reset(&mut world);
        assert_eq!(tree.running().to_string(), "");
    }
    assert!(loaded > share(200) && refused > share(200), "{loaded} loaded, {refused} refused");
}

fn with_other_bytes<T: Serialize + DeserializeOwned>(
    tree: &T,
    random: &mut fastrand::Rng,
) -> Option<T> {
    let mut bytes = postcard::to_vec(tree).unwrap();
    for _ in 0..random.usize(1..3) {
        let place = random.usize(..bytes.len());
        bytes[place] = if random.bool() {
            random.u8(..24)
        } else {
            *random.choice(&[0, 1, 127, 255]).unwrap()
        };
    }
    postcard::from_bytes(&bytes).ok()
}

/// With another outline, it is taken for the save of an edited tree.
fn with_other_marks<T: Serialize + DeserializeOwned>(
    tree: &T,
    random: &mut fastrand::Rng,
) -> Option<T> {
    const MARKS: [&str; 12] = [
        "running",
        "waiting",
        "queued",
        "succeeded",
        "failed",
        "stopping",
        "halting",
        "entered",
        "owed",
        "cleaning up",
        "paused",
        "checkpoint",
    ];
    let mut save = json!(tree);
    let [Value::String(outline), _, Value::Array(marks), Value::Array(states)] =
        &mut save["tree"].as_array_mut().unwrap()[..]
    else {
        panic!("a save has four pieces")
    };
    marks.retain(|_| random.u8(..8) > 0);
    states.retain(|_| random.u8(..8) > 0);
    for _ in 0..random.usize(..3) {
        marks.push(json!({ random.usize(..32).to_string(): random.choice(MARKS) }));
    }
    if random.bool() {
        let place = random.usize(..outline.len());
        outline.replace_range(place..=place, &random.alphanumeric().to_string());
    }
    serde_json::from_value(save).ok()
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    survives(&Guard::new(3, 2), with_other_bytes);
    survives(&Mission::new(vec![2, 3], None), with_other_bytes);
}

#[test]
fn no_damaged_mark_or_outline_causes_a_panic() {
    survives(&Guard::new(3, 2), with_other_marks);
    survives(&Mission::new(vec![2, 3], None), with_other_marks);
}

#[test]
fn so_is_a_key_or_the_state_of_a_template() {
    versions! { Tree(steps: u32): [Calmly < |_| Walk(steps) >]; }
    let save = ticked(Tree::new(3), 1);
    let mut json = json!(save);
    json["tree"][2][0] = json!({"first": "running"});
    assert!(refusal::<Tree>(json).ends_with("expected the number of a node"));
    let mut json = json!(save);
    json["tree"][3][0] = json!({"1": true});
    assert!(refusal::<Tree>(json).ends_with("expected a list of at most one saved tree"));
}

#[test]
fn a_field_stands_once_and_under_its_own_format() {
    versions! { Tree: [Walk(3)]; }
    let text = serde_json::to_string(&ticked(Tree::new(), 1)).unwrap();
    let why = |old, new| {
        assert!(text.contains(old), "{text}");
        serde_json::from_str::<Tree>(&text.replace(old, new)).err().unwrap().to_string()
    };
    assert!(why(r#""state":2"#, r#""state":2,"state":1"#).contains("a leaf has the wrong fields"));
    assert!(why(r#""format":2"#, r#""format":1"#).contains("different version of the tree"));
}

#[test]
fn a_compact_outline_is_one_of_two_numbers() {
    let config = bincode::config::legacy();
    let mut bytes = bincode::serde::encode_to_vec(Rest::new(1), config).unwrap();
    bytes[size_of::<u32>() + size_of::<u64>()] = 2;
    assert!(bincode::serde::decode_from_slice::<Rest, _>(&bytes, config).is_err());
}

#[test]
fn an_idle_node_forgets_what_no_run_leaves() {
    versions! { Tree: [round_robin < note, listen >]; }
    let mut save = json!(Tree::new());
    save["tree"][3] = json!([{"1": {"child": 1, "failures": 1}}]);
    let mut tree: Tree = serde_json::from_value(save).unwrap();
    assert_eq!(notes(&mut tree), ["round_robin"]);
    assert_eq!(json!(tree), json!(Tree::new()));
}

#[test]
fn a_node_that_mentions_a_value_restarts_if_it_was_not_made() {
    versions! { Tree: [sequence* < let most: u8 = |_| 5, UpTo(most) < |_| Walk(9) > >]; }
    let mut save = json!(ticked(Tree::new(), 1));
    let states = save["tree"][3].as_array_mut().unwrap();
    states.retain(|entry| entry.get("3 UpTo(most)").is_none());
    assert_eq!(notes(&mut serde_json::from_value::<Tree>(save).unwrap()), ["UpTo(most)"]);
}

#[test]
fn a_checkpoint_is_kept_as_far_as_its_values_are() {
    versions! {
        Tree: [checkpoint_sequence < note, let Some(id): Option<u8> = |w| w.alarm.then_some(7), |_| id == 0 >];
    }
    let (mut tree, world) = (ticked(Tree::new(), 1), &mut World::default());
    assert_eq!(log_of(&mut patch::<Tree>(&tree), world, 1), [""; 0]);
    tree.tick(&mut World { alarm: true, ..World::default() });
    let mut save = json!(tree);
    save["tree"][3] = json!([]);
    assert_eq!(log_of(&mut serde_json::from_value::<Tree>(save).unwrap(), world, 1), ["note"]);
}

#[test]
fn a_value_that_nothing_will_read_is_dropped() {
    versions! {
        Tree: [sequence* <
            sequence* < let id: u8 = |_| 7, finally < |w| if w.alarm { Status::Success } else { Status::Running }, |_| id > 0 > >,
            timeout(Duration::from_secs(1)) < Brake >,
        >];
    }
    let mut tree = ticked(Tree::new(), 1);
    let value = json!(tree)["tree"][3][0].take();
    for seconds in [0, 1] {
        tree.tick(&mut World { now: Duration::from_secs(seconds), alarm: true, log: Vec::new() });
        let mut save = json!(tree);
        save["tree"][3].as_array_mut().unwrap().push(value.clone());
        assert_eq!(json!(serde_json::from_value::<Tree>(save).unwrap()), json!(tree));
    }
}

#[test]
fn after_an_edit_a_stray_mark_restarts_a_branch_if_that_helps() {
    versions! {
        Old: [sequence* < race < listen >, finally < listen, listen > >];
        Patched: [sequence* < race < listen >, finally < listen, listen >, note >];
    }
    let mut save = json!(Old::new());
    save["tree"][2] = json!([{"3": "running"}, {"5": "running"}, {"4": "entered"}]);
    assert_eq!(notes(&mut serde_json::from_value::<Patched>(save.clone()).unwrap()), ["sequence*"]);
    save["tree"][2] = json!([{"4": "cleaning up"}]);
    assert!(refusal::<Patched>(save).ends_with("(node 4) is in an impossible state"));
}

#[test]
fn a_subtree_stops_though_its_parent_does_not_say_so() {
    bt! { #[derive(Serialize, serde::Deserialize)] struct Braking for World: Brake }
    versions! { Tree: [Braking::new()]; }
    let (mut tree, world) = (ticked(Tree::new(), 1), &mut World::default());
    world.now = Duration::from_secs(1);
    tree.halt(world);
    let mut save = json!(tree);
    save["tree"][2] = json!([]);
    assert!(serde_json::from_value::<Tree>(save).unwrap().stopping(world));
}
