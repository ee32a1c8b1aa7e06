//! Listing folders, and telling files by their names.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{Error, Result};

/// The extensions of sources that we do not build.
#[rustfmt::skip]
const OTHER_LANGUAGES: [&str; 19] = [
    "cs", "dart", "dpr", "go", "hs", "ipynb", "jl", "js", "kt", "lua", "ml", "php", "pl", "r", "rb",
    "scala", "swift", "ts", "vb",
];

/// Those of statements and reports. The last three describe one test in Kattis's format.
#[rustfmt::skip]
const DOCUMENTS: [&str; 13] = [
    "css", "eps", "htm", "html", "md", "pdf", "rst", "rtf", "svg", "tex", "desc", "hint", "interaction",
];

/// What a folder holds, in the order of the names, without what is hidden.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = |entries: fs::ReadDir| entries.map(|entry| Ok(entry?.path())).collect();
    let paths: io::Result<Vec<_>> = fs::read_dir(folder).and_then(paths);
    let mut paths = paths.map_err(Error::cannot(format_args!("read {}", folder.display())))?;
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    Ok(paths)
}

/// With slashes, so that a report is the same on every system.
pub fn shown(path: &Path) -> String {
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".") || it == "__MACOSX")
}

pub fn is_in_other_language(path: &Path) -> bool {
    has_extension(path, &OTHER_LANGUAGES)
}

pub fn is_document(path: &Path) -> bool {
    has_extension(path, &DOCUMENTS)
}

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|ours| it.eq_ignore_ascii_case(ours)))
}

/// The same path in ASCII, if it has such a short name. MinGW's tools take a path only in the code
/// page of the system's language.
#[cfg(windows)]
#[expect(unsafe_code, reason = "only the system's API gives a short name")]
pub(crate) fn for_tools(path: PathBuf) -> PathBuf {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};

    use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

    if path.as_os_str().is_ascii() {
        return path;
    }
    let (long, mut short) = (Vec::from_iter(path.as_os_str().encode_wide().chain([0])), [0; 1024]);
    // SAFETY: `long` ends in a zero, and the length is that of `short`.
    let len = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let short = short.get(..len as usize).filter(|short| !short.is_empty());
    short.map_or(path, |short| std::ffi::OsString::from_wide(short).into())
}

#[cfg(not(windows))]
pub(crate) fn for_tools(path: PathBuf) -> PathBuf {
    path
}
