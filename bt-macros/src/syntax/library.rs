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
    match control {
        Expr::Call(call) if calls(call, &["Weighted"]) => Some(parse_quote!(#ty<#children>)),
        // Unless it is stored, only the type of its state matters, which any function gives.
        _ if is_utility(control) => is_constant_control(control, header)
            .then(|| parse_quote!(#ty<fn(&#context) -> [::core::primitive::f32; #children]>)),
        _ => Some(ty),
    }
}

/// `Utility(..)`, with no type arguments.
pub fn is_utility(control: &Expr) -> bool {
    matches!(control, Expr::Call(call) if calls(call, &["Utility"]))
}

/// The argument of `Utility(..)` or `ForEach::new(..)` that reads the context.
pub fn context_reader(expr: &mut Expr) -> Option<&mut Expr> {
    match expr {
        Expr::Call(call) if calls(call, &["Utility"]) || calls(call, &["ForEach", "new"]) => {
            call.args.first_mut()
        }
        Expr::MethodCall(call) if call.method == "keeping_place" => {
            context_reader(&mut call.receiver)
        }
        _ => None,
    }
}

/// Whether the function is `names`, or `bt_core::names`, with no type arguments.
fn calls(call: &ExprCall, names: &[&str]) -> bool {
    let Expr::Path(function) = &*call.func else { return false };
    let segments = &function.path.segments;
    segments.iter().all(|segment| segment.arguments.is_empty())
        && segments
            .iter()
            .map(|segment| &segment.ident)
            .skip_while(|name| *name == "bt_core")
            .eq(names)
}
