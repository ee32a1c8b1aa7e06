//! Keeping the teacher's files and the class's apart.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use same_file::is_same_file;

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

/// Students leave their own inputs and outputs beside their sources.
pub fn refuse_students_test(test: &Path, paths: &[PathBuf]) -> Result<(), Failure> {
    let Some(class) = holder(test, paths) else { return Ok(()) };
    let why = format!(
        "the test {} is inside {}, so it may be a student's",
        test.display(),
        class.display()
    );
    Err(Failure::usage(why).help("keep the tests in a folder of their own"))
}

/// With its file name forgotten, `-o class/*` names the first student's work, whatever that is.
pub fn refuse_handed_in(
    output: &Path,
    paths: &[PathBuf],
    are_marks: fn(&[u8]) -> bool,
) -> Result<(), Failure> {
    let is_beside = |path: &PathBuf| path.parent() == output.parent();
    let is_a_table = output.extension().is_some_and(|it| it == "csv" || it == "json");
    if is_a_table || !io::is_lasting_file(output) || !paths.iter().any(is_beside) {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(output).and_then(|file| file.take(32).read_to_end(&mut start));
    if read.is_ok() && (start.is_empty() || are_marks(&start)) {
        return Ok(());
    }
    let why = format!(
        "{} lies among the students' files and holds no marks, so it is not replaced",
        output.display()
    );
    Err(Failure::usage(why).help("name another file to write to"))
}

/// The one of the class's folders that the path is in.
fn holder<'a>(path: &Path, paths: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let place = path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
    let folders = || place.ancestors().filter(|above| above.is_dir());
    paths.iter().find(|class| {
        class.is_dir() && folders().any(|it| is_same_file(it, class).unwrap_or(false))
    })
}
