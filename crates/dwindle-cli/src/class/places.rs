//! Keeping the teacher's files and the class's apart.

use std::collections::HashSet;
use std::fmt::Arguments;
use std::path::{self, Path, PathBuf};

use dwindle_judge::build::Language;
use dwindle_judge::problems::Settings;
use same_file::is_same_file;
use walkdir::{DirEntry, WalkDir};

use super::choice;
use crate::failure::Failure;
use crate::io;

/// There it could replace a student's file, and would pass for a student next time.
pub fn refuse_within_class(flag: &str, written: &Path, paths: &[PathBuf]) -> Result<(), Failure> {
    let Some(class) = holder(written, paths).filter(|_| !io::is_standard(written)) else {
        return Ok(());
    };
    let why = format!("{flag} is inside {}, where it would pass for a student", class.display());
    Err(Failure::usage(why).help("name a place beside it"))
}

/// Students leave their own inputs and outputs beside their sources, and so does a run by hand.
pub fn refuse_leftover_tests(settings: &Settings, paths: &[PathBuf]) -> Result<(), Failure> {
    let refuse = |test: &Path, why: Arguments| {
        let why = format!("the test {} {why}", test.display());
        Err(Failure::usage(why).help(format_args!(
            "pass --exclude {}, or keep the tests in a folder of their own and give that",
            settings.root.as_ref().map_or(test, |root| root.within(test)).display()
        )))
    };
    let root = settings.root.as_ref().filter(|root| !root.is_package());
    let mut subfolders = HashSet::new();
    for test in settings.test_files() {
        if let Some(class) = holder(test, paths) {
            return refuse(
                test,
                format_args!("is inside {}, so it may be a student's", class.display()),
            );
        }
        let Some(root) = root else { continue };
        let path = root.within(test);
        let top = root.join(path.iter().next().unwrap_or_default());
        if settings.stored.len() > 1 && is_scratch(path, settings) {
            return refuse(test, format_args!("may be left from a run by hand"));
        } else if subfolders.insert(top.clone()) && is_class(&top, settings) {
            let class = root.show(&top);
            return refuse(
                test,
                format_args!("is among the sources in {class}, so it may be a student's"),
            );
        }
    }
    Ok(())
}

/// Whether a program would read this file, if it was run in the problem's folder.
fn is_scratch(path: &Path, settings: &Settings) -> bool {
    let named = settings.files.iter().map(|files| &*files.input);
    named.chain(["in.txt", "input.txt"]).any(|name| path == Path::new(name))
}

/// Tests may have a solution beside them, and the programs that make and check them.
fn is_class(folder: &Path, settings: &Settings) -> bool {
    let is_solution = |path: &PathBuf| {
        Language::of(path).is_some()
            && !choice::is_aid(path)
            && !settings.programs().any(|it| is_same_file(it, path).unwrap_or(false))
    };
    let paths = WalkDir::new(folder).into_iter().flatten().map(DirEntry::into_path);
    paths.filter(is_solution).nth(1).is_some()
}

/// With its file name forgotten, `-o class/*` names the first student's work, whatever that is.
pub fn refuse_handed_in(
    output: &Path,
    paths: &[PathBuf],
    are_marks: fn(&Path) -> bool,
) -> Result<(), Failure> {
    let is_beside = |path: &PathBuf| path.parent() == output.parent();
    let is_a_table = output.extension().is_some_and(|it| it == "csv" || it == "json");
    if is_a_table || !io::is_lasting_file(output) || !paths.iter().any(is_beside) {
        return Ok(());
    }
    if output.metadata().is_ok_and(|it| it.len() == 0) || are_marks(output) {
        return Ok(());
    }
    let why = format!(
        "{} lies among the students' files and holds no marks, so it is not replaced",
        output.display()
    );
    Err(Failure::usage(why).help("name another file to write to"))
}

pub fn is_handed_in(file: &Path, paths: &[PathBuf]) -> bool {
    holder(file, paths).is_some() || paths.iter().any(|it| is_same_file(it, file).unwrap_or(false))
}

/// The one of the class's folders that the path is in.
fn holder<'a>(path: &Path, paths: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let place = path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
    let folders = || place.ancestors().filter(|above| above.is_dir());
    paths.iter().find(|class| {
        class.is_dir() && folders().any(|it| is_same_file(it, class).unwrap_or(false))
    })
}
