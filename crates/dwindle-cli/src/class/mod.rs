//! A class as a teacher gets it: files, folders and zip files.

mod choice;
pub mod doubts;
pub mod places;
mod sections;
mod uploads;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use dwindle_judge::archive::{Encoding, Unpacking, is_zip};
use dwindle_judge::build::{Language, Source, is_header};
use dwindle_judge::scratch::Scratch;
use dwindle_judge::{Error, Result};
use walkdir::{DirEntry, WalkDir};

use self::Submission::{NoSource, Several, Unreadable};
use self::doubts::Surroundings;

/// So many of a student's files are named in a message.
const NAMED: usize = 5;

const LINK: &str =
    "this is a link, which could lead to someone else's work; put a copy in its place";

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

struct Collector<'a> {
    /// What a source is called, without its extension, if it is for this problem.
    stems: &'a [String],
    zip_encoding: Option<&'static Encoding>,
    scratch: &'a Path,
    folders: usize,
}

impl Class {
    pub fn collect(
        paths: &[PathBuf],
        stems: &[String],
        zip_encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let (scratch, mut students, mut lone_folders) = (Scratch::new()?, Vec::new(), Vec::new());
        let mut collector = Collector { stems, zip_encoding, scratch: scratch.path(), folders: 0 };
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
            students.extend(entries.iter().map(|entry| match (entry.is_symlink(), name(entry)) {
                (true, name) => {
                    Student { name, submission: Unreadable(Error::system(LINK)), folder: None }
                }
                (false, name) => collector.student(entry, name),
            }));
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

impl Collector<'_> {
    fn student(&mut self, path: &Path, name: String) -> Student {
        let mut folder = None;
        let submission = if path.is_dir() {
            self.folder(folder.insert(path.to_owned()), &name, false)
        } else if is_zip(path) {
            self.unpack(path, is_code).and_then(|it| self.folder(folder.insert(it), &name, true))
        } else {
            self.file(path, &name)
        };
        Student { submission: submission.unwrap_or_else(Unreadable), name, folder }
    }

    /// It is copied, so that it is built away from the other students' files.
    fn file(&mut self, path: &Path, name: &str) -> Result<Submission> {
        if Language::of(path).is_none() && path.exists() {
            return Ok(NoSource(Some(name.into())));
        }
        let (source, folder) = (Source::read(path)?, self.new_folder()?);
        let copy = folder.join(path.file_name().unwrap_or_default());
        fs::write(&copy, &source.text).map_err(Error::cannot("write a temporary file"))?;
        let source = Source { path: copy, name: name.into(), own_folder: Some(folder), ..source };
        let home = (path.with_file_name(""), 1);
        Ok(Submission::Source(
            source.into(),
            Surroundings { other_sources: Vec::new(), doubt: None, home },
        ))
    }

    /// Links are not followed, since one could lead to the teacher's own solution. `is_unpacked`
    /// says that the folder came from the student's own zip file, in which no other is opened.
    fn folder(&mut self, folder: &Path, name: &str, is_unpacked: bool) -> Result<Submission> {
        let is_wanted = |entry: &DirEntry| {
            entry.depth() == 0 || !is_litter(entry.file_name()) || is_tool_folder(entry.file_name())
        };
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
        let files: walkdir::Result<Vec<_>> = entries.collect();
        let mut files = files.map_err(Error::cannot(format_args!("read {name}")))?;
        files.retain(|entry| entry.depth() > 0 && !entry.file_type().is_dir());
        let shown = |path: &Path| {
            Path::new(name).join(path.strip_prefix(folder).unwrap_or(path)).display().to_string()
        };
        let listed = |paths: Vec<&Path>| {
            let more = if paths.len() > NAMED { ", ..." } else { "" };
            paths.into_iter().take(NAMED).map(shown).collect::<Vec<_>>().join(", ") + more
        };

        let sources = files.iter().filter(|entry| entry.file_type().is_file()).map(DirEntry::path);
        let (zips, mut sources): (Vec<_>, Vec<_>) = sources.partition(|path| is_zip(path));
        sources.retain(|path| Language::of(path).is_some());
        let is_own = |path: &&Path| is_written_by_hand(path.strip_prefix(folder).unwrap_or(path));
        let mut possible = sources.clone();
        possible
            .retain(|it| !it.iter().any(|part| part == "site-packages" || part == "CMakeFiles"));
        if sources.iter().any(is_own) {
            sources.retain(is_own);
        }
        // Some course systems put each upload in a folder of the student's.
        if let ([zip], [], false) = (&zips[..], &sources[..], is_unpacked)
            && sections::members(folder, self.stems).len() <= 1
        {
            return self.unpack(zip, is_code).and_then(|inner| self.folder(&inner, name, true));
        }
        let rivals: Vec<_> = files
            .iter()
            .map(DirEntry::path)
            .filter(|it| is_own(it) && choice::may_be_work(it, self.stems))
            .collect();
        Ok(match choice::choose(&sources, self.stems, !rivals.is_empty()) {
            Some(path) => {
                let own = |it: Source| Source {
                    name: shown(&it.path),
                    own_folder: Some(folder.into()),
                    ..it
                };
                let read = |path| Source::read(path).map(own);
                let others = possible.iter().filter(|&&it| it != path).flat_map(|it| read(it));
                let may_be_program = |it: &&Path| {
                    choice::holds_code(it)
                        || !choice::is_called(path, self.stems)
                            && choice::is_namesake(it, self.stems)
                };
                let texts = files.iter().map(DirEntry::path).filter(is_own);
                let mut work = rivals.iter().copied().chain(texts.filter(may_be_program));
                let surroundings = Surroundings {
                    other_sources: others.collect(),
                    doubt: work.next().map(|it| {
                        format!(
                            "it fails, and {}, which we cannot judge, may be the program",
                            shown(it)
                        )
                    }),
                    home: (folder.into(), usize::MAX),
                };
                Submission::Source(read(path)?.into(), surroundings)
            }
            None if !sources.is_empty() => Several(listed([sources, rivals].concat())),
            None if files.is_empty() => NoSource(None),
            None if files.iter().any(|it| it.path_is_symlink() && is_code(it.path())) => {
                Unreadable(Error::system(LINK))
            }
            None => NoSource(Some(listed(files.iter().map(DirEntry::path).collect()))),
        })
    }

    /// They are copied into a folder of the student's own.
    fn uploads(&mut self, uploads: &[uploads::Upload], name: &str) -> Result<Submission> {
        let folder = self.new_folder()?;
        for (path, own_name) in uploads {
            fs::copy(path, folder.join(own_name))
                .map_err(Error::cannot(format_args!("read {own_name}")))?;
        }
        self.folder(&folder, name, false)
    }

    fn unpack(&mut self, zip: &Path, matters: fn(&Path) -> bool) -> Result<PathBuf> {
        let folder = self.new_folder()?;
        Unpacking { encoding: self.zip_encoding, matters }.unpack(zip, &folder).map(|_| folder)
    }

    fn new_folder(&mut self) -> Result<PathBuf> {
        self.folders += 1;
        let folder = self.scratch.join(self.folders.to_string());
        fs::create_dir(&folder).map(|()| folder).map_err(Error::cannot("make a temporary folder"))
    }
}

/// A student's only source may be for another problem, if classmates have its name beside this one's.
fn doubt_other_problems(students: &mut [Student], stems: &[String]) {
    let stem = |source: &Source| source.path.file_stem().unwrap_or_default().to_ascii_lowercase();
    let mut others = HashSet::new();
    for student in &*students {
        if let Submission::Source(_, surroundings) = &student.submission {
            others.extend(surroundings.other_sources.iter().map(stem));
        }
    }
    others.retain(|it| it != "main" && !stems.iter().any(|own| it.eq_ignore_ascii_case(own)));
    for student in students {
        if let Submission::Source(source, surroundings) = &mut student.submission
            && others.contains(&stem(source))
        {
            surroundings.doubt =
                Some(format!("it fails, and {} may be for another problem", source.name));
        }
    }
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
}

/// The sources in these are seldom the student's own.
fn is_tool_folder(name: &OsStr) -> bool {
    let names = ["CMakeFiles", "target", "venv", ".venv", ".idea", ".vs", ".vscode"];
    names.iter().any(|it| name == *it)
}

/// Tools keep their own sources deeper, and a beginner may save a program at the top of such a folder.
fn is_written_by_hand(path: &Path) -> bool {
    let mut folders = path.iter().rev().skip(1).peekable();
    folders.next_if(|it| *it != "CMakeFiles");
    !folders.any(is_tool_folder)
}
