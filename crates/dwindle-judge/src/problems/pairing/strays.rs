//! Files that may be tests though they are not paired, and tests that may be other files.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::{File, NUMBER, Pair, Role, has_role, is_numbered, may_be_test};
use crate::archive::is_archive;
use crate::build::Language;
use crate::files::{has_extension, is_hidden};
use crate::{Error, Result, text};

/// The extensions of notes, statements and what tools leave behind.
const ASIDES: [&str; 13] = [
    "bak",
    "desc",
    "err",
    "h",
    "hint",
    "html",
    "interaction",
    "log",
    "md",
    "my",
    "sh",
    "tex",
    "yaml",
];

patterns! {
    // As in `testin2`, where it is no word of its own.
    JOINED_WORD = r"(?:in|out)(?:put)?|ans";
    // As in `q1` and `a1`.
    LETTER_BEFORE_NUMBER = r"(^|[/\\])[a-z](\d+)$";
    // These are too common to say what a file is, but may mark the right answer beside an output.
    RIVAL_WORD = r"(?i)(?:^|[^a-z])(?:cor|exp|gold|golden|good|key|ref|reference|res|result|right|solution|std|true)(?:[^a-z]|$)";
    TESTS_ARCHIVE = r"(?i)(?:^|[^a-z])(?:test)?(?:data|tests?|cases|数据)(?:\.[a-z\d]+)+$";
    NUMBERS = r"^[\d,.;-]*\d$";
}

/// The archives and numbered files that are in no pair. It fails unless it is clear which files are
/// the tests. All paths are from `start`.
pub fn unused(
    start: &Path,
    mut paths: Vec<PathBuf>,
    pairs: &[Pair],
    show: impl Fn(&Path) -> String,
) -> Result<Vec<PathBuf>> {
    let used: HashSet<_> =
        pairs.iter().flat_map(|(input, answer)| answer.iter().chain([input])).collect();
    paths.retain(|it| !used.contains(it) && Language::of(it).is_none());
    let texts: Vec<_> =
        paths.iter().filter(|it| is_text(&start.join(it))).map(PathBuf::as_path).collect();
    let is_data = |path: &Path| is_data(&start.join(path));
    let unanswered = pairs.iter().filter(|(_, answer)| answer.is_none()).map(|(input, _)| &**input);
    let numbered: Vec<_> =
        unanswered.clone().chain(texts.iter().copied().filter(|it| is_numbered(it))).collect();
    let mut answers = pairs.iter().filter_map(|(_, answer)| answer.as_deref());
    let rivals: Vec<_> =
        texts.iter().filter(|it| RIVAL_WORD.is_match(&it.to_string_lossy())).collect();
    let with_rival = |answer| Some([answer, **rivals.iter().find(|it| is_rival(answer, it))?]);
    let taken: HashSet<_> = used.iter().filter_map(|it| it.file_name()).collect();

    let rename = "call each test's files NAME.in and NAME.ans, and move the others away";
    let (why, help) = if let Some(files) =
        lookalikes(&numbered).or_else(|| neighbours(&texts, is_data))
    {
        let [input, other] = files.map(&show);
        (
            format!(
                "{input} and {other} may be a test and its answer, and would not be used as one"
            ),
            rename,
        )
    } else if let Some(files) = answers.find_map(with_rival) {
        let [answer, other] = files.map(&show);
        (format!("it is unclear whether {answer} or {other} is the answer"), rename)
    } else if let Some(input) = unanswered.clone().find(|it| is_input_by_chance(it) && !is_data(it))
    {
        (format!("it is unclear whether {} is a test", show(input)), rename)
    } else if let Some(zip) =
        paths.iter().find(|it| is_archive(it) && has_other_tests(&start.join(it), &taken))
    {
        (
            format!("the tests in {} would be left out", show(zip)),
            "unpack it there, give it as the problem, or move it away",
        )
    } else {
        paths.retain(|it| is_archive(it) || is_numbered(it));
        return Ok(paths);
    };
    Err(Error::system(why).help(help))
}

/// Two of these files that look like an input and its answer, though no word says which is which.
/// None of them has a partner yet.
fn lookalikes<'a>(paths: &[&'a Path]) -> Option<[&'a Path; 2]> {
    let mut tests = BTreeMap::<_, Vec<_>>::new();
    for &path in paths {
        let stem = path.with_extension("").to_string_lossy().to_lowercase();
        let stem = LETTER_BEFORE_NUMBER.replace(&stem, "$1$2");
        tests.entry(JOINED_WORD.replace_all(&stem, "").into_owned()).or_default().push(path);
    }
    let may_be_input = |path: &Path| {
        let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
        may_be_test(path) || stem.iter().all(u8::is_ascii_digit)
    };
    let is_output = |path: &&Path| File::of(path).role == Some(Role::Answer);
    tests.into_values().filter(|files| !files.iter().any(is_output)).find_map(|files| {
        let input = *files.iter().find(|it| may_be_input(it))?;
        Some([input, *files.iter().find(|&&it| it != input)?])
    })
}

/// The same for files whose names differ more: two in one folder, or two of one name. Each is called
/// like a test's file or `is_data`, or else their names show that they belong together.
fn neighbours<'a>(paths: &[&'a Path], is_data: impl Fn(&Path) -> bool) -> Option<[&'a Path; 2]> {
    let files = paths.iter().filter(|it| !has_extension(it, &ASIDES));
    let files: Vec<_> = files.map(|it| (File::of(it), has_role(it) || is_data(it))).collect();
    let stem = |file: &File| format!("{}_", file.path.with_extension("").display());
    files.iter().find_map(|(input, is_likely)| {
        let is_likely = *is_likely && input.role != Some(Role::Answer);
        let has_word = input.role.is_some() && input.may_be_input();
        let is_answer = |(other, is_too): &&(File, bool)| {
            let is_near = input.path.parent() == other.path.parent()
                || input.path.file_name() == other.path.file_name();
            is_likely && (*is_too && is_near || stem(other).starts_with(&stem(input)))
                || has_word && other.role.is_some() && input.key == other.key
        };
        let mut others =
            files.iter().filter(|(it, _)| it.path != input.path && it.role != Some(Role::Input));
        Some([input.path, others.find(is_answer)?.0.path])
    })
}

/// Whether only one of several words in its name says that it is an input, as in `input_format.txt`.
fn is_input_by_chance(path: &Path) -> bool {
    let file = File::of(path);
    !file.is_plain_input && file.name_key.iter().any(|word| !NUMBER.is_match(word))
}

/// Whether `other`, which has a rival's word, may be the real answer, and `answer` only some program's output.
fn is_rival(answer: &Path, other: &Path) -> bool {
    let [ours, theirs] = [answer, other].map(Path::to_string_lossy);
    let numbers = |text| NUMBER.find_iter(text).map(|it| it.as_str()).collect::<Vec<_>>();
    !RIVAL_WORD.is_match(&ours)
        && numbers(&ours) == numbers(&theirs)
        && (is_numbered(answer) || answer.file_stem() == other.file_stem())
        && File::of(answer).answer_words() == 0
}

/// A picture may lie beside a test, under its name.
fn is_text(path: &Path) -> bool {
    !text::read_start(path, 1024).is_ok_and(|start| start.contains(&0))
}

/// It starts with a number, or is a single word. Notes and statements do neither.
fn is_data(path: &Path) -> bool {
    let start = text::read_start(path, 1024).unwrap_or_default();
    let mut words = text::words(&start);
    words.next().is_some_and(|first| {
        NUMBERS.is_match(&String::from_utf8_lossy(first)) || words.next().is_none()
    })
}

/// Unless its name says otherwise, one with sources is taken for a class, whose inputs are the
/// students' own. Of an archive that we do not open, we have only the name.
fn has_other_tests(zip: &Path, taken: &HashSet<&OsStr>) -> bool {
    let archive =
        fs::File::open(zip).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    let is_named = TESTS_ARCHIVE.is_match(&zip.file_name().unwrap_or_default().to_string_lossy());
    let Some(mut archive) = archive else { return is_named };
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
