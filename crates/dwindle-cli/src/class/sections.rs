//! A class may be kept in sections, and the folder of one looks much like a student's.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use dwindle_judge::Error;
use dwindle_judge::build::{Language, Source};

use super::{Student, Submission, choice, entries, is_tool_folder, shared_names};

/// Takes the score from each of one class's students who may really be a section.
pub fn doubt(students: &mut [Student], stems: &[String]) {
    // A section of one shows only by those beside it, which hold at least a person for each other.
    let crowds: Vec<_> = students.iter().filter_map(|student| crowd(student, stems)).collect();
    let people: HashSet<_> = crowds.iter().flatten().map(|it| it.file_name()).collect();
    let has_sections = !crowds.is_empty() && people.len() >= students.len() - crowds.len();

    for Student { name, submission, .. } in students.iter_mut().filter(|it| it.folder.is_some()) {
        let help = format!(
            "if {name} is a section, give each section as a PATH, as in `dwindle grade PROBLEM class/*`"
        );
        let why = match submission {
            Submission::Source(source, _) if is_shared(source, stems) => {
                format!(
                    "{} may be only one student's, since other work lies beside its folder",
                    source.name
                )
            }
            Submission::Source(source, _) if has_sections && !is_plain(source, stems) => {
                format!(
                    "{} may be only one student's, since the class seems to be in sections",
                    source.name
                )
            }
            Submission::Several(files) => {
                *files += &format!("; {help}");
                continue;
            }
            Submission::NoSource(_) if has_sections => "the class seems to be in sections".into(),
            _ => continue,
        };
        let help = format!("{help}; if it is one student, give their source as a PATH");
        *submission = Submission::Unreadable(Error::system(why).help(help));
    }
}

/// Whatever in a section would be a student. An archive beside its own folder is only a copy.
pub fn members(folder: &Path, stems: &[String]) -> Vec<PathBuf> {
    let mut members = entries(folder).unwrap_or_default();
    members.retain(|it| match it.is_dir() {
        true => !it.is_symlink() && !it.file_name().is_some_and(is_tool_folder),
        false => {
            Language::of(it).is_some()
                || choice::may_be_work(it, stems) && !it.with_extension("").is_dir()
        }
    });
    members
}

/// The members of a folder that gives no one program, if all of them could be people.
fn crowd(student: &Student, stems: &[String]) -> Option<Vec<PathBuf>> {
    if student.source().is_some_and(|source| !is_shared(source, stems)) {
        return None;
    }
    let mut found = members(student.folder.as_ref()?, stems);
    while let [only] = &found[..]
        && only.is_dir()
    {
        found = members(only, stems);
    }
    (found.len() > 1 && found.iter().all(|it| may_be_person(it, stems))).then_some(found)
}

/// Whether a folder on the way to the source could be one student's among others.
fn is_shared(source: &Source, stems: &[String]) -> bool {
    let mut folders =
        source.path.ancestors().skip(1).take_while(|&it| Some(it) != source.own_folder.as_deref());
    folders.any(|it| {
        may_be_person(it, stems) && it.parent().is_some_and(|above| members(above, stems).len() > 1)
    })
}

/// Such as `ann/sum.cpp` alone, where only the folder can name the student.
fn is_plain(source: &Source, stems: &[String]) -> bool {
    let members = source.own_folder.as_ref().map(|folder| members(folder, stems));
    matches!(members.as_deref(), Some([only]) if !may_be_person(only, stems))
}

fn may_be_person(path: &Path, stems: &[String]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !shared_names(stems)
        .any(|it| name.split('.').next().is_some_and(|own| own.eq_ignore_ascii_case(it)))
}
