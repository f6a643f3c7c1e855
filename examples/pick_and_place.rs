//! A robot detects a box, plans a route and delivers the box, and on the way its battery drops. It
//! does so twice, with trees that differ in one word.

use std::task::Poll;

use bt_core::{Node, Producer, Status, bt};

fn main() {
    print!("{}", story());
}

pub(crate) fn story() -> String {
    let remembering = run(bt! { sequence* < battery_ok, deliver() > });
    let reactive = run(bt! { reactive_sequence < battery_ok, deliver() > });
    format!(
        "sequence* < battery_ok, deliver() >\n\
         skips the steps that have finished, so it misses the drop:\n\n{remembering}\n\
         reactive_sequence < battery_ok, deliver() >\n\
         checks the battery on every tick, and halts the drive:\n\n{reactive}"
    )
}

/// A tree is a node, so a subtree is just a function. Each `let` hands a value to the later steps.
fn deliver() -> impl Node<Robot> {
    bt! {
        sequence* <
            let Some(shelf) = detect,
            let route = await Plan { to: shelf, ticks: 2 },
            for stop in route < Drive { to: stop } >,
            pick,
            |_| Drive { to: TABLE },
            place,
        >
    }
}

const DOOR: u32 = 1;
const SHELF: u32 = 3;
const TABLE: u32 = 7;

/// The context, which every leaf is handed.
struct Robot {
    position: u32,
    battery: u32,
    log: Vec<String>,
}

fn battery_ok(robot: &mut Robot) -> bool {
    let ok = robot.battery > 20;
    robot.log.push(format!("battery_ok? {}", if ok { "yes" } else { "no" }));
    ok
}

/// Where the box is, if the camera sees one. `None` fails the `let`.
fn detect(robot: &mut Robot) -> Option<u32> {
    robot.log.push("detect".into());
    (robot.position < SHELF).then_some(SHELF)
}

/// A task that takes several ticks, and gives a value.
struct Plan {
    to: u32,
    ticks: u32,
}

impl Producer<Robot> for Plan {
    type Output = [u32; 2];

    fn poll(&mut self, robot: &mut Robot) -> Poll<Self::Output> {
        robot.log.push("plan".into());
        self.ticks -= 1;
        if self.ticks > 0 { Poll::Pending } else { Poll::Ready([DOOR, self.to]) }
    }
}

fn pick(robot: &mut Robot) {
    robot.log.push("pick".into());
}

fn place(robot: &mut Robot) {
    robot.log.push("place".into());
}

/// An action that takes several ticks, and can be halted.
struct Drive {
    to: u32,
}

impl Node<Robot> for Drive {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.position += 1;
        robot.log.push(format!("drive {}/{}", robot.position, self.to));
        if robot.position < self.to { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.log.push("HALT drive".into());
    }
}

/// Ticks `tree` until it finishes, and gives a line for each tick.
fn run(mut tree: impl Node<Robot>) -> String {
    let mut robot = Robot { position: 0, battery: 90, log: Vec::new() };
    let mut lines = vec!["  tick  battery  result   what ran\n".to_owned()];
    for tick in 1.. {
        if tick == 5 {
            robot.battery = 10;
        }
        let status = tree.tick(&mut robot);
        let ran = std::mem::take(&mut robot.log).join(", ");
        lines.push(format!("  {tick:>4}  {:>6}%  {status:?}  {ran}\n", robot.battery));
        if status != Status::Running {
            break;
        }
    }
    lines.concat()
}
