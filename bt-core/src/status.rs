/// What a tick gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Finished, and achieved its goal.
    Success,
    /// Finished without achieving its goal.
    Failure,
    /// Not finished: tick it again, or halt it.
    Running,
}

impl Status {
    /// Success for `true`, Failure for `false`.
    #[expect(clippy::inline_always, reason = "unoptimised, every condition would make a call")]
    #[inline(always)]
    pub(crate) const fn of(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        Self::of(succeeded)
    }
}
