//! Where each machine and part is in a tree's struct.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::tree::Named;
use crate::emit::context::token;
use crate::emit::names::local;
use crate::emit::{list, values};
use crate::lower::{Machine, Part, PartKind};
use crate::syntax::{Node, Number};

/// Statements that name the machine, and what the parts get as parameters. Without `mutability`, the
/// parts are lent no values.
pub fn parts_in_scope(named: &Named<'_>, mutability: Option<&TokenStream>) -> TokenStream {
    let (runtime, params) = (named.leaves.runtime(), named.parameters(&quote!()).1);
    let (machine, scope, store, spare) =
        (local("machine"), values::scope(), local("store"), local("spare"));
    let Some(ty) = named.leaves.store_type() else {
        return quote!(let (#machine, #scope) = (&#mutability self.machine, #params););
    };
    let lent = mutability
        .map_or(quote!(&mut { <#ty as #runtime::Store>::EMPTY }), |_| quote!(&mut self.machine.1));
    quote! {
        let (#machine, #store, #spare) = (&#mutability self.machine.0, #lent, &mut #runtime::None);
        let #scope = #params;
        let #scope = &#runtime::Scope::new(#scope, #store, #spare);
    }
}

pub struct MachineSite<'a, 't> {
    pub machine: &'a Machine<'t>,
    /// The fields that lead to it from the machine at the root.
    pub path: TokenStream,
    /// Its first node, which gives its context.
    pub first: &'t Node,
    pub last: Number,
    /// The root of the machine that it would be in if the tree were not cut into chunks.
    pub scope: Number,
}

pub struct Site<'a, 't> {
    pub part: &'a Part<'t>,
    /// The fields that lead to its holder in the list.
    pub path: TokenStream,
    /// A position in [`Sites::machines`].
    pub machine: usize,
    pub pauses: Pauses,
}

/// What can freeze a part's timers.
#[derive(Clone, Default)]
pub struct Pauses {
    /// For each `pause_while` or template above it, up to the nearest clean-up: whether that holds it.
    pub tests: Vec<TokenStream>,
    pub is_in_clean_up: bool,
}

#[derive(Default)]
pub struct Sites<'a, 't> {
    /// The root is the first.
    pub machines: Vec<MachineSite<'a, 't>>,
    pub parts: Vec<Site<'a, 't>>,
}

impl<'a, 't> Sites<'a, 't> {
    pub fn of(machine: &'a Machine<'t>, root: &'t Node) -> Self {
        let mut sites = Self::default();
        sites.add_whole(machine, root, TokenStream::new(), &Pauses::default());
        sites
    }

    fn add_whole(
        &mut self,
        machine: &'a Machine<'t>,
        first: &'t Node,
        path: TokenStream,
        pauses: &Pauses,
    ) {
        self.add(
            MachineSite { machine, path, first, last: first.last(), scope: first.number },
            pauses,
        );
    }

    fn add(&mut self, site: MachineSite<'a, 't>, pauses: &Pauses) {
        let (parts, base, scope) = (&site.machine.parts, site.path.clone(), site.scope);
        let (machine, root) = (self.machines.len(), local("machine"));
        self.machines.push(site);
        for (position, part) in parts.iter().enumerate() {
            let (node, field) = (part.node, list::field(parts.len(), position));
            let path = quote!(#base.leaves #field);
            self.parts.push(Site { part, path: path.clone(), machine, pauses: pauses.clone() });
            match &part.kind {
                PartKind::Chunk(machine) => {
                    let (path, last) = (quote!(#path.0), part.last());
                    self.add(MachineSite { machine, path, first: node, last, scope }, pauses);
                }
                PartKind::CleanUp(_, inner) => {
                    let pauses = Pauses { tests: Vec::new(), is_in_clean_up: true };
                    self.add_whole(inner, node, quote!(#path.machine), &pauses);
                }
                PartKind::Branch(_, children) => {
                    for (position, (inner, child)) in
                        children.iter().zip(&node.children).enumerate()
                    {
                        let field = list::field(children.len(), position);
                        let (mut pauses, branch) = (pauses.clone(), quote!(#root #path.0));
                        let (context, count, scope) =
                            (token(node), children.len(), values::scope());
                        pauses.tests.extend(node.is_users().then(|| {
                            quote!(#context.pauses::<#count, _, _>(&#branch.settings, &#branch.state, #position, #scope))
                        }));
                        self.add_whole(inner, child, quote!(#path.0.children #field), &pauses);
                    }
                }
                PartKind::Focus(_, inner) | PartKind::Pause(_, inner) => {
                    let mut pauses = pauses.clone();
                    if let PartKind::Pause(..) = part.kind {
                        pauses.tests.push(quote!(#root #path.0.is_paused));
                    }
                    self.add_whole(inner, &node.children[0], quote!(#path.0.child), &pauses);
                }
                _ => {}
            }
        }
    }

    /// The path to what `new` has made for a node: a leaf, or the settings of a control node.
    pub fn setting(&self, node: &Node, is_tuned: bool) -> TokenStream {
        let site = self.parts.iter().find(|site| {
            site.part.node.number == node.number
                && matches!(site.part.kind, PartKind::Leaf(_) | PartKind::Branch(..))
        });
        let path = site.map(|site| &site.path);
        match () {
            () if !node.children.is_empty() => quote!(#path.0.settings.0),
            () if is_tuned => quote!(#path.0.value.0),
            () => quote!(#path.0.0),
        }
    }
}

impl Pauses {
    /// Whether any of them holds.
    pub fn any(&self) -> TokenStream {
        let tests = &self.tests;
        quote!(false #(|| #tests)*)
    }
}

impl MachineSite<'_, '_> {
    /// The first and the last node of each of its chunks, as a slice.
    pub fn chunks(&self) -> TokenStream {
        let chunks =
            self.machine.parts.iter().filter(|part| matches!(part.kind, PartKind::Chunk(_)));
        let ends = chunks.map(|part| [part.node.number, part.last()].map(Literal::u16_unsuffixed));
        let ends = ends.map(|[first, last]| quote!((#first, #last)));
        quote!(&[#(#ends),*])
    }
}
