//! Tests as judges keep them: NAME.in, with NAME.ans or NAME.out.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::search::{Origin, Test};
use crate::{Error, Result, text};

pub struct Folder {
    /// In the order of their names, with numbers by value.
    tests: Vec<Files>,
    /// Indices into those, with the shortest input first.
    by_size: Vec<usize>,
}

struct Files {
    name: String,
    input: PathBuf,
    answer: Option<PathBuf>,
}

impl Folder {
    /// Folders within it count too, and hidden files do not.
    pub fn open(root: &Path) -> Result<Self> {
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut files = BTreeMap::<_, PathBuf>::new();
        for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(Error::cannot(format_args!("read {}", root.display())))?;
            let path = entry.path();
            if let Some(extension) = path.extension().filter(|_| entry.file_type().is_file()) {
                files
                    .insert((path.with_extension(""), extension.to_ascii_lowercase()), path.into());
            }
        }
        let mut tests = Vec::new();
        for ((stem, _), input) in files.iter().filter(|((_, extension), _)| extension == "in") {
            // Where there are both, `.out` is usually some program's output.
            let beside = |extension: &str| files.get(&(stem.clone(), extension.into()));
            let answer = beside("ans").or(beside("out")).or_else(|| answer_elsewhere(stem, &files));
            let name = stem.strip_prefix(root).unwrap_or(stem).display().to_string();
            tests.push(Files { name, input: input.clone(), answer: answer.cloned() });
        }
        if tests.is_empty() {
            let help = "a folder of tests holds NAME.in, each with NAME.out or NAME.ans";
            return Err(Error::system(format_args!("{} has no tests", root.display())).help(help));
        }
        tests.sort_by(|one, other| natord::compare(&one.name, &other.name));
        let mut by_size: Vec<_> = (0..tests.len()).collect();
        by_size.sort_by_cached_key(|&at| tests[at].input.metadata().map_or(0, |it| it.len()));
        Ok(Self { tests, by_size })
    }

    /// The inputs that have no answer beside them.
    pub fn unanswered(&self) -> impl Iterator<Item = &Path> {
        self.tests.iter().filter(|files| files.answer.is_none()).map(|files| files.input.as_path())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.tests.iter().flat_map(|it| [&*it.input].into_iter().chain(it.answer.as_deref()))
    }

    /// Every test, with its name.
    pub fn read_all(&self) -> Result<Vec<(String, Arc<Test>)>> {
        self.tests.iter().map(|files| Ok((files.name.clone(), Arc::new(files.read()?)))).collect()
    }

    /// The test that has this input, with its answer.
    pub fn find(&self, input: &[u8]) -> Result<Option<Test>> {
        let mut tests = self.tests.iter().map(Files::read);
        tests.find(|test| test.as_ref().map_or(true, |test| test.input == input)).transpose()
    }

    pub(super) fn by_size(&self, index: usize) -> Result<Option<Test>> {
        self.by_size.get(index).map(|&index| self.tests[index].read()).transpose()
    }
}

/// For `in/1.in`, this is `out/1.out`: the only answer of that name with no input beside it.
fn answer_elsewhere<'a>(
    stem: &Path,
    files: &'a BTreeMap<(PathBuf, OsString), PathBuf>,
) -> Option<&'a PathBuf> {
    let mut answers = files.iter().filter(|((other, extension), _)| {
        other.file_name() == stem.file_name()
            && (extension == "ans" || extension == "out")
            && !files.contains_key(&(other.clone(), "in".into()))
    });
    answers.next().filter(|_| answers.next().is_none()).map(|(_, path)| path)
}

impl Files {
    fn read(&self) -> Result<Test> {
        let test = Test::new(text::read(&self.input)?, Origin::File(self.input.clone()));
        Ok(match &self.answer {
            Some(answer) => test.with_answer(text::read(answer)?),
            None => test,
        })
    }
}
