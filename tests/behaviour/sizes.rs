//! How much memory a tree takes.

use bt_core::{Node, Status, bt};

use crate::world::{World, a, b, poll};

struct Large([u64; 8]);

impl Node<World> for Large {
    fn tick(&mut self, _: &mut World) -> Status {
        Status::from(self.0[7] == 0)
    }
}

fn large(_: &World) -> Large {
    Large([0; 8])
}

#[test]
fn a_tree_of_functions_is_one_byte() {
    bt! {
        struct Named for World:
        reactive_fallback < if* < a, poll, invert < poll > >, sequence* < poll, |w| b(w), force_success < poll > > >
    }
    assert_eq!(size_of::<Named>(), 1);
    assert_eq!(size_of::<Option<Named>>(), 1);
    assert_eq!(size_of_val(&bt! { sequence* < poll, b, reactive_sequence < a, poll > > }), 1);
}

#[test]
fn a_tree_that_cannot_be_running_takes_no_space() {
    assert_eq!(size_of_val(&bt! { fallback* < a, invert < b > > }), 0);
}

#[test]
fn tasks_that_never_run_together_share_their_storage() {
    macro_rules! ten {
        ([$($header:tt)*] $($leaf:tt)*) => {
            bt! { $($header)* sequence* <
                $($leaf)*, $($leaf)*, $($leaf)*, $($leaf)*, $($leaf)*,
                $($leaf)*, $($leaf)*, $($leaf)*, $($leaf)*, $($leaf)*,
            > }
        };
    }
    ten!([struct Named for World:] large as Large);
    let mut inline = ten!([] large);
    assert_eq!(size_of::<Large>(), 64);
    // One task, a word for the index, and one for what stops.
    assert_eq!((size_of::<Named>(), size_of_val(&inline)), (80, 80));
    assert_eq!(inline.tick(&mut World::default()), Status::Success);
}

#[test]
fn tasks_share_their_storage_through_decorators() {
    let tree =
        bt! { sequence* < retry < large >, once < large >, finally < repeat(2) < large >, b > > };
    assert_eq!(size_of_val(&tree), 88);
}

#[test]
fn a_literal_argument_takes_no_space() {
    let count = 3;
    let (literal, variable) = (bt! { retry(3) < poll > }, bt! { retry(count) < poll > });
    // The index and the counter, and for the variable its value too.
    assert_eq!((size_of_val(&literal), size_of_val(&variable)), (2, 12));
}

#[test]
fn a_parameter_that_only_builds_leaves_is_not_kept() {
    bt! { struct Seeded(seed: u64) for World: Large([seed; 8]) }
    bt! { struct Fixed for World: Large([0; 8]) }
    assert_eq!(size_of::<Seeded>(), size_of::<Fixed>());
}
