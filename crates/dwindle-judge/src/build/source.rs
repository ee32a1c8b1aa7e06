//! A source file, as it was when we read it.

use std::fs;
use std::path::{Path, PathBuf};

use super::language::Language;
use crate::{Error, Result};

/// Judges take some tens of kilobytes.
const LARGEST: u64 = 16 << 20;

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
        let language = Language::of(path).ok_or_else(|| cannot(Self::rule()))?;
        let metadata = fs::metadata(path).map_err(|error| cannot(error.to_string()))?;
        if !metadata.is_file() || metadata.len() > LARGEST {
            return Err(cannot(format!("a source is a file of at most {} MB", LARGEST >> 20)));
        }
        // Compilers take no UTF-16, and most take no byte-order mark after our own first line.
        let text = crate::text::read(path)?;
        Ok(Self { path: path.into(), name, language, text, own_folder: None })
    }

    /// Says which names are those of sources.
    pub fn rule() -> String {
        let known: Vec<_> = Language::all().flat_map(|each| each.extensions).copied().collect();
        format!("a source file ends in one of .{}", known.join(", ."))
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
