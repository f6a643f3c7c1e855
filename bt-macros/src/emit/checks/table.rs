//! The `Table` in which a tree tells the checks what the macro knows of it.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use crate::prove::{Delay, Proof};
use crate::syntax::{
    Arguments, Choice, Input, Kind, Mode, Node, Number, Outcome, Word, is_irrefutable, literal,
    mentioned_paths, plain,
};

pub fn value(input: &Input, proofs: &[Proof<'_>]) -> TokenStream {
    let nodes = || input.root.descendants();
    let (rules, names) = (nodes().map(rule), nodes().map(|node| names(input, node)));
    let allowed = nodes().flat_map(|node| {
        let number = Literal::u16_unsuffixed(node.number);
        node.attributes.allowed.iter().map(move |lint| {
            let lint = format_ident!("{}", format!("{lint:?}"));
            quote!((Lint::#lint, #number))
        })
    });
    let (tuned, guarantees) = (tuned(input), proofs.iter().map(guarantee));
    let saved = if input.root.is_saved { quote!(Some(&SAVED)) } else { quote!(None) };
    quote! {
        Table {
            source: SOURCE,
            module: ::core::module_path!(),
            rules: &[#(Rule::#rules),*],
            names: &[#(#names),*],
            allowed: &[#(#allowed),*],
            guarantees: &[#(#guarantees),*],
            tuned: &[#(#tuned),*],
            saved: #saved,
        }
    }
}

pub fn tuned(input: &Input) -> impl Iterator<Item = Number> {
    let is_tuned = |node: &&Node| input.header.as_ref().is_some_and(|it| node.is_tuned(it));
    input.root.descendants().filter(is_tuned).map(|node| node.number)
}

/// What `node` answers to in a guarantee. The root of a named tree answers to the tree's name too.
pub fn names(input: &Input, node: &Node) -> String {
    let own = input.header.iter().filter(|_| node.number == 1);
    let own = own.map(|header| plain(&header.name));
    own.chain(mentioned_paths(node)).flat_map(|path| [" ".to_owned(), path]).collect()
}

/// The variant of `Rule`.
pub fn rule(node: &Node) -> TokenStream {
    use Mode::{Reactive, Remembers};
    use Outcome::{Failure, Success};
    let (word, arguments) = match &node.kind {
        Kind::Leaf(_) | Kind::Broken => {
            let instant = node.as_let().filter(|binding| !binding.awaits);
            let can_fail = instant.map(|binding| !is_irrefutable(&binding.pattern));
            return can_fail.map_or(quote!(Leaf), |can_fail| quote!(Let(#can_fail)));
        }
        Kind::Custom(control) => {
            return match Choice::of(control) {
                Some(Choice::Utility) => quote!(Utility),
                Some(Choice::Weighted) => quote!(Weighted),
                Some(Choice::Ranked) => quote!(Ranked),
                None => quote!(Control),
            };
        }
        Kind::Word(word, arguments) => (*word, arguments),
    };
    match word {
        Word::Chain(Success, Remembers) => quote!(Sequence),
        Word::Chain(Success, Reactive) => quote!(ReactiveSequence),
        Word::Chain(Failure, Remembers) => quote!(Fallback),
        Word::Chain(Failure, Reactive) => quote!(ReactiveFallback),
        Word::Checkpoint => quote!(Checkpoint),
        Word::Parallel | Word::Race | Word::Join => parallel(word, arguments, node.children.len()),
        Word::If(Remembers) => quote!(If),
        Word::If(Reactive) => quote!(ReactiveIf),
        Word::Match(Remembers) => quote!(Match),
        Word::Match(Reactive) if node.keeps_value() => quote!(RebindingMatch),
        Word::Match(Reactive) => quote!(ReactiveMatch),
        Word::Invert => quote!(Invert),
        Word::Force(Success) => quote!(ForceSuccess),
        Word::Force(Failure) => quote!(ForceFailure),
        Word::Loop(Success) => counted(&quote!(Repeat), arguments),
        Word::Loop(Failure) | Word::Backoff => counted(&quote!(Retry), arguments),
        Word::Recovery => counted(&quote!(Recovery), arguments),
        Word::Alongside => quote!(Alongside),
        Word::Pipeline => quote!(Pipeline),
        Word::RoundRobin { wraps } => quote!(RoundRobin(#wraps)),
        Word::RandomFallback => {
            let may_skip = arguments.may_lack_weight();
            quote!(RandomFallback(#may_skip))
        }
        Word::RateLimit { per_run: false } => quote!(RateLimit),
        Word::RateLimit { per_run: true } => quote!(RatePerRun),
        Word::Recharge => quote!(Recharge),
        Word::Once => quote!(Once),
        Word::Finally => quote!(Finally),
        Word::Preempt => quote!(Preempt),
        Word::PauseWhile => quote!(PauseWhile),
        Word::Timeout => quote!(Timeout),
        Word::Cooldown => quote!(Cooldown),
        Word::For(false) => quote!(For),
        Word::For(true) => quote!(CheckpointFor),
        Word::Focus => quote!(Focus),
    }
}

fn counted(rule: &TokenStream, arguments: &Arguments) -> TokenStream {
    let count = match arguments.only.as_ref().map(literal) {
        None => quote!(Endless),
        Some(None) => quote!(Unknown),
        Some(Some(1)) => quote!(One),
        Some(Some(_)) => quote!(Several),
    };
    quote!(#rule(Count::#count))
}

fn parallel(word: Word, arguments: &Arguments, children: usize) -> TokenStream {
    let children = u16::try_from(children).unwrap_or(u16::MAX);
    let [Some(successes), Some(failures)] = arguments.literal_thresholds(word, children) else {
        return quote!(AnyThreshold);
    };
    let out_of_reach = |count| children + 1 - count;
    let (rule, counts) = if word == Word::Join {
        (quote!(Join), [out_of_reach(failures), failures])
    } else {
        (quote!(Parallel), [successes, failures.min(out_of_reach(successes))])
    };
    let counts = counts.map(Literal::u16_unsuffixed);
    quote!(#rule(#(#counts),*))
}

fn delay(delay: Delay) -> TokenStream {
    match delay {
        Delay::Stop(node) => quote!(Holdup::Stop(#node)),
        Delay::Run(node) => quote!(Holdup::Run(#node)),
    }
}

fn guarantee(proof: &Proof<'_>) -> TokenStream {
    let optional =
        |text: &Option<String>| text.as_ref().map_or_else(|| quote!(None), |it| quote!(Some(#it)));
    let Proof { node, guarantee, conditions, guarded, harmful, seems_misspelt, .. } = proof;
    let (text, is_negated) = (guarantee.text(), guarantee.negation.is_some());
    let relation = format_ident!("{}", format!("{:?}", guarantee.relation));
    let names = guarantee.names();
    let harmful =
        harmful.iter().map(|delays| delays.iter().copied().map(delay).collect::<Vec<_>>());
    let (condition, missing) = (optional(&proof.condition), proof.missing.iter().map(optional));
    let deferred = proof
        .deferred
        .as_ref()
        .map_or(quote!(None), |(subjects, error)| quote!(Some((&[#(#subjects),*], #error))));
    quote! {
        Guarantee {
            node: #node,
            text: #text,
            relation: Relation::#relation,
            is_negated: #is_negated,
            names: [#(#names),*],
            condition: #condition,
            conditions: &[#(#conditions),*],
            guarded: &[#(#guarded),*],
            harmful: [#(&[#(#harmful),*]),*],
            missing: [#(#missing),*],
            seems_misspelt: #seems_misspelt,
            deferred: #deferred,
        }
    }
}
