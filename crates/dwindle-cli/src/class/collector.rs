//! From one student's file, folder or zip file to what they have handed in.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use dwindle_judge::archive::{Encoding, Unpacking, is_zip};
use dwindle_judge::build::{Language, Source};
use dwindle_judge::{Error, Result, text};
use walkdir::{DirEntry, WalkDir};

use super::Submission::{self, NoSource, Several, Unreadable};
use super::doubts::Surroundings;
use super::{Student, choice, is_code, is_litter, is_tool_folder, sections, uploads};

/// So many of a student's files are named in a message.
const NAMED: usize = 5;

const LINK: &str =
    "this is a link, which could lead to someone else's work; put a copy in its place";

pub struct Collector<'a> {
    /// What a source is called, without its extension, if it is for this problem.
    stems: &'a [String],
    zip_encoding: Option<&'static Encoding>,
    scratch: &'a Path,
    folders: usize,
}

impl<'a> Collector<'a> {
    pub fn new(
        stems: &'a [String],
        zip_encoding: Option<&'static Encoding>,
        scratch: &'a Path,
    ) -> Self {
        Self { stems, zip_encoding, scratch, folders: 0 }
    }

    /// A student who was found in a class's folder, and not named by the teacher.
    pub fn member(&mut self, path: &Path, name: String) -> Student {
        match path.is_symlink() {
            true => Student { name, submission: Unreadable(Error::system(LINK)), folder: None },
            false => self.student(path, name),
        }
    }

    pub fn student(&mut self, path: &Path, name: String) -> Student {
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
        let within = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        let shown = |path: &Path| Path::new(name).join(within(path)).display().to_string();
        let listed = |paths: Vec<&Path>| {
            let more = if paths.len() > NAMED { ", ..." } else { "" };
            paths.into_iter().take(NAMED).map(shown).collect::<Vec<_>>().join(", ") + more
        };

        let sources = files.iter().filter(|entry| entry.file_type().is_file()).map(DirEntry::path);
        let (zips, mut sources): (Vec<_>, Vec<_>) = sources.partition(|path| is_zip(path));
        sources.retain(|path| Language::of(path).is_some() && !is_generated(&within(path)));
        let is_own = |path: &&Path| is_written_by_hand(&within(path));
        let possible = sources.clone();
        if sources.iter().any(is_own) {
            sources.retain(is_own);
        }
        let is_in_its_folder = |path: &&Path| {
            let is_stem = |it: &OsStr| self.stems.iter().any(|stem| it.eq_ignore_ascii_case(stem));
            within(path).iter().rev().skip(1).any(is_stem)
        };
        if sources.iter().any(is_in_its_folder)
            && !sources.iter().any(|it| choice::is_called(it, self.stems))
        {
            sources.retain(is_in_its_folder);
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
                let source = read(path)?;
                // An editor or a starter kit leaves a blank source, so any other file may be the work.
                let is_blank = text::is_blank(&source.text);
                let may_be_program = |it: &&Path| {
                    is_blank && *it != path
                        || choice::holds_code(it)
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
                Submission::Source(source.into(), surroundings)
            }
            None if !sources.is_empty() => Several(listed([sources, rivals].concat())),
            None if files.is_empty() => NoSource(hidden_work(folder).as_deref().map(shown)),
            None if files.iter().any(|it| it.path_is_symlink() && is_code(it.path())) => {
                Unreadable(Error::system(LINK))
            }
            None => NoSource(Some(listed(files.iter().map(DirEntry::path).collect()))),
        })
    }

    /// They are copied into a folder of the student's own.
    pub fn uploads(&mut self, uploads: &[uploads::Upload], name: &str) -> Result<Submission> {
        let folder = self.new_folder()?;
        for (path, own_name) in uploads {
            fs::copy(path, folder.join(own_name))
                .map_err(Error::cannot(format_args!("read {own_name}")))?;
        }
        self.folder(&folder, name, false)
    }

    /// A link becomes an empty file, which shows that something was handed in.
    pub fn unpack(&mut self, zip: &Path, matters: fn(&Path) -> bool) -> Result<PathBuf> {
        let folder = self.new_folder()?;
        for link in (Unpacking { encoding: self.zip_encoding, matters }).unpack(zip, &folder)? {
            let mut path = folder.join(link);
            path.as_mut_os_string().push(".link");
            (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| fs::write(&path, ""))
                .map_err(Error::cannot("write a temporary file"))?;
        }
        Ok(folder)
    }

    fn new_folder(&mut self) -> Result<PathBuf> {
        self.folders += 1;
        let folder = self.scratch.join(self.folders.to_string());
        fs::create_dir(&folder).map(|()| folder).map_err(Error::cannot("make a temporary folder"))
    }
}

/// Whether it is surely an installed library, or a program by which CMake tests the compiler.
fn is_generated(path: &Path) -> bool {
    path.iter().any(|part| part == "site-packages" || part == "CMakeFiles")
}

/// Tools keep their own sources deeper, and a beginner may save a program at the top of such a folder.
fn is_written_by_hand(path: &Path) -> bool {
    let mut folders = path.iter().rev().skip(1).peekable();
    folders.next_if(|it| *it != "CMakeFiles");
    // An extension of VS Code saves the selected lines under this name, to run them.
    !folders.any(is_tool_folder) && path.file_stem().is_none_or(|it| it != "tempCodeRunnerFile")
}

/// A folder that seems empty may hold a hidden source, or a repository that was never checked out.
fn hidden_work(folder: &Path) -> Option<PathBuf> {
    let mut files =
        WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    files.find(|it| is_code(it.path()) || !is_litter(it.file_name())).map(DirEntry::into_path)
}
