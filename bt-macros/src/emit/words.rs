//! The words that have state of their own, as the types of `bt-core` that implement them.

use std::ops::RangeInclusive;

use proc_macro2::{Delimiter, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprClosure, ReturnType, parse_quote};

use super::leaves::Leaves;
use super::names::{end, local, near};
use crate::syntax::{
    self, Arguments, Mode, Node, Number, Outcome, Word, identifiers_in, is_constant, literal,
};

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
    node: &Node,
    control: syntax::Control,
    arguments: &Arguments,
    keep: Keep<'_>,
) -> Control {
    let krate = leaves.krate;
    let runtime = quote!(#krate::__private);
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
            let (reactive, selector) =
                (mode == Mode::Reactive, selector(leaves, node, &arguments.required()));
            (quote!(#runtime::Switch::<#reactive, _>(#runtime::Read(#selector))), small, quote!(0))
        }
    };
    Control { value, state, initial }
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
    let krate = leaves.krate;
    let runtime = quote!(#krate::__private);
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

fn argument(leaves: Leaves<'_>, given: &Expr, ty: &TokenStream, keep: Keep<'_>) -> TokenStream {
    let krate = leaves.krate;
    let reader = match given {
        _ if is_constant(given) => {
            // At the argument, so that an error names the closure by the user's line.
            let closure =
                quote_spanned!(near(&given.to_token_stream())=> move || -> #ty { #given });
            return quote!(#krate::__private::Fixed(#closure));
        }
        Expr::Closure(closure) => leaves.reader(&Expr::Closure(returning(closure.clone(), ty))),
        Expr::Verbatim(_) => leaves.reader(given),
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

/// A closure that gives the position of the arm that matches what `function` reads.
fn selector(leaves: Leaves<'_>, node: &Node, function: &Expr) -> TokenStream {
    let mut arms = TokenStream::new();
    for (position, arm) in node.children.iter().enumerate() {
        let Some(pattern) = &arm.pattern else { continue };
        let span = near(&pattern.to_token_stream());
        let mut position = Literal::usize_unsuffixed(position);
        // rustc suggests a missing arm after this span.
        position.set_span(end(&arm.head));
        if !identifiers_in(pattern).is_empty() {
            // `Name | _` compiles only if `Name` is a constant, so a misspelt one cannot match
            // everything. That error makes the lints about such a name redundant.
            let allow = quote!(#[allow(unreachable_patterns, unused_variables, non_snake_case, bindings_with_variant_name)]);
            let rest = quote_spanned!(Span::call_site().located_at(span)=> if false => 0,);
            arms.extend(quote_spanned!(span=> #allow #pattern | _ #rest #allow));
        }
        arms.extend(quote_spanned!(span=> #pattern => #position,));
    }
    let span = near(&function.to_token_stream());
    let closure: ExprClosure = match function {
        // Matching on the body in place needs no copy of what it names.
        Expr::Closure(closure) if matches!(closure.output, ReturnType::Default) => {
            let body = closure.body.to_token_stream();
            // A struct literal needs parentheses here. Elsewhere they would move rustc's errors.
            let is_braced = |token| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
            let body = if body.clone().into_iter().any(is_braced) { quote!((#body)) } else { body };
            ExprClosure {
                body: Box::new(Expr::Verbatim(quote_spanned!(span=> match #body { #arms }))),
                ..closure.clone()
            }
        }
        _ => {
            let (ctx, read) = (local("ctx"), local("read"));
            let value = quote!(#read(#ctx));
            let body = Box::new(Expr::Verbatim(quote_spanned!(span=> match #value { #arms })));
            let closure = Expr::Closure(ExprClosure { body, ..parse_quote!(move |#ctx| ()) });
            let (function, closure) = (leaves.reader(function), leaves.reader(&closure));
            return quote!({ let #read = #function; #closure });
        }
    };
    leaves.reader(&Expr::Closure(closure))
}
