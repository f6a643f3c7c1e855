//! Which nodes the names in a guarantee cover.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use syn::Error;

use crate::parse::closest;
use crate::prove::automata::step::Roles;
use crate::syntax::{
    Exact, Guarantee, Name, Node, Number, Relation, goes_through, mentioned_paths, plain,
};

/// The nodes of a tree in which each name occurs, in order.
pub struct Names<'t>(BTreeMap<String, Vec<&'t Node>>);

pub struct Resolved {
    /// The nodes that the guarantee is about.
    pub named: BTreeMap<Number, Roles>,
    /// The condition as its leaves spell it.
    pub condition: Option<String>,
    /// For each name that only a subtree can hold, the error if none does.
    pub missing: [Option<String>; 2],
    /// Whether such a name is close to one that is there, and so is hardly meant for a slot.
    pub seems_misspelt: bool,
}

impl<'t> Names<'t> {
    pub fn of(root: &'t Node) -> Self {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for node in root.descendants() {
            let paths = mentioned_paths(node);
            for name in paths.iter().flat_map(|path| path.split("::")).collect::<BTreeSet<_>>() {
                names.entry(name.to_owned()).or_default().push(node);
            }
        }
        Self(names)
    }

    /// What the `guarantee` on `node` is about, without the `excepted` subjects, which are in order.
    pub fn resolve(
        &self,
        node: &Node,
        guarantee: &Guarantee,
        excepted: &[Number],
    ) -> syn::Result<Resolved> {
        let Guarantee { subject, object, relation, .. } = guarantee;
        if subject.segments() == object.segments() {
            let help = "to tell two occurrences apart, give them labels";
            return Err(Error::new_spanned(
                object,
                format!("a guarantee relates two different names: {help}"),
            ));
        }
        let below = node.number + 1..=node.last();
        let mut subjects = self.mentioning(subject, &below);
        subjects.retain(|subject| excepted.binary_search(subject).is_err());
        let (objects, condition) = if *relation == Relation::NeverWith {
            (self.mentioning(object, &below), None)
        } else {
            self.conditions(object, &below)?
        };
        let missing = [(subject, &subjects), (object, &objects)]
            .map(|(name, nodes)| nodes.is_empty().then(|| self.missing(name, &below)));
        if let [None, Some(message)] = &missing
            && *relation != Relation::NeverWith
        {
            return Err(Error::new_spanned(object, message));
        }
        let mut named = BTreeMap::<_, Roles>::new();
        for number in subjects {
            named.entry(number).or_default().subject = true;
        }
        for number in objects {
            named.entry(number).or_default().object = true;
        }
        let seems_misspelt = [subject, object]
            .iter()
            .zip(&missing)
            .any(|(name, missing)| missing.is_some() && self.similar(name, &below).is_some());
        Ok(Resolved { named, condition, missing, seems_misspelt })
    }

    /// The nodes in which the last segment of `name` occurs.
    fn with_last(&self, name: &Name) -> impl Iterator<Item = &'t Node> {
        name.0.last().and_then(|last| self.0.get(&plain(last))).into_iter().flatten().copied()
    }

    pub fn mentioning(&self, name: &Name, below: &RangeInclusive<Number>) -> Vec<Number> {
        let path = name.relative();
        let nodes = self.with_last(name).filter(|node| below.contains(&node.number));
        let nodes =
            nodes.filter(|node| mentioned_paths(node).iter().any(|it| goes_through(it, &path)));
        nodes.map(|node| node.number).collect()
    }

    /// The nodes that are exactly `name`, and how they spell it.
    fn conditions(
        &self,
        name: &Name,
        below: &RangeInclusive<Number>,
    ) -> syn::Result<(Vec<Number>, Option<String>)> {
        let (segments, mut numbers, mut spellings) = (name.segments(), Vec::new(), BTreeSet::new());
        for node in self.with_last(name).filter(|node| below.contains(&node.number)) {
            let answers = |leaf: &Exact| leaf.paths.iter().any(|path| path.ends_with(&segments));
            if node.label.as_ref().is_some_and(|label| segments == [plain(label)]) {
                numbers.push(node.number);
            } else if let Some(leaf) = Exact::of(node).filter(answers) {
                numbers.push(node.number);
                spellings.insert(leaf.identity);
            }
        }
        if let [one, other, ..] = &spellings.iter().map(|it| it.join("::")).collect::<Vec<_>>()[..]
        {
            let help = "write more of the path that you mean, or give its leaves a label; if the two are one, spell them alike";
            return Err(Error::new_spanned(
                name,
                format!("`{name}` fits both `{one}` and `{other}`: {help}"),
            ));
        }
        let spelling = spellings.first().unwrap_or(&segments);
        let condition = (!numbers.is_empty()).then(|| spelling.join("::"));
        Ok((numbers, condition))
    }

    fn similar(&self, name: &Name, below: &RangeInclusive<Number>) -> Option<&str> {
        let known = self.0.iter().filter(|it| it.1.iter().any(|node| below.contains(&node.number)));
        closest(&name.to_string(), known.map(|entry| entry.0.as_str()))
    }

    fn missing(&self, name: &Name, below: &RangeInclusive<Number>) -> String {
        let mut elsewhere = self.with_last(name).peekable();
        let help = if elsewhere.peek().is_some() {
            if elsewhere.any(|node| below.contains(&node.number)) {
                "a leaf only mentions it, or has another path: write the path as the leaf does, or give the leaf a label".to_owned()
            } else {
                "move the guarantee to a node that has both names below it".to_owned()
            }
        } else if let Some(similar) = self.similar(name, below) {
            format!("did you mean `{similar}`?")
        } else {
            format!(
                "to name a closure, a branch or a subtree, write `{}:` in front of it",
                name.0[name.0.len() - 1]
            )
        };
        format!("no leaf or label below this node is called `{name}`: {help}")
    }
}
