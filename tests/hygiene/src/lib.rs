//! `bt!` with its crate renamed, no `std`, no prelude, strict lints, and the names that it might
//! want for itself taken.

#![no_std]
#![no_implicit_prelude]
#![forbid(deprecated)]
#![deny(
    warnings,
    unused_qualifications,
    unused_results,
    unreachable_pub,
    elided_lifetimes_in_paths
)]

pub mod generic;
pub mod shadowed;

/// A context that counts.
pub struct Counter(pub u32);

impl ::trees::Clock for Counter {
    fn now(&self) -> ::core::time::Duration {
        ::core::time::Duration::ZERO
    }
}

/// Adds its number to the counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Add(pub u32);

impl ::trees::Node<Counter> for Add {
    fn tick(&mut self, counter: &mut Counter) -> ::trees::Status {
        counter.0 += self.0;
        ::trees::Status::Success
    }
}

/// Gives its value at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ready(pub [u32; 1]);

impl ::trees::Producer<Counter> for Ready {
    type Output = [u32; 1];

    fn poll(&mut self, _: &mut Counter) -> ::core::task::Poll<[u32; 1]> {
        ::core::task::Poll::Ready(self.0)
    }
}

/// One of two nodes.
pub enum Either<N> {
    /// Adds.
    Add(Add),
    /// Does anything.
    Other(N),
}

impl<N: ::trees::Node<Counter>> ::trees::Node<Counter> for Either<N> {
    ::trees::delegate_node!(for Counter: Self::Add(node) | Self::Other(node) => node);
}

/// What one successful tick of `tree` counts.
#[cfg(test)]
fn count(mut tree: impl ::trees::Node<Counter>) -> u32 {
    let mut counter = Counter(0);
    ::core::assert_eq!(tree.tick(&mut counter), ::trees::Status::Success);
    counter.0
}
