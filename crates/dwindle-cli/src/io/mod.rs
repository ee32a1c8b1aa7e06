//! Where bytes come from and go to: files, pipes and terminals.

pub mod console;
mod draft;
mod input;
mod output;
mod progress;
pub mod shell;

use std::path::Path;

use same_file::Handle;

pub use self::input::Input;
pub use self::output::Output;
pub use self::progress::Progress;

/// Whether the path is `-`, which means standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `written` is the regular file that `read` names, by any path, or as standard input.
pub fn is_same_file(read: &Path, written: &Path) -> bool {
    // Opening anything else could block.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let read = if is_standard(read) { Handle::stdin().ok() } else { open(read) };
    read.is_some() && read == named(Some(written)).and_then(open)
}

/// The path, unless it is absent or `-`, which both mean a standard stream.
fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| !is_standard(path))
}
