//! The conditions on the kinds of leaves, as code that type-checks only if they hold.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::call_at;
use super::names::{binding, local};
use crate::lower::{Conditions, Formula, Requirement, Term};
use crate::syntax::{Node, Number};

/// The checks, and the leaves whose [`binding`]s they read.
pub fn statements<'t>(
    krate: &TokenStream,
    root: &'t Node,
    conditions: &Conditions<'_>,
) -> (TokenStream, Vec<&'t Node>) {
    let nodes: Vec<_> = root.descendants().collect();
    let node = |number: Number| nodes[usize::from(number) - 1];
    let name = |term: usize| local(&format!("fact{term}"));
    let runtime = quote!(#krate::__private);

    let mut needed = vec![false; conditions.terms.list.len()];
    let mut checks = TokenStream::new();
    for requirement in &conditions.requirements {
        let (refuse, node, formula) = match *requirement {
            Requirement::NoStarvation(node, formula) => ("refuse_starvation", node, formula),
            Requirement::Instant(node, formula) => ("refuse_running", node, formula),
        };
        let value = match formula {
            Formula::Known(true) => quote!(#runtime::Yes),
            Formula::Known(false) => quote!(#runtime::No),
            Formula::Term(term) => {
                needed[term] = true;
                let name = name(term);
                quote!(#name)
            }
        };
        let check = call_at(node, refuse, &quote!(), &value);
        checks.extend(quote!(#check;));
    }

    let mut is_read = vec![false; nodes.len() + 1];
    let mut facts = Vec::new();
    // A term comes after those that it is made of.
    for term in (0..needed.len()).rev() {
        if !needed[term] {
            continue;
        }
        let value = match conditions.terms.list[term] {
            leaf @ (Term::TaskFree(number) | Term::Runs(number)) => {
                is_read[usize::from(number)] = true;
                let (part, fact) = (
                    binding(node(number)),
                    if leaf == Term::Runs(number) { quote!(runs) } else { quote!(task_free) },
                );
                quote!(#runtime::Probe(&#part).#fact())
            }
            both @ (Term::And(left, right) | Term::Or(left, right)) => {
                (needed[left], needed[right]) = (true, true);
                let operation =
                    if both == Term::And(left, right) { quote!(and) } else { quote!(or) };
                let (left, right) = (name(left), name(right));
                quote!(#runtime::Bool::#operation(#left, #right))
            }
            Term::Not(inner) => {
                needed[inner] = true;
                let inner = name(inner);
                quote!(#runtime::Bool::negated(#inner))
            }
        };
        let name = name(term);
        facts.push(quote!(let #name = #value;));
    }
    facts.reverse();
    let statements = (!checks.is_empty()).then(|| {
        quote! {
            let _ = || {
                use #runtime::Probed as _;
                #(#facts)*
                #checks
            };
        }
    });
    let leaves = root.descendants().filter(|node| is_read[usize::from(node.number)]);
    (statements.unwrap_or_default(), leaves.collect())
}
