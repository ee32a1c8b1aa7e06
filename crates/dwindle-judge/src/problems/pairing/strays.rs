//! Files that are in no test, and are not plainly something else.
//!
//! We list what a file may be other than a test, and not how a test may be misnamed. So a name that
//! nobody foresaw stops the run, and never loses a test.

use std::collections::HashSet;
use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipResult;

use super::{File, NUMBER, Pair};
use crate::archive::is_archive;
use crate::build::{Language, is_header};
use crate::files::{has_extension, is_document, is_hidden, is_in_other_language};
use crate::text;

/// Cargo, Python and CMake leave one of these in a folder that they fill.
const TOOL_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];

/// So many bytes show whether a file is a text.
const START: u64 = 1024;

patterns! {
    BACKUP = r"(?i)(?:~|\.bak|\.orig)$";
    NOTES = r"(?i)^(?:readme|licen[cs]e|copying|changelog|notes?|statement|todo|题目|题面|题解|说明)[^.\d]*(?:\.txt)?$";
    PROJECT = r"(?i)^(?:makefile|dockerfile|cmakelists\.txt|requirements\.txt)$|\.(?:cbp|ctd|depend|dev|err|iml|ini|layout|lock|log|lp[is]|plist|sln|toml|v\w+proj.*|viva|win|xml|ya?ml)$";
    TRUSTED = r"(?i)std|ref|right|true|brute|baoli|^bf";
    RULES = r"(?i)config|setting|limit|score|scoring|point|weight|subtask|group|分值|子任务|^(?:conf|problem|task|testdata)\b.*\.(?:ini|toml|xml|ya?ml)$";
    SCRIPT = r"(?i)\.(?:bat|cmd|ps1|sh)$";
}

#[derive(Clone)]
pub struct Stray {
    pub path: PathBuf,
    /// Even with no other stray, it may be a test that is lost, another answer to one, or rules for them.
    is_suspect: bool,
}

/// The paths, and those in the pairs, start at `folder`.
pub fn strays(folder: &Path, paths: &[PathBuf], pairs: &[Pair]) -> Vec<Stray> {
    let start = Path::new(".").join(folder);
    let used: HashSet<_> =
        pairs.iter().flat_map(|(input, answer)| answer.iter().chain([input])).collect();
    let tests: HashSet<_> = pairs.iter().map(|(input, _)| File::of(input).name_key).collect();
    // Beside an answer such as `1.ans`, a `1.out` is only some program's output.
    let answers = pairs.iter().filter_map(|(_, answer)| answer.as_deref()).map(File::of);
    let settled: HashSet<_> =
        answers.filter(|it| it.answer_words() > 0).map(|it| it.name_key).collect();

    let is_stray = |name: &&PathBuf| {
        let (file, path) = (File::of(name), start.join(name));
        if used.contains(name) || is_in_tool_folder(&start, name) {
            return false;
        } else if is_archive(name) {
            let files = Vec::from_iter(paths.iter().map(|it| start.join(it)));
            return holds_other_texts(&path, &files).unwrap_or(true);
        }
        let is_spare = file.is_clear_output() && settled.contains(&file.name_key);
        !is_spare
            && !is_aside(name)
            && !is_header(&path)
            && text::read_start(&path, START).map_or(true, |it| is_text(&it))
    };
    // To compare two programs by hand, one writes `data.out` and the other `std.out`.
    let has_no_number = |key: &Vec<String>| !key.iter().any(|word| NUMBER.is_match(word));
    let has_scratch = tests.iter().any(|it| has_no_number(it) && !settled.contains(it));
    let is_suspect = |name: &Path| {
        let file = File::of(name);
        let is_trusted =
            file.answer_words() > 0 || file.name_key.iter().any(|it| TRUSTED.is_match(it));
        is_archive(name)
            || may_hold_rules(&name.file_name().unwrap_or_default().to_string_lossy())
            || has_scratch && is_trusted
            || !has_no_number(&file.name_key)
            || file.has_input_word() && !file.key.is_empty()
            || tests.iter().any(|test| test.iter().all(|word| file.name_key.contains(word)))
    };
    let stray = |name: &PathBuf| Stray { path: folder.join(name), is_suspect: is_suspect(name) };
    paths.iter().filter(is_stray).map(stray).collect()
}

impl Stray {
    /// A test takes an input and an answer, so one text cannot be both, and nor can outputs alone.
    pub fn are_harmless(strays: &[Self]) -> bool {
        !strays.iter().any(|it| it.is_suspect)
            && (strays.len() < 2 || strays.iter().all(|it| has_extension(&it.path, &["out"])))
    }
}

/// Whether it is called like a backup, a program, a document or a project's file. An input such as
/// `in/1.xml` or `sum.in.c` is none of those.
fn is_aside(name: &Path) -> bool {
    let own = name.file_name().unwrap_or_default().to_string_lossy();
    let is_known = Language::of(name).is_some()
        || is_in_other_language(name)
        || name.extension().is_some() && is_header(name)
        || is_document(name)
        || [&NOTES, &SCRIPT, &PROJECT].iter().any(|it| it.is_match(&own));
    BACKUP.is_match(&own) || is_known && !File::of(&name.with_extension("")).is_clear_input()
}

/// Whether a file of this name may give limits or points.
pub fn may_hold_rules(name: &str) -> bool {
    RULES.is_match(name)
}

/// `name` starts at `start`.
pub fn is_in_tool_folder(start: &Path, name: &Path) -> bool {
    let mut folders = name.ancestors().skip(1).take(name.iter().count() - 1);
    folders.any(|folder| TOOL_MARKS.iter().any(|mark| start.join(folder).join(mark).exists()))
}

/// An empty file holds nothing to lose.
fn is_text(start: &[u8]) -> bool {
    !start.is_empty() && !start.contains(&0)
}

/// Whether the zip file has a text that is no aside, and no copy of one of these files.
fn holds_other_texts(zip: &Path, files: &[PathBuf]) -> ZipResult<bool> {
    let mut archive = ZipArchive::new(BufReader::new(fs::File::open(zip)?))?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = PathBuf::from(String::from_utf8_lossy(entry.name_raw()).replace('\\', "/"));
        if name.ancestors().any(is_hidden) || is_aside(&name) {
            continue;
        }
        let size = entry.size();
        let is_alike = |it: &&PathBuf| {
            it.file_name() == name.file_name() && it.metadata().is_ok_and(|it| it.len() == size)
        };
        let (alike, mut bytes) = (Vec::from_iter(files.iter().filter(is_alike)), Vec::new());
        entry.by_ref().take(if alike.is_empty() { START } else { size }).read_to_end(&mut bytes)?;
        let is_copy = alike.iter().any(|it| fs::read(it).is_ok_and(|it| it == bytes));
        if !is_copy && is_text(&text::decode(&*bytes)?) {
            return Ok(true);
        }
    }
    Ok(false)
}
