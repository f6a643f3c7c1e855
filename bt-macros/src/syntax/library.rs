//! The generic nodes of `bt-core`, for which a tree fills in the types that it knows.

use proc_macro2::Literal;
use quote::ToTokens;
use syn::{Expr, ExprCall, Type, parse_quote};

use super::{Header, constructed_type, is_constant_control};

/// The type by which a named tree knows a control node with so many `children`.
pub fn control_type(
    control: &Expr,
    children: usize,
    header: &Header,
    context: &impl ToTokens,
) -> Option<Type> {
    let (ty, children) = (constructed_type(control)?, Literal::usize_unsuffixed(children));
    match Choice::of(control) {
        Some(Choice::Weighted) => Some(parse_quote!(#ty<#children>)),
        // Unless it is stored, only the type of its state matters, which any function gives.
        Some(Choice::Utility) => is_constant_control(control, header)
            .then(|| parse_quote!(#ty<fn(&#context) -> [::core::primitive::f32; #children]>)),
        None => Some(ty),
    }
}

/// The library's control nodes, each of which picks one child.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Utility,
    Weighted,
}

impl Choice {
    /// The one that `control` is spelled as, with no type arguments.
    pub fn of(control: &Expr) -> Option<Self> {
        match control {
            Expr::Call(call) if calls(call, "Utility") => Some(Self::Utility),
            Expr::Call(call) if calls(call, "Weighted") => Some(Self::Weighted),
            _ => None,
        }
    }
}

/// The argument of `Utility(..)`, which reads the context.
pub fn context_reader(expr: &mut Expr) -> Option<&mut Expr> {
    match expr {
        Expr::Call(call) if calls(call, "Utility") => call.args.first_mut(),
        _ => None,
    }
}

/// The function of `Pinned(slot, function)`.
pub fn pinned_function(expr: &mut Expr) -> Option<&mut Expr> {
    match expr {
        Expr::Call(call) if calls(call, "Pinned") => call.args.iter_mut().nth(1),
        _ => None,
    }
}

/// Whether the function's path ends in `name` and has no type arguments. A user may have renamed
/// the crate, or may reach it through another.
fn calls(call: &ExprCall, name: &str) -> bool {
    let Expr::Path(function) = &*call.func else { return false };
    let segments = &function.path.segments;
    segments.iter().all(|segment| segment.arguments.is_empty())
        && segments.last().is_some_and(|last| last.ident == name)
}
