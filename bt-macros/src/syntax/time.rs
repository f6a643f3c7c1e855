//! What the spelling of a duration says about its type.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, ExprCall, Path, RangeLimits, ReturnType, Type, parse_quote};

use super::leaf::{names, tail, unbraced};
use super::library::calls;
use super::{Arguments, Leaf, constructed_type, is_constant};

/// The path of `Ticks`, if a `duration` is spelled `Ticks(..)`, or is a range or a closure that is.
fn ticks(duration: &Expr) -> Option<Path> {
    match unbraced(duration) {
        Expr::Call(call @ ExprCall { func, .. }) if calls(call, "Ticks") => {
            Some(parse_quote!(#func))
        }
        Expr::Range(range) => range.start.iter().chain(&range.end).find_map(|end| ticks(end)),
        Expr::Closure(closure) => match &closure.output {
            ReturnType::Type(_, ty) if names(&ty.to_token_stream(), "Ticks") => {
                syn::parse2(ty.to_token_stream()).ok()
            }
            _ => ticks(tail(&closure.body)?),
        },
        _ => None,
    }
}

/// The `d` of a leaf that is spelled `Wait(d)`.
pub fn wait_length(leaf: &mut Expr) -> Option<&mut Expr> {
    match leaf {
        Expr::Call(call) if calls(call, "Wait") && call.args.len() == 1 => call.args.first_mut(),
        _ => None,
    }
}

/// Whether it is a constant of either kind of time, or of any other type.
pub fn is_constant_argument(argument: &Expr) -> bool {
    match argument {
        Expr::Call(call) if calls(call, "Ticks") => call.args.iter().all(is_constant),
        _ => is_constant(argument),
    }
}

/// The type of a call of `Wait`, which is spelled `ty`.
pub fn wait_type(ty: Type, call: &ExprCall) -> Type {
    let Some(duration) = call.args.first().filter(|_| calls(call, "Wait")) else { return ty };
    let ticks = ticks(duration);
    match unbraced(duration) {
        Expr::Range(range) => {
            let time = ticks.unwrap_or_else(|| parse_quote!(::core::time::Duration));
            match range.limits {
                RangeLimits::HalfOpen(_) => parse_quote!(#ty<::core::ops::Range<#time>, #time>),
                RangeLimits::Closed(_) => {
                    parse_quote!(#ty<::core::ops::RangeInclusive<#time>, #time>)
                }
            }
        }
        _ => ticks.map_or_else(|| ty.clone(), |ticks| parse_quote!(#ty<#ticks>)),
    }
}

/// A leaf's expression. A closure that ends in a `Wait` says so, and then gets a plain error for a length of another type.
pub fn with_wait_type(leaf: &Leaf) -> Expr {
    let mut expr = leaf.expr.clone();
    if let Expr::Closure(closure) = &mut expr
        && matches!((&closure.output, &leaf.ascribed), (ReturnType::Default, None))
        && let Some(end @ Expr::Call(call)) = tail(&closure.body)
        && let Some(ty) = constructed_type(end).filter(|_| calls(call, "Wait"))
    {
        closure.output = parse_quote!(-> #ty);
    }
    expr
}

impl Arguments {
    /// For a timed word: whether it counts in `Ticks`.
    pub fn is_in_ticks(&self) -> bool {
        self.iter().any(|argument| ticks(argument).is_some())
    }

    /// For a timed word: the type of its durations.
    pub fn time_type(&self, krate: &TokenStream) -> TokenStream {
        if self.is_in_ticks() { quote!(#krate::Ticks) } else { quote!(::core::time::Duration) }
    }
}
