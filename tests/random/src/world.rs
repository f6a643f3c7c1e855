//! The compiled trees, and the leaves that they are made of, which ask the script what to do.

use std::cell::RefCell;
use std::convert::Infallible;
use std::ops::Deref;
use std::panic::resume_unwind;
use std::task::Poll;
use std::time::Duration;

use bt_core::{
    Children, Clock, Control, Node, Producer, Random, Ranked, Status, TickClock, Ticks, Utility,
    Wait, Weighted, bt,
};
use bt_model::{self as model, Leaf, NodeId, Oracle, Panic};
use rand_core::{Rng, TryRng, utils};
use serde::{Deserialize, Serialize};

use crate::patches::{Patch, Patchable};
use crate::script::Script;
use crate::subject::{Plain, Saved, Subject, Watched};

include!(concat!(env!("OUT_DIR"), "/trees.rs"));

thread_local! {
    /// Not in the context, since `drop` and `forget` are handed none.
    pub static SCRIPT: RefCell<Script> = RefCell::default();
}

/// Unwinds if the script says so, without the noise of the panic hook.
fn ask<T>(question: impl FnOnce(&mut Script) -> Result<T, Panic>) -> T {
    SCRIPT.with_borrow_mut(question).unwrap_or_else(|panic| resume_unwind(Box::new(panic)))
}

fn answer(id: NodeId, leaf: Leaf) -> Status {
    match ask(|script| script.tick(id, leaf)) {
        model::Status::Success => Status::Success,
        model::Status::Failure => Status::Failure,
        model::Status::Running => Status::Running,
    }
}

pub struct World;

#[expect(clippy::unused_self, reason = "the trees reach the script through their context")]
impl World {
    fn create(&self, id: NodeId) {
        ask(|script| script.create(id));
    }

    fn show(&self, binder: NodeId, value: impl Into<u32>) {
        SCRIPT.with_borrow_mut(|script| script.show(binder, value.into()));
    }

    fn argument(&self, id: NodeId) -> u32 {
        SCRIPT.with_borrow_mut(|script| script.argument(id))
    }

    fn choice(&self, id: NodeId, options: usize) -> usize {
        SCRIPT.with_borrow_mut(|script| script.choice(id, options))
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        ms(SCRIPT.with_borrow(|script| script.now))
    }
}

impl TickClock for World {
    fn ticks(&self) -> u32 {
        SCRIPT.with_borrow(|script| script.now).wrapping_sub(100)
    }
}

impl Random for World {
    fn rng(&mut self) -> &mut impl Rng {
        self
    }
}

impl TryRng for World {
    type Error = Infallible;

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(SCRIPT.with_borrow(Script::draw))
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_u64() >> 32) as u32)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

fn command<const ID: NodeId>(_: &mut World) {
    answer(ID, Leaf::Command);
}

fn instant<const ID: NodeId>(_: &World) -> bool {
    answer(ID, Leaf::Instant) == Status::Success
}

fn polled<const ID: NodeId>(_: &mut World) -> Status {
    answer(ID, Leaf::Polled)
}

fn task<const ID: NodeId>(world: &mut World) -> Job {
    world.create(ID);
    Job(Stateful::new(ID))
}

fn made<const ID: NodeId>(_: &mut World) -> Token {
    answer(ID, Leaf::Command);
    Token::new(ID)
}

fn found<const ID: NodeId>(world: &World) -> Option<Token> {
    instant::<ID>(world).then(|| Token::new(ID))
}

fn awaited<const ID: NodeId>(world: &mut World) -> Making {
    Making(task::<ID>(world))
}

fn arm<const ID: NodeId, const OPTIONS: usize>(world: &World) -> (usize, Token) {
    (world.choice(ID, OPTIONS), Token::new(ID))
}

fn count<const ID: NodeId>(world: &World) -> u32 {
    world.argument(ID)
}

fn duration<const ID: NodeId>(world: &World) -> Duration {
    ms(world.argument(ID))
}

fn choice<const ID: NodeId, const OPTIONS: usize>(world: &World) -> usize {
    world.choice(ID, OPTIONS)
}

fn scores<const ID: NodeId, const CHILDREN: usize>(_: &World) -> [f32; CHILDREN] {
    let scores = SCRIPT.with_borrow_mut(|script| script.scores(ID, CHILDREN));
    std::array::from_fn(|child| scores[child].map_or(f32::NAN, |score| f32::from(score) - 2.0))
}

fn weights<const ID: NodeId, const CHILDREN: usize>(_: &World) -> [u32; CHILDREN] {
    let scores = SCRIPT.with_borrow_mut(|script| script.scores(ID, CHILDREN));
    std::array::from_fn(|child| scores[child].unwrap_or(0).into())
}

fn pauses<const ID: NodeId>(_: &World) -> bool {
    SCRIPT.with_borrow_mut(|script| script.pauses(ID))
}

fn ms(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

fn boxed(tree: impl Node<World> + 'static) -> Box<dyn Node<World>> {
    Box::new(tree)
}

#[derive(Serialize, Deserialize)]
struct Stateful(NodeId);

impl Stateful {
    fn new(id: NodeId) -> Self {
        Self(id)
    }
}

impl Node<World> for Stateful {
    fn tick(&mut self, _: &mut World) -> Status {
        answer(self.0, Leaf::Node)
    }

    fn halt(&mut self, _: &mut World) {
        ask(|script| script.halt(self.0));
    }

    fn stopping(&mut self, _: &mut World) -> bool {
        ask(|script| script.stopping(self.0))
    }

    fn forget(&mut self) {
        SCRIPT.with_borrow_mut(|script| script.forget(self.0));
    }
}

#[derive(Serialize, Deserialize)]
struct Job(Stateful);

impl Node<World> for Job {
    fn tick(&mut self, world: &mut World) -> Status {
        self.0.tick(world)
    }

    fn halt(&mut self, world: &mut World) {
        self.0.halt(world);
    }

    fn stopping(&mut self, world: &mut World) -> bool {
        self.0.stopping(world)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        SCRIPT.with_borrow_mut(|script| script.discard(self.0.0));
    }
}

/// A value, with its binder. As a list, it holds the numbers below that value.
#[derive(PartialEq, Serialize, Deserialize)]
struct Token(NodeId, u32);

impl Token {
    fn new(binder: NodeId) -> Self {
        Self(binder, SCRIPT.with_borrow_mut(|script| script.value(binder)))
    }
}

impl Deref for Token {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &[0, 1, 2][..self.1 as usize]
    }
}

impl From<&Token> for u32 {
    fn from(token: &Token) -> Self {
        token.1
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        SCRIPT.with_borrow_mut(|script| script.release(self.0, self.1));
    }
}

#[derive(Serialize, Deserialize)]
struct Making(Job);

impl Producer<World> for Making {
    type Output = Option<Token>;

    fn poll(&mut self, world: &mut World) -> Poll<Option<Token>> {
        match self.0.tick(world) {
            Status::Running => Poll::Pending,
            status => Poll::Ready((status == Status::Success).then(|| Token::new(self.0.0.0))),
        }
    }

    fn halt(&mut self, world: &mut World) {
        self.0.halt(world);
    }

    fn stopping(&mut self, world: &mut World) -> bool {
        self.0.stopping(world)
    }
}

/// See [`model::Kind::Beside`].
struct Beside;

impl<const N: usize> Control<World, N> for Beside {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), children: &mut impl Children<World>, world: &mut World) -> Status {
        let mut waiting = false;
        for child in 0..N {
            match children.tick(child, world) {
                Status::Failure => return Status::Failure,
                status => waiting |= status == Status::Running,
            }
        }
        if waiting { Status::Running } else { Status::Success }
    }
}

/// See [`model::Kind::Pick`].
#[derive(Serialize, Deserialize)]
struct Pick(NodeId);

impl<const N: usize> Control<World, N> for Pick {
    type State = ();
    const INITIAL: () = ();

    fn tick(&self, (): &mut (), children: &mut impl Children<World>, world: &mut World) -> Status {
        match world.choice(self.0, 2 * N) {
            child if child < N => children.tick_instead(child, world),
            child => children.tick(child - N, world),
        }
    }
}
