//! Where bytes come from and go to: files, pipes and terminals.

pub mod console;
mod input;
mod output;
mod progress;
pub mod shell;

use std::path::Path;

pub use self::input::Input;
pub use self::output::Output;
pub use self::progress::Progress;

/// Whether the path is `-`, which means standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path, unless it is absent or `-`, which both mean a standard stream.
fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| !is_standard(path))
}
