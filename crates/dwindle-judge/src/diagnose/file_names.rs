//! The files that a program reads and writes, in the place of the standard streams.

use std::collections::BTreeSet;
use std::fmt;

use crate::build::Source;

/// Of one name. A run may leave only so many files.
const MOST_SPELLINGS: usize = 100;

/// The current folder on Windows. Elsewhere this is part of a file's name.
const HERE: &str = ".\\";

#[derive(Clone)]
pub struct FileNames {
    pub input: String,
    pub output: String,
    /// Whether letter case is ignored, and a name may start with `.\`.
    pub are_as_on_windows: bool,
}

impl FileNames {
    pub fn new(input: impl Into<String>, output: impl Into<String>) -> Self {
        Self { input: input.into(), output: output.into(), are_as_on_windows: false }
    }

    /// NAME.in and NAME.out.
    pub fn of(stem: &str) -> Self {
        Self::new(format!("{stem}.in"), format!("{stem}.out"))
    }

    /// Whether a file may be called so. It cannot lead out of a folder.
    pub fn is_plain(name: &str) -> bool {
        let is_letter = |it: char| it.is_alphanumeric() || it == '_';
        name.starts_with(is_letter) && name.chars().all(|it| is_letter(it) || "-.".contains(it))
    }

    /// The NAME, if they are called so.
    pub fn stem(&self) -> Option<&str> {
        self.input
            .strip_suffix(".in")
            .filter(|&stem| self.output.strip_suffix(".out") == Some(stem))
    }

    pub(super) fn are_same(&self, file: &str, name: &str) -> bool {
        match self.are_as_on_windows {
            true => file.trim_start_matches(HERE).eq_ignore_ascii_case(name),
            false => file == name,
        }
    }

    /// The names by which this source may open the input. It may put one together, as with
    /// `TASK ".inp"`, so each part between dots is looked for alone.
    pub(super) fn spellings_of_input(&self, source: Option<&Source>) -> Vec<String> {
        if !self.are_as_on_windows {
            return Vec::new();
        }
        let text = source.map_or(&[][..], |source| &source.text);
        let has_here = text.windows(HERE.len()).any(|it| it == HERE.as_bytes());
        let mut names = vec![String::new()];
        names.extend(has_here.then(|| HERE.into()));
        for part in self.input.split_inclusive('.') {
            let word = part.trim_end_matches('.');
            let found = text.windows(word.len().max(1));
            let found = found.filter(|it| it.eq_ignore_ascii_case(word.as_bytes()));
            let usual = [word.into(), word.to_ascii_lowercase(), word.to_ascii_uppercase()];
            let words: BTreeSet<String> =
                found.map(|it| String::from_utf8_lossy(it).into()).chain(usual).collect();
            let (words, dot) = (&words, &part[word.len()..]);
            let longer = names
                .iter()
                .flat_map(|it| words.iter().map(move |word| format!("{it}{word}{dot}")));
            names = longer.take(MOST_SPELLINGS).collect();
        }
        names
    }
}

/// As `--file-io` takes them.
impl fmt::Display for FileNames {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.stem() {
            Some(stem) => out.write_str(stem),
            None => write!(out, "{},{}", self.input, self.output),
        }
    }
}
