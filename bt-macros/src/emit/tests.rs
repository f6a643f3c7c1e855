//! What changes the size or the speed of a tree, and none of its calls.

use proc_macro2::TokenStream;

use super::words;
use crate::tests::expansion;

#[test]
fn a_checkpoint_takes_a_byte_if_its_children_are_within_255_nodes() {
    let is_byte =
        |last| words::checkpoint(&TokenStream::new(), &(200..=last)).to_string().contains("u8");
    assert_eq!([455, 456].map(is_byte), [true, false]);
}

#[test]
fn a_clean_up_in_a_loop_has_no_arm() {
    let code = expansion("sequence* < first, retry < finally < a, b > > >");
    let (_, tick) = code.split_once("match index").unwrap();
    assert!(tick.contains(":: A5 (_)") && !tick.contains(":: CleanUp6 (_)"), "{tick}");
}

#[test]
fn rivals_share_no_room_where_a_tick_can_come_to_them_twice() {
    let rivals =
        "reactive_fallback < sequence* < let a = f, g(a) >, sequence* < let b = f, g(b) > >";
    let shares = |above| expansion(&format!("{above} < {rivals}, h >")).contains("OneOf");
    assert_eq!(["sequence*", "Mine", "recovery(1)"].map(shares), [true, false, false]);
}
