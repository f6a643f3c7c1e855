//! A leaf, and what its spelling says about the state it holds.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprCall, ExprClosure, Ident, Path, ReturnType, Stmt, Type, TypePath, UnOp};

use super::library::without_margin;
use super::time::wait_type;
use super::{Header, Let, is_constant};

pub struct Leaf {
    pub expr: Expr,
    /// The type after `as`.
    pub ascribed: Option<Type>,
    /// The type that the header gives it, if it is a parameter of a named tree.
    pub declared: Option<Box<Type>>,
    /// The left side, if this is the source of a `let`.
    pub binding: Option<Box<Let>>,
    /// Whether `await` says that it makes a future, and it is no `let`.
    pub awaits: bool,
}

/// How a named tree, whose struct must name every type in it, holds a leaf.
pub enum Storage {
    /// A function, which holds nothing. What `await` gets of it is boxed.
    Function,
    /// A function that returns a node of this type.
    Task(Type),
    /// A node of this type.
    Value(Type),
    /// The child at this position, which the tree that uses this one holds.
    Child(usize),
}

impl Leaf {
    pub fn new(expr: Expr, ascribed: Option<Type>) -> Self {
        Self { expr, ascribed, declared: None, binding: None, awaits: false }
    }

    /// The call, if the leaf is spelled as `within(3.0)` is: no type in sight, and only constants and names
    /// as its arguments. A named tree takes that to give a function, and makes the call again at each use.
    pub fn maker(&self) -> Option<&ExprCall> {
        let Expr::Call(call) = unparenthesised(&self.expr) else { return None };
        let Expr::Path(function) = &*call.func else { return None };
        let is_plain = |argument: &Expr| match argument {
            Expr::Unary(negated) if matches!(negated.op, UnOp::Neg(_)) => {
                is_constant(&negated.expr)
            }
            _ => is_constant(argument) || matches!(argument, Expr::Path(_)),
        };
        let shows_type = self.ascribed.is_some()
            || function.path.segments.iter().any(|segment| begins_upper_case(&segment.ident));
        (!shows_type
            && self.binding.is_none()
            && !call.args.is_empty()
            && call.args.iter().all(is_plain))
        .then_some(call)
    }

    /// `None` if the leaf may hold state and does not show its type.
    pub fn storage(&self, header: &Header) -> Option<Storage> {
        if self.awaits {
            return Some(Storage::Function);
        }
        let ascribed = self.ascribed.clone();
        let function = |task: Option<Type>| Some(task.map_or(Storage::Function, Storage::Task));
        match unparenthesised(&self.expr) {
            Expr::Closure(closure) => function(ascribed.or_else(|| returned_type(closure))),
            // Half typed: rustc has the error for it.
            Expr::Verbatim(_) => function(ascribed),
            Expr::Path(path) => {
                let parameter = header.parameter(&path.path);
                match parameter {
                    Some(ty) if !is_function_type(ty, header) => Some(Storage::Value(ty.clone())),
                    _ if begins_upper_case(&path.path.segments.last()?.ident) => {
                        let ty = ascribed.or_else(|| constructed_type(&self.expr));
                        Some(ty.map_or(Storage::Function, Storage::Value))
                    }
                    _ => function(ascribed),
                }
            }
            _ if self.maker().is_some() => Some(Storage::Function),
            expr => ascribed.or_else(|| constructed_type(expr)).map(Storage::Value),
        }
    }
}

/// The `T` of `T`, `T(..)`, `T { .. }`, `T::new(..)`, `T::default()` and `T::Variant`.
pub fn constructed_type(expr: &Expr) -> Option<Type> {
    let (path, is_call) = match without_margin(expr) {
        Expr::Struct(literal) if literal.qself.is_none() => (&literal.path, false),
        Expr::Path(path) if path.qself.is_none() => (&path.path, false),
        Expr::Call(call) => match &*call.func {
            Expr::Path(path) if path.qself.is_none() => (&path.path, true),
            _ => return None,
        },
        _ => return None,
    };
    let mut segments: Vec<_> = path.segments.iter().cloned().collect();
    let last = segments.last()?.ident.clone();
    let has_owner = segments.iter().rev().nth(1).is_some_and(|owner| is_type_name(&owner.ident));
    let is_constructor = is_call && (last == "new" || last == "default");
    if has_owner && (is_constructor || is_type_name(&last)) {
        segments.pop();
    } else if !is_type_name(&last) {
        return None;
    }
    // These take a type argument that the expression does not show.
    let owner = segments.last()?;
    if owner.arguments.is_empty() && ["Box", "Default"].iter().any(|name| owner.ident == name) {
        return None;
    }
    let path = Path { leading_colon: path.leading_colon, segments: segments.into_iter().collect() };
    let ty = Type::Path(TypePath { attrs: Vec::new(), qself: None, path });
    Some(if let Expr::Call(call) = expr { wait_type(ty, call) } else { ty })
}

/// The node that a closure visibly returns, as opposed to a result.
fn returned_type(closure: &ExprClosure) -> Option<Type> {
    const RESULTS: [&str; 5] = ["bool", "Status", "Result", "Ok", "Err"];
    const STATUSES: [&str; 3] = ["Success", "Failure", "Running"];
    let ty = match &closure.output {
        ReturnType::Type(_, ty) => (**ty).clone(),
        ReturnType::Default => match tail(&closure.body)? {
            // After `use Status::*`.
            Expr::Path(path) if STATUSES.iter().any(|name| path.path.is_ident(name)) => {
                return None;
            }
            value => constructed_type(value)?,
        },
    };
    let is_result = match &ty {
        Type::Tuple(_) => true,
        Type::Path(ty) => RESULTS
            .iter()
            .any(|name| ty.path.segments.last().is_some_and(|last| last.ident == name)),
        _ => false,
    };
    (!is_result).then_some(ty)
}

fn unparenthesised(expr: &Expr) -> &Expr {
    if let Expr::Paren(inner) = expr { unparenthesised(&inner.expr) } else { expr }
}

/// An expression without the brackets around it.
pub fn unbraced(expr: &Expr) -> &Expr {
    match expr {
        Expr::Block(block) if block.label.is_none() => match block.block.stmts.as_slice() {
            [Stmt::Expr(inner, None)] => unbraced(inner),
            _ => expr,
        },
        Expr::Paren(inner) => unbraced(&inner.expr),
        Expr::Group(inner) => unbraced(&inner.expr),
        _ => expr,
    }
}

/// Whether a closure is only `todo!()` or the like, and so does not show what it returns.
pub fn is_stub(closure: &ExprClosure) -> bool {
    let diverges = |call: &syn::Macro| {
        ["todo", "unimplemented", "unreachable", "panic"]
            .iter()
            .any(|name| call.path.is_ident(name))
    };
    matches!(closure.output, ReturnType::Default)
        && matches!(&*closure.body, Expr::Macro(call) if diverges(&call.mac))
}

/// The expression that gives a block its value, or the first of several.
pub fn tail<'a>(expr: &'a Expr) -> Option<&'a Expr> {
    let last = |block: &'a syn::Block| match block.stmts.last()? {
        Stmt::Expr(expr, None) => tail(expr),
        _ => None,
    };
    match expr {
        Expr::Block(block) => last(&block.block),
        Expr::Group(group) => tail(&group.expr),
        Expr::If(choice) => last(&choice.then_branch),
        Expr::Match(choice) => tail(&choice.arms.first()?.body),
        expr => Some(expr),
    }
}

/// Whether `ty` is a function pointer, a `dyn Fn`, or a type parameter with an `Fn` bound.
fn is_function_type(ty: &Type, header: &Header) -> bool {
    let tokens = [ty.to_token_stream(), declared_bounds(ty, header)];
    matches!(ty, Type::FnPtr(_))
        || ["Fn", "FnMut"].iter().any(|name| tokens.iter().any(|tokens| names(tokens, name)))
}

/// Whether `name` is among `tokens`.
pub fn names(tokens: &TokenStream, name: &str) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == name,
        TokenTree::Group(group) => names(&group.stream(), name),
        _ => false,
    })
}

/// The bounds that the header puts on `ty`, if that is one of its type parameters.
pub fn declared_bounds(ty: &Type, header: &Header) -> TokenStream {
    let is_named = |name: &Ident| matches!(ty, Type::Path(ty) if ty.path.is_ident(name));
    let mut tokens = TokenStream::new();
    for parameter in header.generics.type_params().filter(|parameter| is_named(&parameter.ident)) {
        parameter.bounds.to_tokens(&mut tokens);
    }
    for predicate in header.generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
        let predicate = predicate.to_token_stream();
        if matches!(predicate.clone().into_iter().next(), Some(TokenTree::Ident(name)) if is_named(&name))
        {
            tokens.extend(predicate);
        }
    }
    tokens
}

fn begins_upper_case(name: &Ident) -> bool {
    name.to_string().starts_with(char::is_uppercase)
}

/// `Drive` and `D` are types; `drive` is a function and `DRIVE` a constant.
pub fn is_type_name(name: &Ident) -> bool {
    let text = name.to_string();
    begins_upper_case(name)
        && (text.contains(char::is_lowercase)
            || text.chars().filter(|letter| letter.is_alphabetic()).count() == 1)
}
