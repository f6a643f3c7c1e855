//! Compares paths such as `arm::ready`, by their spelling.

use crate::check::table::Table;
use crate::check::text::Text;

/// What is in front of `end`, if `path` ends with those whole segments. It keeps its last `::`.
const fn before<'a>(path: &'a [u8], end: &[u8]) -> Option<&'a [u8]> {
    let Some(start) = path.len().checked_sub(end.len()) else { return None };
    let mut position = end.len();
    while position > 0 {
        position -= 1;
        if path[start + position] != end[position] {
            return None;
        }
    }
    match path.split_at(start).0 {
        front @ ([] | [.., b':']) => Some(front),
        _ => None,
    }
}

/// Whether `path` is `end`, or that with more segments in front.
pub const fn ends_with(path: &str, end: &str) -> bool {
    before(path.as_bytes(), end.as_bytes()).is_some()
}

/// Whether any path in `line` may go through `name`. A path may leave out its first segments.
pub const fn mentions(line: &str, name: &str) -> bool {
    let (line, name) = (line.as_bytes(), name.as_bytes());
    let [.., last] = *name else { return false };
    let (mut start, mut end) = (0, 0);
    while end < line.len() {
        let byte = line[end];
        end += 1;
        if byte == b' ' {
            start = end;
        } else if byte == last && (end == line.len() || matches!(line[end], b' ' | b':')) {
            let path = line.split_at(end).0.split_at(start).1;
            if before(path, name).is_some() || before(name, path).is_some() {
                return true;
            }
        }
    }
    false
}

/// A path, and the tree that it is written in.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub path: &'static str,
    pub table: &'static Table,
}

impl Spelling {
    /// Whether the two lead to one item from their modules, or else are spelled alike, but for the
    /// module that one is written in. A name that both import can be told in no other way.
    pub const fn is_same(self, other: Self) -> bool {
        if !self.is_anchored() && !other.is_anchored() {
            return self.shortens(other.path) || other.shortens(self.path);
        }
        let (one, other) = (self.absolute(), other.absolute());
        matches!(before(one.as_str().as_bytes(), other.as_str().as_bytes()), Some([]))
    }

    /// Whether it begins with a keyword, and so means something else in another module.
    const fn is_anchored(self) -> bool {
        let first = split(self.path).0;
        ends_with(first, "crate")
            || ends_with(first, "self")
            || ends_with(first, "Self")
            || ends_with(first, "super")
    }

    /// The path from the name of its crate.
    const fn absolute(self) -> Text {
        let (mut module, mut path) = (outer(self.table.module), self.path);
        loop {
            let (first, rest) = split(path);
            if ends_with(first, "crate") {
                module = split(module).0;
            } else if ends_with(first, "super") {
                module = outer(module);
            } else if !ends_with(first, "self") {
                let mut text = Text::new();
                text.add(module).add("::").add(path);
                return text;
            }
            path = rest;
        }
    }

    const fn shortens(self, longer: &str) -> bool {
        match before(longer.as_bytes(), self.path.as_bytes()) {
            Some([left_out @ .., b':', b':']) => {
                before(outer(self.table.module).as_bytes(), left_out).is_some()
            }
            left_out => left_out.is_some(),
        }
    }
}

/// The first segment of `path`, and the rest.
const fn split(path: &str) -> (&str, &str) {
    let mut end = 0;
    while end < path.len() {
        if let [b':', b':', ..] = path.as_bytes().split_at(end).1 {
            return (path.split_at(end).0, path.split_at(end + 2).1);
        }
        end += 1;
    }
    (path, "")
}

/// `path` without its last segment.
const fn outer(path: &str) -> &str {
    let mut front = path.as_bytes();
    while let [shorter @ .., last] = front {
        front = shorter;
        if *last == b':' {
            return path.split_at(front.len() - 1).0;
        }
    }
    path
}
