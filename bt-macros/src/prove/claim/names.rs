//! Which nodes the names in a guarantee cover.

use std::collections::BTreeMap;

use syn::{Expr, Ident, Path, Stmt, Type};

use crate::errors::Errors;
use crate::parse::closest;
use crate::prove::automata::step::Roles;
use crate::syntax::{Guarantee, Kind, Node, Number, constructed_type};

/// The nodes of a tree that answer to each name, in order.
pub struct Names(BTreeMap<String, Vec<Number>>);

impl Names {
    pub fn of(root: &Node) -> Self {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for node in root.descendants() {
            let spelled = match &node.kind {
                Kind::Leaf(leaf) => spelled_in(&leaf.expr),
                _ => Vec::new(),
            };
            for name in node.label.iter().chain(&spelled) {
                names.entry(name.to_string()).or_default().push(node.number);
            }
        }
        Self(names)
    }

    /// The nodes below `node` that `guarantee` is about, or `None` after an error.
    pub fn resolve(
        &self,
        node: &Node,
        guarantee: &Guarantee,
        errors: &mut Errors,
    ) -> Option<BTreeMap<Number, Roles>> {
        let Guarantee { subject, object, .. } = guarantee;
        if subject == object {
            let help = "to tell two occurrences apart, give them labels";
            errors.at(object, format!("a guarantee relates two different names: {help}"));
            return None;
        }
        let [subjects, objects] = [subject, object].map(|name| self.below(node, name, errors));
        let mut named = BTreeMap::<_, Roles>::new();
        for number in subjects? {
            named.entry(number).or_default().subject = true;
        }
        for number in objects? {
            named.entry(number).or_default().object = true;
        }
        Some(named)
    }

    fn below(&self, node: &Node, name: &Ident, errors: &mut Errors) -> Option<Vec<Number>> {
        let (text, below) = (name.to_string(), node.number + 1..=node.last());
        let anywhere = self.0.get(&text).map_or(&[][..], Vec::as_slice);
        let found: Vec<_> = anywhere.iter().copied().filter(|it| below.contains(it)).collect();
        if !found.is_empty() {
            return Some(found);
        }
        let known = self.0.iter().filter(|entry| entry.1.iter().any(|it| below.contains(it)));
        let help = if !anywhere.is_empty() {
            "move the guarantee to a node that has both names below it".to_owned()
        } else if let Some(similar) = closest(&text, known.map(|entry| entry.0.as_str())) {
            format!("did you mean `{similar}`?")
        } else {
            format!("to name a closure or a branch, write `{name}:` in front of it")
        };
        errors.at(name, format!("no leaf or label below this node is called `{name}`: {help}"));
        None
    }
}

/// The function or value that a leaf names, and the type that it constructs.
fn spelled_in(leaf: &Expr) -> Vec<Ident> {
    let last = |path: &Path| path.segments.last().map(|segment| segment.ident.clone());
    let own = match leaf {
        Expr::Block(block) => match block.block.stmts.as_slice() {
            [Stmt::Expr(inner, None)] => return spelled_in(inner),
            _ => None,
        },
        Expr::Group(group) => return spelled_in(&group.expr),
        Expr::Path(path) => last(&path.path),
        Expr::Call(call) => match &*call.func {
            Expr::Path(path) => last(&path.path),
            _ => None,
        },
        _ => None,
    };
    let constructed = match constructed_type(leaf) {
        Some(Type::Path(ty)) => last(&ty.path),
        _ => None,
    };
    own.into_iter().chain(constructed).collect()
}
