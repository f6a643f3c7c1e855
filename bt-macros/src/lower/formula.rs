//! Boolean formulas about the kinds of leaves, which only rustc's type checker can evaluate.

use std::collections::HashMap;

use crate::syntax::Number;

/// A formula, whose terms are shared so that its size stays linear in the tree's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Known(bool),
    /// A position in [`Terms`].
    Term(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// This leaf is not a task.
    TaskFree(Number),
    /// This leaf can give Running.
    Runs(Number),
    And(usize, usize),
    Or(usize, usize),
    Not(usize),
}

/// Every term, each after those that it refers to.
#[derive(Default)]
pub struct Terms {
    pub list: Vec<Term>,
    positions: HashMap<Term, usize>,
}

impl Terms {
    pub fn term(&mut self, term: Term) -> Formula {
        Formula::Term(*self.positions.entry(term).or_insert_with(|| {
            self.list.push(term);
            self.list.len() - 1
        }))
    }

    pub fn and(&mut self, left: Formula, right: Formula) -> Formula {
        self.combine(false, left, right)
    }

    pub fn or(&mut self, left: Formula, right: Formula) -> Formula {
        self.combine(true, left, right)
    }

    pub fn all(&mut self, formulas: impl IntoIterator<Item = Formula>) -> Formula {
        formulas.into_iter().fold(Formula::Known(true), |all, next| self.and(all, next))
    }

    pub fn any(&mut self, formulas: impl IntoIterator<Item = Formula>) -> Formula {
        formulas.into_iter().fold(Formula::Known(false), |any, next| self.or(any, next))
    }

    pub fn not(&mut self, formula: Formula) -> Formula {
        match formula {
            Formula::Known(value) => Formula::Known(!value),
            Formula::Term(term) => self.term(Term::Not(term)),
        }
    }

    /// `or` if `decisive` is true, else `and`.
    fn combine(&mut self, decisive: bool, left: Formula, right: Formula) -> Formula {
        match (left, right) {
            (Formula::Known(value), other) | (other, Formula::Known(value)) => {
                if value == decisive { Formula::Known(value) } else { other }
            }
            (Formula::Term(a), Formula::Term(b)) => match (decisive, self.list[b]) {
                _ if a == b => left,
                // Absorption, which reduces the way out of a chain to its first leaf.
                (true, Term::And(inner, _)) | (false, Term::Or(inner, _)) if inner == a => left,
                (true, _) => self.term(Term::Or(a, b)),
                (false, _) => self.term(Term::And(a, b)),
            },
        }
    }
}
