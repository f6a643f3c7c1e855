use crate::check::{Each, Facts, UNSEEN};
use crate::inspect::walk::Inspector;
use crate::runtime::{Displace, Env, Frame, Side};
use crate::{Deadline, Node, Status};

/// A `sequence*` over run-time data: it makes a subtree for each item, and runs them in order.
///
/// Each subtree is a task. The list is read again for each item, so it may change meanwhile; items
/// added during a tick wait for the next one. If the context borrows, give the items through a `fn`
/// rather than a closure, which would be tied to one borrow.
///
/// ```
/// use bt_core::{ForEach, Node, Status, bt};
///
/// struct Robot { stops: Vec<u32>, visited: Vec<u32> }
///
/// let mut tree = bt! {
///     ForEach::new(
///         |robot: &Robot| &robot.stops,
///         |&stop| bt! { move |robot: &mut Robot| robot.visited.push(stop) },
///     )
/// };
/// let mut robot = Robot { stops: vec![4, 2], visited: vec![] };
/// assert_eq!(tree.tick(&mut robot), Status::Success);
/// assert_eq!(robot.visited, [4, 2]);
/// ```
#[derive(Clone, Debug)]
pub struct ForEach<Items, Make, N> {
    items: Items,
    make: Make,
    keeps_place: bool,
    place: usize,
    current: Option<N>,
}

impl<Items, Make, N> ForEach<Items, Make, N> {
    /// Runs `make(item)` for each of the context's `items`, until one fails.
    pub const fn new<C: ?Sized, T>(items: Items, make: Make) -> Self
    where
        Items: Fn(&C) -> &[T],
        Make: FnMut(&T) -> N,
    {
        Self { items, make, keeps_place: false, place: 0, current: None }
    }

    /// After a halt, starts again at the interrupted item instead of the first.
    #[must_use]
    pub const fn keeping_place(mut self) -> Self {
        self.keeps_place = true;
        self
    }
}

impl<C: ?Sized, T, Items, Make, N: Node<C>> Node<C> for ForEach<Items, Make, N>
where
    Items: Fn(&C) -> &[T],
    Make: FnMut(&T) -> N,
{
    crate::__derived_node_methods!(C);

    #[inline]
    fn tick_in(
        &mut self,
        ctx: &mut C,
        mut frame: Frame<'_, (), impl Env, impl Displace<C>>,
    ) -> Status {
        // Only the items known at first are started, so that a growing list cannot hold up the tick.
        let mut known = usize::MAX;
        loop {
            let subtree = if let Some(subtree) = &mut self.current {
                subtree
            } else {
                let mut items = (self.items)(ctx);
                known = known.min(items.len());
                if self.place < known && can_halt(frame.displace) {
                    frame.displace.halt(ctx, Side::Earlier);
                    frame.displace.halt(ctx, Side::Later);
                    // A halt may have changed them.
                    items = (self.items)(ctx);
                }
                let Some(item) = items.get(self.place) else {
                    self.place = 0;
                    return Status::Success;
                };
                if self.place >= known {
                    return Status::Running;
                }
                self.current.insert((self.make)(item))
            };
            match subtree.tick_in(ctx, frame.for_child(false)) {
                Status::Running => return Status::Running,
                Status::Success => (self.current, self.place) = (None, self.place + 1),
                Status::Failure => {
                    (self.current, self.place) = (None, 0);
                    return Status::Failure;
                }
            }
        }
    }

    #[inline]
    fn halt_in(&mut self, ctx: &mut C, _: bool, env: impl Env) {
        if !self.keeps_place {
            self.place = 0;
        }
        if let Some(mut subtree) = self.current.take() {
            subtree.halt_in(ctx, true, env);
        }
    }

    fn forget(&mut self) {
        self.place = 0;
    }

    #[inline]
    fn next_deadline(&self) -> Deadline {
        self.current.as_ref().map_or(Deadline::EveryTick, N::next_deadline)
    }

    fn facts() -> impl Facts {
        Each(N::facts(), UNSEEN)
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        if let Some(subtree) = &self.current {
            subtree.inspect(inspector);
        }
    }
}

#[inline]
const fn can_halt<C: ?Sized, D: Displace<C>>(_: &D) -> bool {
    D::HALTS
}
