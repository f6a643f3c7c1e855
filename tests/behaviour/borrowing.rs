//! A tree outlives the contexts that it is ticked with.

use bt_core::{Children, Control, Node, Status, Utility, bt};

struct Frame<'a, 'b> {
    total: &'a mut u32,
    step: &'b u32,
}

fn has_step(frame: &Frame<'_, '_>) -> bool {
    *frame.step > 0
}

/// Adds the step that it saw at its start, until the total reaches 10.
struct Add(u32);

impl Node<Frame<'_, '_>> for Add {
    fn tick(&mut self, frame: &mut Frame<'_, '_>) -> Status {
        *frame.total += self.0;
        if *frame.total < 10 { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, frame: &mut Frame<'_, '_>) {
        *frame.total = 0;
    }
}

bt! {
    struct Adder for Frame<'_, '_>:
    reactive_sequence < has_step, retry(|f| *f.step) < |f| Add(*f.step) > >
}

/// Every tick gets borrows of its own, which end with it.
fn assert_adds(mut tree: impl for<'a, 'b> Node<Frame<'a, 'b>>) {
    let mut total = 0;
    let totals = [3, 1, 0, 5, 1].map(|step| {
        tree.tick(&mut Frame { total: &mut total, step: &step });
        total
    });
    assert_eq!(totals, [3, 6, 0, 5, 10]);
}

#[test]
fn an_inline_tree_with_its_context_named() {
    assert_adds(bt! { for Frame<'_, '_>:
        reactive_sequence < has_step, retry(|f| *f.step) < |f| Add(*f.step) > >
    });
}

#[test]
fn an_inline_tree_with_typed_leaves() {
    assert_adds(bt! { reactive_sequence < has_step, |f: &mut Frame<'_, '_>| Add(*f.step) > });
}

#[test]
fn a_named_tree_alone_as_a_subtree_and_in_a_box() {
    assert_adds(Adder::new());
    assert_adds(bt! { for Frame<'_, '_>: Adder::new() });
    let boxed: Box<dyn for<'a, 'b> Node<Frame<'a, 'b>>> = Box::new(Adder::new());
    assert_adds(bt! { for Frame<'_, '_>: boxed });
}

#[test]
fn a_context_may_be_a_slice_or_a_trait_object() {
    let mut sort =
        bt! { for [u8]: fallback* < |bytes| bytes.is_sorted(), |bytes| bytes.sort_unstable() > };
    let mut bytes = [3, 1, 2];
    assert_eq!(sort.tick(&mut bytes[..]), Status::Success);
    assert_eq!(bytes, [1, 2, 3]);

    bt! { struct Next for dyn Iterator<Item = u8> + '_: |items| items.next().is_some() }
    assert_eq!(Next::new().tick(&mut bytes.iter().copied()), Status::Success);

    let mut drain =
        bt! { for dyn Iterator<Item = u8> + Send: repeat < |items| items.next().is_some() > };
    let items: &mut (dyn Iterator<Item = u8> + Send) = &mut (0..1);
    assert_eq!([drain.tick(items), drain.tick(items)], [Status::Running, Status::Failure]);
}

#[test]
fn a_named_tree_with_a_control_node() {
    bt! {
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        struct Chooser for Frame<'_, '_>:
        Utility(|f| [0.5, f32::from(has_step(f))]) < |_| false, has_step >
    }
    let mut tree = Chooser::new();
    let results = [0, 1].map(|step| tree.tick(&mut Frame { total: &mut 0, step: &step }));
    assert_eq!(results, [Status::Failure, Status::Success]);
}

#[test]
fn a_named_tree_takes_references_in_its_context_as_they_are_written() {
    bt! { struct Count for (&mut u32, &'static str, &str): |c| *c.0 += u32::from(c.1 == c.2) }
    let (mut tree, mut total) = (Count::new(), 0);
    for word in ["a", "b", "a"] {
        tree.tick(&mut (&mut total, "a", String::from(word).as_str()));
    }
    assert_eq!(total, 2);
}

#[test]
fn a_generic_tree_with_a_control_node_and_a_generic_leaf() {
    struct AddSome<T>(T);

    impl<T: Copy + Into<u32>> Node<Frame<'_, '_>> for AddSome<T> {
        fn tick(&mut self, frame: &mut Frame<'_, '_>) -> Status {
            Add(self.0.into()).tick(frame)
        }
    }

    struct Through;

    impl<C> Control<C> for Through {
        type State = ();
        const INITIAL: () = ();

        fn tick(&self, (): &mut (), child: &mut impl Children<C>, ctx: &mut C) -> Status {
            child.tick(0, ctx)
        }
    }

    bt! { struct Generic<T: Copy>(amount: T) for Frame<'_, '_>: Through < AddSome::<T>(amount) > }
    let (mut tree, mut total) = (Generic::new(4_u8), 0);
    tree.tick(&mut Frame { total: &mut total, step: &0 });
    assert_eq!(total, 4);
    assert_eq!(tree.to_string(), "▶ Through\n▶ └─ AddSome::<T>(amount)");
}
