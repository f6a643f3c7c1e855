//! One type for the trees that a test is run on.

use bt_core::{Deadline, Node, Status};

use crate::world::World;

/// A tree for a test to call, not to put in another. With `dyn Node`, rustc would also compile each
/// way in which a parent or an observer can reach it, which takes several times as long.
pub struct AnyTree(Box<dyn Calls>);

impl AnyTree {
    pub fn new(tree: impl Node<World> + 'static) -> Self {
        Self(Box::new(tree))
    }
}

/// Declares the methods that tests call, and forwards each.
macro_rules! calls {
    ($(fn $name:ident($this:ty $(, $world:ident)?) -> $output:ty;)*) => {
        trait Calls {
            $(fn $name(self: $this $(, $world: &mut World)?) -> $output;)*
        }

        impl<N: Node<World>> Calls for N {
            $(fn $name(self: $this $(, $world: &mut World)?) -> $output {
                Node::$name(self $(, $world)?)
            })*
        }

        impl Node<World> for AnyTree {
            $(fn $name(self: $this $(, $world: &mut World)?) -> $output {
                self.0.$name($($world)?)
            })*
        }
    };
}

calls! {
    fn tick(&mut Self, world) -> Status;
    fn halt(&mut Self, world) -> ();
    fn stopping(&mut Self, world) -> bool;
    fn reset(&mut Self, world) -> ();
    fn next_deadline(&Self) -> Deadline;
}
