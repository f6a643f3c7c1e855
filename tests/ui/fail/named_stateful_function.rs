//! A call that gives a function with state, which a named tree would make anew at each use.

#[path = "../robot.rs"]
mod robot;
use robot::*;

fn counts(mut left: u32) -> impl FnMut(&Robot) -> bool {
    move |_| { left -= 1; left == 0 }
}

fn counts_in_cell(left: u32) -> impl Fn(&Robot) -> bool {
    let left = std::cell::Cell::new(left);
    move |_| left.replace(0) == 0
}

fn counts_in_atomic(left: u32) -> impl Fn(&Robot) -> bool {
    let left = std::sync::atomic::AtomicU32::new(left);
    move |_| left.swap(0, std::sync::atomic::Ordering::Relaxed) == 0
}

fn counts_later(mut left: u32) -> impl FnMut(&mut Robot) -> std::future::Ready<bool> {
    move |_| { left -= 1; std::future::ready(left == 0) }
}

bt! { struct Counts for Robot: sequence* < beep, counts(3) > }
bt! { struct InCell for Robot: sequence* < beep, counts_in_cell(3) > }
bt! { struct InAtomic for Robot: sequence* < beep, counts_in_atomic(3) > }
bt! { struct Later for Robot: sequence* < beep, await counts_later(3) > }

fn main() {}
