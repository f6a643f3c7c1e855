use core::fmt::{self, Display, Formatter, Write};

use super::{RUNNING_FILL, RUNNING_LINE, caption, display, escaped, names};
use crate::inspect::walk::Visit;
use crate::inspect::{Outline, Path};

impl<N> Outline<'_, N> {
    /// The tree as a Mermaid flowchart, with the running nodes in colour, and any
    /// [`Delay`](crate::inspect::Delay) after a node's text.
    #[must_use]
    pub fn mermaid(&self) -> impl Display {
        display(|f| {
            f.write_str("flowchart TD\n")?;
            writeln!(
                f,
                "    classDef running fill:{RUNNING_FILL},stroke:{RUNNING_LINE},color:#000"
            )?;
            self.write_lines(Visit::Node, f, write_node)
        })
    }
}

fn write_node(path: &Path<'_>, f: &mut Formatter<'_>) -> fmt::Result {
    let (name, parent) = names(path);
    f.write_str("    ")?;
    if let Some(parent) = parent {
        write!(f, "{parent} --> ")?;
    }
    let (open, close) = if path.node().is_leaf() { ('(', ')') } else { ('[', ']') };
    write!(f, r#"{name}{open}"{}"{close}"#, escaped(caption(path), escape))?;
    if path.is_running() {
        write!(f, "\n    class {name} running")?;
    }
    Ok(())
}

/// Even in quotes Mermaid reads HTML, Markdown, formulas, icons and phrases such as
/// `direction TB`, so only what can begin none of them is left as it is.
fn escape(previous: Option<char>, letter: char, f: &mut Formatter<'_>) -> fmt::Result {
    let follows_word = previous.is_some_and(char::is_alphanumeric);
    let is_plain = match letter {
        '_' => follows_word,
        ' ' => !follows_word,
        _ => letter.is_alphanumeric(),
    };
    if is_plain { f.write_char(letter) } else { write!(f, "#{};", u32::from(letter)) }
}
