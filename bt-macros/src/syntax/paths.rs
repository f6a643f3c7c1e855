//! The paths by which a guarantee can name a node.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, Path, Type};

use super::leaf::{constructed_type, tail, unbraced};
use super::mention::{plain, relative};
use super::text::{as_written, flatten};
use super::{Kind, Node};

/// The label of `node`, and every path in the code that it may call, in alphabetical order.
pub fn mentioned_paths(node: &Node) -> Vec<String> {
    let mut paths = match &node.kind {
        Kind::Leaf(leaf) => {
            let mut paths = paths_in(node.head.clone());
            paths.extend(paths_in(leaf.ascribed.to_token_stream()));
            paths.extend(paths_in(leaf.declared.to_token_stream()));
            // A subtree that is written in place answers for its own leaves.
            for inner in paths_in(inner_tree(&leaf.expr).unwrap_or_default()) {
                paths.iter().position(|path| *path == inner).map(|at| paths.swap_remove(at));
            }
            paths
        }
        Kind::Custom(_) if node.is_users() => paths_in(node.head.clone()),
        Kind::Custom(_) | Kind::Word(..) | Kind::Broken => Vec::new(),
    };
    paths.extend(node.label.iter().map(plain));
    paths.sort_unstable();
    paths.dedup();
    paths
}

/// What is inside the `bt!` that a leaf is, or that its closure returns.
fn inner_tree(leaf: &Expr) -> Option<TokenStream> {
    let value = match unbraced(leaf) {
        Expr::Closure(closure) => &closure.body,
        value => value,
    };
    let Expr::Macro(call) = tail(value)? else { return None };
    (call.mac.path.segments.last()?.ident == "bt").then(|| call.mac.tokens.clone())
}

fn paths_in(tokens: TokenStream) -> Vec<String> {
    let mut paths = Vec::<Vec<String>>::new();
    // How many colons have followed the last token, if that is a name.
    let mut colons = None;
    flatten(tokens, &mut |token, _, _| {
        let name = token.strip_prefix("r#").unwrap_or(token);
        let is_name = name.starts_with(|letter: char| {
            !letter.is_ascii() || letter.is_alphabetic() || letter == '_'
        }) && !name.contains(['"', '\'']);
        match paths.last_mut() {
            Some(path) if is_name && colons == Some(2) => path.push(name.to_owned()),
            _ if is_name => paths.push(vec![name.to_owned()]),
            _ => {}
        }
        colons = if is_name { Some(0) } else { colons.filter(|_| token == ":").map(|it| it + 1) };
    });
    paths.iter().map(|path| relative(path)).collect()
}

/// Whether `path` may go through `name`. Either may leave out its first segments.
pub fn goes_through(path: &str, name: &str) -> bool {
    let (path, name): (Vec<_>, Vec<_>) = (path.split("::").collect(), name.split("::").collect());
    (1..=path.len()).any(|end| path[..end].ends_with(&name) || name.ends_with(&path[..end]))
}

/// The function, value or type that a leaf is, and nothing that it merely mentions.
pub struct Exact {
    /// The paths that it answers to.
    pub paths: Vec<Vec<String>>,
    /// Tells it from another leaf that answers to the same name.
    pub identity: Vec<String>,
}

impl Exact {
    pub fn of(node: &Node) -> Option<Self> {
        let Kind::Leaf(leaf) = &node.kind else { return None };
        let expr = unbraced(&leaf.expr);
        let own = match if let Expr::Call(call) = expr { unbraced(&call.func) } else { expr } {
            Expr::Path(path) if path.qself.is_none() => &path.path,
            Expr::Struct(literal) if literal.qself.is_none() => &literal.path,
            _ => return None,
        };
        let ty = match constructed_type(expr) {
            Some(Type::Path(ty)) => ty.path,
            _ => own.clone(),
        };
        let names = |path: &Path| path.segments.iter().map(|it| plain(&it.ident)).collect();
        let last = &own.segments.last()?.ident;
        let identity = if last == "new" || last == "default" { &ty } else { own }.segments.iter();
        let identity = identity.map(|it| {
            plain(&it.ident) + &as_written(it.arguments.to_token_stream()).replace(' ', "")
        });
        Some(Self { paths: vec![names(own), names(&ty)], identity: identity.collect() })
    }
}
