//! Canvas, Blackboard, Brightspace and Moodle put every student's files in one folder, and say in each name whose it is.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use dwindle_notation::patterns;

patterns! {
    // The student's name and id, and the file's id and name. A text or a link has neither of those two.
    CANVAS = r"(?i)^(?:(?:late_)?(anon)_([a-z\d]+)|(.+?)(?:_late)?_(\d+))_(?:\d{3,}_(.+)|((?:text|link)\.html))$";
    // It adds a number if the student has uploaded a file of that name before.
    REPEAT = r"-\d+(\.\w+)$";
    YEAR_OR_FORM = r"^(?:20)?\d\d?$";
    // The assignment with the student, and the file's name. A receipt has only an extension.
    BLACKBOARD = r"^(.+)_attempt_\d{4}(?:-\d\d){5}(?:_(.+)|(\.txt))$";
    // Two ids with the student's name, and the file's name. The time between them is in the course's language.
    BRIGHTSPACE = r"^(\d+-\d+ - .+?) ?- [^-]*\b20\d\d\b[^-]* - (.+)$";
    ATTEMPT = r"_attempt_\d{4}(?:-\d\d){5}|- [^-]*\b20\d\d\b[^-]* - ";
    // The student's name and id, and the file's name.
    MOODLE = r"^(.+?_\d+)_assignsubmission_[a-z]+_(.+)$";
    // It may also give each student a folder for their files, and one for their text or comments.
    MOODLE_FOLDER = r"^(.+_\d+_assignsubmission_)([a-z]+)(_?)$";
}

/// A file, and the name that its author gave it.
pub type Upload = (PathBuf, String);

/// Takes the files that have such names, and gives them by student.
pub fn take_students(entries: &mut Vec<PathBuf>) -> BTreeMap<String, Vec<Upload>> {
    let mut students = BTreeMap::<_, Vec<Upload>>::new();
    let is_canvas = has_names_of_people(entries);
    entries.retain(|path| !is_beside_files(path));
    entries.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let found = ([&BLACKBOARD, &BRIGHTSPACE, &MOODLE].iter().find_map(|it| it.captures(&name)))
            .or_else(|| CANVAS.captures(&name).filter(|_| is_canvas));
        let Some(found) = found.filter(|_| path.is_file() && !path.is_symlink()) else {
            return true;
        };
        let mut parts: Vec<_> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
        let own_name = parts.pop().filter(|&it| it != ".txt").unwrap_or(&name);
        let own_name = if is_canvas { REPEAT.replace(own_name, "$1") } else { own_name.into() };
        students.entry(parts.join("_")).or_default().push((path.clone(), own_name.into()));
        false
    });
    // If work was handed in twice, no one program is shown, so no file gets its own name back.
    for uploads in students.values_mut() {
        let names: HashSet<_> = uploads.iter().map(|(_, name)| name.to_lowercase()).collect();
        let attempt =
            |path: &Path| Some(ATTEMPT.find(path.file_name()?.to_str()?)?.as_str().to_owned());
        let attempts: HashSet<_> = uploads.iter().map(|(path, _)| attempt(path)).collect();
        if names.len() < uploads.len() || attempts.len() > 1 {
            for (path, name) in uploads {
                *name = path.file_name().unwrap_or_default().display().to_string();
            }
        }
    }
    students
}

/// Whether this is a folder of Moodle's for a student who has one with files too.
fn is_beside_files(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let files = MOODLE_FOLDER.replace(&name, "${1}file$3");
    files != name && path.with_file_name(&*files).is_dir()
}

/// If all start alike, as `cs_101_1001_sum.py` and `cs_101_1002_sum.py` do, that is a course's name.
/// Nor do two people have one id, as `g7_1_01_sum.py` and `g8_1_01_sum.py` would, and ids are not
/// all years or forms.
fn has_names_of_people(entries: &[PathBuf]) -> bool {
    let person = |path: &PathBuf| {
        let name = path.file_name()?.to_string_lossy();
        let found = CANVAS.captures(&name)?;
        let part = |at| Some(found.get(2).or(found.get(at))?.as_str().to_owned());
        part(3).zip(part(4))
    };
    let people: HashSet<_> = entries.iter().filter_map(person).collect();
    let (names, ids): (HashSet<_>, HashSet<_>) = people.iter().cloned().unzip();
    names.len() > 1 && ids.len() == people.len() && !ids.iter().all(|id| YEAR_OR_FORM.is_match(id))
}
