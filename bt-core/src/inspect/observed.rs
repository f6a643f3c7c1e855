use core::cell::RefCell;

use super::walk::Inspector;
use super::watch::Watch;
use super::{Event, NodeInfo, Observer};
use crate::check::Facts;
use crate::runtime::{Displace, Env, Frame, Orders, Watched};
use crate::{Deadline, Node, Status};

/// A tree with an observer: see [`Node::observed`].
pub struct Observed<'a, N> {
    tree: &'a mut N,
    observer: &'a mut dyn Observer,
}

impl<'a, N> Observed<'a, N> {
    pub(crate) fn new(tree: &'a mut N, observer: &'a mut dyn Observer) -> Self {
        Self { tree, observer }
    }
}

/// `outer` with `observer` added.
#[inline]
fn watched<'a, E: Env>(
    observer: &'a RefCell<&mut (impl Observer + ?Sized)>,
    outer: &'a E,
) -> Watched<'a, E, impl Fn(Event) + Copy> {
    let watch = { *outer }.watch().copied();
    let sink = move |event| {
        observer.borrow_mut().event(event);
        if let Some(watch) = { *outer }.watch() {
            watch.send(event);
        }
    };
    let place = watch.map_or(NodeInfo::OUTSIDE, |watch| watch.place());
    Watched { outer, watch: Watch::new(sink, place) }
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, N: Node<C>> Node<C> for Observed<'_, N> {
    crate::__derived_node_methods!(C);

    #[inline]
    fn tick_in(&mut self, ctx: &mut C, frame: Frame<'_, (), impl Env, impl Displace<C>>) -> Status {
        let Frame { params, env, displace, again, .. } = frame;
        let observer = RefCell::new(&mut *self.observer);
        self.tree.tick_in(ctx, Frame::new(params, watched(&observer, &env), displace, again))
    }

    fn obey_in(&mut self, order: impl Orders, is_meant: bool, ctx: &mut C, env: impl Env) -> bool {
        self.tree.obey_in(order, is_meant, ctx, watched(&RefCell::new(&mut *self.observer), &env))
    }

    fn is_tree(&self) -> bool {
        self.tree.is_tree()
    }

    fn forget(&mut self) {
        self.tree.forget();
    }

    fn forget_places(&mut self) {
        self.tree.forget_places();
    }

    fn next_deadline(&self) -> Deadline {
        self.tree.next_deadline()
    }

    fn facts() -> impl Facts {
        N::facts()
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        self.tree.inspect(inspector);
    }
}
