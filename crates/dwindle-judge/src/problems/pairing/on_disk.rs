//! Looking on the disk for the answer of one input.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{File, Role, may_be_test, role_of};
use crate::build::is_executable;
use crate::files::is_hidden;

/// A file that is there now, and would be taken for this input's answer. A scratch file such as
/// `in.txt` has none.
pub fn stored_answer(input: &Path) -> Option<PathBuf> {
    let names_a_role = |folder: &Path| {
        folder.file_name().is_some_and(|it| role_of(&it.to_string_lossy().to_lowercase()).is_some())
    };
    let top = input.ancestors().skip(1).find(|folder| !names_a_role(folder))?;
    let ours = File::of(input.strip_prefix(top).ok()?);
    let is_scratch = ours.key.is_empty() && !ours.is_plain;
    if !may_be_test(input) || ours.role == Some(Role::Answer) || is_scratch {
        return None;
    }
    let start = Path::new(".").join(top);
    let is_near =
        |it: &DirEntry| it.depth() == 0 || !it.file_type().is_dir() || names_a_role(it.path());
    let walk = WalkDir::new(&start).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(is_near).flatten().find_map(|entry| {
        let (path, theirs) = (entry.path(), File::of(entry.path().strip_prefix(&start).ok()?));
        let is_answer = theirs.role == Some(Role::Answer) && theirs.key == ours.key;
        (is_answer
            && path.is_file()
            && may_be_test(path)
            && !is_hidden(path)
            && !is_executable(path))
        .then(|| top.join(theirs.path))
    })
}
