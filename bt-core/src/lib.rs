//! Behavior trees compiled into state machines.
//!
//! Write a tree with [`bt!`], and tick it in your loop. Its leaves are ordinary functions, closures and
//! values, over a context type of your own. A [`Runner`] halts it on an early return or a panic.
//!
//! ```
//! use bt_core::{Runner, Status, bt};
//!
//! struct Robot { battery: u32, position: u32 }
//!
//! fn drive(robot: &mut Robot) -> Status {
//!     robot.position += 1;
//!     if robot.position < 9 { Status::Running } else { Status::Success }
//! }
//!
//! let tree = bt! { reactive_sequence < |robot| robot.battery > 20, drive > };
//! let mut robot = Robot { battery: 90, position: 0 };
//! let mut runner = Runner::new(tree, &mut robot);
//! assert_eq!(runner.tick(), Status::Running);
//! runner.context.battery = 10;
//! assert_eq!(runner.tick(), Status::Failure);
//! ```
//!
//! The tree is a plain struct, and its `tick` is a `match` on the leaf that is running. Its shape is
//! fixed at compile time; a `Box<dyn Node<C>>` or `&mut dyn Node<C>` leaf is a slot to fill at run time.
//!
//! | To | See |
//! |---|---|
//! | write a tree | [`bt!`] |
//! | tick, halt or reset it; write a leaf with state | [`Runner`], [`Node`], [`Status`] |
//! | wait for a slow cancel or clean-up | [`Node::stopping`], [`Runner::shut_down`], [`shut_down`] |
//! | give it the time, or take its errors | [`Clock`], [`TickClock`], [`OnError`] |
//! | hand data from leaf to leaf, or loop over it | [values](bt!#values), [`Producer`] |
//! | wait, or choose by score | [`Wait`](struct@Wait), [`Utility`], [`Ranked`] |
//! | write a decorator or a control node | [`Control`] |
//! | make an enum or a newtype of trees a node | [`delegate_node!`] |
//! | run futures, and sleep between ticks | [`drive`], [`tick_with_waker`], [`Pinned`], [`Deadline`] |
//! | see what it does, and why | [`inspect`] |
//!
//! The manual is in the repository's `docs/`, and begins with `guide.md`.
//!
//! # Features
//!
//! The crate is `no_std`. No feature is on by default, and it then has no run-time dependency.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | boxes as nodes, futures without a [`Pinned`] slot, `inspect::Recording` and the replay page |
//! | `std` | `alloc`, and `inspect::RecordingWriter`, which streams a recording to a file |
//! | `rand` | `Weighted`, `random_fallback` and random durations, which draw from a `rand_core` generator in the context |
//! | `serde` | `#[derive(Serialize, Deserialize)]` on a named tree, to save it in mid-run, and the module `save` |
//! | `tracing` | `alloc`, which `tracing` needs, and `inspect::Trace`, which sends a tree's events there |

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod check;
mod context;
mod control;
mod deadline;
mod delegate;
mod future;
pub mod inspect;
mod mistakes;
mod node;
mod nodes;
mod pointer;
mod runner;
mod runtime;
#[cfg(feature = "serde")]
pub mod save;
mod sketch;
mod status;
#[cfg(feature = "serde")]
mod time;
mod timing;
mod words;

pub use context::{Clock, OnError, TickClock};
pub use control::{Children, Control, Entry};
pub use deadline::Deadline;
pub use future::{Pinned, Producer, drive, shut_down, tick_with_waker};
pub use node::Node;
#[cfg(feature = "rand")]
pub use nodes::{Random, Weighted};
pub use nodes::{Ranked, Utility, Wait};
pub use runner::Runner;
pub use runtime::Shift;
pub use status::Status;
pub use timing::Ticks;

/// Compiles a behavior tree into a state machine that implements [`Node`].
///
/// ```
/// use bt_core::{Node, Status, bt};
///
/// struct Door { open: bool, knocks: u32 }
///
/// fn knock(door: &mut Door) -> bool {
///     door.knocks += 1;
///     door.knocks == 2
/// }
///
/// let mut enter = bt! {
///     fallback* <
///         |door| door.open,
///         sequence* < retry(3) < knock >, |door| door.open = true >,
///     >
/// };
/// let mut door = Door { open: false, knocks: 0 };
/// assert_eq!(enter.tick(&mut door), Status::Running);
/// assert_eq!(enter.tick(&mut door), Status::Success);
/// assert!(door.open);
/// ```
///
/// # Syntax
///
/// | Write | For |
/// |---|---|
/// | `word < a, b >`, `word(arguments) < a >` | a [word](#words) and its children |
/// | `TickLimit(6) < a >` | a [`Control`] node, such as [`Utility`] or one of your own |
/// | `drive`, `patrol(2)`, `Drive { to: 3 }`, a closure, `{ expression }` | a [leaf](#leaves) |
/// | `let Some(pose) = detect`, `let path = await plan(pose)` | a [value](#values) for the later children |
/// | `name: node` | a label, for [`inspect`] and for [guarantees](#attributes) |
/// | `for Robot: tree` | the context's type: needed if no leaf names it ([`Wait`](struct@Wait) does not), or if it borrows and closures are untyped |
/// | `struct Guard for Robot: tree` | a [named tree](#named-trees) |
///
/// # Words
///
/// A star means *remembers the running child*, and `reactive_` means *decides again on every tick*.
/// There is no bare `sequence` or `fallback`, because libraries disagree on which they mean.
/// S, F and R are Success, Failure and Running. A node halts a running child that it no longer wants.
/// If that is slow to [stop](Node::stopping), the action that takes its place waits, and so does the node's result.
///
/// | Word | Rule | Elsewhere |
/// |---|---|---|
/// | `sequence*` | Ticks its children in order until one gives F or R, and resumes at the running one. | BehaviorTree.CPP's `Sequence` |
/// | `reactive_sequence` | The same, but starts at the first child on every tick. | the literature's Sequence |
/// | `fallback*`, `reactive_fallback` | The same two, with S and F exchanged. | Selector |
/// | `checkpoint_sequence` | A `sequence*` that keeps its place through F and halts. | `SequenceWithMemory` |
/// | `parallel(success = k, failure = m)` | Ticks its unfinished children. S at k successes; F at m failures, or once k is out of reach. Both default to all. | `WhenAll` |
/// | `race` | The first child to finish decides. | |
/// | `join(failure = m)` | Waits for all children, then F if at least m failed (default 1). | `ParallelAll` |
/// | `alongside < main, helpers… >` | Gives the first child's result, or F when a helper fails. | |
/// | `pipeline` | A sequence that keeps ticking the children that it has passed. | Nav2's `PipelineSequence` |
/// | `recovery(n) < task, remedy >` | Answers up to n failures of the task with the remedy, and tries again. | `RecoveryNode` |
/// | `round_robin` | A `fallback*` that starts after the child that succeeded last. Takes `wrap_around = false`. | `RoundRobin` |
/// | `random_fallback(weights)`, `random_fallback` | A `fallback*` in a random order. Needs the feature `rand`. | random selector |
/// | `if* < test, then, else >`, `reactive_if` | Takes a branch. A failed test with no `else` is F. | `IfThenElse`, `WhileDoElse` |
/// | `match*(f) < Pattern => node, … >`, `reactive_match(f)` | Takes the arm that matches what `f` reads from the context. An arm may bind [values](#values) and have a guard. | Switch |
/// | `for item in list < child >` | A `sequence*` that runs its child for each item of a value, a parameter or a constant. | `ForEach`, `LoopInt` |
/// | `checkpoint_for item in list < child >` | A `for` that keeps its place through F and halts, while it is given an equal list. | |
/// | `focus(f)` | Runs its child over the part of the context that `f` returns. | |
/// | `invert`, `force_success`, `force_failure` | Map S and F. | Inverter, Succeeder |
/// | `repeat(n)`, `repeat` | Runs its child until it fails or has succeeded n times. A round that starts and ends in one tick gives R, unless it is the last. | `KeepRunningUntilFailure` |
/// | `retry(n)`, `retry` | The same, with S and F exchanged. Takes `delay = d`, `backoff = k` and `max_delay = d`. | `RetryUntilSuccessful` |
/// | `once` | Keeps its child's first S or F, until [`reset`](Node::reset). | `RunOnce` |
/// | `finally < body, clean_up >` | Runs `clean_up` to its end after the body's S, F or halt, and gives the body's result. | |
/// | `preempt` | Halts what it displaces before it enters its child, as a task does. | |
/// | `pause_while(f)` | Gives R while `f` holds. Halts the running leaves below it, and keeps all other progress and the time left on timers. | |
/// | `timeout(d)` | Halts its child and gives F after `d`. Needs a [`Clock`]. | |
/// | `cooldown(d)` | Gives F for `d` after its child's S, or with `from_start = true` after its start. Needs a [`Clock`]. | |
/// | `rate_limit(d)` | Gives R until `d` after its child's last start. Takes `per_run = true`. Needs a [`Clock`]. | `RateController` |
///
/// A count is a `u32` and a time is a `Duration`, or is spelled [`Ticks(n)`](Ticks). Each is an expression, evaluated when the tree is
/// built, or a closure over `&C`, evaluated when the node starts. A time may be a range, to draw from. For a delay, write
/// `sequence* < Wait(d), child >`.
///
/// # Leaves
///
/// Every leaf is handed the same context, `C`. A leaf's type says what kind it is.
///
/// | Kind | The leaf is | What happens |
/// |---|---|---|
/// | instant | a function of `&C` or `&mut C` that returns `bool` or `()` | It is called when reached. |
/// | polled | such a function that returns [`Status`] | It is called on every tick that reaches it, and is not told of a halt. |
/// | node | a value that implements [`Node<C>`], such as another tree | It lives as long as the tree, and is ticked and halted in place. |
/// | task | a function of the context that returns a node or a future | It is called when the leaf starts. What it returns runs until it ends or is halted, and may not borrow the context. |
/// | made from values | any leaf but a closure that mentions a [value](#values) | It is made at each start. A node or a future is then a task. |
///
/// What a function returns may come in a `Result`, whose `Err` is F and goes to [`OnError`].
///
/// Write an action as a task, behind its condition. It starts only after what it displaces has been
/// halted, so the old action's halt cannot undo it:
///
/// ```
/// use bt_core::{Node, Status, bt};
///
/// struct Robot { alarm: bool, speed: i32 }
/// struct Drive(i32);
///
/// impl Node<Robot> for Drive {
///     fn tick(&mut self, robot: &mut Robot) -> Status { robot.speed = self.0; Status::Running }
///     fn halt(&mut self, robot: &mut Robot) { robot.speed = 0 }
/// }
///
/// let mut tree = bt! {
///     for Robot: reactive_fallback < sequence* < |r| r.alarm, |_| Drive(-5) >, |_| Drive(1) >
/// };
/// let mut robot = Robot { alarm: false, speed: 0 };
/// tree.tick(&mut robot);
/// robot.alarm = true;
/// tree.tick(&mut robot);
/// assert_eq!(robot.speed, -5);
/// ```
///
/// # Values
///
/// `let PATTERN = source` is a child of a sequence, or the test of an if. Its source is a function of
/// the context, an expression of earlier values, or after `await` a future or a [`Producer`]. No match is F,
/// and with `let Ok(..)` an `Err` goes to [`OnError`].
///
/// The later children see a `Copy` value by value, and any other by shared reference. It is dropped when
/// their run ends. Directly below a `reactive_` word, a value that changes restarts the running child.
///
/// ```
/// use bt_core::{Node, Status, bt};
///
/// struct Robot { order: Option<Vec<u32>>, visited: Vec<u32> }
///
/// let mut tree = bt! { for Robot: sequence* <
///     let Some(route) = |r| r.order.take(),
///     for stop in route < |r| r.visited.push(stop) >,
/// > };
/// let mut robot = Robot { order: Some(vec![4, 7]), visited: vec![] };
/// assert_eq!([(); 2].map(|()| tree.tick(&mut robot)), [Status::Success, Status::Failure]);
/// assert_eq!(robot.visited, [4, 7]);
/// ```
///
/// # Named trees
///
/// For a field, a static or a component, declare the tree as a struct. Its parameters are those of
/// `new`, and `const struct` makes `new` a `const fn`. It may have generics, attributes and derives.
///
/// ```
/// use bt_core::{Node, Status, bt};
///
/// bt! {
///     /// Counts to `limit`, one step on each tick.
///     #[derive(Clone)]
///     pub struct Count(limit: u32) for u32:
///     retry < sequence* < |count| *count += 1, |count| *count >= limit > >
/// }
///
/// let (mut tree, mut count): (Count, u32) = (Count::new(3), 0);
/// while tree.tick(&mut count) == Status::Running {}
/// assert_eq!(count, 3);
/// ```
///
/// A leaf that holds state must show its type there. `T(..)`, `T { .. }`, `T::new(..)`, a parameter,
/// and a closure that ends in one of the first three or says `-> T` all do. Otherwise write `leaf as T`,
/// also for a function that returns a `T`, or `await leaf` for one that returns a future. A `let` writes its type: `let Some(spot): Option<Point> = …`.
///
/// With children in its header, as in `struct Lit(reserve: u32) < action > for Robot:`, it is used as a word is: `Lit(20) < drive >`.
///
/// # Attributes
///
/// Any node may carry these. A guarantee names leaves or labels below it, in subtrees too, and is proved for every
/// run at compile time. If it is broken, the error shows the shortest run that breaks it.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[ensure(a only_while b)]` | In every tick that ticks `a`, `b` has succeeded earlier. |
/// | `#[ensure(a only_after b)]` | Whenever `a` is ticked, `b` has succeeded earlier in this run of the node. |
/// | `#[ensure(a only_while !b)]`, `#[ensure(a only_after !b)]` | The same two, where `b` has failed. |
/// | `#[ensure(a never_with b)]` | No tick ends with both running or stopping. |
/// | `#[allow(starvation)]` | Accepts a reactive node that restarts a task on every tick, and so halts a later child each time. |
/// | `#[allow(late_halt)]` | Accepts a node leaf that is ticked before the halt of what it displaces. |
/// | `#[allow(lost_memory)]` | Accepts a task with a `once`, `cooldown` or `checkpoint_sequence` that can never take effect. |
/// | `#[allow(unproved)]` | Leaves a box or a reference out of the guarantees above it. |
///
/// ```
/// # use bt_core::{Node, Status, bt};
/// # fn battery_ok(_: &()) -> bool { true }
/// # fn navigate(_: &mut ()) -> Status { Status::Running }
/// let mut tree = bt! {
///     #[ensure(navigate only_while battery_ok)]
///     reactive_sequence < battery_ok, navigate > // With `sequence*`, this does not compile.
/// };
/// # assert_eq!(tree.tick(&mut ()), Status::Running);
/// ```
///
/// # Limits
///
/// One `bt!` holds at most 4,096 nodes in 128 levels. To this limit, a subtree is one leaf.
/// At most 64 `let`s, `for`s and arms that bind are in scope at once.
#[doc(alias("sequence", "reactive_sequence", "fallback", "reactive_fallback"))]
#[doc(alias("checkpoint_sequence", "parallel", "race", "join", "if", "reactive_if", "match"))]
#[doc(alias("reactive_match", "invert", "force_success", "force_failure", "repeat", "retry"))]
#[doc(alias("once", "finally", "timeout", "cooldown", "ensure", "only_while", "only_after"))]
#[doc(alias("never_with", "preempt", "starvation", "late_halt", "lost_memory", "unproved"))]
#[doc(alias("let", "await", "for", "checkpoint_for", "focus", "pause_while"))]
#[doc(alias("alongside", "pipeline", "recovery", "round_robin", "random_fallback", "rate_limit"))]
// Other libraries' names.
#[doc(alias("selector", "select", "priority", "ReactiveSequence", "ReactiveFallback"))]
#[doc(alias("ReactiveSelector", "SequenceStar", "SequenceWithMemory", "StatefulSequence"))]
#[doc(alias("sequence_star", "sequence_with_memory", "FallbackStar", "ParallelAll", "WhenAll"))]
#[doc(alias("WhenAny", "IfThenElse", "WhileDoElse", "switch", "inverter", "not", "succeeder"))]
#[doc(alias("failer", "ForceSuccess", "ForceFailure", "AlwaysSucceed", "repeater", "loop"))]
#[doc(alias("while", "KeepRunningUntilFailure", "RetryUntilSuccessful", "RunOnce", "OneShot"))]
#[doc(alias("TimeLimit", "delay", "guard", "for_each", "foreach", "LoopInt", "port", "lens"))]
#[doc(alias("pause", "suspend", "resume", "cleanup", "defer"))]
#[macro_export]
macro_rules! bt {
    ($($tree:tt)*) => {
        $crate::__private::compile! { [$crate] $($tree)* }
    };
}

/// Lets one attribute stand in front of several items.
#[doc(hidden)]
#[macro_export]
macro_rules! __items {
    ($($items:tt)*) => { $($items)* };
}

/// Gives an expression that needs the feature `rand`.
#[cfg(feature = "rand")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_rand {
    ($value:expr) => {
        $value
    };
}

#[cfg(not(feature = "rand"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_rand {
    ($value:expr) => {
        ::core::compile_error!(
            "`random_fallback` and a range of durations draw at random: turn on the feature `rand` of `bt-core`"
        )
    };
}

/// What the expansion of [`bt!`] refers to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::check::*;
    pub use crate::delegate::facts_of_held;
    pub use crate::future::private::*;
    pub use crate::inspect::source::{Role, Row, Source};
    pub use crate::inspect::walk::Inspector;
    #[cfg(feature = "alloc")]
    pub use crate::inspect::{export::page, record::Transcript, record::json_string};
    pub use crate::mistakes::{Written, leaf_methods};
    pub use crate::nodes::Untried;
    pub use crate::runtime::*;
    #[cfg(feature = "serde")]
    pub use crate::save::private as saving;
    pub use crate::timing::{Lockout, Time};
    pub use crate::words::*;
    // Renamed, or `unused_qualifications` would fire where a user has imported these traits.
    pub use crate::{Control as AsControl, Node as AsNode, Status};
    pub use bt_macros::compile;
    #[cfg(feature = "serde")]
    pub use serde as bt_serde;
    // For `#![no_implicit_prelude]`.
    pub use core::marker::{Copy, PhantomData, Sized};
    pub use core::matches;
    pub use core::option::Option::{self, None, Some};
}
