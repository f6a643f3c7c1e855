use core::mem::take;

use crate::runtime::{Halt, Plain, abandon};
use crate::{Node, Status};

/// A tree together with its context, so that it is halted however the program leaves its loop.
///
/// Dropping it, on an early return or in a panic, halts the tree and runs its clean-ups. That cannot wait,
/// so it cuts slow stops short, as [`reset`](Node::reset) does. [`shut_down`](Self::shut_down) waits for them.
///
/// ```
/// use bt_core::{Runner, Status, bt};
///
/// struct Robot { battery: u32, lamp: bool }
///
/// fn patrol(robot: &mut Robot) -> Result<(), &'static str> {
///     let tree = bt! { for Robot: finally < |r| { r.lamp = true; Status::Running }, |r| r.lamp = false > };
///     let mut runner = Runner::new(tree, robot);
///     while runner.tick() == Status::Running {
///         runner.context.battery = runner.context.battery.checked_sub(1).ok_or("flat")?;
///     }
///     Ok(())
/// }
///
/// let mut robot = Robot { battery: 3, lamp: false };
/// assert_eq!(patrol(&mut robot), Err("flat"));
/// assert!(!robot.lamp);
/// ```
#[must_use = "dropping it halts the tree"]
pub struct Runner<'a, N: Node<C>, C: ?Sized> {
    /// The tree.
    pub tree: N,
    /// Its context, to read and change between ticks.
    pub context: &'a mut C,
    /// Whether a halt is owed. A tree keeps track of that itself, and a leaf does not.
    runs: bool,
}

impl<'a, N: Node<C>, C: ?Sized> Runner<'a, N, C> {
    /// Takes a tree, or a `&mut` of one.
    #[inline]
    pub const fn new(tree: N, context: &'a mut C) -> Self {
        Self { tree, context, runs: false }
    }

    /// See [`Node::tick`].
    #[inline]
    pub fn tick(&mut self) -> Status {
        self.runs = true;
        let status = self.tree.tick(self.context);
        self.runs = status == Status::Running;
        status
    }

    /// Halts the tree, and returns when all of it has stopped. Before each step of that it calls `between`,
    /// which does what the loop does between two ticks: it sleeps, and reads the sensors.
    pub fn shut_down(mut self, mut between: impl FnMut(&mut C)) {
        let mut is_stopping = self.tree.obey_in(Halt, take(&mut self.runs), self.context, Plain);
        while is_stopping {
            between(self.context);
            is_stopping = self.tree.stopping(self.context);
        }
    }
}

impl<N: Node<C>, C: ?Sized> Drop for Runner<'_, N, C> {
    fn drop(&mut self) {
        abandon(&mut self.tree, self.runs, self.context);
    }
}
