//! How many of their cases the property tests try: all if `BT_FULL` is set, and else a share.

/// A prime, so that a sample does not fall in step with a pattern in the cases.
const STRIDE: u8 = 11;

/// Whether they try all. A build script that asks must print `cargo::rerun-if-env-changed=BT_FULL`.
#[must_use]
pub fn is_full() -> bool {
    std::env::var_os("BT_FULL").is_some()
}

fn stride() -> u8 {
    if is_full() { 1 } else { STRIDE }
}

/// The cases to try.
pub fn sample<I: IntoIterator>(cases: I) -> impl Iterator<Item = I::Item> {
    cases.into_iter().step_by(stride().into())
}

/// What a [`sample`] has of a number that is meant for all the cases.
#[must_use]
pub fn share<N: From<u8> + std::ops::Div<Output = N>>(number: N) -> N {
    number / stride().into()
}
