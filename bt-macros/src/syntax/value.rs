//! What binds a value, and what uses one.

use std::collections::HashSet;

use quote::ToTokens;
use syn::{Expr, Ident, Pat, ReturnType, Type};

use super::pattern::{bindings, enum_type, inside_ok};
use super::{
    Arguments, Header, Kind, Node, Number, Storage, Word, is_constant, mentions, unbraced,
};

/// The most `let`s, arms and loops whose names one node can see.
pub const MAX_BINDERS: usize = 64;

/// What stands in front of the source of a `let`.
pub struct Let {
    pub pattern: Pat,
    /// The type of the source's output.
    pub ty: Option<Type>,
    pub awaits: bool,
}

impl Let {
    /// The pattern of what is stored: the `Ok` of a `Result` is left out, since its `Err` has gone.
    pub fn stored_pattern(&self) -> &Pat {
        inside_ok(&self.pattern).unwrap_or(&self.pattern)
    }
}

/// A name that a node mentions.
#[derive(Clone)]
pub struct Use {
    pub name: Ident,
    /// The `let`, `match` or `for` that binds it.
    pub binder: Number,
    /// Which arm of that `match`.
    pub arm: usize,
}

impl Node {
    pub fn as_let(&self) -> Option<&Let> {
        if let Kind::Leaf(leaf) = &self.kind { leaf.binding.as_deref() } else { None }
    }

    /// Whether it is a leaf or a `let` with `await`.
    pub fn awaits(&self) -> bool {
        matches!(&self.kind, Kind::Leaf(leaf) if leaf.awaits)
            || self.as_let().is_some_and(|it| it.awaits)
    }

    pub fn arguments(&self) -> Option<&Arguments> {
        if let Kind::Word(_, arguments) = &self.kind { Some(arguments) } else { None }
    }

    /// How a named tree holds this leaf. A node that mentions a value is made at each start.
    pub fn storage(&self, header: &Header) -> Option<Storage> {
        let Kind::Leaf(leaf) = &self.kind else { return None };
        if let Some(position) = self.hole(header) {
            return Some(Storage::Child(position));
        } else if self.as_let().is_some_and(|binding| !binding.awaits) {
            return Some(Storage::Function);
        }
        Some(match leaf.storage(header)? {
            Storage::Value(ty) if !self.uses.is_empty() || leaf.binding.is_some() => {
                Storage::Task(ty)
            }
            storage => storage,
        })
    }

    /// The node with this number, which is this one or below it.
    pub fn find(&self, number: Number) -> &Self {
        match self.children.partition_point(|child| child.number <= number) {
            0 => self,
            after => self.children[after - 1].find(number),
        }
    }

    /// The node above the one with this number, which is below this one.
    pub fn parent_of(&self, number: Number) -> &Self {
        let after = self.children.partition_point(|child| child.number < number);
        match self.children[..after].last() {
            Some(child) if child.last() >= number => child.parent_of(number),
            _ => self,
        }
    }

    /// Whether it has a place in the tree's store.
    pub fn binds(&self) -> bool {
        match self.word() {
            Some(Word::For(_)) => true,
            Some(Word::Match(_)) => !self.uses.is_empty() || self.keeps_value(),
            _ => self.as_let().is_some(),
        }
    }

    /// The pattern that what this node stores has matched: for a `match`, that of this `arm`.
    pub fn pattern_of(&self, arm: usize) -> Option<&Pat> {
        match self.word() {
            Some(Word::Match(_)) => self.children[arm].pattern.as_deref(),
            Some(_) => self.arguments()?.item.as_ref(),
            None => self.as_let().map(Let::stored_pattern),
        }
    }

    /// For a `match`: whether it stores what its function gives.
    pub fn keeps_value(&self) -> bool {
        (0..self.children.len()).any(|arm| !self.kept_names(arm).is_empty())
    }

    /// What an arm of this `match` binds, but for the names that only its guard uses.
    pub fn kept_names(&self, arm: usize) -> Vec<Ident> {
        let child = &self.children[arm];
        let is_used = |name: &Ident| {
            let mut uses = child.descendants().flat_map(|node| &node.uses);
            uses.any(|it| it.binder == self.number && it.name == *name)
        };
        let names = child.pattern.as_deref().into_iter().flat_map(bindings).map(|name| name.ident);
        names
            .filter(|name| !mentions(child.guard.to_token_stream(), name) || is_used(name))
            .collect()
    }

    /// For a `match`: the type of what its function gives, if the tree shows it.
    pub fn matched_type(&self) -> Option<Type> {
        let written = output(self.arguments()?.only.as_ref()?).1;
        written.or_else(|| self.children.iter().find_map(|arm| enum_type(arm.pattern.as_ref()?)))
    }

    /// For a `focus`: the context of its child, if the tree shows it.
    pub fn focused_type(&self) -> Option<Type> {
        match output(self.arguments()?.only.as_ref()?).1? {
            Type::Reference(reference) => Some(*reference.elem),
            _ => None,
        }
    }

    /// For a `for`: its list, without what only borrows it.
    pub fn list(&self) -> Option<&Expr> {
        let mut list = self.arguments().filter(|it| it.item.is_some())?.only.as_ref()?;
        loop {
            list = match unbraced(list) {
                Expr::MethodCall(call) if call.method == "iter" || call.method == "as_slice" => {
                    &call.receiver
                }
                list => return Some(list),
            }
        }
    }

    /// For a `for` in an inline tree: whether its list is evaluated once, and stored.
    pub fn stores_list(&self) -> bool {
        self.uses.is_empty() && self.list().is_some_and(|list| !is_constant(list))
    }

    /// These `binders` below this node, and for each loop among them those of its list.
    pub fn with_lists(&self, binders: impl IntoIterator<Item = Number>) -> HashSet<Number> {
        let (mut all, mut pending) = (HashSet::new(), Vec::from_iter(binders));
        while let Some(node) = pending.pop().map(|binder| self.find(binder)) {
            if all.insert(node.number) && node.list().is_some() {
                pending.extend(node.uses.iter().map(|it| it.binder));
            }
        }
        all
    }

    /// The `checkpoint_for`s among `scope` whose lists come from what this node binds.
    pub fn loops_over<'t>(&self, scope: &'t Self) -> Vec<&'t Self> {
        let is_over_it = |node: &&Self| {
            node.word() == Some(Word::For(true))
                && node.uses.iter().any(|it| it.binder == self.number)
        };
        let is_loop = matches!(self.word(), Some(Word::For(_)));
        scope.descendants().filter(is_over_it).filter(|_| !is_loop).collect()
    }
}

/// The function of a word, and the type that `-> T` or `as T` gives its output.
pub fn output(function: &Expr) -> (&Expr, Option<Type>) {
    match unbraced(function) {
        Expr::Cast(cast) if !matches!(*cast.ty, Type::FnPtr(_)) => {
            (&cast.expr, Some((*cast.ty).clone()))
        }
        Expr::Closure(closure) => match (&closure.output, &*closure.body) {
            (ReturnType::Type(_, ty), _) => (function, Some((**ty).clone())),
            (_, Expr::Cast(cast)) => (function, Some((*cast.ty).clone())),
            _ => (function, None),
        },
        _ => (function, None),
    }
}

/// Whether the source of a `let` is a value by its spelling, and so no function of the context.
pub fn is_plain_value(source: &Expr) -> bool {
    use Expr::{Array, Binary, Cast, If, Lit, Macro, Match, Range, Repeat, Struct, Tuple, Unary};
    let source = unbraced(source);
    matches!(source, Array(_) | Binary(_) | Cast(_) | Lit(_) | Macro(_) | Range(_))
        || matches!(source, Repeat(_) | Struct(_) | Tuple(_) | Unary(_) | If(_) | Match(_))
}
