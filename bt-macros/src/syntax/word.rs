//! The words of the language: how each is spelled, and what it takes.

use std::ops::RangeInclusive;

/// A result that ends a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    Success,
    Failure,
}

impl Outcome {
    pub fn opposite(self) -> Self {
        match self {
            Self::Success => Self::Failure,
            Self::Failure => Self::Success,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Remembers the running child: spelled with a star.
    Remembers,
    /// Decides again on every tick: spelled `reactive_`.
    Reactive,
}

/// Mirror-image words are one variant, with the outcome that makes them go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    /// A sequence goes on after Success, a fallback after Failure.
    Chain(Outcome, Mode),
    Checkpoint,
    Parallel,
    Race,
    Join,
    If(Mode),
    Match(Mode),
    Invert,
    Force(Outcome),
    /// `repeat` goes on after Success, `retry` after Failure.
    Loop(Outcome),
    Once,
    Finally,
    Preempt,
    Timeout,
    Cooldown,
}

/// What a word takes in parentheses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parameters {
    None,
    OptionalCount,
    Duration,
    Function,
    /// Any of these, by name.
    Thresholds(&'static [&'static str]),
}

impl Word {
    pub const SPELLINGS: [(&str, Self); 22] = {
        use Mode::{Reactive, Remembers};
        use Outcome::{Failure, Success};
        [
            ("sequence*", Self::Chain(Success, Remembers)),
            ("reactive_sequence", Self::Chain(Success, Reactive)),
            ("fallback*", Self::Chain(Failure, Remembers)),
            ("reactive_fallback", Self::Chain(Failure, Reactive)),
            ("checkpoint_sequence", Self::Checkpoint),
            ("parallel", Self::Parallel),
            ("race", Self::Race),
            ("join", Self::Join),
            ("if*", Self::If(Remembers)),
            ("reactive_if", Self::If(Reactive)),
            ("match*", Self::Match(Remembers)),
            ("reactive_match", Self::Match(Reactive)),
            ("invert", Self::Invert),
            ("force_success", Self::Force(Success)),
            ("force_failure", Self::Force(Failure)),
            ("repeat", Self::Loop(Success)),
            ("retry", Self::Loop(Failure)),
            ("once", Self::Once),
            ("finally", Self::Finally),
            ("preempt", Self::Preempt),
            ("timeout", Self::Timeout),
            ("cooldown", Self::Cooldown),
        ]
    };

    pub fn from_spelling(spelling: &str) -> Option<Self> {
        Self::SPELLINGS.iter().find(|entry| entry.0 == spelling).map(|entry| entry.1)
    }

    /// Whether `name` is a word, or one without its star.
    pub fn is_name(name: &str) -> bool {
        Self::SPELLINGS.iter().any(|entry| entry.0.trim_end_matches('*') == name)
    }

    pub fn spelling(self) -> &'static str {
        Self::SPELLINGS.iter().find(|entry| entry.1 == self).map_or("", |entry| entry.0)
    }

    pub fn parameters(self) -> Parameters {
        match self {
            Self::Parallel => Parameters::Thresholds(&["success", "failure"]),
            Self::Join => Parameters::Thresholds(&["failure"]),
            Self::Match(_) => Parameters::Function,
            Self::Loop(_) => Parameters::OptionalCount,
            Self::Timeout | Self::Cooldown => Parameters::Duration,
            Self::Chain(..)
            | Self::Checkpoint
            | Self::Race
            | Self::If(_)
            | Self::Invert
            | Self::Force(_)
            | Self::Once
            | Self::Finally
            | Self::Preempt => Parameters::None,
        }
    }

    /// How many children it takes.
    pub fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Chain(..)
            | Self::Checkpoint
            | Self::Parallel
            | Self::Race
            | Self::Join
            | Self::Match(_) => 1..=usize::MAX,
            Self::If(_) => 2..=3,
            Self::Finally => 2..=2,
            Self::Invert
            | Self::Force(_)
            | Self::Loop(_)
            | Self::Once
            | Self::Preempt
            | Self::Timeout
            | Self::Cooldown => 1..=1,
        }
    }

    /// A correct use, for error messages.
    pub fn example(self) -> String {
        let arguments = match self.parameters() {
            Parameters::None | Parameters::Thresholds(_) => "",
            Parameters::OptionalCount => "(3)",
            Parameters::Duration => "(Duration::from_secs(5))",
            Parameters::Function => "(|ctx| ctx.mode)",
        };
        let children = match self {
            Self::If(_) => "test, then, else",
            Self::Match(_) => "Mode::A => a, _ => b",
            Self::Finally => "body, clean_up",
            _ if *self.arity().end() == 1 => "a",
            _ => "a, b",
        };
        format!("{}{arguments} < {children} >", self.spelling())
    }
}
