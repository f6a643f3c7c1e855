//! Compares paths such as `arm::ready`, by their spelling.

use crate::check::table::Table;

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
    /// Whether the two are spelled alike, or one leaves out only the module that it is written in.
    pub const fn is_same(self, other: Self) -> bool {
        self.shortens(other.path) || other.shortens(self.path)
    }

    const fn shortens(self, longer: &str) -> bool {
        let Some(left_out) = before(longer.as_bytes(), self.path.as_bytes()) else { return false };
        let mut module = self.table.module.as_bytes();
        while let [outer @ .., last] = module
            && *last != b':'
        {
            module = outer;
        }
        before(module, left_out).is_some()
    }
}
