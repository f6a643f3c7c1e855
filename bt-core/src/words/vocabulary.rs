//! One documented item for each word, so that an editor can complete and explain it.

#![allow(non_camel_case_types)]

/// `sequence* < a, b, … >` ticks its children in order until one fails, and remembers which is running.
pub enum sequence {}

/// `reactive_sequence < a, b, … >` starts at its first child on every tick, until one fails or runs.
pub enum reactive_sequence {}

/// `fallback* < a, b, … >` ticks its children in order until one succeeds, and remembers which is running.
pub enum fallback {}

/// `reactive_fallback < a, b, … >` starts at its first child on every tick, until one succeeds or runs.
pub enum reactive_fallback {}

/// `checkpoint_sequence < a, b, … >` is a `sequence*` that keeps its place through failures and halts.
pub enum checkpoint_sequence {}

/// `parallel(success = k, failure = m) < a, b, … >` ticks all its children until k succeed (default: all) or m fail.
#[doc(alias("Parallel"))]
pub enum parallel {}

/// `race < a, b, … >` ticks all its children, and gives the first result.
pub enum race {}

/// `join(failure = m) < a, b, … >` waits for all its children, and fails if m did (default: 1).
#[doc(alias("Join", "ParallelAll"))]
pub enum join {}

/// `if* < test, then, else >` tests once, and stays on that branch.
pub enum r#if {}

/// `reactive_if < test, then, else >` tests on every tick, and halts the other branch.
pub enum reactive_if {}

/// `match*(f) < Pattern => node, … >` picks an arm by what `f` reads from the context, and stays on it.
pub enum r#match {}

/// `reactive_match(f) < Pattern => node, … >` picks an arm on every tick, and halts the one before.
pub enum reactive_match {}

/// `invert < a >` exchanges Success and Failure.
pub enum invert {}

/// `force_success < a >` turns Failure into Success.
pub enum force_success {}

/// `force_failure < a >` turns Success into Failure.
pub enum force_failure {}

/// `repeat(n) < a >` runs its child until it fails or has succeeded n times (default: no limit).
#[doc(alias("Repeat", "Repeater"))]
pub enum repeat {}

/// `retry(n) < a >` runs its child until it succeeds or has failed n times (default: no limit).
/// It takes `delay = d`, `backoff = k` and `max_delay = d` to wait between attempts.
#[doc(alias("Retry", "RetryUntilSuccessful"))]
pub enum retry {}

/// `once < a >` keeps its child's first Success or Failure.
pub enum once {}

/// `finally < body, clean_up >` runs `clean_up` to its end after the body's Success, Failure or halt.
pub enum finally {}

/// `preempt < a >` halts what it displaces before it enters its child, as a task does before it starts.
pub enum preempt {}

/// `pause_while(|ctx| …) < a >` halts the running leaves below it while the closure holds, and keeps all other progress.
#[doc(alias("PauseWhile"))]
pub enum pause_while {}

/// `timeout(duration) < a >` halts its child and fails at the deadline.
#[doc(alias("Timeout", "TimeLimit"))]
pub enum timeout {}

/// `cooldown(duration) < a >` fails, without ticking its child, for that long after its Success.
/// With `from_start = true`, it counts from the child's start.
#[doc(alias("Cooldown"))]
pub enum cooldown {}

/// `for item in list < a >` runs its child for each item of a value, a parameter or a constant, until it fails.
pub enum r#for {}

/// `checkpoint_for item in list < a >` is a `for` that keeps its place through failures and halts, while the list is equal.
pub enum checkpoint_for {}

/// `focus(|ctx| &mut ctx.part) < a >` runs its child over a part of the context.
pub enum focus {}

/// `alongside < main, helper, … >` gives the first child's result, or fails when a helper does. The helpers end with it.
#[doc(alias("Alongside"))]
pub enum alongside {}

/// `pipeline < a, b, … >` is a sequence that keeps ticking the children that it has passed.
#[doc(alias("Pipeline", "PipelineSequence"))]
pub enum pipeline {}

/// `recovery(n) < task, remedy >` answers up to n failures of the task by running the remedy and trying again.
#[doc(alias("Recovery", "RecoveryNode"))]
pub enum recovery {}

/// `round_robin < a, b, … >` is a `fallback*` that starts after the child that succeeded last time.
#[doc(alias("RoundRobin"))]
pub enum round_robin {}

/// `random_fallback(weights) < a, b, … >` is a `fallback*` in a random order (default: equal weights).
#[doc(alias("RandomFallback", "RandomSelector"))]
pub enum random_fallback {}

/// `rate_limit(period) < a >` waits, so that its child starts at most once in each period.
#[doc(alias("Rate", "RateController", "RateLimit", "Throttle"))]
pub enum rate_limit {}

/// Imports, under no name, the words whose aliases may as well be a user's own nodes. The macro cannot
/// tell, but if rustc finds no such node, it now suggests the word.
#[doc(hidden)]
#[macro_export]
macro_rules! __use_aliases {
    () => {
        use $crate::__private::vocabulary::{
            alongside as _, cooldown as _, join as _, parallel as _, pause_while as _,
            pipeline as _, random_fallback as _, rate_limit as _, recovery as _, repeat as _,
            retry as _, round_robin as _, timeout as _,
        };
    };
}
