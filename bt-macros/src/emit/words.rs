//! The words that have state of their own, as the types of `bt-core` that implement them.

use std::ops::RangeInclusive;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprClosure, ReturnType, parse_quote};

use super::context::call;
use super::leaves::{Access, Leaves};
use super::names::{local, near};
use super::values::scope;
use crate::lower::Slot;
use crate::syntax::{self, Arguments, Mode, Number, Outcome, Word, is_constant, literal, unbraced};

pub struct Control {
    pub value: TokenStream,
    /// The type of its state.
    pub state: TokenStream,
    /// That state before a start.
    pub initial: TokenStream,
}

/// Given an argument that is evaluated when the tree is built, and its type, says how to get its
/// value later.
pub type Keep<'a> = &'a mut dyn FnMut(&Expr, &TokenStream) -> TokenStream;

pub fn control(
    leaves: Leaves<'_>,
    control: syntax::Control,
    arguments: &Arguments,
    keep: Keep<'_>,
) -> Control {
    let (runtime, node) = (leaves.runtime(), leaves.node);
    let (small, count) = (quote!(::core::primitive::u16), quote!(::core::primitive::u32));
    let mut argument = |given: &Expr, ty| self::argument(leaves, given, ty, keep);
    let thresholds = |word| arguments.thresholds(word, node.children.len());

    let (value, state, initial) = match control {
        syntax::Control::Race => (quote!(#runtime::Race), quote!(()), quote!(())),
        syntax::Control::Parallel => {
            let thresholds = thresholds(Word::Parallel).map(|given| argument(&given, &count));
            (
                quote!(#runtime::Parallel(#(#thresholds),*)),
                quote!(#runtime::Tally),
                quote!(#runtime::Tally::NEW),
            )
        }
        syntax::Control::Join => {
            let [_, failures] = thresholds(Word::Join);
            let failures = argument(&failures, &count);
            (quote!(#runtime::Join(#failures)), small, quote!(0))
        }
        syntax::Control::Match(mode) => {
            let switch = super::arms::switch(leaves, mode == Mode::Reactive, &arguments.required());
            (if node.binds() { supplied(leaves, switch) } else { switch }, small, quote!(0))
        }
        syntax::Control::For => {
            let (place, length) = (leaves.place(Slot::Value(node.number)), leaves.length());
            (
                supplied(leaves, quote!(#runtime::Each::<#place, _>::new(#length))),
                quote!(()),
                quote!(()),
            )
        }
    };
    Control { value, state, initial }
}

/// Settings or an argument that need the values. A named tree's builder hands them over itself.
pub fn supplied(leaves: Leaves<'_>, settings: TokenStream) -> TokenStream {
    let (runtime, scope) = (leaves.runtime(), scope());
    if leaves.is_named() { quote!(#runtime::Supplied(#settings, #scope)) } else { settings }
}

/// The type of a `checkpoint_sequence` over the `children` with these numbers.
pub fn checkpoint(runtime: &TokenStream, children: &RangeInclusive<Number>) -> TokenStream {
    let first = Literal::u16_unsuffixed(*children.start());
    let counter = counter(u8::try_from(children.end() - children.start()).is_ok());
    quote!(#runtime Checkpoint::<#first, #counter>)
}

fn counter(is_small: bool) -> TokenStream {
    if is_small { quote!(::core::primitive::u8) } else { quote!(::core::primitive::u32) }
}

pub enum Decorator {
    /// Its type and its value.
    Plain(TokenStream, TokenStream),
    /// `name::<constants _>::new(argument)`, where the argument gives a `ty`.
    WithArgument {
        name: TokenStream,
        constants: TokenStream,
        argument: TokenStream,
        ty: TokenStream,
    },
}

/// What the index holds while it names a decorator: only a loop can be running by itself.
pub fn payload(runtime: &TokenStream, kind: syntax::Decorator) -> TokenStream {
    use syntax::Decorator::{Cooldown, Loop, Once, Timeout};
    match kind {
        Loop(_) => quote!(()),
        Once | Timeout | Cooldown => quote!(#runtime Never),
    }
}

pub fn decorator(
    leaves: Leaves<'_>,
    kind: syntax::Decorator,
    arguments: &Arguments,
    keep: Keep<'_>,
) -> Decorator {
    let runtime = leaves.runtime();
    let (count, duration) = (quote!(::core::primitive::u32), quote!(::core::time::Duration));
    let (name, constants, ty) = match (kind, &arguments.only) {
        (syntax::Decorator::Once, _) => {
            return Decorator::Plain(quote!(#runtime::Once), quote!(#runtime::Once::NEW));
        }
        (syntax::Decorator::Loop(_), None) => {
            return Decorator::Plain(quote!(#runtime::Forever), quote!(#runtime::Forever));
        }
        (syntax::Decorator::Loop(goes_on), Some(given)) => {
            let on_success = goes_on == Outcome::Success;
            let counter = counter(literal(given).is_some_and(|count| u8::try_from(count).is_ok()));
            (quote!(Rounds), quote!(#on_success, #counter,), count)
        }
        (syntax::Decorator::Timeout, _) => (quote!(Timeout), quote!(), duration),
        (syntax::Decorator::Cooldown, _) => (quote!(Cooldown), quote!(), duration),
    };
    Decorator::WithArgument {
        name: quote!(#runtime::#name),
        constants,
        argument: argument(leaves, &arguments.required(), &ty, keep),
        ty,
    }
}

/// The condition of a `pause_while`, as [`argument`] gives one. It is a function, however it is spelled.
pub fn condition(leaves: Leaves<'_>, arguments: &Arguments) -> TokenStream {
    let (given, runtime) = (arguments.required(), leaves.runtime());
    let keep = &mut |value: &Expr, _: &_| value.to_token_stream();
    match unbraced(&given) {
        function if leaves.needs_values(function) || matches!(function, Expr::Closure(_)) => {
            argument(leaves, function, &quote!(::core::primitive::bool), keep)
        }
        function => {
            let function = leaves.function(function, Access::Shared);
            let checked = call(leaves.node, "condition", &function);
            quote!(#runtime::Read(#checked))
        }
    }
}

/// An `Argument`, or in an inline tree's word that mentions a value, what `Supplies` one.
fn argument(leaves: Leaves<'_>, given: &Expr, ty: &TokenStream, keep: Keep<'_>) -> TokenStream {
    let (runtime, value) = (leaves.runtime(), local("value"));
    if leaves.needs_values(given) {
        return supplied(
            leaves,
            match given {
                Expr::Closure(closure) => {
                    leaves.function(&Expr::Closure(returning(closure.clone(), ty)), Access::Shared)
                }
                _ => {
                    leaves.made_from_values("computing", &quote!(let #value: #ty = #given; #value))
                }
            },
        );
    }
    let argument = plain_argument(leaves, given, ty, keep);
    if leaves.is_named() || leaves.node.uses.is_empty() {
        argument
    } else {
        quote!(#runtime::Stored(#argument))
    }
}

fn plain_argument(
    leaves: Leaves<'_>,
    given: &Expr,
    ty: &TokenStream,
    keep: Keep<'_>,
) -> TokenStream {
    let krate = leaves.krate;
    let reader = match given {
        _ if is_constant(given) => {
            // At the argument, so that an error names the closure by the user's line.
            let closure =
                quote_spanned!(near(&given.to_token_stream())=> move || -> #ty { #given });
            return quote!(#krate::__private::Fixed(#closure));
        }
        Expr::Closure(closure) => {
            leaves.function(&Expr::Closure(returning(closure.clone(), ty)), Access::Shared)
        }
        Expr::Verbatim(_) => leaves.function(given, Access::Shared),
        _ => {
            let (name, value) = (local("value"), keep(&leaves.variable(given, ty), ty));
            return quote!({ let #name: #ty = #value; #krate::__private::Fixed(move || #name) });
        }
    };
    quote!(#krate::__private::Read(#reader))
}

/// With its return type written out, a closure gets a plain error for a value of another type.
fn returning(mut closure: ExprClosure, ty: &TokenStream) -> ExprClosure {
    if matches!(closure.output, ReturnType::Default) {
        // `syn` prints the braces that the body then needs.
        closure.output = parse_quote!(-> #ty);
    }
    closure
}
