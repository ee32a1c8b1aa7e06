//! Which of a student's sources is the program.

use std::collections::HashSet;
use std::path::Path;

use dwindle_judge::archive::is_archive;
use dwindle_judge::build::{Kind, Language, Source, is_header};
use dwindle_judge::files::{is_document, is_in_other_language};
use dwindle_judge::problems::has_role;
use dwindle_judge::text;
use dwindle_notation::patterns;

/// So many bytes of a file show whether it is a source.
const START: u64 = 1 << 16;

patterns! {
    CALL = r"\w[ !]*\(";
    IMPORT = r"\b(?:import|from)\b[^;\n]*|\binclude\b[^<\n]*|\bmod\s+\w+\s*;|(?i)\buses\b[^;]*|\{\$i\b.*";
    CODE = r"(?m)^\s*(?:#include|def \w+\(|print\(|fn main\(|public static void main)|\binput\(\)";
    VERSION = r"^(?:[^a-z]|v\d|copy|final|fixed|new)";
    AID = r"^[^a-z]*(?:baoli|bf|brute|check|gen|make|naive|slow|stress|test|valid)";
}

/// The only source, or the only one named after the problem, or the `main` among its modules.
/// `stems` are the problem's names. Beside a rival that we cannot judge, only those show that a
/// source is the one.
pub fn choose<'a>(sources: &[&'a Path], stems: &[String], has_rival: bool) -> Option<&'a Path> {
    let called = |stems: &[String]| -> Vec<_> {
        sources.iter().copied().filter(|path| is_called(path, stems)).collect()
    };
    // An editor leaves a `main` in each new project, which uses none of the student's files.
    let has_modules = |main: &Path| {
        !matches!(kind(main), Some(Kind::C | Kind::Cpp))
            && sources.iter().all(|other| kind(other) == kind(main))
            && sources.iter().any(|other| uses(main, other))
    };
    match (sources, &called(stems)[..], &called(&["main".into()])[..]) {
        (&[only], ..) if !has_rival => Some(only),
        (_, &[named], mains) => {
            let may_be_the_program = |other: &&Path| {
                let is_above =
                    || mains.contains(other) || uses(other, named) && !uses(named, other);
                is_version_of(other, named) && !uses(named, other)
                    || *other != named && kind(other) == kind(named) && is_above()
            };
            (!sources.iter().any(may_be_the_program)).then_some(named)
        }
        (_, [], &[main]) if !has_rival => has_modules(main).then_some(main),
        _ => None,
    }
}

pub fn is_called(path: &Path, stems: &[String]) -> bool {
    path.file_stem().is_some_and(|own| stems.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether this is no test, and is named after the problem with any ending, as `sum.ccp` is.
pub fn is_namesake(path: &Path, stems: &[String]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let start = name.trim_start_matches('.').split('.').next().unwrap_or_default();
    is_called(start.as_ref(), stems) && !has_role(name.as_ref().as_ref())
}

/// Whether this is no source that we can judge, but may hold the solution, as `sum.cpp.txt` may.
pub fn may_be_work(path: &Path, stems: &[String]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let bare = name.strip_suffix(".txt").unwrap_or(&name);
    bare != name && Language::of(bare.as_ref()).is_some()
        || stems.iter().any(|stem| stem.to_lowercase() == bare)
            && reads_as(path, |it| CALL.is_match(it))
        || is_in_other_language(path)
        || is_archive(path)
}

/// Whether this is a program under any name that is no source's, such as `solution.txt`. A report may quote one.
pub fn holds_code(path: &Path) -> bool {
    kind(path).is_none()
        && !is_document(path)
        && !(path.extension().is_some() && is_header(path))
        && reads_as(path, |it| CODE.is_match(it))
}

/// Whether it is named as a program that helps to test a solution.
pub fn is_aid(path: &Path) -> bool {
    AID.is_match(&path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase())
}

/// A built program or an input may have such a name too.
fn reads_as(path: &Path, is_code: fn(&str) -> bool) -> bool {
    let is_code = |text: Vec<u8>| !text.contains(&0) && is_code(&String::from_utf8_lossy(&text));
    path.is_file() && !path.is_symlink() && text::read_start(path, START).map_or(true, is_code)
}

fn kind(path: &Path) -> Option<Kind> {
    Language::of(path).map(|language| language.kind)
}

/// Such as `sum (1).py` of `sum.py`, but not `sum_brute.py`.
fn is_version_of(other: &Path, named: &Path) -> bool {
    let [other, named] = [other, named]
        .map(|it| it.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
    other.strip_prefix(&named).is_some_and(|rest| VERSION.is_match(rest) && !AID.is_match(rest))
}

/// Whether one source names another, or its folder, as a module.
fn uses(user: &Path, module: &Path) -> bool {
    let (modules, module_path) =
        (Source::read(user).map(|it| modules(&it)), module.with_extension(""));
    let depth = if module.parent() == user.parent() { 1 } else { 2 };
    let mut names = module_path.iter().rev().take(depth).map(|it| it.to_string_lossy());
    user != module
        && modules.is_ok_and(|modules| names.any(|it| modules.contains(&it.to_lowercase())))
}

/// Tells the files that a source names: as a module, or in quotes. The student's own tests are no
/// part of it. Windows and macOS ignore letter case in a file's name.
pub fn is_part_of(source: &Source) -> impl Fn(&Path) -> bool {
    let (modules, text) = (modules(source), String::from_utf8_lossy(&source.text).to_lowercase());
    move |path| {
        let [name, stem] =
            [path.file_name(), path.file_stem()].map(|it| it.unwrap_or_default().to_string_lossy());
        let is_quoted = ['"', '\''].iter().any(|quote| {
            [*quote, '/']
                .iter()
                .any(|start| text.contains(&format!("{start}{}{quote}", name.to_lowercase())))
        });
        let is_module = modules.contains(&stem.to_lowercase())
            && (path.is_dir() || is_header(path) || kind(path) == Some(source.language.kind));
        let is_library = source.language.kind == Kind::Java && name.ends_with(".jar");
        path.file_name() != source.path.file_name()
            && !["include", "main", "Main", "src"].contains(&&*stem)
            && (is_module
                || is_library
                || is_quoted && !path.is_dir() && !has_role(name.as_ref().as_ref()))
    }
}

/// The words that may name its modules, in lower case, as Pascal ignores it. In Java any word may be a class.
fn modules(source: &Source) -> HashSet<String> {
    let text = String::from_utf8_lossy(&source.text);
    let parts = match source.language.kind {
        Kind::Java => vec![&*text],
        _ => IMPORT.find_iter(&text).map(|it| it.as_str()).collect(),
    };
    let words = parts.iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(str::to_lowercase).collect()
}
