//! What the compiler refuses, word for word, and the look-alikes that it must accept.
//!
//! `TRYBUILD=overwrite cargo test --test ui` rewrites the expected messages, and then
//! `UPDATE_EXPECT=1 cargo test --test ui manual` copies them into `docs/errors.md`.

mod manual;
mod pass;
mod robot;

#[rustversion::attr(not(stable(1.100)), ignore = "the expected messages are rustc 1.100's")]
#[test]
fn bad_trees_get_these_errors() {
    trybuild::TestCases::new().compile_fail("tests/ui/fail/*.rs");

    // With a case that passes, trybuild runs `cargo build` in place of `cargo check`.
    let built = trybuild::TestCases::new();
    built.pass("tests/ui/built/sound.rs");
    built.compile_fail("tests/ui/built/fail_*.rs");
}
