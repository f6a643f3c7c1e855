//! `#[ensure(…)]` and `#[allow(…)]`.

use std::fmt;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Ident, Token};

use super::mention::{plain, relative};
use super::shape::Outcome;

#[derive(Default)]
pub struct Attributes {
    pub guarantees: Vec<Guarantee>,
    /// Each covers this node and those below it.
    pub allowed: Vec<Lint>,
}

/// A check that `#[allow(…)]` turns off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lint {
    Starvation,
    LateHalt,
    LostMemory,
    Unproved,
}

impl Lint {
    pub const ALL: [Self; 4] = [Self::Starvation, Self::LateHalt, Self::LostMemory, Self::Unproved];

    pub fn name(self) -> &'static str {
        match self {
            Self::Starvation => "starvation",
            Self::LateHalt => "late_halt",
            Self::LostMemory => "lost_memory",
            Self::Unproved => "unproved",
        }
    }
}

/// `#[ensure(subject relation object)]`.
pub struct Guarantee {
    pub subject: Name,
    pub relation: Relation,
    pub negation: Option<Token![!]>,
    pub object: Name,
}

impl Guarantee {
    /// The result of the object that lets the subject be ticked.
    pub fn wanted(&self) -> Outcome {
        if self.negation.is_some() { Outcome::Failure } else { Outcome::Success }
    }

    /// The two paths. A restricted one is matched by its end alone, so its keywords are left out.
    pub fn names(&self) -> [String; 2] {
        let is_restricted = self.relation == Relation::NeverWith;
        let object = if is_restricted { self.object.relative() } else { self.object.to_string() };
        [self.subject.relative(), object]
    }

    pub fn text(&self) -> String {
        let negation = if self.negation.is_some() { "!" } else { "" };
        format!("{} {} {negation}{}", self.subject, self.relation.name(), self.object)
    }
}

/// Its names, which an error underlines.
impl ToTokens for Guarantee {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.subject.to_tokens(tokens);
        self.object.to_tokens(tokens);
    }
}

/// A label or a path in a guarantee.
pub struct Name(pub Vec<Ident>);

impl Name {
    pub fn segments(&self) -> Vec<String> {
        self.0.iter().map(plain).collect()
    }

    /// The path without a `crate` or the like in front.
    pub fn relative(&self) -> String {
        relative(&self.segments())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.segments().join("::"))
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.iter().for_each(|segment| segment.to_tokens(tokens));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    OnlyWhile,
    OnlyAfter,
    NeverWith,
}

impl Relation {
    pub const ALL: [Self; 3] = [Self::OnlyWhile, Self::OnlyAfter, Self::NeverWith];

    pub fn name(self) -> &'static str {
        match self {
            Self::OnlyWhile => "only_while",
            Self::OnlyAfter => "only_after",
            Self::NeverWith => "never_with",
        }
    }
}
