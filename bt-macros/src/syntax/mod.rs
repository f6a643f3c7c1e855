//! The tree as the user wrote it, with the tokens that errors point at.

mod attributes;
mod constant;
mod leaf;
mod library;
mod mention;
mod paths;
mod pattern;
pub mod saving;
mod shape;
#[cfg(test)]
mod tests;
pub mod text;
mod time;
mod value;
mod word;

use proc_macro2::{Literal, TokenStream};
use quote::format_ident;
use syn::{Attribute, Expr, Generics, Ident, Pat, Token, Type, Visibility, parse_quote};

pub use attributes::{Attributes, Guarantee, Lint, Name, Relation};
pub use constant::{is_constant, is_constant_control};
pub use leaf::{
    Leaf, Storage, constructed_type, declared_bounds, is_stub, is_type_name, names, unbraced,
};
pub use library::{Choice, context_reader, control_type, margin, pinned_function, reads_context};
pub use mention::{mentions, plain};
pub use paths::{Exact, goes_through, mentioned_paths};
pub use pattern::{bindings, borrowing, has_bare_constant, inside_ok, is_irrefutable};
pub use shape::{Control, Decorator, Mode, Outcome, Shape};
pub use time::{is_constant_argument, wait_length, with_wait_type};
pub use value::{Let, MAX_BINDERS, Use, is_plain_value, output};
pub use word::{Parameters, Word};

/// A node's place in its tree, counted from 1 in the order of writing.
pub type Number = u16;

pub const MAX_NODES: usize = 4096;
pub const MAX_LEVELS: usize = 128;

/// One `bt!`.
pub struct Input {
    /// The path to `bt-core`.
    pub krate: TokenStream,
    pub header: Option<Header>,
    /// The type after `for`.
    pub context: Option<Type>,
    pub root: Node,
}

/// `pub const struct Name<T>(parameter: Type) < child >`, with its attributes.
pub struct Header {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub constness: Option<Token![const]>,
    pub name: Ident,
    pub generics: Generics,
    pub parameters: Vec<(Ident, Type)>,
    /// If it has any, the tree is a *template*, and is used as a control node.
    pub children: Vec<Ident>,
}

impl Header {
    /// The struct that holds the tree. A template's own name goes to the control node.
    pub fn tree_name(&self) -> Ident {
        if self.children.is_empty() {
            self.name.clone()
        } else {
            format_ident!("__{}Tree", self.name)
        }
    }

    /// The type of the parameter that `path` names, if it names one.
    pub fn parameter(&self, path: &syn::Path) -> Option<&Type> {
        let name = plain(path.get_ident()?);
        self.parameters.iter().find(|entry| plain(&entry.0) == name).map(|entry| &entry.1)
    }
}

pub struct Node {
    pub number: Number,
    pub attributes: Attributes,
    /// The pattern in front of `=>`, if this is an arm of a `match`.
    pub pattern: Option<Box<Pat>>,
    /// The condition after that pattern's `if`.
    pub guard: Option<Box<Expr>>,
    pub label: Option<Ident>,
    /// The leaf, or what stands in front of the `<`.
    pub head: TokenStream,
    pub kind: Kind,
    pub children: Vec<Node>,
    /// The values that its own code mentions.
    pub uses: Vec<Use>,
    /// The nearest `focus` above it.
    pub focus: Option<Number>,
    /// Whether a `for` is above it.
    pub is_in_loop: bool,
    /// Whether what it binds is read by a clean-up in its scope, or by a `focus`, which needs it to halt.
    pub is_read_in_stop: bool,
    /// Whether it is in a tree that can be loaded, which may restart it.
    pub is_saved: bool,
}

/// Boxes keep a node small: the parser has dozens on the stack for each level of a tree.
pub enum Kind {
    Leaf(Box<Leaf>),
    Word(Word, Box<Arguments>),
    /// A user's own control node.
    Custom(Box<Expr>),
    /// Stands in for a leaf that has been reported as wrong.
    Broken,
}

/// What a word has in parentheses.
#[derive(Default)]
pub struct Arguments {
    /// The count, duration, function or list of a word that takes one argument.
    pub only: Option<Expr>,
    /// The pattern of a `for`.
    pub item: Option<Pat>,
    pub success: Option<Expr>,
    pub failure: Option<Expr>,
    /// These three say how long a `retry` waits.
    pub delay: Option<Expr>,
    pub backoff: Option<Expr>,
    pub max_delay: Option<Expr>,
}

impl Node {
    /// A node with no label, attributes or number yet.
    pub fn new(head: TokenStream, kind: Kind, children: Vec<Self>) -> Self {
        let attributes = Attributes::default();
        Self {
            number: 0,
            attributes,
            pattern: None,
            guard: None,
            label: None,
            head,
            kind,
            children,
            uses: Vec::new(),
            focus: None,
            is_in_loop: false,
            is_read_in_stop: false,
            is_saved: false,
        }
    }

    /// Stands in for a node that has been reported as wrong, and keeps its children in the expansion,
    /// where their own errors show and the editor finds them.
    pub fn group(head: TokenStream, mut children: Vec<Self>) -> Self {
        for child in &mut children {
            (child.pattern, child.guard) = (None, None);
        }
        let sequence = Word::Chain(Outcome::Success, Mode::Remembers);
        let kind =
            if children.is_empty() { Kind::Broken } else { Kind::Word(sequence, Box::default()) };
        Self::new(head, kind, children)
    }

    /// Turns a node that has been reported as wrong into a [`group`](Self::group).
    pub fn disarm(&mut self) {
        let Self { kind, children, .. } =
            Self::group(TokenStream::new(), std::mem::take(&mut self.children));
        (self.kind, self.children) = (kind, children);
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.kind, Kind::Broken)
    }

    pub fn word(&self) -> Option<Word> {
        match self.kind {
            Kind::Word(word, _) => Some(word),
            _ => None,
        }
    }

    /// Whether it is a word, or spelled as a control node of the library.
    pub fn is_known(&self) -> bool {
        match &self.kind {
            Kind::Custom(control) => Choice::of(control).is_some(),
            kind => matches!(kind, Kind::Word(..)),
        }
    }

    /// Whether it is a control node of the user's own, which may be a template.
    pub fn is_users(&self) -> bool {
        matches!(self.kind, Kind::Custom(_)) && !self.is_known()
    }

    /// If it is the leaf that stands for a child of a template: that child's position.
    pub fn hole(&self, header: &Header) -> Option<usize> {
        let Kind::Leaf(leaf) = &self.kind else { return None };
        let Expr::Path(path) = unbraced(&leaf.expr) else { return None };
        let is_bare = self.uses.is_empty() && leaf.binding.is_none() && !leaf.awaits;
        let name = plain(path.path.get_ident().filter(|_| is_bare)?);
        header.children.iter().position(|child| plain(child) == name)
    }

    /// Whether it is a leaf, a control node or a loop's place that a template makes of its parameters.
    pub fn is_tuned(&self, header: &Header) -> bool {
        let is_kept = matches!(self.kind, Kind::Custom(_) | Kind::Word(Word::For(true), _))
            || matches!(self.storage(header), Some(Storage::Value(_)));
        !header.children.is_empty()
            && is_kept
            && header.parameters.iter().any(|it| mentions(self.head.clone(), &it.0))
    }

    pub fn shape(&self) -> Shape {
        self.word().map_or(Shape::Part, Word::shape)
    }

    /// This node and all below it, in the order of writing.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// The number of the last node below this one, or its own.
    pub fn last(&self) -> Number {
        self.children.last().map_or(self.number, Self::last)
    }

    /// Numbers this node and those below it, from `first`. Returns the next free number.
    pub fn renumber(&mut self, first: Number) -> Number {
        self.number = first;
        self.children.iter_mut().fold(first + 1, |next, child| child.renumber(next))
    }
}

impl Arguments {
    pub fn iter(&self) -> impl Iterator<Item = &Expr> {
        let Self { only, item: _, success, failure, delay, backoff, max_delay } = self;
        [only, success, failure, delay, backoff, max_delay].into_iter().flatten()
    }

    /// The argument of a word that the parser does not accept without one.
    pub fn required(&self) -> Expr {
        let missing = || parse_quote!(::core::compile_error!("this word needs an argument"));
        self.only.clone().unwrap_or_else(missing)
    }

    /// For `random_fallback`: whether a weight may be zero, for all that the macro can see.
    pub fn may_lack_weight(&self) -> bool {
        match &self.only {
            Some(Expr::Array(all)) => {
                all.elems.iter().any(|it| literal(it).is_none_or(|it| it == 0))
            }
            weights => weights.is_some(),
        }
    }

    /// The thresholds of a parallel `word` for Success and for Failure, as given or by default.
    pub fn thresholds(&self, word: Word, children: usize) -> [Expr; 2] {
        let default = Literal::usize_unsuffixed(if word == Word::Parallel { children } else { 1 });
        [&self.success, &self.failure]
            .map(|given| given.clone().unwrap_or_else(|| parse_quote!(#default)))
    }

    /// The same, where they are literals.
    pub fn literal_thresholds(&self, word: Word, children: u16) -> [Option<u16>; 2] {
        (self.thresholds(word, children.into()))
            .map(|count| literal(&count).and_then(|count| u16::try_from(count).ok()))
    }
}

/// The value of an argument that is an integer literal.
pub fn literal(argument: &Expr) -> Option<u64> {
    match argument {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(int), .. }) => int.base10_parse().ok(),
        _ => None,
    }
}

/// Looks through the invisible group that `macro_rules!` puts around a fragment.
pub fn ungroup(expr: Expr) -> Expr {
    match expr {
        Expr::Group(group) => ungroup(*group.expr),
        expr => expr,
    }
}
