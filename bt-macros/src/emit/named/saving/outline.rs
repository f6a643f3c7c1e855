//! The `Saved` in which a tree describes its nodes to a save.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::identity::{self, Words, hash, words};
use crate::emit::source::label;
use crate::lower::{Label, Machine};
use crate::syntax::text::as_written;
use crate::syntax::{
    Control, Decorator, Header, Kind, Node, Number, Outcome, Shape, Storage, plain,
};

const LETTERS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// The most letters of a node's text in its key.
const KEY: usize = 80;

pub fn constant(header: &Header, root: &Node, machine: &Machine<'_>) -> TokenStream {
    let mut records =
        Records { header, letters: Vec::new(), by_text: Vec::new(), by_label: Vec::new() };
    records.add(root, &Words::new());
    let Records { letters, by_text, by_label, .. } = records;
    let (records, reach) =
        (Literal::byte_string(&letters), Literal::byte_string(&reach(root, machine)));
    let (name, by_text, by_label) = (header.saved_name(), hash(by_text), hash(by_label));
    let params = header.parameters.iter();
    let params =
        params.flat_map(|(name, ty)| identity::type_words(ty).into_iter().chain([plain(name)]));
    let params = if header.parameters.is_empty() { 0 } else { hash(params) >> 8 | 1 };
    let keys = root.descendants().map(|node| key(node, ""));
    quote! {
        pub const SAVED: Saved = Saved {
            name: #name,
            params: #params,
            records: #records,
            reach: #reach,
            keys: &[#(#keys),*],
            by_text: #by_text,
            by_label: #by_label,
        };
    }
}

/// The most letters in the tree's outline: its name, its parameters, and each node and subtree.
pub fn length(header: &Header, root: &Node) -> usize {
    let may_be_tree = |node: &Node| {
        node.is_users()
            || matches!(node.storage(header), Some(Storage::Value(_) | Storage::Task(_)))
    };
    let nodes = root.descendants().map(|node| if may_be_tree(node) { 28 } else { 18 });
    header.saved_name().len() + 6 + nodes.sum::<usize>()
}

/// What a save has the node under, for its reader.
pub fn key(node: &Node, sign: &str) -> String {
    let label = label(node).map_or_else(String::new, |label| label + ": ");
    let text: String = (label + &as_written(node.head.clone())).chars().take(KEY).collect();
    format!("{} {sign}{text}", node.number)
}

/// The letter of its `Kind` in `bt-core`.
fn kind(node: &Node, header: &Header) -> u8 {
    match (&node.kind, node.shape()) {
        _ if node.is_users() => b'o',
        (Kind::Custom(_), _) | (_, Shape::Branch(Control::For) | Shape::Focus | Shape::Pause) => {
            b'c'
        }
        (_, Shape::Part) => match node.storage(header) {
            Some(Storage::Value(_) | Storage::Child(_)) => b'n',
            Some(Storage::Task(_)) => b't',
            _ if node.awaits() => b'u',
            _ if node.as_let().is_some() => b'i',
            _ => b'p',
        },
        (_, Shape::Chain(..)) => b's',
        (_, Shape::Checkpoint) => b'k',
        (_, Shape::If(_)) => b'q',
        (_, Shape::Decorator(Decorator::Loop(_))) => b'r',
        (_, Shape::Decorator(Decorator::Once)) => b'e',
        (_, Shape::Decorator(_) | Shape::Map(..) | Shape::Preempt) => b'w',
        (_, Shape::Finally) => b'f',
        (_, Shape::Branch(Control::Match(_))) => b'm',
        (_, Shape::Branch(Control::Pipeline | Control::Recovery)) => b'l',
        (_, Shape::Branch(_)) => b'b',
    }
}

struct Records<'a> {
    header: &'a Header,
    letters: Vec<u8>,
    by_text: Words,
    by_label: Words,
}

impl Records<'_> {
    /// The top bits of a hash, which are its best.
    fn put(&mut self, width: usize, hash: u32) {
        self.letters.extend((1..=width).map(|nth| LETTERS[(hash >> (32 - 6 * nth)) as usize % 64]));
    }

    /// `patterns` are those of the node, if it is an arm, and of the arms before it.
    fn add(&mut self, node: &Node, patterns: &Words) {
        let (header, below) = (self.header, node.last() - node.number);
        let (kind, value) = (kind(node, header), identity::of_value(node));
        let ty = hash(identity::of_type(node, header).iter().chain(&value));
        let text = hash(identity::of_text(node, header));
        let label = node.label.as_ref().map(|label| hash([plain(label)]) | 1 << 14);
        self.letters.push(kind);
        self.put(2, u32::from(below) << 20);
        self.put(3, ty);
        self.put(4, text);
        self.put(2, hash(words(&node.head)));
        self.put(3, label.unwrap_or(0));
        self.put(3, if patterns.is_empty() { 0 } else { hash(patterns) });

        // The type of a leaf is added where it is known whether that is a subtree.
        let ty = if node.children.is_empty() { hash(value) } else { ty };
        let shape = format!("{kind} {below} {ty} {}", hash(patterns));
        self.by_text.push(format!("{shape} {text}"));
        self.by_label.push(format!("{shape} {}", label.unwrap_or(text)));
        let mut patterns = Words::new();
        for child in &node.children {
            patterns.extend(identity::loose(&child.pattern.to_token_stream()));
            patterns.extend(identity::loose(&child.guard.to_token_stream()));
            self.add(child, &patterns);
            if !patterns.is_empty() {
                patterns = vec![hash(patterns).to_string()];
            }
        }
    }
}

/// See `Saved::reach`.
fn reach(root: &Node, machine: &Machine<'_>) -> Vec<u8> {
    let (mut unreached, mut withheld) = (HashSet::new(), HashMap::<Number, u8>::new());
    for machine in machine.all().into_iter().filter(|machine| !machine.blocks.is_empty()) {
        let labels: HashSet<_> = machine.blocks.iter().map(|block| block.label).collect();
        for (id, part) in machine.parts.iter().enumerate().filter(|it| it.1.kind.is_ticked()) {
            if !labels.contains(&Label::Tick(id)) {
                unreached.extend(part.node.number..=part.last());
            }
        }
        for label in labels {
            if let Label::Withhold(node, outcome) = label {
                let letter = if outcome == Outcome::Success { b's' } else { b'f' };
                withheld.entry(node).and_modify(|it| *it = b'b').or_insert(letter);
            }
        }
    }
    let is_unreached = |node: &Node| {
        let mut firsts = std::iter::successors(Some(node), |node| node.children.first());
        firsts.any(|first| unreached.contains(&first.number))
    };
    let letter = |node: &Node| match withheld.get(&node.number) {
        _ if is_unreached(node) => b'x',
        letter => letter.copied().unwrap_or(b'.'),
    };
    root.descendants().map(letter).collect()
}
