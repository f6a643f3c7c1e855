//! Subtrees for the checks to find in another crate, two levels deep and over any context.

use bt_core::{Node, Status, bt};

fn is_clear<C>(_: &C) -> bool {
    true
}

fn navigate<C>(_: &mut C) -> Status {
    Status::Running
}

/// Navigates, whatever the way is like.
#[must_use]
pub fn recover<C>() -> impl Node<C> {
    bt! { for C: retry(2) < |_| bt! { for C: navigate } > }
}

/// Navigates while the way is clear.
#[must_use]
pub fn travel<C>() -> impl Node<C> {
    bt! { for C: #[ensure(navigate only_while is_clear)] reactive_sequence < is_clear, recover() > }
}
