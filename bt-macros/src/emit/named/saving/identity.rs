//! The words by which a save knows a node again: its tokens, without what a patch may freely change.
//! Saves carry hashes of them, so they must not change.

use quote::ToTokens;
use syn::{Expr, Type};

use crate::syntax::text::flatten;
use crate::syntax::{
    Arguments, Header, Kind, Node, Parameters, Storage, Word, constructed_type, is_type_name,
    unbraced,
};

pub type Words = Vec<String>;

pub fn words(tokens: &impl ToTokens) -> Words {
    let mut words = Vec::new();
    flatten(tokens.to_token_stream(), &mut |word, _, _| words.push(word.to_owned()));
    words
}

/// FNV-1a.
pub fn hash<W: AsRef<str>>(words: impl IntoIterator<Item = W>) -> u32 {
    words.into_iter().fold(0x811c_9dc5, |hash, word| {
        let bytes = word.as_ref().bytes().chain([0xff]);
        bytes.fold(hash, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    })
}

/// The type that a named tree stores for the node.
fn stored_type(node: &Node, header: &Header) -> Option<Type> {
    match (&node.kind, node.storage(header)) {
        (Kind::Custom(control), _) => constructed_type(control),
        (_, Some(Storage::Value(ty) | Storage::Task(ty))) => Some(ty),
        _ => None,
    }
}

/// A type without the path to it.
pub fn type_words(ty: &Type) -> Words {
    match ty {
        Type::Path(ty) if ty.qself.is_none() => loose(&ty.path.segments.last()),
        ty => loose(ty),
    }
}

/// What the node's state depends on: its word, or its type.
pub fn of_type(node: &Node, header: &Header) -> Words {
    let word = node.word().map(|word| word.spelling().to_owned());
    let is_in_ticks = node.word().is_some_and(Word::needs_clock)
        && node.arguments().is_some_and(Arguments::is_in_ticks);
    word.into_iter()
        .chain(is_in_ticks.then(|| "Ticks".to_owned()))
        .chain(stored_type(node, header).iter().flat_map(type_words))
        .collect()
}

/// The type of what the node binds.
pub fn of_value(node: &Node) -> Words {
    let matched = node.binds().then(|| node.matched_type()).flatten();
    let written = node.as_let().and_then(|binding| binding.ty.clone());
    written.or(matched).iter().flat_map(type_words).collect()
}

/// The rest of the node. The arguments of a word or a constructor are settings, and are left out.
pub fn of_text(node: &Node, header: &Header) -> Words {
    let text = match &node.kind {
        _ if let Some(position) = node.hole(header) => return vec![position.to_string()],
        Kind::Word(word, _) => match word.parameters() {
            Parameters::Function | Parameters::Condition | Parameters::Lens | Parameters::List => {
                return loose(&node.head);
            }
            _ => return Vec::new(),
        },
        Kind::Leaf(leaf) => {
            let pattern = leaf.binding.iter().flat_map(|binding| loose(&binding.pattern));
            pattern.chain(without_arguments(&leaf.expr)).collect()
        }
        Kind::Custom(control) => without_arguments(control),
        Kind::Broken => Vec::new(),
    };
    // A subtree may have been renamed, and declare that.
    let name = stored_type(node, header).and_then(|ty| type_words(&ty).into_iter().next());
    text.into_iter().filter(|word| Some(word) != name.as_ref()).collect()
}

fn without_arguments(expr: &Expr) -> Words {
    let expr = unbraced(expr);
    let path = match expr {
        _ if constructed_type(expr).is_none() => return loose(expr),
        Expr::Call(call) => call.func.to_token_stream(),
        Expr::Struct(literal) => literal.path.to_token_stream(),
        path => path.to_token_stream(),
    };
    // Only an enum's variant says more than the type does.
    let last = syn::parse2::<syn::Path>(path).ok().and_then(|path| path.segments.last().cloned());
    last.map(|last| last.ident).filter(is_type_name).iter().map(ToString::to_string).collect()
}

const CONSTANT: &str = "#";

/// Code, with one word for any constant, numbers for the parameters of closures, and no braces.
pub fn loose(code: &impl ToTokens) -> Words {
    let all = words(code);
    let (mut kept, mut parameters, mut rest) = (Words::new(), Vec::new(), &all[..]);
    while let [word, after @ ..] = rest {
        rest = after;
        let previous = all[..all.len() - rest.len() - 1].last().map_or("(", String::as_str);
        let begins_operand = matches!(previous, "(" | "[" | "{" | "," | "=" | "move" | "await");
        let is_member = previous == "." && !kept.ends_with(&[".".into(), ".".into()]);
        if word == "|"
            && begins_operand
            && let Some(end) = rest.iter().position(|it| it == "|")
        {
            let names =
                rest[..end].split(|it| it == ",").filter_map(|it| it.split(|it| it == ":").next());
            parameters.extend(names.flatten().filter(|it| it.starts_with(is_name) && *it != "mut"));
            kept.push("|".into());
            rest = &rest[end + 1..];
        } else if is_member {
            kept.push(word.clone());
        } else if let Some(position) = parameters.iter().rposition(|it| *it == word) {
            kept.push(format!("${position}"));
        } else if is_constant(word) {
            drop_prefix_of_constant(&mut kept);
            kept.push(CONSTANT.into());
        } else if word.starts_with("from_")
            && kept.ends_with(&["Duration", ":", ":"].map(String::from))
        {
            kept.push("from".into());
        } else if !matches!(word.as_str(), "{" | "}" | "move") {
            kept.push(word.clone());
        }
    }
    kept
}

fn is_name(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

fn is_constant(word: &str) -> bool {
    let is_literal = word.starts_with(|it: char| it.is_ascii_digit())
        || word.len() > 1 && word.ends_with(['"', '\'', '#']);
    let is_capitals = word.starts_with(char::is_uppercase) && !word.contains(char::is_lowercase);
    is_literal || is_capitals || matches!(word, "true" | "false")
}

/// Its path, and its sign.
fn drop_prefix_of_constant(kept: &mut Words) {
    while let [.., owner, first, second] = &kept[..]
        && owner.starts_with(is_name)
        && first == ":"
        && second == ":"
    {
        kept.truncate(kept.len() - 3);
    }
    let ends_operand = |word: &str| {
        word.starts_with(is_name)
            || word.starts_with(['#', '$', ')', ']'])
            || word.starts_with(|it: char| it.is_ascii_digit())
    };
    if let [before @ .., sign] = &kept[..]
        && sign == "-"
        && !before.last().is_some_and(|word| ends_operand(word))
    {
        kept.pop();
    }
}

#[cfg(test)]
mod tests {
    use proc_macro2::TokenStream;

    /// Any other result would make the saves of earlier releases look edited.
    #[test]
    fn constants_and_the_names_of_parameters_are_left_out() {
        for (code, expected) in [
            (r##"f(-1, limits::arm::MAX, "a", 'b', r#"c"#, true)"##, "f ( # , # , # , # , # , # )"),
            ("Go { to: 1, by: <Arm>::MAX }", "Go to : # , by : < Arm > : : #"),
            ("a - 1 - 2 + f() - 3 + t.0 - 4", "a - # - # + f ( ) - # + t . 0 - #"),
            ("move |mut a: A, b| { b.a - 1 + a - 2 }", "| $1 . a - # + $0 - #"),
            ("|a| 0..a", "| # . . $0"),
            ("a | b | c", "a | b | c"),
            ("Duration::from_secs(1)", "Duration : : from ( # )"),
            ("Pose::from_x(Duration::new)", "Pose : : from_x ( Duration : : new )"),
        ] {
            assert_eq!(super::loose(&code.parse::<TokenStream>().unwrap()).join(" "), expected);
        }
    }
}
