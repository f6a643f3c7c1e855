//! Measures how deep Rust code nests, without recursing, before `syn` recurses into it.

use proc_macro2::{Delimiter, Spacing, Span, TokenTree};

/// How many operators may lead to one place in an expression, a type or a pattern. Each may cost an
/// unoptimized `syn` 10 kB of the 8 MB of stack that a macro has.
pub const MAX_OPERATORS: usize = 448;

/// How many operators a bracket, a `<`, a `->` or a reference counts as. Types take far more stack.
const HEAVY: usize = 6;

/// The keywords that an expression or a type can follow.
const PREFIXES: [&str; 16] = [
    "as", "become", "box", "break", "const", "dyn", "for", "if", "impl", "in", "match", "move",
    "mut", "return", "while", "yield",
];

/// The error for what lies beyond a [`shallow_prefix`].
pub fn too_involved(span: Span) -> syn::Error {
    let help = "move it into a function or a type alias";
    syn::Error::new(span, format!("this code nests more than `bt!` can parse: {help}"))
}

/// How many of `tokens` are sure to give `syn` a shallow syntax tree.
///
/// `!!!x`, `|x| |x| x` and `a + b + c` nest without brackets, so each operator counts as a level.
pub fn shallow_prefix(tokens: &[TokenTree]) -> usize {
    let mut outermost = Chain::default();
    tokens.iter().take_while(|token| is_shallow(&mut outermost, token)).count()
}

fn is_shallow(outermost: &mut Chain, token: &TokenTree) -> bool {
    let mut open = Vec::from_iter(outermost.read(token));
    while let Some((chain, tokens)) = open.last_mut() {
        if chain.is_too_deep() {
            return false;
        }
        match tokens.next().map(|token| chain.read(&token)) {
            Some(group) => open.extend(group),
            None => drop(open.pop()),
        }
    }
    !outermost.is_too_deep()
}

/// Counts the operators since the last separator, inside one pair of brackets.
#[derive(Default)]
struct Chain {
    /// The length of the chains around the brackets.
    outer: usize,
    length: usize,
    /// The length at each `<` that is still open. A comma goes back only that far.
    angles: Vec<usize>,
    /// Between the bars of a closure, where a comma ends nothing.
    in_parameters: bool,
    previous: Previous,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Previous {
    #[default]
    Operator,
    /// The first half of an operator such as `=>`.
    Half(char),
    Name,
    /// `name!`
    MacroName,
    /// `#`
    Hash,
    Block,
    Value,
}

impl Chain {
    fn is_too_deep(&self) -> bool {
        self.outer + self.length > MAX_OPERATORS
    }

    /// Counts `token`. If `syn` would look inside it, returns its contents with a chain for them.
    fn read(&mut self, token: &TokenTree) -> Option<(Self, proc_macro2::token_stream::IntoIter)> {
        let previous = self.previous;
        self.previous = match token {
            TokenTree::Literal(_) => Previous::Value,
            TokenTree::Ident(name) => self.name(&name.to_string()),
            TokenTree::Punct(punct) => self.symbol(punct.as_char(), punct.spacing()),
            // Doc comments stand side by side.
            TokenTree::Group(_) if previous == Previous::Hash => Previous::Operator,
            TokenTree::Group(group) => {
                self.length += 1;
                if group.delimiter() == Delimiter::Brace {
                    Previous::Block
                } else {
                    Previous::Value
                }
            }
        };
        match token {
            TokenTree::Group(group) if previous != Previous::MacroName => {
                let inner = Self { outer: self.outer + self.length + HEAVY - 1, ..Self::default() };
                Some((inner, group.stream().into_iter()))
            }
            _ => None,
        }
    }

    fn name(&mut self, name: &str) -> Previous {
        if self.previous == Previous::Block && !["as", "else", "in"].contains(&name) {
            self.end_statement();
        }
        let is_prefix = PREFIXES.contains(&name);
        self.length += usize::from(is_prefix);
        let is_lifetime = self.previous == Previous::Half('\'');
        if is_prefix || is_lifetime { Previous::Operator } else { Previous::Name }
    }

    fn symbol(&mut self, symbol: char, spacing: Spacing) -> Previous {
        match (self.previous, symbol) {
            (_, '#') => return Previous::Hash,
            (Previous::Name, '!') if spacing == Spacing::Alone => return Previous::MacroName,
            (_, ';') | (Previous::Half('='), '>') => self.end_statement(),
            (_, ',') if !self.in_parameters => self.length = self.angles.last().map_or(0, |&at| at),
            (_, ',' | ':' | '\'') => {}
            (Previous::Name | Previous::Value | Previous::Half('&'), '&' | '*') => self.length += 1,
            (_, '&' | '*') => {
                self.length += HEAVY;
                return Previous::Operator;
            }
            (_, '<') | (Previous::Half('-'), '>') => self.length += HEAVY,
            _ => self.length += 1,
        }
        match (self.previous, symbol) {
            (_, '<') => self.angles.push(self.length),
            (Previous::Half('-'), '>') => {}
            (_, '>') => drop(self.angles.pop()),
            // Whatever follows the parameters begins an expression, even if it touches the bar.
            (_, '|') if self.in_parameters => {
                self.in_parameters = false;
                return Previous::Operator;
            }
            (Previous::Half('|'), '|') => {}
            (Previous::Operator | Previous::Half(_), '|') => self.in_parameters = true,
            _ => {}
        }
        if spacing == Spacing::Joint { Previous::Half(symbol) } else { Previous::Operator }
    }

    fn end_statement(&mut self) {
        *self = Self { outer: self.outer, ..Self::default() };
    }
}
