//! In a named tree, whatever may hold state must show its type.

use quote::{ToTokens, quote};
use syn::{Expr, Pat};

use crate::errors::Errors;
use crate::syntax::saving::renamed;
use crate::syntax::text::as_written;
use crate::syntax::{
    Header, Kind, Leaf, Node, Storage, Word, constructed_type, control_type, inside_ok,
    is_constant, is_plain_value, margin, output, pinned_function, unbraced,
};

/// Returns whether the node is sound.
pub fn check(node: &Node, header: &Header, errors: &mut Errors) -> bool {
    let help = match &node.kind {
        Kind::Leaf(leaf) if leaf.binding.is_some() => return check_let(node, leaf, errors),
        Kind::Leaf(leaf) if leaf.awaits && node.uses.is_empty() && !makes_futures(&leaf.expr) => {
            errors.at(&leaf.expr, "a named tree cannot keep what this gives\nif it is a future, have each start make one: write `|_|` in front of it\nif it is a function, make it a parameter of the tree");
            return false;
        }
        Kind::Leaf(leaf) if leaf.storage(header).is_none() => {
            let text = as_written(node.head.clone());
            let text = if text.len() > 40 { "leaf" } else { &text };
            format!(
                "write `{text} as T`\nif its type has no name, make it a named tree or write `Box::new(…) as Box<dyn Node<…>>`\nif it is a function, make it a parameter of the tree"
            )
        }
        Kind::Custom(control) if constructed_type(control).is_none() => {
            "write `T`, `T(..)`, `T { .. }` or `T::new(..)`, with any type arguments as in `T::<2>(..)`".to_owned()
        }
        Kind::Custom(control) if margin(control).is_some_and(|it| !is_constant(it) && !matches!(it, Expr::Path(_))) => {
            errors.at(margin(control), "a named tree cannot keep this margin: write a constant, or make it a parameter of the tree");
            return false;
        }
        Kind::Custom(control) if control_type(control, node.children.len(), header, &quote!(_)).is_none() => {
            "make its function a parameter of the tree, and call that in a closure: `Utility(|ctx| scores(ctx))`".to_owned()
        }
        Kind::Word(Word::Match(_), _) if node.keeps_value() && node.matched_type().is_none() => {
            "write the type that its function gives, as in `match*(|ctx| ctx.target as Option<u32>)`".to_owned()
        }
        Kind::Word(Word::Match(_) | Word::Focus | Word::PauseWhile, arguments) => {
            return arguments.only.as_ref().is_none_or(|it| is_function(output(it).0, errors));
        }
        _ => return true,
    };
    errors.at(&node.head, format!("a named tree stores this, and so must know its type: {help}"));
    false
}

/// Whether what follows `await` is spelled as a function, which has nothing to lose.
fn makes_futures(leaf: &Expr) -> bool {
    match unbraced(leaf) {
        Expr::Closure(_) | Expr::Verbatim(_) => true,
        path @ Expr::Path(_) => constructed_type(path).is_none(),
        other => pinned_function(&mut other.clone()).is_some_and(|it| makes_futures(it)),
    }
}

fn check_let(node: &Node, leaf: &Leaf, errors: &mut Errors) -> bool {
    let Some(binding) = &leaf.binding else { return true };
    if binding.ty.is_none() {
        let pattern = as_written(binding.pattern.to_token_stream());
        let ty = match () {
            () if inside_ok(&binding.pattern).is_some() => "Result<T, E>",
            () if pattern.starts_with("Some(") => "Option<T>",
            () => "T",
        };
        errors.at(&binding.pattern, format!("a named tree stores this value, and so must know its type: write `let {pattern}: {ty} = …`"));
        return false;
    }
    binding.awaits
        || !node.uses.is_empty()
        || is_plain_value(&leaf.expr)
        || is_function(&leaf.expr, errors)
}

/// The tree makes such a function anew at each use, which any other expression could tell.
fn is_function(function: &Expr, errors: &mut Errors) -> bool {
    match unbraced(function) {
        Expr::Closure(_) | Expr::Path(_) | Expr::Verbatim(_) => true,
        other => {
            errors.at(other, "a named tree cannot keep the function that this gives: make it a parameter of the tree");
            false
        }
    }
}

/// The code below a `focus` is in an `impl` for its context, which it can leave open only if that
/// code does not look at it. That of a save does.
pub fn check_focus(node: &mut Node, header: &Header, errors: &mut Errors) {
    if node.word() == Some(Word::Focus)
        && node.focused_type().is_none()
        && (node.is_saved
            || node.children[0].descendants().any(|below| reads_context(below, header)))
    {
        errors.at(&node.head, "a named tree must know the context of the functions below a `focus`: write its type, as in `focus(|robot| &mut robot.arm as &mut Arm)`");
        (node.kind, node.children) = (Kind::Broken, Vec::new());
    }
    node.children.iter_mut().for_each(|child| check_focus(child, header, errors));
}

fn reads_context(node: &Node, header: &Header) -> bool {
    let ignores_it = |expr: &Expr| matches!(unbraced(expr), Expr::Closure(closure) if matches!(closure.inputs.first(), Some(Pat::Wild(_))));
    match &node.kind {
        Kind::Leaf(leaf) => {
            !ignores_it(&leaf.expr) && !matches!(leaf.storage(header), Some(Storage::Value(_)))
        }
        Kind::Word(Word::Match(_) | Word::Focus | Word::PauseWhile, _) | Kind::Custom(_) => true,
        Kind::Word(word, arguments) => {
            word.needs_clock()
                || *word == Word::RandomFallback
                || arguments.iter().any(|it| matches!(it, Expr::Closure(_)))
        }
        Kind::Broken => false,
    }
}

/// Also tells every node whether the tree can be loaded.
pub fn check_saving(root: &mut Node, header: &Header, errors: &mut Errors) {
    fn mark(node: &mut Node) {
        node.is_saved = true;
        node.children.iter_mut().for_each(mark);
    }
    for option in header.options("serde").iter().filter(|option| renamed(option).is_none()) {
        errors.at(option, "the only option of serde's that a tree takes is `#[serde(rename = \"Old\")]`, which keeps the name that its saves carry");
    }
    if header.is_saved() {
        mark(root);
    }
}
