//! What the rest of a tick can do, whatever the leaves answer.

use std::collections::HashSet;

use crate::Status::{self, Failure, Running, Success};
use crate::{Argument, Holder, Kind, Leaf, NodeId, Tree};

type Results = HashSet<Status>;

const ANY: [Status; 3] = [Success, Failure, Running];

/// Which results of a node are asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Ever,
    /// In the tick in which it starts, with no task, `finally` or `preempt`.
    WithoutDisplacing,
}

impl Tree {
    /// The later children of reactive nodes that a tick cannot get back to after `command`, unless
    /// it displaces them.
    #[must_use]
    pub fn cut_off_by(&self, command: NodeId) -> Vec<NodeId> {
        let (mut results, mut cut_off) = (Results::from([Success]), Vec::new());
        for (child, parent) in self.upwards(command).zip(self.upwards(command).skip(1)) {
            let later = self.children(parent).into_iter().filter(|&sibling| sibling > child);
            for (position, sibling) in later.enumerate() {
                let needed = match self[parent].kind {
                    Kind::ReactiveSequence => Success,
                    Kind::ReactiveFallback => Failure,
                    Kind::ReactiveIf if child == parent + 1 => [Success, Failure][position],
                    _ => continue,
                };
                cut_off.extend((!results.contains(&needed)).then_some(sibling));
            }
            let after = |&status| self.after(parent, child, status, When::WithoutDisplacing);
            results = results.iter().flat_map(after).collect();
        }
        cut_off
    }

    fn results(&self, id: NodeId, when: When) -> Results {
        let (children, ever) = (self.children(id), when == When::Ever);
        let through = |child| -> Results {
            let results = self.results(child, when).into_iter();
            results.flat_map(|status| self.after(id, child, status, when)).collect()
        };
        let (own, below): (&[Status], Results) = match self[id].kind {
            _ if !ever && self.preempts(id) => (&[], Results::new()),
            Kind::Leaf(Leaf::Command) | Kind::Let(Leaf::Command) => (&[Success], Results::new()),
            Kind::Leaf(Leaf::Instant) | Kind::Let(Leaf::Instant) => {
                (&[Success, Failure], Results::new())
            }
            Kind::Wait(_) => (if ever { &[Success, Running] } else { &[Running] }, Results::new()),
            Kind::Leaf(_)
            | Kind::Let(_)
            | Kind::Subtree(Holder::Task | Holder::Boxed)
            | Kind::Beside
            | Kind::Pick => (&ANY, Results::new()),
            Kind::Match | Kind::ReactiveMatch | Kind::BindingMatch | Kind::BindingReactiveMatch => {
                (&[], children.into_iter().flat_map(through).collect())
            }
            Kind::Repeat(Some(Argument::Read)) | Kind::For | Kind::CheckpointFor => {
                (&[Success], through(id + 1))
            }
            Kind::Retry(Some(Argument::Read))
            | Kind::Backoff { count: Some(Argument::Read), .. } => (&[Failure], through(id + 1)),
            Kind::Recharge(_)
                if self.results(id + 1, When::Ever).iter().any(|&it| it != Failure) =>
            {
                (&[Failure], through(id + 1))
            }
            Kind::Utility { .. }
            | Kind::Ranked
            | Kind::Weighted
            | Kind::RandomFallback { is_weighted: true } => {
                (&[Failure], self.any_of(&children, when))
            }
            Kind::RandomFallback { .. } | Kind::RoundRobin { wraps: true } => {
                (&[], self.any_of(&children, when))
            }
            Kind::RoundRobin { .. }
                if children.iter().rev().skip(1).any(|&it| self.can_succeed(it)) =>
            {
                (&[], children.into_iter().flat_map(through).collect())
            }
            Kind::PauseWhile | Kind::RateLimit { per_run: false, .. } => {
                (&[Running], through(id + 1))
            }
            Kind::Finally if self.results(children[1], When::Ever).contains(&Running) => {
                (&[Running], through(id + 1))
            }
            Kind::Cooldown(_) if self.can_succeed(id + 1) => (&[Failure], through(id + 1)),
            Kind::Once => {
                let kept = self.results(id + 1, When::Ever).into_iter().filter(|&it| it != Running);
                (&[], kept.chain(through(id + 1)).collect())
            }
            Kind::CheckpointSequence => {
                let places = children.iter().enumerate().take_while(|&(position, _)| {
                    position == 0 || self.can_succeed(children[position - 1])
                });
                let taken_up = places.flat_map(|(_, &child)| through(child));
                (&[], taken_up.filter(|&it| it != Success).chain(through(id + 1)).collect())
            }
            Kind::Parallel { .. } | Kind::Race | Kind::Join { .. } => {
                (&[], self.tally(id, &[], None, when))
            }
            _ => (&[], through(id + 1)),
        };
        own.iter().copied().chain(below).collect()
    }

    /// What a fallback can give that may try its `children` in any order.
    fn any_of(&self, children: &[NodeId], when: When) -> Results {
        let each: Vec<_> = children.iter().map(|&child| self.results(child, when)).collect();
        let all_fail = each.iter().all(|results| results.contains(&Failure));
        each.into_iter().flatten().filter(|&status| status != Failure || all_fail).collect()
    }

    /// What a `recovery` can give once its `child` has given `status`, with so many retries `left`.
    fn recover(&self, id: NodeId, child: NodeId, status: Status, left: u32, when: When) -> Results {
        let (next, left) = match (child == id + 1, status) {
            (true, Failure) if left > 0 => (self.children(id)[1], left),
            (false, Success) => (id + 1, left - 1),
            _ => return [status].into(),
        };
        let go_on = |status| self.recover(id, next, status, left, when);
        self.results(next, when).into_iter().flat_map(go_on).collect()
    }

    fn can_succeed(&self, id: NodeId) -> bool {
        self.results(id, When::Ever).contains(&Success)
    }

    /// What `id` can give once its `child` has given `status`.
    fn after(&self, id: NodeId, child: NodeId, status: Status, when: When) -> Results {
        let children = self.children(id);
        let go_to = |next: Option<&NodeId>, otherwise| match next {
            None => Results::from([otherwise]),
            Some(&next) => {
                let results = self.results(next, when).into_iter();
                results.flat_map(|status| self.after(id, next, status, when)).collect()
            }
        };
        let next = children.iter().find(|&&sibling| sibling > child);
        match (self[id].kind, status) {
            (Kind::Parallel { .. } | Kind::Race | Kind::Join { .. }, _) => {
                self.tally(id, &[], Some((child, status)), when)
            }
            (Kind::Beside | Kind::Pick, _) => ANY.into(),
            (Kind::Timeout(_), Running) if when == When::Ever => [Running, Failure].into(),
            (Kind::Alongside, Running) => go_to(next, Running),
            (Kind::Alongside, Success) if child != id + 1 => go_to(next, Running),
            (Kind::Recovery(count), _) => {
                let (least, most) =
                    if let Argument::Fixed(count) = count { (count, count) } else { (0, 2) };
                let least = least.max(u32::from(child != id + 1));
                (least..=most)
                    .flat_map(|left| self.recover(id, child, status, left, when))
                    .collect()
            }
            (_, Running) => [Running].into(),
            (Kind::Pipeline, Success) | (Kind::RoundRobin { wraps: false }, Failure) => {
                go_to(next, status)
            }
            (Kind::RoundRobin { wraps: false }, _) if next.is_none() => [Failure].into(),
            (Kind::RoundRobin { .. } | Kind::RandomFallback { .. } | Kind::Ranked, Failure) => {
                &self.any_of(&children, when) | &[Failure].into()
            }
            (Kind::Sequence | Kind::ReactiveSequence | Kind::CheckpointSequence, Success)
            | (Kind::Fallback | Kind::ReactiveFallback, Failure) => go_to(next, status),
            (Kind::If | Kind::ReactiveIf, _) if child == id + 1 => {
                go_to(children.get(if status == Success { 1 } else { 2 }), Failure)
            }
            (Kind::For | Kind::CheckpointFor, Success) => {
                &self.results(child, when) | &[Success].into()
            }
            (Kind::Invert, Failure) | (Kind::ForceSuccess, _) => [Success].into(),
            (Kind::Invert, Success) | (Kind::ForceFailure, _) => [Failure].into(),
            (Kind::Repeat(count), Success)
            | (Kind::Retry(count) | Kind::Backoff { count, .. }, Failure) => match count {
                Some(Argument::Fixed(1)) => [status].into(),
                Some(Argument::Read) => [status, Running].into(),
                Some(_) if when == When::Ever => [status, Running].into(),
                _ => [Running].into(),
            },
            _ => [status].into(),
        }
    }

    /// What a parallel node can give, after its first children have given the results `so_far`. The
    /// tick gets as far as the `known` child, which gives that result.
    fn tally(
        &self,
        id: NodeId,
        so_far: &[Status],
        known: Option<(NodeId, Status)>,
        when: When,
    ) -> Results {
        let children = self.children(id);
        let count = |status| so_far.iter().filter(|&&it| it == status).count();
        let decided = self[id].kind.decide(children.len(), count(Success), count(Failure));
        let next = children.get(so_far.len());
        let options = match (decided, next, known) {
            (Some(_), Some(&next), Some((child, _))) if next <= child => return Results::new(),
            (Some(status), ..) => return [status].into(),
            (None, None, _) => return [Running].into(),
            (None, Some(&next), Some((child, status))) if next == child => [status].into(),
            (None, Some(&next), _) => self.results(next, when),
        };
        let go_on = |status| self.tally(id, &[so_far, &[status]].concat(), known, when);
        options.into_iter().flat_map(go_on).collect()
    }
}
