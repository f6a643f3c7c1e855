//! Works out the events of sequences and the like, which compile to nothing but jumps.
//!
//! A machine reports only its parts. Going from one part to the next leaves some nodes and enters
//! others, and the table says which. So the generated code is the same, observed or not.

use core::fmt::Debug;
use core::time::Duration;

use super::source::{Number, Role, Source};
use super::{Change, Delay, Event, NodeInfo, Note};
use crate::Status;

/// The way to a tick's observers.
pub trait Sink: Copy {
    /// See `Observer::event`.
    fn event(self, event: Event);

    /// See `Observer::note`.
    fn note(self, note: Note<'_>);
}

/// A [`Sink`] of any type.
pub trait AnySink {
    /// See [`Sink::event`].
    fn any_event(&self, event: Event);

    /// See [`Sink::note`].
    fn any_note(&self, note: Note<'_>);
}

impl<S: Sink> AnySink for S {
    fn any_event(&self, event: Event) {
        self.event(event);
    }

    fn any_note(&self, note: Note<'_>) {
        self.note(note);
    }
}

impl Sink for &dyn AnySink {
    #[inline]
    fn event(self, event: Event) {
        (*self).any_event(event);
    }

    #[inline]
    fn note(self, note: Note<'_>) {
        (*self).any_note(note);
    }
}

/// An observer, and where in the tree one machine's tick has got to.
///
/// Tests are inlined and loops take a copy, so LLVM sees the place and looks up the table itself.
#[derive(Clone, Copy)]
pub struct Watch<S> {
    sink: S,
    /// The innermost node that the tick is in.
    at: NodeInfo,
    /// The node above the machine, whose events are not the machine's to report.
    top: Number,
    /// The part or decorator that the tick came to last, which notes are about.
    subject: Number,
    /// The last result that a child of `at` gave.
    last: Status,
    /// The innermost node of the halt that is being reported.
    halting: Number,
    /// Whether that node is stopping.
    is_slow: bool,
    /// How many templates the tick is in. There it reports only notes, as those of the outermost one.
    pub(crate) veils: i16,
}

#[expect(
    clippy::inline_always,
    reason = "a call that takes `self` by reference hides it from LLVM"
)]
impl<S: Sink> Watch<S> {
    #[inline]
    pub(crate) fn new(sink: S, at: NodeInfo) -> Self {
        let top = at.number();
        Self {
            sink,
            at,
            top,
            subject: top,
            last: Status::Running,
            halting: 0,
            is_slow: false,
            veils: 0,
        }
    }

    #[inline]
    pub(crate) fn erased(&self) -> Watch<&dyn AnySink> {
        let Self { ref sink, at, top, subject, last, halting, is_slow, veils } = *self;
        Watch { sink, at, top, subject, last, halting, is_slow, veils }
    }

    #[inline(always)]
    pub(crate) fn is_veiled(&self) -> bool {
        self.veils != 0
    }

    pub(crate) fn place(&self) -> NodeInfo {
        self.at
    }

    #[inline]
    pub(crate) fn sink(&self) -> S {
        self.sink
    }

    pub(crate) fn error(&self, error: &dyn Debug) {
        self.sink.note(Note::Error { node: self.at.with_number(self.subject), error });
    }

    pub(crate) fn value(&self, value: &dyn Debug) {
        self.sink.note(Note::Value { node: self.at.with_number(self.subject), value });
    }

    pub(crate) fn timer(&self, now: Duration, until: Duration) {
        // A `Wait` that is in no tree is no node.
        if self.subject != 0 {
            let (node, left) = (self.at.with_number(self.subject), until.saturating_sub(now));
            self.sink.note(Note::Time(now));
            self.sink.note(Note::Timer { node, left, until });
        }
    }

    /// Notes a score for each child.
    pub(crate) fn scores(&self, scores: &[f32]) {
        let mut last = self.subject;
        for &score in scores.iter().filter(|_| !self.is_veiled()) {
            let node = self.at.with_number(last + 1);
            self.sink.note(Note::Score { node, score });
            last = node.row().last();
        }
    }

    #[inline(always)]
    pub(crate) fn report(&self, node: Number, change: Change) {
        self.sink.event(Event { node: self.at.with_number(node), change });
    }

    /// The same for the current node.
    pub(crate) fn report_here(&self, change: Change) {
        self.report(self.at.number(), change);
    }

    /// The same for a part, if it is a leaf. The stop of any other is that of the nodes below it.
    pub(crate) fn report_leaf(&self, part: Number, is_chunk: bool, change: Change) {
        if !is_chunk && self.at.source().row(part).role() == Role::Leaf {
            self.report(part, change);
        }
    }

    #[inline(always)]
    fn parent(&self, node: Number) -> Number {
        self.at.source().parent(node)
    }

    /// Goes into the subtree that the current leaf holds.
    #[inline(always)]
    pub(crate) fn mount(&mut self, source: &'static Source) {
        self.at = self.at.mount(source);
    }

    /// Goes, without events, to where the children of a part hang. A chunk bears the number of its
    /// first node, and hangs from that node's parent.
    #[inline(always)]
    pub(crate) fn place_at(&mut self, part: Number, is_chunk: bool) {
        self.at = self.at.with_number(if is_chunk { self.parent(part) } else { part });
    }

    /// Begins a machine's tick.
    #[inline(always)]
    pub(crate) fn open(&mut self) {
        self.top = self.at.number();
    }

    /// Ends a machine's tick: every node still open gives its result.
    #[inline(always)]
    pub(crate) fn close(&mut self) {
        while self.at.number() != self.top {
            self.leave();
        }
    }

    /// Leaves nodes until `node` is at or below the current one.
    #[inline(always)]
    pub(crate) fn rise_to(&mut self, node: Number) {
        if self.must_rise_to(node) {
            let (at, last) = self.risen_to(node);
            (self.at, self.last) = (self.at.with_number(at), last);
        }
    }

    #[inline(always)]
    fn must_rise_to(&self, node: Number) -> bool {
        !self.at.source().contains(self.at.number(), node) && self.at.number() != self.top
    }

    #[inline]
    fn risen_to(mut self, node: Number) -> (Number, Status) {
        self.leave();
        while self.must_rise_to(node) {
            self.leave();
        }
        (self.at.number(), self.last)
    }

    /// Reports the result of the current node, and goes to its parent.
    #[inline(always)]
    fn leave(&mut self) {
        let node = self.at;
        self.last = node.role().apply(self.last);
        self.report(node.number(), Change::Result(self.last));
        self.place_at(self.parent(node.number()), false);
    }

    /// Goes to the parent of `part`. The nodes on the way start, unless `running` is below them.
    #[inline(always)]
    pub(crate) fn approach(&mut self, part: Number, running: Number) {
        self.rise_to(part);
        self.subject = part;
        let parent = self.parent(part);
        // A node starts at its first child.
        if parent + 1 == part {
            self.start_down_to(parent, running);
        }
        self.place_at(parent, false);
    }

    /// The same, and `part` starts too.
    #[inline(always)]
    pub(crate) fn arrive(&mut self, part: Number, is_chunk: bool, running: Number) {
        self.approach(part, running);
        if !is_chunk && part != running {
            self.start(part);
        }
    }

    /// Goes into a decorator, in the same way.
    #[inline(always)]
    pub(crate) fn go_into(&mut self, node: Number, running: Number) {
        self.rise_to(node);
        self.start_down_to(node, running);
        self.place_at(node, false);
        self.subject = node;
    }

    /// Starts `node`, after the nodes above it.
    #[inline(always)]
    fn start_down_to(&self, node: Number, running: Number) {
        if self.is_to_start(node, running) {
            let above = self.parent(node);
            if self.is_to_start(above, running) {
                self.start_chain(above, running);
            }
            self.start(node);
        }
    }

    #[inline(always)]
    fn is_to_start(&self, node: Number, running: Number) -> bool {
        node != self.at.number() && !self.at.source().contains(node, running)
    }

    /// The recursion, which cannot be inlined.
    fn start_chain(self, node: Number, running: Number) {
        self.start_down_to(node, running);
    }

    /// Notes the result that the current node gives, once the tick leaves it.
    #[inline(always)]
    pub(crate) fn conclude(&mut self, status: Status) {
        self.last = status;
    }

    #[inline(always)]
    pub(crate) fn start(&self, node: Number) {
        self.report(node, Change::Start);
    }

    #[inline(always)]
    pub(crate) fn result(&mut self, part: Number, is_chunk: bool, status: Status) {
        self.last = status;
        if !is_chunk {
            self.report(part, Change::Result(status));
        }
    }

    /// Notes that `part`, if it is one, has been halted.
    pub(crate) fn note_halt(&mut self, part: Number, is_chunk: bool) {
        self.halting = if is_chunk { self.parent(part) } else { part };
        self.is_slow = false;
    }

    /// Notes that it is stopping.
    pub(crate) fn note_slow_halt(&mut self) {
        self.is_slow = true;
    }

    /// Reports the halt of that part and of the nodes above it that the tick is not in, as far as
    /// `finally`, whose clean-up comes next. What is below an inner `finally` has been reported.
    pub(crate) fn halted_below(&self, finally: Number) {
        let source = self.at.source();
        let upwards = |from| {
            core::iter::successors(Some(from), |&node| Some(self.parent(node)))
                .take_while(|&node| node != finally && !source.contains(node, self.at.number()))
        };
        if source.contains(finally, self.halting) {
            let reported = upwards(self.halting)
                .filter(|&node| source.row(node).role() == Role::Finally)
                .last();
            for node in upwards(reported.unwrap_or(self.halting)) {
                self.report(node, Change::Halt);
                if self.is_slow && node == self.halting {
                    self.report_leaf(node, false, Change::Delay(Delay::Stopping));
                }
            }
        }
    }
}
