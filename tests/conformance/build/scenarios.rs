use std::fmt::Write;

use bt_model::depth::sample;

use crate::{Outcome, identifier};

/// A node in the notation of `scenarios.txt`.
struct Node<'a> {
    head: &'a str,
    children: Vec<Node<'a>>,
}

/// A test for each block of `text`.
pub fn tests(text: &str) -> Outcome<String> {
    let mut code = String::new();
    let text = text.replace('\r', "");
    let blocks = text.split("\n\n");
    // Subtrees take several times as long to compile.
    let to_split: Vec<_> = sample(blocks.clone()).collect();
    for block in blocks {
        let [title, mut tree, steps] = block.splitn(3, '\n').collect::<Vec<_>>()[..] else {
            return Err(format!("a scenario is a title, a tree and steps: {block}").into());
        };
        let root = Node::parse(&mut tree);
        writeln!(code, "#[test] fn {}() {{", identifier(title))?;
        let in_subtrees = to_split.contains(&block).then_some(("in subtrees", true));
        for (form, split) in [("inline", false)].into_iter().chain(in_subtrees) {
            let tree = root.source(split);
            writeln!(code, "play({form:?}, bt! {{ for World: {tree} }}, {steps:?});")?;
        }
        writeln!(code, "}}")?;
    }
    Ok(code)
}

impl<'a> Node<'a> {
    /// Takes one node off the front of `text`.
    fn parse(text: &mut &'a str) -> Self {
        let mut depth = 0;
        let end = text.find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0 && "<,>".contains(letter)
        });
        let (head, rest) = text.split_at(end.unwrap_or(text.len()));
        let mut node = Self { head: head.trim(), children: Vec::new() };
        *text = rest;
        if rest.starts_with('<') {
            while let Some(rest) = text.strip_prefix(['<', ',']) {
                *text = rest;
                node.children.push(Self::parse(text));
            }
            *text = text.strip_prefix('>').expect("every `<` is closed").trim_start();
        }
        node
    }

    /// As Rust; with `split`, each child is a `bt!` of its own.
    fn source(&self, split: bool) -> String {
        let head = match self.head.strip_suffix(" ms)").and_then(|head| head.split_once('(')) {
            Some((word, count)) => format!("{word}(Duration::from_millis({count}))"),
            None => self.head.to_owned(),
        };
        if self.children.is_empty() {
            return match head.chars().next() {
                Some('?' | '!') => format!("|world| world.instant({head:?})"),
                Some('a'..='z') => format!("|_| Task::new({head:?})"),
                _ => head,
            };
        }
        let children = self.children.iter().enumerate().map(|(position, child)| {
            // A clean-up must be instant, which a subtree is not.
            let split = split && (self.head, position) != ("finally", 1);
            let child = child.source(split);
            if split { format!("{{ bt! {{ for World: {child} }} }}") } else { child }
        });
        format!("{head} < {} >", children.collect::<Vec<_>>().join(", "))
    }
}
