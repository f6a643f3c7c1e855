use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::channel;
use std::task::Wake;
use std::thread;
use std::time::Duration;

use bt_core::inspect::Annotated;
use bt_core::{Clock, Node, Status, bt, drive, tick_with_waker};
use bt_live::Live;
use serde_json::json;

use crate::page::{Page, extra};

fn counter() -> impl Node<u64> {
    bt! { |count: &mut u64| *count += 1 }
}

#[test]
fn one_agent_of_a_crowd_is_found_and_followed_alone() {
    let live = Live::start(0).unwrap();
    let attach = |id| {
        live.attach(
            format!("Guard \"{id}\""),
            Annotated::new(counter()).value("count", |count| *count),
        )
    };
    let mut crowd: Vec<_> = (0..5_000).map(|id| (attach(id), id * 100)).collect();
    let mut page = Page::open(&live);
    let all = page.next("agents");
    assert_eq!((&all["matching"], all["agents"].as_array().unwrap().len()), (&json!(5_000), 200));
    let found = page.ask("find guard \"4321", "agents");
    assert_eq!(
        (&found["total"], &found["agents"]),
        (&json!(5_000), &json!([[4321, "Guard \"4321\""]]))
    );

    page.ask("watch 4321", "reset");
    for _ in 0..2 {
        for (tree, count) in &mut crowd {
            tree.tick(count);
        }
    }
    crowd.truncate(4_000);
    page.next("gone");
    let values: Vec<_> =
        page.lines.iter().filter_map(|it| extra(it)["notes"][0][3].as_str()).collect();
    assert_eq!((values, page.steps()), (vec!["432100", "432101"], 2));
    page.send("find");
    page.until(|line| line["matching"] == 4_000);
    crowd.clear();
    page.until(|line| line["total"] == 0);
}

#[test]
fn a_second_page_can_scroll_back_to_where_the_first_began() {
    let live = Live::start(0).unwrap();
    let mut tree = live.attach("counter", counter());
    tree.tick(&mut 0);
    let _first = Page::watching(&live, 0);
    (0..1_000).for_each(|mut count| _ = tree.tick(&mut count));
    let mut second = Page::watching(&live, 0);
    drop(tree);
    second.next("gone");
    assert_eq!(second.steps(), 1_000);
}

#[test]
fn an_agent_is_recorded_until_its_last_page_turns_away() {
    let live = Live::start(0).unwrap();
    let (mut tree, _other) = (live.attach("counter", counter()), live.attach("other", ()));
    let [mut first, mut second] = [(); 2].map(|()| Page::watching(&live, 0));
    first.ask("watch 1", "reset");
    tree.tick(&mut 0);
    second.until(serde_json::Value::is_array);

    second.ask("watch 1", "reset");
    tree.tick(&mut 0);
    first.ask("watch 0", "reset");
    tree.tick(&mut 0);
    drop(tree);
    first.next("gone");
    assert_eq!(first.steps(), 1);
}

#[test]
fn an_attached_tree_prints_and_halts_as_it_did() {
    let live = Live::start(0).unwrap();
    assert_eq!(format!("{live:?}"), format!("Live({:?})", live.url()));

    let mut tree = live.attach("busy", bt! { for u64: work: |_| Status::Running });
    let mut page = Page::watching(&live, 0);
    tree.tick(&mut 0);
    assert_eq!(tree.to_string(), tree.tree.to_string());
    tree.halt(&mut 0);
    assert_eq!(tree.running().to_string(), "");
    page.until(|line| extra(line)["end"] == "halt");
    assert_eq!(format!("{:?}", live.attach("number", 7)), "7");
}

#[test]
fn a_page_that_reads_nothing_holds_no_tick() {
    let live = Live::start(0).unwrap();
    let long = |count: &u64| format!("{count:0230}");
    let mut tree = live.attach("chatty", Annotated::new(counter()).value("count", long));
    let (_stalled, mut count) = (Page::watching(&live, 0), 0);
    // More than the buffers of a socket take.
    while count < 40_000 {
        tree.tick(&mut count);
    }
    let mut other = Page::watching(&live, 0);
    tree.tick(&mut count);
    other.until(|line| {
        extra(line)["notes"][0][3].as_str().is_some_and(|it| it.ends_with("040000\""))
    });
}

struct Robot;

impl Clock for Robot {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

fn spawn(task: impl Future<Output = Status> + Send + 'static) {
    thread::spawn(|| pollster::block_on(task));
}

#[test]
fn a_tree_that_sleeps_under_drive_in_a_spawned_task_is_woken_to_show_itself() {
    let live = Live::start(0).unwrap();
    let (started, start) = channel();
    let tree = bt! { for Robot: sequence* <
        begin: move |_| started.send(()).unwrap(), wait: |_| pending::<()>(),
    > };
    let mut tree = live.attach("sleeper", tree);
    spawn(async move { drive(&mut tree, &mut Robot, Duration::ZERO, |_| pending::<()>()).await });
    start.recv().unwrap();
    let step = Page::watching(&live, 0).until(serde_json::Value::is_array);
    // The wait is running, and then the root is.
    assert_eq!(step, json!([1, 0, 19, 0, 1, 0]));
}

#[test]
fn a_tree_that_is_ticked_anyway_is_not_woken() {
    struct Flag(AtomicBool);

    impl Wake for Flag {
        fn wake(self: Arc<Self>) {
            self.0.store(true, SeqCst);
        }
    }

    let (live, woken) = (Live::start(0).unwrap(), Arc::new(Flag(false.into())));
    let mut tree = live.attach("busy", bt! { for Robot: |_| Status::Running });
    tick_with_waker(&mut tree, &mut Robot, &Arc::clone(&woken).into());
    Page::watching(&live, 0).sync();
    assert!(!woken.0.load(SeqCst));
}
