//! What a parent, and a guarantee, can see of one tick or one halt of a node.

use crate::syntax::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// Whether it starts a task or enters a `finally`, which first halts what the node displaces.
    pub displaces: bool,
    pub end: End,
    /// What happens until it displaces, or in all of it.
    pub before: Effect,
    pub after: Effect,
    /// The names that are running afterwards.
    pub running: Roles,
    /// How many of a group of parallel children give each [`Outcome`].
    pub counts: [u16; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    Gives(Outcome),
    Running,
    /// The last of a group of parallel children has finished.
    AllEnded,
    /// A child in such a group decides the result, and the group waits to be halted.
    Decides(Outcome),
    #[default]
    Halted,
}

/// What a stretch of a run means for `subject only_while object` and `subject only_after object`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effect {
    /// The subject is ticked before the object succeeds.
    pub needs: bool,
    /// The object succeeds.
    pub grants: bool,
}

/// Some of the two names of a guarantee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roles {
    pub subject: bool,
    pub object: bool,
}

impl Step {
    pub fn effect(self) -> Effect {
        self.before.then(self.after)
    }
}

impl End {
    pub const SUCCESS: Self = Self::Gives(Outcome::Success);
    pub const FAILURE: Self = Self::Gives(Outcome::Failure);

    pub fn leaves_running(self) -> bool {
        matches!(self, Self::Running | Self::Decides(_))
    }
}

impl Effect {
    pub const NEEDS: Self = Self { needs: true, grants: false };
    pub const GRANTS: Self = Self { needs: false, grants: true };

    pub fn then(self, next: Self) -> Self {
        Self { needs: self.needs || next.needs && !self.grants, grants: self.grants || next.grants }
    }
}

impl Roles {
    pub const NONE: Self = Self { subject: false, object: false };
    pub const BOTH: Self = Self { subject: true, object: true };

    pub fn with(self, other: Self) -> Self {
        Self { subject: self.subject || other.subject, object: self.object || other.object }
    }
}
