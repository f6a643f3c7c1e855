//! Has rustc run the checks in `bt_core`'s `check` module, and show their errors at the user's tokens.

pub mod table;

use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::names::{end, local, near};
use crate::prove::Proof;
use crate::syntax::{Input, Mode, Node, Word};

/// As many as `Finding::MOST`.
const FINDINGS: usize = 4;

/// The checks of one tree. A repaired tree is not what the user meant, so it has none.
#[derive(Clone, Copy)]
pub struct Checks<'a> {
    input: &'a Input,
    proofs: Option<&'a [Proof<'a>]>,
}

impl<'a> Checks<'a> {
    pub fn new(input: &'a Input, proofs: Option<&'a [Proof<'a>]>) -> Self {
        Self { input, proofs }
    }

    fn nodes(self) -> Literal {
        Literal::u16_unsuffixed(self.input.root.last())
    }

    /// The items for the generated module.
    pub fn items(self) -> Option<TokenStream> {
        let (root, proofs) = (&self.input.root, self.proofs?);
        let (table, nodes) = (table::value(self.input, proofs), self.nodes());
        let blamed = root.descendants().filter(|node| can_be_blamed(node));
        let guarantees = proofs.iter().map(|proof| proof.guarantee.to_token_stream());
        let arms = (blamed.map(|node| (usize::from(node.number), node.head.clone())))
            .chain((usize::from(root.last()) + 1..).zip(guarantees))
            .map(|(at, tokens)| {
                let (at, refusal) = (Literal::usize_unsuffixed(at), refusal(&tokens));
                quote!(#at => #refusal,)
            });
        let (finding, otherwise) = (local("finding"), refusal(&root.head));
        Some(quote! {
            pub struct Checks;

            // rustc validates all that a constant points to, but stops at a static.
            static TABLE: Table = #table;

            impl Layout for Checks {
                const TABLE: &'static Table = &TABLE;
            }

            struct Found<L>(L);

            impl<L: Facts> Found<L> {
                #[allow(long_running_const_eval)]
                const ALL: Findings = findings::<#nodes>(&TABLE, L::CLASS);
            }

            impl<L: Facts, const NTH: usize> Verdict<L, NTH> for Checks {
                const PASSED: Passed<L> = {
                    if let Some(#finding) = Found::<L>::ALL.0[NTH] {
                        match #finding.at { #(#arms)* _ => #otherwise }
                    }
                    Passed(PhantomData)
                };
            }
        })
    }

    /// The generic arguments that stand for the tree's table and its length.
    pub fn layout(self, module: &TokenStream) -> Option<TokenStream> {
        let nodes = self.nodes();
        self.proofs.map(|_| quote!(#module Checks, #nodes))
    }

    /// The `Site` of a branch, unless it is `()`.
    pub fn site(self, module: &TokenStream, node: &Node) -> Option<TokenStream> {
        let number = Literal::u16_unsuffixed(node.number);
        (self.proofs.is_some() && node.is_users())
            .then(|| quote!(#module Within<#module Checks, #number>))
    }

    /// `Node::facts` of `tree`. `module` is the path to the generated one, with its `::`.
    pub fn facts(
        self,
        module: &TokenStream,
        context: &TokenStream,
        tree: &TokenStream,
    ) -> TokenStream {
        let whole = |layout| quote!(Whole<#layout, #module Inside<#context, #tree>>);
        let facts = self.layout(module).map_or(quote!(Unseen), whole);
        quote! {
            #[allow(refining_impl_trait)]
            fn facts() -> #module #facts {
                ::core::default::Default::default()
            }
        }
    }

    /// A statement in a method of the tree, for `cargo build` to check all of it.
    pub fn when_built(self, module: &TokenStream, context: &TokenStream) -> Option<TokenStream> {
        self.proofs?;
        Some(
            quote!(#module verify::<#module Checks, _>(|| #module stand_in::<#module Inside<#context, Self>>());),
        )
    }

    /// Items for `cargo check` to check all of a `tree` whose type can be written.
    pub fn as_items(
        self,
        module: &Ident,
        context: &TokenStream,
        tree: &Ident,
    ) -> impl Iterator<Item = TokenStream> {
        let inside = quote!(#module::Inside<#context, #tree>);
        (0..self.proofs.map_or(0, |_| FINDINGS)).map(move |nth| {
            quote!(const _: () = { let _ = <#module::Checks as #module::Verdict<#inside, #nth>>::PASSED; };)
        })
    }

    /// A statement for `cargo check` to check what it can see. `part` gives the part for a leaf, or
    /// a user's control node, if it can.
    pub fn on_sight(
        self,
        module: &TokenStream,
        part: &dyn Fn(&'a Node) -> Option<TokenStream>,
    ) -> Option<TokenStream> {
        let in_sight = in_sight(&self.input.root, self.proofs?);
        if in_sight.is_empty() {
            return None;
        }
        let has_class =
            |node: &&Node| node.word().is_none() && node.as_let().is_none_or(|it| it.awaits);
        let typed = self.input.root.descendants().filter(has_class);
        let leaves: Vec<_> = typed
            .map(|node| {
                let is_above =
                    |branch: &&Node| (branch.number..=branch.last()).contains(&node.number);
                let can_be_seen =
                    node.children.is_empty() || node.is_users() && node.uses.is_empty();
                let context = super::context::token(node);
                match (can_be_seen && in_sight.iter().any(is_above)).then(|| part(node)).flatten() {
                    Some(part) if node.is_users() => quote!(#module Parent(&#part).see()),
                    Some(part) => quote!(#context.sight(&#part).see()),
                    None => quote!(#module UNSEEN),
                }
            })
            .collect();
        let leaves = super::list::balanced(&leaves, &|first, second| quote!((#first, #second)));
        let nth = (0..FINDINGS).map(Literal::usize_unsuffixed);
        Some(quote! {
            let _ = || {
                use #module{SightOfAny as _, SightOfWait as _};
                let [#(<#module Checks as #module Verdict<_, #nth>>::PASSED),*] = #module Passed::each(#leaves);
            };
        })
    }
}

/// The branches in which the kinds of leaves can make a fault that needs no look into a subtree.
fn in_sight<'t>(root: &'t Node, proofs: &[Proof<'_>]) -> Vec<&'t Node> {
    let rests_on_kinds = |node: &Node| {
        proofs.iter().filter(|proof| proof.node == node.number).any(|proof| {
            proof.missing != [None, None]
                || proof.deferred.is_some()
                || !proof.harmful[0].is_empty()
        })
    };
    let (mut branches, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        match node.word() {
            _ if rests_on_kinds(node) => branches.push(node),
            Some(Word::Chain(_, Mode::Reactive) | Word::If(Mode::Reactive)) => branches.push(node),
            _ => pending.extend(&node.children),
        }
    }
    branches
}

/// A word that is nothing but jumps is never at fault itself.
fn can_be_blamed(node: &Node) -> bool {
    !matches!(node.word(), Some(Word::Chain(..) | Word::If(_) | Word::Invert | Word::Force(_)))
}

/// A call of `refuse` that spans `tokens`.
fn refusal(tokens: &TokenStream) -> TokenStream {
    let function = Ident::new("refuse", near(tokens));
    let mut arguments = Group::new(Delimiter::Parenthesis, local("finding").into_token_stream());
    arguments.set_span(end(tokens));
    quote!(#function #arguments)
}
