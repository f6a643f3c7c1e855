//! The many ways to write the same tree.

use bt_core::{Node, Status, bt};

use crate::world::{Act, World, a, b, go, poll};

/// Each node as `label: text`, behind a dot for each node above it.
fn shape(tree: &impl Node<World>) -> String {
    let mut nodes = Vec::new();
    tree.outline().for_each(|path| {
        nodes.push(format!("{}{}", ".".repeat(path.node().depth()), path.node()));
    });
    nodes.join(" ")
}

fn first_tick(mut tree: impl Node<World>) -> String {
    let mut world = World::default();
    world.number = 8;
    world.tick(&mut tree, "")
}

#[test]
fn spacing_commas_comments_and_outer_brackets_change_nothing() {
    let shapes = [
        shape(&bt! { sequence* < a, reactive_sequence < b, invert < poll > > > }),
        shape(&bt! {sequence*<a,reactive_sequence<b,invert<poll>>>}),
        shape(&bt! { sequence * < a, reactive_sequence < b, invert < poll, >, >, > }),
        shape(&bt! { < sequence* < a, reactive_sequence < b, invert < poll >>>> }),
        shape(&bt![sequence* < a, /* > */ reactive_sequence < b, invert < poll >> >]),
        shape(&bt! { for World:
            // A comment, with a < in it.
            < sequence* < a, reactive_sequence < b, invert < poll > > > >
        }),
    ];
    assert_eq!(shapes, ["sequence* .a .reactive_sequence ..b ..invert ...poll"; 6]);
}

#[test]
fn a_leaf_alone_is_a_tree() {
    assert_eq!(first_tick(bt! { a }), "a => Success");
    assert_eq!(first_tick(bt! { < go > }), "+go go => Running");
    assert_eq!(first_tick(bt! { |w: &World| w.number > 8 }), "=> Failure");
}

#[test]
fn closures_need_no_brackets_around_their_angle_brackets() {
    let tree = bt! { for World: sequence* <
        |w| w.number > 7,
        |w| w.number < 9,
        |w| w.number >> 3 == 1,
        |w| 1 << 3 >= w.number,
        |w| "8".parse::<u32>() == Ok(w.number),
        |w| w.list.iter().map(|name| name.len()).collect::<Vec<usize>>() < vec![1],
        |_| size_of::<Result<u8, Option<u8>>>() > 1,
        |w| [1, 2].iter().fold(0, |sum, n| 2 * sum + n) < w.number,
        |w| -> bool { w.number > 0 || w.number < 5 },
        invert < invert < |w| w.number > 7 >>,
        invert < |w| w.number >> 1 > 4 >,
        invert < |w| w.number < 8 >,
        |w| w.note("end")
    > };
    assert_eq!(shape(&tree).matches(" .").count(), 17);
    assert_eq!(first_tick(tree), "end => Success");
}

#[test]
fn an_untyped_closure_takes_its_context_from_a_later_leaf() {
    assert_eq!(first_tick(bt! { sequence* < |w| w.number == 8, a > }), "a => Success");
}

#[test]
fn closures_borrow_or_move_what_they_capture_and_may_change_it() {
    let (mut borrowed, mut moved) = (0, 10);
    let mut tree = bt! { for World: sequence* <
        |_| borrowed += 1,
        move |w| { moved += 1; w.number = moved },
    > };
    let mut world = World::default();
    tree.tick(&mut world);
    tree.tick(&mut world);
    assert_eq!((borrowed, moved, world.number), (2, 10, 12));
}

#[test]
fn a_leaf_is_a_path_a_call_a_struct_literal_or_a_block() {
    struct Named<T> {
        name: T,
    }

    impl Node<World> for Named<&str> {
        fn tick(&mut self, world: &mut World) -> Status {
            world.check(self.name).into()
        }
    }

    fn numbered<const N: u32, T>(world: &mut World) {
        world.note(format!("{N}/{}", size_of::<T>()));
    }

    let tree = bt! { sequence* <
        crate::world::a,
        numbered::<1, Option<u8>>,
        Named { name: "literal" },
        Named::<&str> { name: "typed" },
        { let name = "block"; Named { name } },
        { b as fn(&mut World) -> bool },
        Act("call"),
    > };
    assert_eq!(first_tick(tree), "a 1/2 literal typed block b call => Running");
}

#[test]
fn labels_go_on_leaves_and_nodes() {
    let tree = bt! { root: sequence* < first: a, path: ::std::convert::identity(Act("x")), inner: invert < last: |w| w.check("last") > > };
    let mut labels = Vec::new();
    tree.outline().for_each(|path| labels.extend(path.node().label()));
    assert_eq!(labels, ["root", "first", "path", "inner", "last"]);
    assert_eq!(first_tick(tree), "a x => Running");
}

#[test]
fn a_word_is_special_only_in_front_of_children() {
    fn retry(world: &mut World) -> bool {
        world.check("retry")
    }

    fn timeout(name: &'static str) -> Act {
        Act(name)
    }

    let sequence = a;
    let tree = bt! { sequence* < retry, once: sequence, retry < retry >, timeout("mine") > };
    assert_eq!(first_tick(tree), "retry a retry mine => Running");
}

#[test]
fn match_arms_take_any_pattern_that_binds_nothing() {
    const TEN: u32 = 10;
    let mut tree = bt! { for World: reactive_match(|w| w.number.checked_sub(1)) <
        None => Act("none"),
        Some(0 | 2) => Act("either"),
        Some(3..=5) => range: invert < Act("range") >,
        Some(TEN) => Act("constant"),
        Some(_) => Act("other"),
    > };
    let mut world = World::default();
    for (number, arm) in [(0, "none"), (3, "either"), (6, "range"), (11, "constant"), (2, "other")]
    {
        world.number = number;
        assert_eq!(world.tick(&mut tree, ""), format!("{arm} => Running"));
        world.halt(&mut tree);
    }
}

#[test]
fn fragments_of_a_macro_are_leaves_arguments_labels_and_types() {
    macro_rules! guarded {
        ($context:ty, $word:ident, $label:ident, $count:literal, $path:path, $block:block, $($leaf:expr),*) => {
            bt! { for $context: $word < $label: $path, $block, $(retry($count) < $leaf >),* > }
        };
    }
    let tree = guarded!(World, reactive_sequence, guard, 2, a, { b }, |w| w.number > 7, go);
    assert!(shape(&tree).starts_with("reactive_sequence .guard: a "));
    assert_eq!(first_tick(tree), "a b +go go => Running");
}

#[test]
fn a_match_may_read_a_struct_literal() {
    struct Reading {
        level: u32,
    }
    let mut tree = bt! { for u32:
        match*(|level| Reading { level: *level }) < Reading { level: 0 } => |_| false, _ => |_| true >
    };
    assert_eq!([0, 1].map(|mut level| tree.tick(&mut level)), [Status::Failure, Status::Success]);
}

#[test]
fn a_labelled_block_keeps_its_label() {
    let mut tree = bt! { { 'pick: { Act(if cfg!(test) { break 'pick Act("x") } else { "y" }) } } };
    assert_eq!(World::default().tick(&mut tree, ""), "x => Running");
}

#[test]
fn the_closure_of_a_match_may_name_its_return_type() {
    let mut tree = bt! { match*(|w| -> bool { w.number == 0 }) < false => a, true => b > };
    assert_eq!(World::default().tick(&mut tree, ""), "b => Success");
}
