//! What a tick carries down to every node. The type says what, so that nothing costs nothing.

use super::TickWaker;
use crate::Status;
use crate::inspect::Event;
use crate::inspect::source::{Number, Source};
use crate::inspect::watch::Watch;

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
            result(part: Number, is_chunk: bool, status: Status);
        }
    };
}

macro_rules! inlined {
    ($($name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        /// Tells the observer, if there is one.
        #[inline(always)]
        fn $name(&mut self, $($argument: $ty),*) {
            if Self::MAY_WATCH && let Some(watch) = self.watch() {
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
            fn report(watch: &mut Watch<&dyn Fn(Event)>, $($argument: $ty),*) {
                watch.$name($($argument),*);
            }
            if let Some(watch) = &mut self.watch {
                report(watch, $($argument),*);
            }
        }
    )*};
}

/// The waker and the observer of one tick, either of which may be absent.
pub trait Env: Copy {
    /// What the events go to.
    type Sink: Fn(Event) + Copy;

    /// Whether there can be an observer.
    const MAY_WATCH: bool = false;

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

    /// The same, for the children of a part.
    #[inline(always)]
    #[must_use]
    fn below(mut self, part: Number, is_chunk: bool) -> Self {
        self.place_at(part, is_chunk);
        self
    }

    /// The form that crosses a `dyn` boundary: `None` if there is nothing to carry.
    fn erased(&self) -> Option<Full<'_>>;
}

/// No waker and no observer.
#[derive(Clone, Copy)]
pub struct Plain;

impl Env for Plain {
    type Sink = fn(Event);

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        None
    }
}

impl Env for &TickWaker {
    type Sink = fn(Event);

    #[inline]
    fn waker(&self) -> &TickWaker {
        self
    }

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        Some(Full { waker: self, watch: None })
    }
}

/// A waker and an observer whose type is known.
#[derive(Clone, Copy)]
pub(crate) struct Watched<'a, S> {
    pub waker: &'a TickWaker,
    pub watch: Watch<S>,
}

impl<S: Fn(Event) + Copy> Env for Watched<'_, S> {
    type Sink = S;

    const MAY_WATCH: bool = true;

    #[inline]
    fn waker(&self) -> &TickWaker {
        self.waker
    }

    #[inline(always)]
    fn watch(&mut self) -> Option<&mut Watch<S>> {
        Some(&mut self.watch)
    }

    #[inline]
    fn erased(&self) -> Option<Full<'_>> {
        Some(Full { waker: self.waker, watch: Some(self.watch.erased()) })
    }
}

/// A waker and perhaps an observer, of any type.
#[derive(Clone, Copy)]
pub struct Full<'a> {
    waker: &'a TickWaker,
    watch: Option<Watch<&'a dyn Fn(Event)>>,
}

impl<'a> Env for Full<'a> {
    type Sink = &'a dyn Fn(Event);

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
