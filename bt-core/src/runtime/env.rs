//! What a tick carries down to every node. The type says what, so that nothing costs nothing.

use core::cell::Cell;

use super::TickWaker;
use crate::Status;
use crate::inspect::Change;
use crate::inspect::source::{Number, Source};
use crate::inspect::watch::{AnySink, Sink, Watch};

/// Hands the `$define` macro the methods that call their namesakes on the [`Watch`], if there is one.
macro_rules! reports {
    ($define:ident) => {
        $define! {
            mount(source: &'static Source);
            open();
            close();
            approach(part: Number, running: Number);
            arrive(part: Number, is_chunk: bool, running: Number);
            rise_to(node: Number);
            go_into(node: Number, running: Number);
            conclude(status: Status);
            note_halt(part: Number, is_chunk: bool);
            halted_below(finally: Number);
            place_at(part: Number, is_chunk: bool);
            start(part: Number);
            report(node: Number, change: Change);
            report_here(change: Change);
            report_leaf(part: Number, is_chunk: bool, change: Change);
            note_slow_halt();
            result(part: Number, is_chunk: bool, status: Status);
        }
    };
}

macro_rules! inlined {
    ($($name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        /// Tells the observer, if there is one.
        #[inline(always)]
        fn $name(&mut self, $($argument: $ty),*) {
            if Self::MAY_WATCH && let Some(watch) = self.watch() && !watch.is_veiled() {
                watch.$name($($argument),*);
            }
        }
    )*};
}

/// Every tree behind `dyn` is compiled with [`Full`], observed or not, so its reports must be small.
macro_rules! outlined {
    ($($name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        #[inline]
        fn $name(&mut self, $($argument: $ty),*) {
            #[inline(never)]
            fn report(watch: &mut Watch<&dyn AnySink>, $($argument: $ty),*) {
                if !watch.is_veiled() {
                    watch.$name($($argument),*);
                }
            }
            if let Some(watch) = &mut self.watch {
                report(watch, $($argument),*);
            }
        }
    )*};
}

/// Hands each report on to the wrapped [`Env`].
macro_rules! forwarded {
    ($($name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        #[inline(always)]
        fn $name(&mut self, $($argument: $ty),*) {
            self.0.$name($($argument),*);
        }
    )*};
}

/// For an [`Env`] that has no alarm of its own.
macro_rules! unalarmed {
    () => {
        type Unalarmed = Self;

        #[inline(always)]
        fn unalarmed(self) -> Self {
            self
        }
    };
}

/// The waker, the observer and the alarm of one tick, any of which may be absent.
pub trait Env: Copy {
    /// What the events go to.
    type Sink: Sink;

    /// It, without an alarm of its own.
    type Unalarmed: Env;

    /// Whether there can be an observer.
    const MAY_WATCH: bool = false;

    /// Whether it has an alarm. If not, nothing in the tree can stop slowly or be paused.
    const MAY_WAIT: bool = false;

    /// Whether it is only used after a stop or a pause has begun.
    const IS_COLD: bool = false;

    /// The flag that is set when anything is found to be stopping or waiting. Where no `stopping` can
    /// return `true` the optimiser sees that it never is, and drops the code that depends on it.
    #[inline(always)]
    fn alarm(&self) -> Option<&Cell<bool>> {
        None
    }

    /// Whether anything may be stopping or waiting.
    #[inline(always)]
    fn is_alarmed(&self) -> bool {
        Self::MAY_WAIT && matches!(self.alarm(), Some(alarm) if alarm.get())
    }

    /// See [`Unalarmed`](Self::Unalarmed).
    fn unalarmed(self) -> Self::Unalarmed;

    /// Sets the alarm.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn raise_alarm(&self) {
        if let Some(alarm) = self.alarm() {
            alarm.set(true);
        }
    }

    /// The waker that futures are polled with.
    #[inline]
    fn waker(&self) -> &TickWaker {
        TickWaker::noop()
    }

    /// The observer.
    #[inline]
    fn watch(&mut self) -> Option<&mut Watch<Self::Sink>> {
        None
    }

    reports!(inlined);

    /// Calls `told` if there is an observer.
    #[inline(always)]
    fn tell(&self, told: impl FnOnce(&Watch<Self::Sink>)) {
        if Self::MAY_WATCH
            && let Some(watch) = { *self }.watch()
        {
            told(watch);
        }
    }

    /// The same, for the children of a part.
    #[inline(always)]
    #[must_use]
    fn below(mut self, part: Number, is_chunk: bool) -> Self {
        self.place_at(part, is_chunk);
        self
    }

    /// The same, one template further in or out. An observer sees a template as one node.
    #[inline(always)]
    #[must_use]
    fn veiled(mut self, by: i16) -> Self {
        if Self::MAY_WATCH
            && let Some(watch) = self.watch()
        {
            watch.veils = watch.veils.wrapping_add(by);
        }
        self
    }

    /// The form that crosses a `dyn` boundary: `None` if there is nothing to carry.
    fn erased(&self) -> Option<Full<'_>>;
}

/// No waker and no observer.
#[derive(Clone, Copy)]
pub struct Plain;

impl Env for Plain {
    type Sink = &'static dyn AnySink;
    unalarmed!();

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        None
    }
}

impl Env for &TickWaker {
    type Sink = &'static dyn AnySink;
    unalarmed!();

    #[inline]
    fn waker(&self) -> &TickWaker {
        self
    }

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        Some(Full { waker: self, watch: None })
    }
}

/// Another `Env`, with an alarm. Being cold changes nothing but the type. That gives the ticks in
/// which something stops their own copy of the code, so that the optimiser can strip the other.
#[derive(Clone, Copy)]
pub(crate) struct Alarmed<'a, E, const IS_COLD: bool>(pub E, pub &'a Cell<bool>);

/// What those ticks are compiled with. In a debug build a second copy would only double the compile time.
pub(crate) const COLD: bool = !cfg!(debug_assertions);

/// One that is not cold.
#[inline(always)]
pub(crate) fn alarmed<E: Env>(env: E, alarm: &Cell<bool>) -> Alarmed<'_, E, false> {
    Alarmed(env, alarm)
}

impl<E: Env, const IS_COLD: bool> Env for Alarmed<'_, E, IS_COLD> {
    type Sink = E::Sink;
    type Unalarmed = E;

    const MAY_WATCH: bool = E::MAY_WATCH;
    const MAY_WAIT: bool = true;
    const IS_COLD: bool = IS_COLD;

    #[inline(always)]
    fn alarm(&self) -> Option<&Cell<bool>> {
        Some(self.1)
    }

    #[inline(always)]
    fn unalarmed(self) -> E {
        self.0
    }

    #[inline]
    fn waker(&self) -> &TickWaker {
        self.0.waker()
    }

    #[inline(always)]
    fn watch(&mut self) -> Option<&mut Watch<E::Sink>> {
        self.0.watch()
    }

    reports!(forwarded);

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        self.0.erased()
    }
}

/// Another `Env`, with an observer whose type is known.
#[derive(Clone, Copy)]
pub(crate) struct Watched<'a, E, S> {
    pub outer: &'a E,
    pub watch: Watch<S>,
}

impl<E: Env, S: Sink> Env for Watched<'_, E, S> {
    type Sink = S;
    unalarmed!();

    const MAY_WATCH: bool = true;
    const MAY_WAIT: bool = E::MAY_WAIT;

    #[inline(always)]
    fn alarm(&self) -> Option<&Cell<bool>> {
        self.outer.alarm()
    }

    #[inline]
    fn waker(&self) -> &TickWaker {
        self.outer.waker()
    }

    #[inline(always)]
    fn watch(&mut self) -> Option<&mut Watch<S>> {
        Some(&mut self.watch)
    }

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        Some(Full { waker: self.waker(), watch: Some(self.watch.erased()) })
    }
}

/// A waker and perhaps an observer, of any type.
#[derive(Clone, Copy)]
pub struct Full<'a> {
    waker: &'a TickWaker,
    watch: Option<Watch<&'a dyn AnySink>>,
}

impl Full<'_> {
    /// With neither.
    pub(crate) fn plain() -> Self {
        Self { waker: TickWaker::noop(), watch: None }
    }
}

impl<'a> Env for Full<'a> {
    type Sink = &'a dyn AnySink;
    unalarmed!();

    const MAY_WATCH: bool = true;

    #[inline]
    fn waker(&self) -> &TickWaker {
        self.waker
    }

    #[inline]
    fn watch(&mut self) -> Option<&mut Watch<Self::Sink>> {
        self.watch.as_mut()
    }

    reports!(outlined);

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        Some(*self)
    }
}
