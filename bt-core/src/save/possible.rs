//! Whether a loaded state is one that ticking can leave behind.

use crate::inspect::source::{Number, Source};
use crate::runtime::{
    Around, At, Branch, ChildList, CleanUp, Decorator, Index, Life, Machine, Pair, Part, Peek,
    Phase, Plain, Rebuilt, Settings, Value, Variants,
};
use crate::{Control, Node};

/// One machine, or a list of them.
pub trait Possible<C: ?Sized, P> {
    /// The first node whose state is impossible.
    fn first_impossible(&self, source: &Source, params: &P) -> Option<Number>;
}

/// One part, or a list of them.
pub trait Agrees<C: ?Sized, P> {
    /// Whether it agrees with any index, and so need not be asked.
    const ALWAYS: bool = false;

    /// The first node whose state does not agree with an index that names the part `running`.
    /// A single part is numbered `own`.
    fn first_at_odds(
        &self,
        own: Number,
        running: Number,
        source: &Source,
        params: &P,
    ) -> Option<Number>;
}

impl<C: ?Sized, P, I: Index<C>, L: Agrees<C, P>> Possible<C, P> for Machine<I, L> {
    fn first_impossible(&self, source: &Source, params: &P) -> Option<Number> {
        let (running, mut task) = (self.index.point().node, TaskRuns(true));
        self.index.get().part.peek(&mut task);
        if task.0 { self.leaves.first_at_odds(0, running, source, params) } else { Some(running) }
    }
}

struct TaskRuns(bool);

impl<C: ?Sized> Peek<C> for TaskRuns {
    fn task(&mut self, task: &impl Node<C>) {
        self.0 = task.known_running() != Some(false);
    }
}

impl<C: ?Sized, P, A: Possible<C, P>, B: Possible<C, P>> Possible<C, P> for Pair<A, B> {
    fn first_impossible(&self, source: &Source, params: &P) -> Option<Number> {
        self.0.first_impossible(source, params).or_else(|| self.1.first_impossible(source, params))
    }
}

impl<C: ?Sized, P, A: Agrees<C, P>, B: Agrees<C, P>> Agrees<C, P> for Pair<A, B> {
    const ALWAYS: bool = A::ALWAYS && B::ALWAYS;

    fn first_at_odds(
        &self,
        own: Number,
        running: Number,
        source: &Source,
        params: &P,
    ) -> Option<Number> {
        if !A::ALWAYS
            && let Some(node) = self.0.first_at_odds(own, running, source, params)
        {
            return Some(node);
        }
        if B::ALWAYS { None } else { self.1.first_at_odds(own, running, source, params) }
    }
}

impl<C: ?Sized, P, const NODE: Number, const GUARDED: bool, L: Agrees<C, P>> Agrees<C, P>
    for At<NODE, GUARDED, L>
{
    const ALWAYS: bool = L::ALWAYS;

    fn first_at_odds(
        &self,
        _: Number,
        running: Number,
        source: &Source,
        params: &P,
    ) -> Option<Number> {
        self.0.first_at_odds(NODE, running, source, params)
    }
}

impl<C: ?Sized, P, Owner, const NODE: Number, R> Agrees<C, P> for Rebuilt<Owner, NODE, R>
where
    Self: Part<C, P>,
{
    const ALWAYS: bool = Self::RUNS;

    fn first_at_odds(&self, own: Number, running: Number, _: &Source, _: &P) -> Option<Number> {
        (own == running && !Self::RUNS).then_some(own)
    }
}

impl<C: ?Sized, P, N: Node<C>> Agrees<C, P> for Value<N> {
    fn first_at_odds(&self, own: Number, running: Number, _: &Source, _: &P) -> Option<Number> {
        (self.0.known_running() == Some(own != running)).then_some(own)
    }
}

impl<C: ?Sized, P, I: Index<C>, L: Agrees<C, P>> Agrees<C, P> for Machine<I, L> {
    fn first_at_odds(
        &self,
        own: Number,
        running: Number,
        source: &Source,
        params: &P,
    ) -> Option<Number> {
        if (self.index.position() != 0) == (own == running) {
            self.first_impossible(source, params)
        } else {
            Some(own)
        }
    }
}

impl<C: ?Sized, P, const N: usize, K, S, M> Agrees<C, P> for Branch<N, K, S, M>
where
    K: Settings<C, P, N, State = S>,
    M: ChildList<C, P> + Possible<C, P>,
{
    fn first_at_odds(
        &self,
        own: Number,
        running: Number,
        source: &Source,
        params: &P,
    ) -> Option<Number> {
        let children: [bool; N] =
            core::array::from_fn(|child| self.children.is_running(child, &Plain));
        let entered = self.life == Life::Entered;
        let agrees = entered == (own == running)
            && (entered || !children.contains(&true))
            && self.settings.control(params).is_possible(&self.state, entered.then_some(children));
        if agrees { self.children.first_impossible(source, params) } else { Some(own) }
    }
}

impl<C: ?Sized, P, const NODE: Number, const LAST: Number, K: Decorator<C, P>> Agrees<C, P>
    for Around<NODE, LAST, K>
{
    fn first_at_odds(
        &self,
        _: Number,
        running: Number,
        source: &Source,
        params: &P,
    ) -> Option<Number> {
        let below = (NODE..=LAST).contains(&running).then_some(running);
        (!self.0.is_possible(below, source, params)).then_some(NODE)
    }
}

impl<C: ?Sized, P, const NODE: Number, const FIRST: Number, const GUARDED: bool, M: Agrees<C, P>>
    Agrees<C, P> for CleanUp<NODE, FIRST, GUARDED, M>
{
    fn first_at_odds(
        &self,
        _: Number,
        running: Number,
        source: &Source,
        params: &P,
    ) -> Option<Number> {
        if (self.phase == Phase::Armed) == (NODE..FIRST).contains(&running) {
            self.machine.first_at_odds(FIRST, running, source, params)
        } else {
            Some(NODE)
        }
    }
}
