//! A class as a teacher gets it: files, folders and zip files.

mod choice;
mod collector;
pub mod doubts;
pub mod places;
mod sections;
mod uploads;

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use dwindle_judge::archive::{Encoding, is_zip};
use dwindle_judge::build::{Language, Source, is_header};
use dwindle_judge::scratch::Scratch;
use dwindle_judge::{Error, Result};

use self::Submission::Unreadable;
use self::collector::Collector;
use self::doubts::Surroundings;

pub struct Class {
    pub students: Vec<Student>,
    /// The names of students who may really be a whole class.
    pub lone_folders: Vec<String>,
    /// Holds what was unpacked or copied.
    _scratch: Scratch,
}

pub struct Student {
    /// That of their file or folder.
    pub name: String,
    pub submission: Submission,
    /// Theirs, or what their zip file held.
    folder: Option<PathBuf>,
}

pub enum Submission {
    Source(Box<Source>, Surroundings),
    /// The names of the other files, if there are any.
    NoSource(Option<String>),
    /// Their names.
    Several(String),
    Unreadable(Error),
}

impl Class {
    pub fn collect(
        paths: &[PathBuf],
        stems: &[String],
        zip_encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let (scratch, mut students, mut lone_folders) = (Scratch::new()?, Vec::new(), Vec::new());
        let mut collector = Collector::new(stems, zip_encoding, scratch.path());
        for path in paths {
            if !path.is_dir() && !is_zip(path) {
                students.push(collector.student(path, path.display().to_string()));
                continue;
            }
            let is_work = |path: &Path| is_code(path) || is_zip(path);
            let mut entries = entries(&if path.is_dir() {
                path.clone()
            } else {
                collector.unpack(path, is_work)?
            })?;
            if let [only] = &entries[..]
                && only.is_dir()
                && !path.is_dir()
            {
                entries = self::entries(only)?;
            }
            if entries.is_empty() {
                let why = format!("{} holds no student's file or folder", path.display());
                return Err(Error::system(why));
            }
            // Students of two classes may have one name.
            let prefix = if paths.len() > 1 { path } else { Path::new("") };
            let name = |entry: &Path| {
                prefix.join(entry.file_name().unwrap_or_default()).display().to_string()
            };
            let is_work = |it: &&PathBuf| {
                it.is_dir()
                    || is_zip(it) && !it.with_extension("").is_dir()
                    || Language::of(it).is_some()
            };
            if let [only] = entries.iter().filter(is_work).collect::<Vec<_>>()[..]
                && only.is_dir()
            {
                lone_folders.push(name(only));
            }
            let first = students.len();
            for (student, uploads) in uploads::take_students(&mut entries) {
                let name = name(student.as_ref());
                let submission = collector.uploads(&uploads, &name).unwrap_or_else(Unreadable);
                students.push(Student { name, submission, folder: None });
            }
            students.extend(entries.iter().map(|entry| collector.member(entry, name(entry))));
            sections::doubt(&mut students[first..], stems);
            doubt_other_problems(&mut students[first..], stems);
        }
        Ok(Self { students, lone_folders, _scratch: scratch })
    }
}

impl Student {
    pub fn source(&self) -> Option<&Source> {
        match &self.submission {
            Submission::Source(source, _) => Some(source),
            _ => None,
        }
    }
}

/// A source may be for another problem, if classmates use its name or its folder's only for other work.
fn doubt_other_problems(students: &mut [Student], stems: &[String]) {
    let mut others = HashSet::new();
    for student in &*students {
        if let Submission::Source(source, surroundings) = &student.submission {
            let chosen = names(source);
            let theirs = surroundings.other_sources.iter().flat_map(names);
            others.extend(theirs.filter(|it| !chosen.contains(it)));
        }
    }
    for name in shared_names(stems) {
        others.remove(OsStr::new(&name.to_ascii_lowercase()));
    }
    for student in students {
        if let Submission::Source(source, surroundings) = &mut student.submission
            && !choice::is_called(&source.path, stems)
            && names(source).iter().any(|it| others.contains(it))
        {
            surroundings.doubt =
                Some(format!("it fails, and {} may be for another problem", source.name));
        }
    }
}

/// What any student may call a source or a folder for this problem.
fn shared_names(stems: &[String]) -> impl Iterator<Item = &str> {
    stems.iter().map(String::as_str).chain(["main", "src"])
}

/// Its stem, and the folders that lead to it within the student's own, in lower case.
fn names(source: &Source) -> Vec<OsString> {
    let path = source.path.with_extension("");
    let within = source.own_folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok());
    within.unwrap_or(&path).iter().map(OsStr::to_ascii_lowercase).collect()
}

/// In the order of their names.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = dwindle_judge::files::entries(folder)?;
    paths.retain(|path| !path.file_name().is_some_and(is_litter));
    Ok(paths)
}

fn is_code(path: &Path) -> bool {
    Language::of(path).is_some() || path.extension().is_some() && is_header(path)
}

/// What systems and editors leave behind.
fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    // `.cpp` is a source that was saved with no name, and `.icloud` marks one that was not downloaded.
    let is_work = |rest: &str| {
        Language::all().any(|it| it.extensions.contains(&rest)) || name.ends_with(".icloud")
    };
    name.strip_prefix('.').is_some_and(|rest| !is_work(rest))
        || name.starts_with("~$")
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&&*name)
        || ["module-info.java", "package-info.java"].contains(&&*name)
}

/// The sources in these are seldom the student's own.
fn is_tool_folder(name: &OsStr) -> bool {
    let names = ["CMakeFiles", "target", "venv", ".venv", ".idea", ".vs", ".vscode"];
    names.iter().any(|it| name == *it)
}
