//! Strings, as far as a `const fn` can work with them.

/// A message that is being written.
pub struct Text {
    bytes: [u8; 2048],
    length: usize,
}

impl Text {
    pub const fn new() -> Self {
        Self { bytes: [0; 2048], length: 0 }
    }

    /// Adds as much of `text` as there is room for.
    pub const fn add(&mut self, text: &str) -> &mut Self {
        let text = shortened(text, self.bytes.len() - self.length).as_bytes();
        let (_, room) = self.bytes.split_at_mut(self.length);
        room.split_at_mut(text.len()).0.copy_from_slice(text);
        self.length += text.len();
        self
    }

    /// Adds the start of some code, in backticks.
    pub const fn code(&mut self, code: &str) -> &mut Self {
        let start = shortened(code, 60);
        self.add("`").add(start).add(if start.len() < code.len() { "…`" } else { "`" })
    }

    pub const fn number(&mut self, number: u32) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.add("0123456789".split_at(number as usize % 10).1.split_at(1).0)
    }

    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}

/// As many whole characters of `text` as fit in `most` bytes.
const fn shortened(text: &str, most: usize) -> &str {
    let mut end = if text.len() < most { text.len() } else { most };
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    text.split_at(end).0
}
