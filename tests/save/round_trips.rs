//! A save of the unchanged tree, in each format.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::net::Ipv4Addr;
use std::ops::Not;
use std::task::Poll;
use std::time::Duration;

use bt_core::{
    Children, Control, Node, Producer, Ranked, Status, Ticks, Utility, Wait, bt, delegate_node,
};
use expect_test::expect_file;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::formats::Format;
use crate::world::{Every, Guard, Rest, Walk, World, after, alarm, listen, note, second, step};
use crate::{log_of, marks, notes, patch, patch_compactly, ticked, versions};

/// A leaf that holds nothing, and takes until the next even second to stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brake;

impl Node<World> for Brake {
    fn tick(&mut self, _: &mut World) -> Status {
        Status::Running
    }

    fn stopping(&mut self, world: &mut World) -> bool {
        world.log.push("braking".into());
        !world.now.as_secs().is_multiple_of(2)
    }
}

/// A [`Walk`] that is no newtype, which RON cannot read below a flattened or tagged parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stride {
    steps: u32,
}

impl Node<World> for Stride {
    fn tick(&mut self, world: &mut World) -> Status {
        let mut walk = Walk(self.steps);
        self.steps = self.steps.saturating_sub(1);
        walk.tick(world)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Search {
    ticks: u32,
}

impl Producer<World> for Search {
    type Output = Option<u32>;

    fn poll(&mut self, _: &mut World) -> Poll<Option<u32>> {
        self.ticks += 1;
        if self.ticks < 2 { Poll::Pending } else { Poll::Ready(Some(2)) }
    }
}

bt! {
    /// All that format 1 had no place for.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Mission(route: Vec<u32>, note_for: Option<u8>) for World:
    pause_while(|world| world.now.as_secs() % 7 == 3) < reactive_if < alarm, |_| Stride { steps: 2 }, fallback* <
        timeout(Duration::from_secs(90)) < sequence* <
            let nothing: Option<u8> = |_| note_for,
            let Some(steps): Option<u32> = await |_| Search { ticks: 0 },
            checkpoint_for stop in route < finally < Stride { steps: stop + steps }, sequence* < |_| Stride { steps: stop }, note > > >,
            timeout(Duration::from_secs(2)) < |_| Brake >,
        > >,
        focus(|world| -> &mut World { world }) < race < Wait(Duration::from_secs(9)), Brake, Rest::new(2) > >,
    > > >
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    gold: u32,
    #[serde(flatten)]
    inner: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Holder<T> {
    brain: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Npc { brain: T },
}

fn goes_on_as_the_original<T>(mut tree: T)
where
    T: Node<World> + Clone + Debug + PartialEq + Serialize + DeserializeOwned,
{
    let mut world = World::default();
    for tick in 0..60 {
        let run = |mut tree: T| {
            let mut world = world.clone();
            ((0..20).map(|_| step(&mut tree, &mut world)).collect::<Vec<_>>(), world)
        };
        let expected = run(tree.clone());
        for format in Format::all() {
            let loaded = format.write(&tree).and_then(|save| format.read::<T>(&save));
            let mut loaded = loaded.unwrap_or_else(|it| panic!("{format:?}, tick {tick}: {it}"));
            assert_eq!(notes(&mut loaded), [""; 0]);
            assert_eq!(loaded, tree, "{format:?}, tick {tick}");
            assert_eq!(run(loaded), expected, "{format:?}, tick {tick}");
        }
        step(&mut tree, &mut world);
    }
}

#[test]
fn a_loaded_tree_goes_on_as_the_original() {
    goes_on_as_the_original(Guard::new(3, 2));
}

#[test]
fn so_does_one_with_values_loops_stops_and_pauses() {
    goes_on_as_the_original(Mission::new(vec![2, 3], None));
}

#[test]
fn so_does_one_that_waits_for_ever() {
    bt! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Idle for World: timeout(Duration::MAX) < Wait(Duration::MAX) >
    }
    goes_on_as_the_original(Idle::new());
    let deadline = &json!(ticked(Idle::new(), 1))["tree"][3][0]["1 timeout(Duration::MAX)"];
    assert_eq!(deadline["deadline"]["secs"], (1_u64 << 53) - 1);
}

#[test]
fn so_does_one_that_chooses_and_paces() {
    const TWO: Duration = Duration::from_secs(2);
    bt! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Errands for World: round_robin <
            recovery(1) < pipeline < rate_limit(TWO, per_run = true) < note >, listen >, |_| Walk(2) >,
            alongside < Wait(TWO..Duration::MAX), timeout(Ticks(3)) < Brake > >,
            Ranked(|_| [0.0, 1.0]) < Wait(Ticks(2)), retry(2, delay = TWO, backoff = 2) < alarm > >,
            random_fallback < cooldown(Duration::MAX, from_start = true) < |_| Walk(2) >, rate_limit(Ticks(20)) < note > >,
            Utility(|_| [1.0, 0.0]).margin(0.5) < cooldown(Ticks(30)) < |_| Walk(2) >, note >,
        >
    }
    goes_on_as_the_original(Errands::new());
}

#[test]
fn a_tree_loads_inside_flattened_and_tagged_parents() {
    fn check<T: Debug + PartialEq + Serialize + DeserializeOwned>(parent: &T, tick: usize) {
        for format in Format::all().filter(|it| it.is_self_describing()) {
            let loaded = format.write(parent).and_then(|save| format.read::<T>(&save));
            assert_eq!(
                &loaded.unwrap_or_else(|it| panic!("{format:?}, tick {tick}: {it}")),
                parent
            );
        }
    }
    let (mut tree, mut world) = (Mission::new(vec![2, 3], None), World::default());
    for tick in 0..40 {
        check(&Flattened { gold: 5, inner: Holder { brain: tree.clone() } }, tick);
        check(&Flattened { gold: 5, inner: tree.clone() }, tick);
        check(&Tagged::Npc { brain: tree.clone() }, tick);
        step(&mut tree, &mut world);
    }
}

#[test]
fn a_save_says_what_was_running() {
    assert_eq!(
        marks(&after(13).0),
        json!([
            {"20 join": "running"},
            {"22 listen": "running"},
            {"23 |_| Walk(3)": "running"},
            {"19 finally": "checkpoint"},
            {"19 finally": "entered"},
        ])
    );
}

#[test]
fn saves_in_format_2_load_and_are_written_the_same() {
    let tree = after(13).0;
    let (json, compact) = (include_str!("guard-2.json"), include_bytes!("guard-2.postcard"));
    assert_eq!(serde_json::from_str::<Guard>(json).unwrap(), tree);
    assert_eq!(postcard::from_bytes::<Guard>(compact).unwrap(), tree);
    assert_eq!(serde_json::to_string(&tree).unwrap(), json.trim_end());
    assert_eq!(postcard::to_vec(&tree).unwrap(), compact);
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
        const struct Slow(period: u8) for World: Every(period) < note >
    }
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Guarded<N: Node<World>>(action: N) for World: reactive_fallback < alarm, action >
    }

    let (mut tree, mut total) = (Add::new(5_u8), 0);
    tree.tick(&mut View(&mut total));
    let mut tree: Add<u8> = patch(&tree);
    assert_eq!((tree.tick(&mut View(&mut total)), total), (Status::Success, 10));

    let (mut tree, mut world): (Slow, _) = (patch(&Slow::new(2)), World::default());
    assert_eq!([(); 2].map(|()| tree.tick(&mut world)), [Status::Running, Status::Success]);

    let mut tree: Guarded<Walk> = patch_compactly(&ticked(Guarded::new(Walk(3)), 1)).unwrap();
    assert_eq!(log_of(&mut tree, &mut World::default(), 1), ["walk 2"]);
}

#[test]
fn a_leaf_keeps_its_memory_whatever_the_order_of_its_hash_tables() {
    #[derive(Serialize, Deserialize)]
    struct Tour(HashSet<u32>, HashMap<u32, u32>, u32);

    impl Tour {
        fn new() -> Self {
            Self((0..20).collect(), (0..20).zip(1..).collect(), 0)
        }
    }

    impl Node<World> for Tour {
        fn tick(&mut self, world: &mut World) -> Status {
            self.2 += 1;
            world.log.push(format!("tour {}", self.2));
            Status::Success
        }
    }

    bt! { #[derive(Serialize, Deserialize)] struct Tree for World: Tour::new() }
    let mut tree: Tree = patch(&ticked(Tree::new(), 2));
    assert_eq!(log_of(&mut tree, &mut World::default(), 1), ["tour 3"]);
}

#[test]
fn a_loaded_tree_that_waits_can_be_put_in_another() {
    enum Job {
        Tree(Pausing),
        #[expect(dead_code)]
        Leaf(Walk),
    }
    impl Node<World> for Job {
        delegate_node!(for World: Self::Tree(it) => it, Self::Leaf(it) => it);
    }
    bt! {
        #[derive(Serialize, Deserialize)]
        struct Pausing for World: pause_while(alarm) < sequence* < note, |_| Walk(3), listen > >
    }
    let (mut tree, mut world) =
        (ticked(Pausing::new(), 1), World { alarm: true, ..World::default() });
    assert_eq!(log_of(&mut tree, &mut world, 1), ["stop 2"]);
    let loaded: Pausing = patch(&tree);
    let mut outer = bt! { for World: sequence* < loaded, |_| Walk(1) > };
    assert_eq!(log_of(&mut outer, &mut World::default(), 2), ["walk 3", "walk 2"]);
    let mut outer = bt! { for World: invert < { Job::Tree(patch(&tree)) } > };
    assert_eq!(log_of(&mut outer, &mut World::default(), 1), ["walk 3"]);
}

#[test]
fn a_saved_subtree_shows_what_runs_in_it_and_hides_what_it_was_made_of() {
    bt! { #[derive(Debug, Serialize, Deserialize)] struct Tree(seconds: u64) for World: Rest::new(seconds) }
    let tree = ticked(Tree::new(5), 1);
    assert!(tree.running().to_string().ends_with("Wait(Duration::from_secs(seconds))"));
    assert!(format!("{tree:?}").starts_with("Tree { params: _,"), "{tree:?}");
}

#[test]
fn a_subtree_with_values_goes_on_and_is_not_stepped_by_a_halt() {
    bt! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Stopping for World: sequence* < let limit: Duration = |_| Duration::from_secs(3), timeout(limit) < Brake > >
    }
    bt! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Tree for World: sequence* < note, Stopping::new() >
    }
    let (mut tree, world) = (Stopping::new(), &mut World::default());
    step(&mut tree, world);
    tree.halt(world);
    tree.halt(world);
    assert_eq!(world.log, ["braking"]);

    let mut tree: Tree = patch(&ticked(Tree::new(), 1));
    assert_eq!(tree, ticked(Tree::new(), 1));
    assert_eq!(log_of(&mut tree, &mut World::default(), 1), [""; 0]);
    assert_eq!(json!(Tree::new())["tree"][3], json!([]));
}

/// A later release must hash each of these the same, or it would take a saved tree for a tuned or edited one.
#[test]
#[expect(clippy::const_is_empty, reason = "the leaf is there for its tokens")]
fn the_hashes_of_leaves_labels_and_parameters_are_as_recorded() {
    #[derive(Serialize, Deserialize)]
    struct Ping {
        fingerprint: u8,
        address: Ipv4Addr,
    }

    impl Node<World> for Ping {
        fn tick(&mut self, _: &mut World) -> Status {
            self.fingerprint += 1;
            Status::Success
        }
    }

    versions! { Tree(is_loud: <bool as Not>::Output): [sequence* <
        near: Ping { fingerprint: 1, address: Ipv4Addr::LOCALHOST },
        far: Ping { fingerprint: 2, address: Ipv4Addr::BROADCAST },
        loud: let _loud: bool = |_| is_loud,
        empty: |_| { let text: &'static str = ""; text.is_empty() },
        last: listen,
    >]; }
    let save = json!(ticked(Tree::new(true), 1)).to_string();
    expect_file!["hashes-2.json"].assert_eq(&(save + "\n"));
}

#[test]
fn a_value_that_can_be_only_one_thing_is_saved() {
    #[derive(Serialize, Deserialize)]
    enum Mode {
        Only,
    }
    versions! { Tree(mode: Mode): [|_| matches!(mode, Mode::Only)]; }
    assert_eq!(patch::<Tree>(&Tree::new(Mode::Only)).tick(&mut World::default()), Status::Success);
}

#[test]
fn a_loaded_tree_equals_the_original_through_stops_in_subtrees_and_templates() {
    bt! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Pausing for World: pause_while(|world| world.now.as_secs() % 4 == 1) < Brake >
    }
    bt! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Briefly < action > for World: timeout(Duration::from_secs(6)) < action >
    }
    bt! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Tree for World: fallback* <
            Briefly < Pausing::new() >,
            reactive_sequence < let limit: u64 = |_| 12, |world| world.now.as_secs() < limit, finally < Brake, |_| Walk(2) > >,
            reactive_if < let Some(_late): Option<u8> = |world| (world.now.as_secs() > 16).then_some(1), invert < note >, |_| Brake >,
            match*(second as u64) < now => race < finally < Brake, |_| now > 0 >, note > >,
        >
    }
    let (mut tree, mut world) = (Tree::new(), World::default());
    for tick in 0..24 {
        step(&mut tree, &mut world);
        assert_eq!(patch::<Tree>(&tree), tree, "tick {tick}");
    }
}

#[test]
fn a_tree_may_have_a_short_name_one_trait_and_a_control_node_with_none() {
    struct Pass(Status);
    impl Control<World> for Pass {
        type State = ();
        const INITIAL: () = ();

        fn tick(&self, (): &mut (), _: &mut impl Children<World>, _: &mut World) -> Status {
            self.0
        }
    }
    bt! { #[derive(Serialize)] struct T for World: Pass(Status::Running) < Rest::new(1) > }
    bt! { #[derive(Serialize)] struct U for World: Rest::new(1) }
    assert_eq!(marks(&U::new()), json!([]));
    assert_eq!(marks(&ticked(T::new(), 1)), json!([{"1 Pass(Status::Running)": "running"}]));
}

#[test]
fn a_save_has_room_for_every_stop() {
    fn count(mut tree: impl Node<World> + Serialize) -> usize {
        for alarm in [false, true] {
            tree.tick(&mut World { now: Duration::from_secs(1), alarm, log: Vec::new() });
        }
        marks(&tree).as_array().unwrap().len()
    }
    versions! {
        Task: [reactive_if < alarm, listen, |_| Brake >];
        Leaf: [reactive_if < alarm, listen, Brake >];
        Given(action: Brake): [reactive_if < alarm, listen, action >];
        Branch: [reactive_if < alarm, listen, Every(1) < Brake > >];
    }
    assert_eq!([count(Task::new()), count(Leaf::new()), count(Branch::new())], [2; 3]);
    assert_eq!(count(Given::new(Brake)), 2);
}
