//! A source file, as it was when we read it, and the other kinds of file that hold code.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::java;
use super::language::{Kind, Language};
use crate::{Error, Result};

/// Judges take some tens of kilobytes.
const LARGEST: u64 = 16 << 20;

const HEADER_EXTENSIONS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc"];

/// A script, ELF, Windows's format from three linkers, and the two of macOS. No test starts so.
const EXECUTABLE_STARTS: [&[u8]; 8] = [
    b"#!/",
    b"#! /",
    b"\x7fELF",
    b"MZ\x90\0",
    b"MZP\0",
    b"MZx\0",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
];

patterns! {
    CPP = r"using namespace|std::|#include *<\w+>";
}

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// What messages call it.
    pub name: String,
    pub language: &'static Language,
    pub text: Vec<u8>,
    /// A folder of the same author's files, which may be read even if nothing else may.
    pub own_folder: Option<PathBuf>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let cannot = |why: String| Error::system(format_args!("cannot read {name}: {why}"));
        let metadata = fs::metadata(path).map_err(|error| cannot(error.to_string()))?;
        let language = Language::of(path).ok_or_else(|| cannot(Self::rule()))?;
        if !metadata.is_file() || metadata.len() > LARGEST {
            return Err(cannot(format!("a source is a file of at most {} MB", LARGEST >> 20)));
        }
        // Compilers take no UTF-16, and most take no byte-order mark after our own first line.
        let text = crate::text::read(path)?;
        if crate::text::is_lfs_pointer(&text) {
            let why = "it holds only a pointer of Git LFS".into();
            return Err(cannot(why).help("fetch the file with `git lfs pull`"));
        }
        // GCC takes `.C` for C++, and DOS wrote every name in capitals.
        let is_cpp =
            path.extension() == Some("C".as_ref()) && CPP.is_match(&String::from_utf8_lossy(&text));
        let language =
            Language::all().find(|it| is_cpp && it.kind == Kind::Cpp).unwrap_or(language);
        Ok(Self { path: path.into(), name, language, text, own_folder: None })
    }

    /// Says which names are those of sources.
    pub fn rule() -> String {
        let known: Vec<_> = Language::all().flat_map(|each| each.extensions).copied().collect();
        format!("a source file ends in one of .{}", known.join(", ."))
    }

    /// Whether it could be started in several ways.
    pub fn has_several_mains(&self) -> bool {
        self.language.kind == Kind::Java && java::Names::of_source(self).is_guess
    }

    /// The line of this number, from 1.
    pub fn line(&self, number: usize) -> Option<&[u8]> {
        self.text.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)
    }

    /// The folder that its own headers and modules are in.
    pub(super) fn folder(&self) -> PathBuf {
        let path = std::path::absolute(&self.path).unwrap_or_default();
        path.parent().unwrap_or(&path).into()
    }
}

/// Some, such as `atcoder/all`, have no extension.
pub fn is_header(path: &Path) -> bool {
    match path.extension() {
        Some(extension) => HEADER_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)),
        None => starts_with_any(path, &[b"#include", b"#if", b"#pragma", b"#define"]),
    }
}

/// On some file systems every file may be executed, so its first bytes decide too.
pub fn is_executable(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok())
        && starts_with_any(path, &EXECUTABLE_STARTS)
}

fn starts_with_any(path: &Path, starts: &[&[u8]]) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && fs::File::open(path).and_then(|file| file.take(16).read_to_end(&mut start)).is_ok()
        && starts.iter().any(|known| start.starts_with(known))
}
