//! Puts each part of a loaded tree where the board says, and finds those that cannot be there.
//!
//! The generated code calls these for the values first and the machines last, since the others can add
//! marks. After a restart it calls them all again.
#![cfg_attr(
    not(debug_assertions),
    expect(clippy::inline_always, reason = "a machine must see its constants")
)]

use super::board::{Board, Finding};
use super::mark::{Chunks, Mark, MarkSet, chunk_of};
use super::plan::Kind;
use super::progress::Progress;
use crate::inspect::source::Number;
use crate::runtime::{
    Around, Aside, Branch, CleanUp, Context, End, Focus, Index, Life, Making, Peek, Phase, Place,
    Point, Releases, Scope, Settings, Stage, Standing, Store, Values, Variants, note_wait,
};
use crate::words::{Checkpoint, Counter, Nth};
use crate::{Control, Node};

/// The nodes that see a value.
type Reach = (Number, Number);

impl Board<'_> {
    /// For the value of a `let` or of an arm, which must fit its pattern. A stop reads one that `lasts`.
    #[inline]
    pub fn value<At: Place<V>, P, V: Store>(
        &mut self,
        (binder, reach, lasts): (Number, Reach, bool),
        scope: &Scope<'_, P, V>,
        fits: fn(&At::Value) -> bool,
    ) {
        let is_bound = scope.read(|values| values.find::<At>().is_some_and(fits));
        self.binding(binder, reach, lasts, is_bound, false);
    }

    /// For the place of a loop, whose list is made of the values that these nodes are the first to see.
    #[inline]
    pub fn place<At: Place<V, Value = Nth>, P, V: Store>(
        &mut self,
        (binder, reach, lasts): (Number, Reach, bool),
        scope: &Scope<'_, P, V>,
        needs: &[Number],
        length: &Making<impl Fn(Values<'_, V>) -> usize, V>,
    ) {
        let place = scope.read(|values| values.find::<At>().copied());
        let has_list = needs.iter().all(|&first| self.has(first, Finding::IsBound));
        let is_bound = has_list && place.is_some_and(|it| it.0.get() <= scope.read(&length.0));
        if !is_bound {
            scope.clear::<At>();
        }
        self.binding(binder, reach, lasts, is_bound, has_list && place.is_some());
    }

    #[inline]
    fn binding(
        &mut self,
        binder: Number,
        reach: Reach,
        lasts: bool,
        is_bound: bool,
        is_tuned: bool,
    ) {
        self.find(reach.0, Finding::IsBound, is_bound);
        if !is_bound {
            self.do_without(binder, reach, lasts, is_tuned);
        }
    }

    /// Sees to it that nothing comes to read a value that is not there.
    fn do_without(&mut self, binder: Number, (first, last): Reach, lasts: bool, is_tuned: bool) {
        let spot = self.plan.spot(binder);
        let word = if spot.last == binder { spot.parent } else { binder };
        if self.is_at(first, last) {
            self.blame(word, is_tuned);
        }
        if self.plan.spot(word).kind == Kind::Checkpoint {
            for child in self.plan.children(word).filter(|&child| child > binder) {
                self.clear(child, Mark::Checkpoint.set());
            }
        }
        if lasts && self.has_stop(first..=last) {
            self.find(word, Finding::Lost, true);
            for node in first..=last {
                self.retire(node);
                self.clear(node, MarkSet::STOPS.or(Mark::Entered.set()));
            }
        }
    }

    /// Drops a value that the tree would have dropped.
    #[inline]
    pub fn end<
        const NODE: Number,
        const NEXT: Number,
        const OWN: bool,
        const KEPT: bool,
        const LASTS: bool,
        At: Releases<P>,
        P,
    >(
        &self,
        _: &End<NODE, NEXT, OWN, KEPT, LASTS, At>,
        scope: Number,
        params: &P,
    ) {
        let point = self.point(scope);
        // The word that a `let` is in keeps its value while it waits to give its result.
        let waits = matches!(point.stage, Stage::Succeeds | Stage::Fails)
            && point.node == self.plan.spot(NODE - 1).parent;
        let is_in_use = !OWN && waits || End::<NODE, NEXT, OWN, KEPT, LASTS, At>::is_in_use(point);
        if !(KEPT || is_in_use || LASTS && self.has_stop(NODE..=NEXT - 1)) {
            At::release(params);
        }
    }

    /// For a decorator.
    #[inline]
    pub fn decorator<C: ?Sized, P, K: Progress<C, P>>(
        &mut self,
        _: Context<C>,
        node: Number,
        word: &mut K,
        params: &P,
    ) {
        if !self.is_in(node) {
            word.clear();
        } else if !word.fit(params) {
            self.blame(node, K::HAS_LIMIT);
        }
    }

    /// For a `checkpoint_sequence`, or its children up to `last`.
    #[inline]
    pub fn checkpoint<const NODE: Number, const LAST: Number, const FIRST: Number, N: Counter>(
        &self,
        Around(word): &mut Around<NODE, LAST, Checkpoint<FIRST, N>>,
        last: Number,
        chunks: Chunks<'_>,
    ) {
        let child = self.child_at(NODE).filter(|child| (FIRST..=last).contains(child));
        let piece = child.map_or(FIRST, |child| chunk_of(chunks, child).map_or(child, |it| it.0));
        word.place = N::from_count((piece - FIRST).into());
    }

    /// The child that a `checkpoint_sequence` is at, or would go on with.
    fn child_at(&self, word: Number) -> Option<Number> {
        let children = || self.plan.children(word);
        let running = children().find(|&child| self.is_at(child, self.plan.spot(child).last));
        running.or_else(|| children().filter(|&it| self.marks(it).has(Mark::Checkpoint)).last())
    }

    /// For a `finally`.
    #[inline]
    pub fn clean_up<const NODE: Number, const FIRST: Number, const GUARDED: bool, M>(
        &mut self,
        clean_up: &mut CleanUp<NODE, FIRST, GUARDED, M>,
    ) {
        clean_up.phase = self.phase(NODE, FIRST);
    }

    #[inline]
    fn phase(&mut self, finally: Number, clean_up: Number) -> Phase {
        let marks = self.marks(finally);
        let [entered, owed, cleans] =
            [Mark::Entered, Mark::Owed, Mark::CleaningUp].map(|mark| marks.has(mark));
        match (entered, owed, cleans, self.is_in_body(finally), self.tip(clean_up) != 0) {
            (false, false, false, false, false) => Phase::Idle,
            (true, false, false, true, false) => Phase::Armed,
            (false, true, false, false, false) => Phase::Owed,
            (false, false, true, false, true) => Phase::Running,
            _ => {
                self.blame(finally, false);
                Phase::Idle
            }
        }
    }

    /// Whether a branch runs. If not, none of its children may.
    #[inline]
    fn runs(&mut self, branch: Number, has_live_child: bool) -> bool {
        let marks = self.marks(branch);
        let (runs, has_decided) = (marks.has(Mark::Running), marks.has_any(MarkSet::DECIDED));
        if has_decided && !runs || has_live_child && (has_decided || !runs) {
            self.blame(branch, false);
        }
        runs && !has_decided
    }

    #[inline]
    fn live_children<const N: usize>(&self, branch: Number) -> [bool; N] {
        let mut child = branch + 1;
        core::array::from_fn(|_| {
            let is_live = self.tip(child) != 0;
            child = self.plan.spot(child).last + 1;
            is_live
        })
    }

    /// For a node with a machine for each child, which may `remember` from one run to the next.
    #[inline]
    pub fn control<C: ?Sized, P, const N: usize, K: Settings<C, P, N>, M, T>(
        &mut self,
        _: Context<C>,
        node: Number,
        branch: &mut Branch<N, K, K::State, M, T>,
        remembers: bool,
        params: &P,
    ) {
        if const { K::CLASS.is_template() } {
            self.agree(node, branch.settings.control(params).standing(&branch.state));
        }
        let (children, marks) = (self.live_children::<N>(node), self.marks(node));
        let runs = self.runs(node, children.contains(&true));
        branch.life = match () {
            () if const { K::CLASS.is_template() } => Life::Idle,
            () if runs || marks.has(Mark::Halting) => Life::Entered,
            () if marks.has(Mark::Succeeded) => Life::Succeeds,
            () if marks.has(Mark::Failed) => Life::Fails,
            () => Life::Idle,
        };
        let is_possible =
            |running| branch.settings.control(params).is_possible(&branch.state, running);
        if runs && !is_possible(Some(children)) {
            self.blame(node, self.plan.spot(node).kind == Kind::Control);
        } else if branch.life != Life::Entered && !(remembers && is_possible(None)) {
            if remembers {
                self.find(node, Finding::Restarted, true);
            }
            branch.state = K::INITIAL;
        }
    }

    /// For a `focus`.
    #[inline]
    pub fn focus<K, M>(&mut self, node: Number, focus: &mut Focus<K, M>) {
        focus.entered = self.only_child(node, false);
    }

    /// For a `pause_while`.
    #[inline]
    pub fn pause(&mut self, node: Number, is_paused: &mut bool) {
        *is_paused = self.marks(node).has(Mark::Paused);
        self.only_child(node, *is_paused);
    }

    /// Whether a word runs that does so only while its child does, or while it `is_paused`.
    #[inline]
    fn only_child(&mut self, node: Number, is_paused: bool) -> bool {
        let is_live = self.tip(node + 1) != 0;
        let runs = self.runs(node, is_live);
        if self.marks(node).has(Mark::Running) && !(runs && (is_live || is_paused)) {
            self.blame(node, false);
        }
        runs
    }

    /// For a node leaf.
    #[inline]
    pub fn leaf<C: ?Sized>(&mut self, _: Context<C>, node: Number, leaf: &impl Node<C>) {
        self.agree(node, leaf.standing());
    }

    /// Compares the marks of a leaf with what it knows of its own run.
    #[inline]
    fn agree(&mut self, node: Number, Standing { runs, is_unsettled, owes_halts }: Standing) {
        let marks = self.marks(node);
        let is_running = marks.has(Mark::Running);
        if runs == Some(true) && !is_running && !marks.has(Mark::Halting) {
            if self.is_edited { self.set(node, Mark::Halting) } else { self.blame(node, false) }
        } else if is_running && (runs == Some(false) || marks.has_any(MarkSet::STOPS)) {
            self.blame(node, false);
        } else if is_unsettled && !is_running && !marks.has(Mark::Halting) {
            self.set(node, Mark::Stopping);
        }
        self.is_unsettled |= is_unsettled;
        self.subtree_owes |= owes_halts;
    }

    /// For the task that a machine holds, which it drops unless it runs or stops.
    #[inline]
    pub fn task<C: ?Sized, I: Index<C>>(&mut self, _: Context<C>, index: &mut I) {
        let node = I::NODES[index.position()];
        if !self.plan.spot(node).kind.is_task() {
        } else if self.marks(node).has_any(Mark::Running.set().or(MarkSet::STOPS)) {
            let mut standing = Standing::UNKNOWN;
            index.get().part.peek(&mut standing);
            self.agree(node, standing);
        } else {
            index.get_mut().part = I::Variants::idle();
        }
    }

    /// For a machine with the nodes from `first` to `last`, which are in the `scope` with this root.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn machine<C: ?Sized, I: Index<C>>(
        &mut self,
        _: Context<C>,
        index: &mut I,
        (scope, first, last): (Number, Number, Number),
        has_tasks: bool,
        chunks: Chunks<'_>,
    ) {
        let named = I::NODES[index.position()];
        let is_task = |node| {
            has_tasks && self.plan.spot(node).kind.is_task() && chunk_of(chunks, node).is_none()
        };
        let task = if is_task(named) { named } else { 0 };
        let mut point = match self.point(scope) {
            point if !(first..=last).contains(&point.node) => Point { node: 0, stage: Stage::Runs },
            point => match chunk_of(chunks, point.node) {
                Some((node, _)) => Point { node, stage: Stage::Runs },
                None => point,
            },
        };
        let mut runs_task = point.stage == Stage::Runs && is_task(point.node);
        if runs_task && point.node != task {
            self.start_afresh(point.node);
            (point.stage, runs_task) = (Stage::Starts, false);
        }
        let mut aside = I::Aside::NONE;
        if self.is_unsettled {
            aside = self.stops(I::NODES, scope, task, chunks);
            // A task starts only when all else in its machine has stopped.
            if runs_task && aside.has_stop() {
                self.blame(task, false);
            }
        }
        if point.stage != Stage::Runs || task != 0 && !runs_task {
            aside.set_point(Some(point));
        }
        if task == 0 {
            let is_named = point.stage == Stage::Runs && point.node != 0;
            index.put(I::Variants::mark(if is_named { I::position_of(point.node) } else { 0 }));
        }
        index.get_mut().aside = aside;
    }

    /// For a running task that the save does not hold.
    #[cold]
    fn start_afresh(&mut self, task: Number) {
        self.clear(task, Mark::Running.set());
        self.set(task, Mark::Waiting);
        self.find(task, Finding::Restarted, true);
        self.find(task, Finding::Lost, self.plan.spot(task).kind.has_halt());
    }

    /// Notes the parts that are stopping, in a machine with these `nodes` that holds this `task`.
    #[cold]
    fn stops<A: Aside>(
        &mut self,
        nodes: &[Number],
        scope: Number,
        task: Number,
        chunks: Chunks<'_>,
    ) -> A {
        let mut aside = A::NONE;
        // The end of a value has the number of some other node.
        for at in (1..nodes.len()).filter(|&at| nodes[at] != nodes[at - 1]) {
            let (node, spot) = (nodes[at], self.plan.spot(nodes[at]));
            let is_stopping = if let Some((first, last)) = chunk_of(chunks, node) {
                node == first && self.has_own_stop(first, last)
            } else if spot.scope != scope {
                self.plan.is_clean_up(node)
                    && self.plan.spot(spot.parent).scope == scope
                    && (self.has_stop(spot.parent..=spot.parent) || self.has_stop(node..=spot.last))
            } else if spot.last == node || spot.kind.is_branch() {
                if spot.kind.is_task() && node != task && self.has_stop(node..=node) {
                    self.clear(node, MarkSet::STOPS);
                    self.find(node, Finding::Lost, true);
                }
                aside.set_owes_halt(at, self.marks(node).has(Mark::Halting));
                self.has_own_stop(node, spot.last)
            } else {
                false
            };
            aside.set(at, is_stopping);
        }
        aside
    }

    /// Whether any of these nodes is stopping, other than in a branch that runs.
    fn has_own_stop(&self, mut node: Number, last: Number) -> bool {
        while node <= last && !self.marks(node).has_any(MarkSet::STOPS) {
            let spot = self.plan.spot(node);
            let runs = spot.kind.is_branch() && self.marks(node).has(Mark::Running);
            node = if runs { spot.last } else { node } + 1;
        }
        node <= last
    }

    /// For the machine at the root, last of all.
    #[inline]
    pub fn root<C: ?Sized>(&self, _: Context<C>, index: &mut impl Index<C>) {
        if self.is_unsettled {
            let aside = &mut index.get_mut().aside;
            aside.set(0, true);
            aside.set_owes_halt(0, self.owes_halts());
            note_wait();
        }
    }
}

impl<C: ?Sized> Peek<C> for Standing {
    #[inline]
    fn task(&mut self, task: &impl Node<C>) {
        *self = task.standing();
    }
}
