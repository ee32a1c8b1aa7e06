//! A folder that has the name of a built-in problem.

use std::path::Path;

use dwindle_judge::problems::{OWN_FILE, Root, Settings, has_role};
use dwindle_judge::text;
use dwindle_kit::problem::Problem;
use walkdir::WalkDir;

use crate::failure::Failure;
use crate::io::Input;

/// The name means our problem, unless such a folder shows that the user may have meant another.
/// Gives a note if it holds tests of ours.
pub fn refuse(problem: &Problem) -> Result<Option<String>, Failure> {
    let (name, mut settings) = (problem.name, Settings::default());
    let folder = Path::new(name);
    let has_tests = || {
        let mut entries = WalkDir::new(folder).into_iter().flatten();
        entries.any(|it| it.file_type().is_file() && has_role(it.path()))
    };
    if !folder.is_dir() {
        return Ok(None);
    }
    // One that holds only solutions cannot be read as a problem either.
    let is_unreadable = settings.read_folder(Root::of_folder(folder)).is_err() && has_tests();
    let first = settings.stored.first();
    if is_unreadable
        || folder.join(OWN_FILE).is_file()
        || first.is_some_and(|test| !is_ours(problem, &test.input, test.answer.as_deref()))
    {
        let refusal = Failure::usage(format_args!(
            "{name} is built in, but the folder {name} holds another problem"
        ));
        return Err(
            refusal.help(format!("write ./{name} for the folder, or rename it to use ours"))
        );
    }
    Ok(first.map(|_| format!("{name} is built in, so the tests in ./{name} are not used")))
}

fn is_ours(problem: &Problem, input: &Path, answer: Option<&Path>) -> bool {
    let Ok(solved) = Input::open(Some(input)).and_then(|it| it.solve(problem)) else {
        return false;
    };
    let [_, ours] = solved.texts();
    answer.is_none_or(|it| {
        text::read(it).is_ok_and(|it| text::words(&it).eq(text::words(ours.as_bytes())))
    })
}
