//! Files that are in no test, and are not plainly something else.
//!
//! We list what a file may be other than a test, and not how a test may be misnamed. So a name that
//! nobody foresaw stops the run, and never loses a test.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::{File, NUMBER, Pair, has_role};
use crate::archive::is_archive;
use crate::build::{Language, is_header};
use crate::files::{has_extension, is_document, is_hidden, is_in_other_language};
use crate::text;

/// Cargo, Python and CMake leave one of these in a folder that they fill.
const TOOL_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];

patterns! {
    BACKUP = r"(?i)(?:~|\.bak|\.orig)$";
    NOTES = r"(?i)^(?:readme|licen[cs]e|copying|changelog|notes?|statement|todo|题目|题面|题解|说明)[^.\d]*(?:\.txt)?$";
    PROJECT = r"(?i)^(?:makefile|dockerfile|cmakelists\.txt|requirements\.txt)$|\.(?:cbp|ctd|depend|dev|err|iml|ini|layout|lock|log|lp[is]|plist|sln|toml|v\w+proj.*|viva|win|xml|ya?ml)$";
    SCRIPT = r"(?i)\.(?:bat|cmd|ps1|sh)$";
    TESTS_ARCHIVE = r"(?i)(?:^|[^a-z])(?:test)?(?:data|tests?|cases|数据)(?:\.[a-z\d]+)+$";
}

#[derive(Clone)]
pub struct Stray {
    pub path: PathBuf,
    /// Its name alone shows that a test may be lost, or may have another answer.
    is_suspect: bool,
}

/// The paths, and those in the pairs, start at `folder`.
pub fn strays(folder: &Path, paths: &[PathBuf], pairs: &[Pair]) -> Vec<Stray> {
    let used: HashSet<_> =
        pairs.iter().flat_map(|(input, answer)| answer.iter().chain([input])).collect();
    let used_names: HashSet<_> = used.iter().filter_map(|it| it.file_name()).collect();
    let tests: HashSet<_> = pairs.iter().map(|(input, _)| File::of(input).name_key).collect();
    // Beside an answer such as `1.ans`, a `1.out` is only some program's output.
    let answers = pairs.iter().filter_map(|(_, answer)| answer.as_deref()).map(File::of);
    let settled: HashSet<_> =
        answers.filter(|it| it.answer_words() > 0).map(|it| it.name_key).collect();

    let stray = |name: &PathBuf| {
        let (file, path) = (File::of(name), Path::new(".").join(folder).join(name));
        if is_archive(name) {
            return has_other_tests(&path, &used_names).then_some(true);
        }
        let is_spare = file.is_clear_output() && settled.contains(&file.name_key);
        let mut folders = path.ancestors().skip(1).take(name.iter().count() - 1);
        if is_spare || is_aside(name, &path) || folders.any(is_tool_folder) || !is_text(&path) {
            return None;
        }
        Some(
            file.name_key.iter().any(|word| NUMBER.is_match(word))
                || file.has_input_word() && !file.key.is_empty()
                || tests.iter().any(|test| test.iter().all(|word| file.name_key.contains(word))),
        )
    };
    let unused = paths.iter().filter(|it| !used.contains(it));
    unused.filter_map(|it| Some(Stray { is_suspect: stray(it)?, path: folder.join(it) })).collect()
}

impl Stray {
    /// A test takes an input and an answer, so one text cannot be both, and nor can outputs alone.
    pub fn are_harmless(strays: &[Self]) -> bool {
        !strays.iter().any(|it| it.is_suspect)
            && (strays.len() < 2 || strays.iter().all(|it| has_extension(&it.path, &["out"])))
    }
}

/// Whether it is a backup, a program, a document or a project's file. An input such as `in/1.xml`
/// or `sum.in.c` is none of those.
fn is_aside(name: &Path, path: &Path) -> bool {
    let own = name.file_name().unwrap_or_default().to_string_lossy();
    let is_known = Language::of(name).is_some()
        || is_in_other_language(name)
        || is_document(name)
        || [&NOTES, &PROJECT, &SCRIPT].iter().any(|it| it.is_match(&own))
        || is_header(path);
    let bare = name.with_extension("");
    let bare = File::of(&bare);
    BACKUP.is_match(&own) || is_known && !bare.is_clear_input()
}

fn is_tool_folder(folder: &Path) -> bool {
    TOOL_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// An empty file holds nothing to lose.
fn is_text(path: &Path) -> bool {
    !text::read_start(path, 1024).is_ok_and(|start| start.is_empty() || start.contains(&0))
}

/// Unless its name says otherwise, one with sources is taken for a class, whose inputs are the
/// students' own. Of an archive that we do not open, we have only the name.
fn has_other_tests(zip: &Path, taken: &HashSet<&OsStr>) -> bool {
    let archive =
        fs::File::open(zip).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    let name = Path::new(zip.file_name().unwrap_or_default());
    let is_named = TESTS_ARCHIVE.is_match(&name.to_string_lossy());
    let Some(mut archive) = archive else { return is_named || has_role(&name.with_extension("")) };
    let count = archive.len();
    let name = |at| {
        Some(String::from_utf8_lossy(archive.by_index_raw(at).ok()?.name_raw()).replace('\\', "/"))
    };
    let names: Vec<_> =
        (0..count).filter_map(name).filter(|it| !it.ends_with('/')).map(PathBuf::from).collect();
    let is_other = |it: &PathBuf| {
        has_role(it) && !is_hidden(it) && !it.file_name().is_some_and(|name| taken.contains(name))
    };
    names.iter().any(is_other) && (is_named || names.iter().all(|it| Language::of(it).is_none()))
}
