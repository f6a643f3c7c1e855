//! Replay pages. The ignored test writes those that `.ci/checks/replay` opens in a browser.

use std::collections::HashSet;
use std::iter::repeat_n;
use std::path::Path;
use std::time::Duration;

use bt_core::inspect::{LastEvents, Observer, Recording};
use bt_core::{Clock, Node, Status, Wait, bt};
use serde_json::json;

use crate::escaping::{awkward_tree, names};
use crate::robot::{Robot, charged, drive};

fn page_size(ticks: u32) -> usize {
    let mut tree = bt! { reactive_sequence < charged, drive > };
    let mut recording = Recording::new();
    for _ in 0..ticks {
        tree.observed(&mut recording).tick(&mut Robot::default());
    }
    recording.replay_html(&tree.outline()).len()
}

#[test]
fn ticks_that_repeat_add_only_the_digits_of_their_count() {
    assert_eq!(page_size(10_000), page_size(10) + 3);
}

/// The JSON in a page, up to the first `<`.
pub fn data_of(page: &str) -> serde_json::Value {
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(data.split_once('<').unwrap().0).unwrap()
}

#[test]
fn the_page_holds_every_event() {
    let Run { tree, recording, .. } = delayed_run(cell(), SHIFT);
    let data = data_of(&recording.replay_html(&tree.outline()));
    let [nodes, changes] = ["nodes", "changes"].map(|key| data[key].as_array().unwrap());
    let kinds: HashSet<_> = recording.events().map(|event| event.change).collect();
    assert_eq!(kinds.len(), changes.len());

    // Pairs of how many events follow as they did last time, and then one that does not.
    let numbers: Vec<usize> = serde_json::from_value(data["events"].clone()).unwrap();
    let mut successors = vec![0; nodes.len() * changes.len()];
    let (mut codes, mut previous) = (Vec::new(), 0);
    for pair in numbers.chunks(2) {
        for surprise in repeat_n(None, pair[0]).chain(pair.get(1).map(Some)) {
            successors[previous] = *surprise.unwrap_or(&successors[previous]);
            previous = successors[previous];
            codes.push(previous);
        }
    }
    let events = codes.iter().map(|code| {
        let (node, change) = (&nodes[code / changes.len()], &changes[code % changes.len()]);
        match [&node[1], &node[2], change].map(|word| word.as_str().unwrap()) {
            ["", text, change] => format!("{text} {change}"),
            [label, text, change] => format!("{label}: {text} {change}"),
        }
    });
    let expected: Vec<_> = recording.events().map(|event| event.to_string()).collect();
    assert_eq!(events.collect::<Vec<_>>(), expected);
}

#[derive(Default)]
struct Cell {
    smoke: bool,
    door_is_open: bool,
    is_done: bool,
    /// How many ticks the arm has been folding for.
    folded: u8,
}

/// Runs until the cell is done, and takes three ticks to stop.
#[derive(Default)]
struct Motor {
    speed: u8,
}

impl Node<Cell> for Motor {
    fn tick(&mut self, cell: &mut Cell) -> Status {
        self.speed = 4;
        belt(cell)
    }

    fn stopping(&mut self, _: &mut Cell) -> bool {
        self.speed = self.speed.saturating_sub(1);
        self.speed > 0
    }
}

fn belt(cell: &mut Cell) -> Status {
    if cell.is_done { Status::Success } else { Status::Running }
}

fn fold(cell: &mut Cell) -> Status {
    cell.folded = (cell.folded + 1) % 3;
    if cell.folded == 0 { Status::Success } else { Status::Running }
}

fn cell() -> impl Node<Cell> {
    bt! { for Cell: reactive_fallback <
        alarm: reactive_sequence < smoke: |cell| cell.smoke, vent: |_| Motor::default() >,
        job: finally <
            door: pause_while(|cell| cell.door_is_open) <
                work: parallel < saw: |_| Motor::default(), belt >
            >,
            stow: sequence* < fold, lock: |_| true >,
        >,
    > }
}

/// A letter for each call: see [`delayed_run`].
const SHIFT: &str = "..ddddd..d...sssssss....ssss.s.........xxx..ddsssssss.....h--------";

struct Run<N> {
    tree: N,
    recording: Recording,
    /// What the live tree said was held up, after each tick.
    delays: Vec<Vec<String>>,
}

/// `h` is a halt and `-` a call of `stopping`. The rest are ticks: `s` with smoke, `d` with the door
/// open, and `x` with the work done.
fn delayed_run<N: Node<Cell>>(mut tree: N, calls: &str) -> Run<N> {
    let (mut cell, mut recording, mut delays) = (Cell::default(), Recording::new(), Vec::new());
    for call in calls.chars() {
        (cell.smoke, cell.door_is_open, cell.is_done) = (call == 's', call == 'd', call == 'x');
        let mut observed = tree.observed(&mut recording);
        match call {
            'h' => observed.halt(&mut cell),
            '-' => _ = observed.stopping(&mut cell),
            _ => {
                observed.tick(&mut cell);
                let mut delayed = names(&tree);
                delayed.retain(|name| name.ends_with("ing)") || name.ends_with("(paused)"));
                delays.push(delayed);
            }
        }
    }
    Run { tree, recording, delays }
}

#[test]
fn diagrams_show_delays_as_the_outline_does() {
    let Run { tree, .. } = delayed_run(cell(), ".d");
    let (dot, mermaid) =
        (tree.outline().graphviz().to_string(), tree.outline().mermaid().to_string());
    assert!(dot.contains(r#"door_is_open) (paused)""#), "{dot}");
    assert!(dot.contains(r#""saw: |_| Motor::default() (stopping)""#), "{dot}");
    assert!(mermaid.contains(r#" #40;paused#41;"]"#), "{mermaid}");
    assert!(mermaid.contains(r#" #40;stopping#41;")"#), "{mermaid}");
}

struct Plant {
    second: u64,
    dice: fastrand::Rng,
}

impl Clock for Plant {
    fn now(&self) -> Duration {
        Duration::from_secs(self.second)
    }
}

fn usually(plant: &mut Plant) -> bool {
    plant.dice.u8(..8) > 0
}

fn rarely(plant: &mut Plant) -> bool {
    plant.dice.u16(..900) == 0
}

fn work(plant: &mut Plant) -> Status {
    if usually(plant) { Status::Running } else { usually(plant).into() }
}

fn pause(plant: &mut Plant) -> Wait {
    Wait(Duration::from_secs(plant.dice.u64(1..12)))
}

fn job() -> impl Node<Plant> {
    bt! { for Plant: force_success < sequence* <
        fallback* < has_part: usually, sequence* < order: work, await_part: pause > >,
        retry(3) < sequence* < approach: work, aligned: usually, grip: work > >,
        timeout(Duration::from_secs(30)) < parallel < weld: work, cool: pause, extract: work > >,
        if* < passed: usually, stamp: work, fallback* < rework: work, scrap: work > >,
        finally < hand_over: work, release: usually >,
        join < report: work, wipe: pause, count: usually >,
    > > }
}

fn line() -> impl Node<Plant> {
    bt! { sequence* < cut: job(), bend: job(), drill: job(), paint: job(), pack: job() > }
}

fn plant() -> impl Node<Plant> {
    bt! { for Plant: reactive_fallback <
        alarm: sequence* < smoke: rarely, evacuate: pause >,
        parallel <
            day: checkpoint_sequence < doors: line(), roofs: line() >,
            night: checkpoint_sequence < seats: line(), axles: line() >,
        >,
    > }
}

/// The page of a long run, and what the live tree said at some of its ticks.
fn large_page() -> (String, serde_json::Value) {
    let mut tree = plant();
    let mut plant = Plant { second: 0, dice: fastrand::Rng::with_seed(1) };
    let (mut recording, mut samples) = (Recording::new(), Vec::new());
    for tick in 1..=100_000 {
        plant.second = tick;
        tree.observed(&mut recording).tick(&mut plant);
        if tick % 5_000 == 0 {
            let mut running = Vec::new();
            tree.outline().for_each(|path| {
                running.extend(path.is_running().then(|| path.node().to_string()));
            });
            samples.push(json!({ "tick": tick, "running": running }));
        }
    }
    (recording.replay_html(&tree.outline()), samples.into())
}

#[test]
#[ignore = "writes the input of .ci/checks/replay"]
fn write_for_the_browser() {
    let folder = std::env::var_os("REPLAY_FOLDER").expect("REPLAY_FOLDER says where to write");
    let write = |name, text: String| std::fs::write(Path::new(&folder).join(name), text).unwrap();

    let (page, samples) = large_page();
    write("large.html", page);
    write("large.json", samples.to_string());

    let Run { tree, recording, delays } = delayed_run(cell(), SHIFT);
    write("delays.html", recording.replay_html(&tree.outline()));
    write("delays-by-tick.json", json!(delays).to_string());

    let Run { tree, recording, .. } = delayed_run(cell(), ".ssssss");
    let mut last = LastEvents::<40>::new();
    recording.events().for_each(|event| last.event(event));
    write("delays-cut.html", last.replay_html(&tree.outline()));

    let Run { tree, recording, .. } = delayed_run(bt! { Motor::default() }, ".h...h---");
    write("delays-root.html", recording.replay_html(&tree.outline()));

    let Run { tree, .. } = delayed_run(cell(), ".s");
    write("delays.dot", tree.outline().graphviz().to_string());
    write("delays.mmd", tree.outline().mermaid().to_string());
    write("delays.json", json!(names(&tree)).to_string());

    let mut tree = awkward_tree();
    let mut recorder = LastEvents::<50>::new();
    write("empty.html", recorder.replay_html(&tree.outline()));
    for _ in 0..10 {
        tree.observed(&mut recorder).tick(&mut Robot::default());
    }
    write("awkward.html", recorder.replay_html(&tree.outline()));
    write("awkward.dot", tree.outline().graphviz().to_string());
    write("awkward.mmd", tree.outline().mermaid().to_string());
    write("awkward.json", json!(names(&tree)).to_string());
}
