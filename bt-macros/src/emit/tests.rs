//! What only a tree too large for a quick compiled test would show.

use proc_macro2::TokenStream;

use super::words;

#[test]
fn a_checkpoint_takes_a_byte_if_its_children_are_within_255_nodes() {
    let is_byte =
        |last| words::checkpoint(&TokenStream::new(), &(200..=last)).to_string().contains("u8");
    assert_eq!([455, 456].map(is_byte), [true, false]);
}
