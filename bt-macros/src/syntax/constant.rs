//! Expressions that give the same value whenever they are evaluated, so that a tree need not store them.

use syn::{Expr, ExprPath};

use super::Header;

/// A literal, a constant, or a `Duration` made from one.
pub fn is_constant(expr: &Expr) -> bool {
    // The constructors from floats are left out: they can panic, which a tick must not.
    const DURATIONS: [&str; 4] = ["from_secs", "from_millis", "from_micros", "from_nanos"];
    match expr {
        Expr::Lit(_) => true,
        Expr::Group(group) => is_constant(&group.expr),
        Expr::Array(array) => array.elems.iter().all(is_constant),
        Expr::Path(path) => {
            segment(path, 0).chars().all(|letter| matches!(letter, 'A'..='Z' | '0'..='9' | '_'))
        }
        Expr::Call(call) => {
            matches!(&*call.func, Expr::Path(path) if segment(path, 1) == "Duration" && DURATIONS.contains(&&*segment(path, 0)))
                && call.args.iter().all(is_constant)
        }
        _ => false,
    }
}

/// `T`, `T(..)` or `T { .. }` with only constants, closures and functions in it.
pub fn is_constant_control(expr: &Expr, header: &Header) -> bool {
    let is_fixed = |field: &Expr| match field {
        Expr::Closure(_) => true,
        Expr::Path(path) => header.parameter(&path.path).is_none(),
        field => is_constant(field),
    };
    match expr {
        Expr::Path(_) => true,
        Expr::Struct(literal) => {
            literal.rest.is_none() && literal.fields.iter().all(|field| is_fixed(&field.expr))
        }
        Expr::Call(call) => {
            matches!(&*call.func, Expr::Path(path) if segment(path, 0).starts_with(char::is_uppercase))
                && call.args.iter().all(is_fixed)
        }
        _ => false,
    }
}

/// The name of the segment that is `back` from the last.
fn segment(path: &ExprPath, back: usize) -> String {
    path.path
        .segments
        .iter()
        .rev()
        .nth(back)
        .map_or_else(String::new, |segment| segment.ident.to_string())
}
