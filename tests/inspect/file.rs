//! The lines of a recording, read as `docs/recording-format.md` says.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::iter::repeat_n;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bt_core::inspect::{
    Annotated, Event, LastEvents, Note, Observer, Recording, RecordingWriter, replay_html,
};
use bt_core::{Node, Utility, bt};
use serde_json::{Value, json};

use crate::folding::{moods, moody, step};
use crate::robot::{Robot, SECOND, at, charged, drive, grasp};

/// The events and the notes but for times, as an observer would display them.
fn read(lines: &str) -> Vec<String> {
    let (mut all, mut names, mut changes) = (Vec::new(), Vec::new(), Value::Null);
    let (mut successors, mut previous) = (HashMap::new(), 0);
    let (mut codes, mut notes) = (Vec::new(), Vec::<Value>::new());
    let number = |value: &Value| usize::try_from(value.as_u64().unwrap()).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    for line in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let Some(items) = line.as_array() else {
            match line.get("changes") {
                Some(listed) => changes = listed.clone(),
                None => names.push(text(&line["text"])),
            }
            continue;
        };
        let numbers: Vec<_> = items[1..].iter().filter(|it| it.is_u64()).map(number).collect();
        if !numbers.is_empty() {
            codes.clear();
        }
        for pair in numbers.chunks(2) {
            for surprise in repeat_n(None, pair[0]).chain(pair.get(1).map(Some)) {
                let expected = successors.entry(previous).or_insert(0);
                *expected = *surprise.unwrap_or(expected);
                previous = *expected;
                codes.push(previous);
            }
        }
        if let Some(Value::Array(new)) = items.last().unwrap().get("notes") {
            let kept = |(place, note): (usize, &Value)| {
                (if *note == 0 { &notes[place] } else { note }).clone()
            };
            notes = new.iter().enumerate().map(kept).collect();
        }
        let event = |code: &usize| format!("{} {}", names[code / 9], text(&changes[code % 9]));
        let mut step: Vec<_> = codes.iter().map(event).collect();
        for note in notes.iter().rev() {
            let shown = match text(&note[1]).as_str() {
                "context" => format!("{} = {}", text(&note[2]), text(&note[3])),
                kind => format!("{}: {kind} {}", names[number(&note[2])], text(&note[3])),
            };
            step.insert(number(&note[0]), shown);
        }
        all.extend(repeat_n(step, number(&items[0])).flatten());
    }
    all
}

struct Log(Vec<String>);

impl Observer for Log {
    fn event(&mut self, event: Event) {
        self.0.push(event.to_string());
    }

    fn note(&mut self, note: Note<'_>) {
        self.0.extend((!matches!(note, Note::Time(_))).then(|| note.to_string()));
    }
}

/// A file that can be read while it is written, and takes only so many bytes.
struct Disk(RefCell<Vec<u8>>, usize);

impl Disk {
    fn new() -> Self {
        Self(RefCell::default(), usize::MAX)
    }

    fn text(&self) -> String {
        String::from_utf8(self.0.borrow().clone()).unwrap()
    }

    fn steps(&self) -> Vec<Value> {
        steps(&self.text())
    }
}

impl Write for &Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.1 - self.0.borrow().len();
        if room == 0 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.0.borrow_mut().write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn steps(lines: &str) -> Vec<Value> {
    let steps = lines.lines().filter(|line| line.starts_with('['));
    steps.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn recorded(seed: u64) -> (String, Vec<String>) {
    let (mut tree, disk, mut log) = (moody(), Disk::new(), Log(Vec::new()));
    let mut writer = RecordingWriter::new(&disk, &tree.outline()).unwrap();
    moods(seed).for_each(|mood| step(&mut tree.observed(&mut writer), mood, &mut log));
    drop(writer);
    (disk.text(), log.0)
}

#[test]
fn a_file_has_every_event_and_note() {
    for (file, log) in (0..10).map(recorded) {
        assert_eq!(read(&file), log);
    }
}

#[test]
fn a_change_is_in_the_file_at_once_and_repeats_after_a_flush() {
    let tree = bt! { reactive_sequence < charged, timeout(9 * SECOND) < drive > > };
    let (mut tree, disk) = (Annotated::new(tree).time(), Disk::new());
    let mut writer = RecordingWriter::new(&disk, &tree.outline()).unwrap();
    for second in 0..5 {
        tree.observed(&mut writer).tick(&mut at(second));
    }
    writer.flush().unwrap();
    let counted: u64 = disk.steps().iter().map(|line| line[0].as_u64().unwrap()).sum();
    assert_eq!(counted, 5);
    let extra = |line: &Value| line.as_array().unwrap().last().unwrap().clone();
    assert_eq!(extra(&disk.steps()[0]), json!({"t": 0, "notes": [[4, "timer", 2, 9_000_000]]}));
    assert_eq!(extra(disk.steps().last().unwrap()), json!({"t": 4_000_000}));

    tree.observed(&mut writer).tick(&mut Robot { flat: true, ..at(5) });
    let failed = json!({"t": 5_000_000, "notes": [], "why": [1, "charged failed"]});
    assert_eq!(extra(disk.steps().last().unwrap()), failed);
}

#[test]
fn a_file_that_is_cut_anywhere_gives_the_page_of_its_whole_lines() {
    let (file, _) = recorded(0);
    let header = file.find('\n').unwrap();
    for length in (header + 1..file.len()).step_by(97) {
        let whole = file.as_bytes()[..length].iter().rposition(|&byte| byte == b'\n').unwrap() + 1;
        let torn = [&file.as_bytes()[..length], b"\xC3\0\0"].concat();
        assert_eq!(replay_html(&torn).unwrap(), replay_html(&file.as_bytes()[..whole]).unwrap());
    }
    assert!(replay_html(file.as_bytes()).unwrap().contains(file.lines().last().unwrap()));
}

#[test]
fn what_is_not_one_recording_of_this_version_is_refused() {
    let (file, _) = recorded(0);
    let error = |file: &str| replay_html(file.as_bytes()).unwrap_err().to_string();
    for other in ["", "hello\n", &file[..40]] {
        assert_eq!(error(other), "this is not a recording: it does not begin with a header");
    }
    assert_eq!(
        error(&file.replace(r#""version":1,"#, r#""version":12,"#)),
        "this recording has format 12, and this version of bt-core reads format 1"
    );
    let line = file.lines().count() + 1;
    let expected = format!("a second recording begins in line {line}: split the file there");
    assert_eq!(error(&file.repeat(2)), expected);
}

#[test]
fn a_full_disk_ends_the_recording_and_is_reported() {
    let (mut tree, disk) = (moody(), Disk(RefCell::default(), 2_500));
    let mut writer = RecordingWriter::new(&disk, &tree.outline()).unwrap();
    moods(0).for_each(|mood| step(&mut tree, mood, &mut writer));
    assert_eq!(writer.flush().unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert!(recorded(0).0.starts_with(&disk.text()[..1_000]));
    assert!(RecordingWriter::new(&Disk(RefCell::default(), 9), &tree.outline()).is_err());
}

#[test]
fn a_recording_gives_the_same_events_and_notes_as_a_file() {
    for seed in 0..10 {
        let (mut tree, mut recording) = (moody(), Recording::new());
        moods(seed).for_each(|mood| step(&mut tree, mood, &mut recording));
        assert_eq!(read(&recording.transcript(&tree.outline())), recorded(seed).1);
    }
}

#[test]
fn last_events_keeps_values_that_vary_at_both_ends_of_a_quiet_stretch() {
    let mut tree = Annotated::new(bt! { grasp }).value("second", |r| r.second);
    let mut last = LastEvents::<32>::new();
    for second in 0..1000 {
        tree.observed(&mut last).tick(&mut at(second));
    }
    let mut values = read(&last.transcript(&tree.outline()));
    values.retain(|line| line.starts_with("second"));
    assert_eq!(values, ["second = 0", "second = 999"]);
}

#[test]
fn the_header_says_that_earlier_ticks_are_gone() {
    let (mut tree, mut last) = (bt! { invert < charged > }, LastEvents::<8>::new());
    for flat in [true, true, true, false, true] {
        tree.observed(&mut last).tick(&mut Robot { flat, ..at(0) });
    }
    let lines = last.transcript(&tree.outline());
    let header: Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
    assert_eq!((&header["tick"], &header["cut"]), (&json!(4), &json!(true)));
    assert_eq!(steps(&lines).len(), 2);
}

#[test]
fn the_manual_shows_what_is_written() {
    let (mut tree, mut recording) = (Annotated::new(bt! { grasp }).time(), Recording::new());
    for tick in 0..36_000 {
        tree.observed(&mut recording).tick(&mut at(tick / 100));
    }
    let lines = recording.transcript(&tree.outline());
    for line in lines.lines().filter(|line| !line.contains(file!())) {
        assert!(include_str!("../../docs/recording-format.md").contains(line), "{line}");
    }
}

#[test]
fn the_manual_has_the_size_of_a_last_failure() {
    let size = format!("in 2.{} KB", size_of::<bt_core::inspect::LastFailure>() / 100 - 20);
    assert!(include_str!("../../docs/debugging.md").contains(&size), "{size}");
}

/// The object at the end of each line of steps that a recording of `run` has, and likewise a file.
fn extras<N: Node<Robot>>(mut tree: N, run: impl Fn(&mut dyn Node<Robot>)) -> [Vec<Value>; 2] {
    let (mut recording, disk) = (Recording::new(), Disk::new());
    let mut writer = RecordingWriter::new(&disk, &tree.outline()).unwrap();
    run(&mut tree.observed(&mut recording).observed(&mut writer));
    drop(writer);
    let extra = |line: &Value| line.as_array().unwrap().last().unwrap().clone();
    [recording.transcript(&tree.outline()), disk.text()]
        .map(|it| steps(&it).iter().map(extra).collect())
}

#[test]
fn a_halt_and_a_panic_are_marked() {
    let tree = bt! { for Robot: |r| if r.flat { resume_unwind(Box::new(())) } else { drive(r) } };
    let run = |tree: &mut dyn Node<Robot>| {
        tree.tick(&mut at(0));
        tree.halt(&mut at(0));
        let tick = || tree.tick(&mut Robot { flat: true, ..at(0) });
        assert!(catch_unwind(AssertUnwindSafe(tick)).is_err());
    };
    for extras in extras(tree, run) {
        let ends: Vec<_> = extras.iter().map(|it| it["end"].as_str()).collect();
        assert_eq!(ends, [None, Some("halt"), Some("panic")]);
    }
}

#[test]
fn scores_are_kept() {
    let tree = bt! { for Robot: Utility(|_| [0.5]) < drive > };
    for extras in extras(tree, |tree| _ = tree.tick(&mut at(0))) {
        assert_eq!(extras[0]["notes"], json!([[1, "score", 1, "0.5"]]));
    }
}

#[test]
fn each_node_names_its_parent() {
    let mut tree =
        bt! { for Robot: sequence* < invert < |_| false >, |_| bt! { invert < charged > } > };
    let mut recording = Recording::new();
    tree.observed(&mut recording).tick(&mut at(0));
    let lines = recording.transcript(&tree.outline());
    let parent = |line: &str| line.parse::<Value>().unwrap()["parent"].as_i64();
    assert_eq!(lines.lines().filter_map(parent).collect::<Vec<_>>(), [-1, 0, 1, 0, 3, 4]);
}

#[test]
fn ticks_that_differ_only_in_an_error_are_told_apart() {
    let errors = [None, Some("a"), Some("b"), None];
    let tree = bt! { for Robot: plan: |r| errors[usize::try_from(r.second / 3).unwrap()].map_or(Ok(false), Err) };
    let run =
        |tree: &mut dyn Node<Robot>| (0..12).for_each(|second| _ = tree.tick(&mut at(second)));
    for extras in extras(tree, run) {
        let whys: Vec<_> = extras.iter().filter_map(|it| it["why"][1].as_str()).collect();
        assert_eq!(
            whys,
            ["plan failed", r#"plan failed: "a""#, r#"plan failed: "b""#, "plan failed"]
        );
        assert_eq!(extras.len(), 8, "a line for each change, and one for its repeats");
    }
}

#[test]
fn a_step_that_never_ends_is_written_in_pieces() {
    let (mut tree, mut start) = (bt! { drive }, None);
    tree.observed(&mut |event| _ = start.get_or_insert(event)).tick(&mut at(0));
    let mut lines = Vec::new();
    let mut writer = RecordingWriter::new(&mut lines, &tree.outline()).unwrap();
    repeat_n(start.unwrap(), 1 << 20).for_each(|event| writer.event(event));
    drop(writer);
    assert!(String::from_utf8(lines).unwrap().contains(r#""end":"halt""#));
}
