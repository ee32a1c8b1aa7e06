//! Canvas puts every student's files in one folder, and says in each name whose it is.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use dwindle_notation::patterns;

patterns! {
    // The student's name and id, and the file's id and name. A text or a link has neither of those two.
    NAME = r"(?i)^(?:(?:late_)?(anon)_([a-z\d]+)|(.+?)(?:_late)?_(\d+))_(?:\d+_(.+)|((?:text|link)\.html))$";
    // It adds a number if the student has uploaded a file of that name before.
    REPEAT = r"-\d+(\.\w+)$";
}

/// A file, and the name that its author gave it.
pub type Upload = (PathBuf, String);

/// Takes the files that have such names, and gives them by student.
pub fn take_students(entries: &mut Vec<PathBuf>) -> BTreeMap<String, Vec<Upload>> {
    let mut students = BTreeMap::<_, Vec<Upload>>::new();
    if !has_names_of_people(entries) {
        return students;
    }
    entries.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(found) = NAME.captures(&name).filter(|_| path.is_file() && !path.is_symlink())
        else {
            return true;
        };
        let parts: Vec<_> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
        students.entry(parts[..2].join("_")).or_default().push((path.clone(), parts[2].into()));
        false
    });
    for uploads in students.values_mut() {
        let firsts: Vec<_> =
            uploads.iter().map(|(_, name)| REPEAT.replace(name, "$1").into_owned()).collect();
        for ((path, name), first) in uploads.iter_mut().zip(&firsts) {
            let is_unique =
                firsts.iter().filter(|other| other.eq_ignore_ascii_case(first)).count() == 1;
            *name = if is_unique {
                first.clone()
            } else {
                path.file_name().unwrap_or_default().display().to_string()
            };
        }
    }
    students
}

/// If all start alike, as `cs_101_1001_sum.py` and `cs_101_1002_sum.py` do, that is a course's name.
/// Nor do two people have one id, as `g7_1_01_sum.py` and `g8_1_01_sum.py` would.
fn has_names_of_people(entries: &[PathBuf]) -> bool {
    let person = |path: &PathBuf| {
        let name = path.file_name()?.to_string_lossy();
        let found = NAME.captures(&name)?;
        let part = |at| Some(found.get(2).or(found.get(at))?.as_str().to_owned());
        part(3).zip(part(4))
    };
    let people: HashSet<_> = entries.iter().filter_map(person).collect();
    let (names, ids): (HashSet<_>, HashSet<_>) = people.iter().cloned().unzip();
    names.len() > 1 && ids.len() == people.len()
}
