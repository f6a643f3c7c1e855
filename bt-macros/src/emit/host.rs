//! Which program runs the macro.

use std::sync::LazyLock;

/// Whether rust-analyzer is running the macro. `cfg(rust_analyzer)` could choose between items, but
/// not between spans, and rustc would have to read both.
pub fn is_editor() -> bool {
    static IS_EDITOR: LazyLock<bool> = LazyLock::new(|| {
        let program = std::env::current_exe().unwrap_or_default();
        program.file_name().is_some_and(|name| name.to_string_lossy().contains("rust-analyzer"))
    });
    *IS_EDITOR
}
