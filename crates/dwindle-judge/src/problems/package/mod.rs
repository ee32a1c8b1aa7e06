//! Judges' packages. A setting that could change a verdict is either honoured or refused by name.

mod hydro;
mod kattis;
mod kattis_data;
mod polygon;
mod submissions;
mod yaml;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::is_same_file;
use walkdir::WalkDir;

pub use self::submissions::Submissions;
use super::stored::StoredGroup;
use super::{Root, Settings};
use crate::build::Language;
use crate::files::shown;
use crate::{Error, Result};

/// Hydro's exports have a `problem.yaml` too, so its files come first.
const MARKS: [(&str, Format); 8] = [
    ("problem.xml", Format::Polygon),
    ("testdata/config.yaml", Format::Hydro),
    ("testdata/config.yml", Format::Hydro),
    ("config.yaml", Format::Hydro),
    ("config.yml", Format::Hydro),
    ("Config.yaml", Format::Hydro),
    ("Config.yml", Format::Hydro),
    ("problem.yaml", Format::Kattis),
];

patterns! {
    AUXILIARY_FOLDER = r"^(?:additional_file|attachments|files|generators|pretests|.*statement.*|submissions|.*validators?)/";
}

/// No limit of a real problem comes near these.
const MOST_SECONDS: f64 = 86_400.0;
const MOST_BYTES: f64 = 1e12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Kattis,
    Polygon,
    Hydro,
}

impl Format {
    pub(super) fn of(folder: &Path) -> Option<Self> {
        let (_, format) = MARKS.into_iter().find(|(file, _)| folder.join(file).is_file())?;
        let is_hydro = format == Self::Kattis
            && folder.join("testdata").is_dir()
            && !folder.join("data").exists();
        Some(if is_hydro { Self::Hydro } else { format })
    }

    /// Those that make a folder a package.
    pub(super) fn files() -> impl Iterator<Item = &'static str> {
        MARKS.into_iter().map(|(file, _)| file)
    }

    /// Whether it takes settings from this file, whose path starts at the package's folder.
    pub(super) fn reads(self, root: &Root, name: &Path) -> bool {
        // The file system may ignore letter case.
        let is = |file: PathBuf| is_same_file(root.join(name), file).unwrap_or(false);
        let is_among = |names: &[&str]| names.iter().any(|it| is(root.join(it)));
        match self {
            Self::Kattis if name.starts_with("data") => kattis_data::reads(&root.join(name)),
            Self::Kattis => is_among(&["problem.yaml", "domjudge-problem.ini", ".timelimit"]),
            Self::Polygon => is_among(&["problem.xml"]),
            // An export's `problem.yaml` has only the title and the tags.
            Self::Hydro => is(hydro::config(root)) || is_among(&["problem.yaml"]),
        }
    }

    /// Fills in the settings that are not set yet, and gives the tests.
    pub(super) fn read(self, root: &Root, settings: &mut Settings) -> Result<Vec<StoredGroup>> {
        match self {
            Self::Kattis => kattis::read(root, settings),
            Self::Polygon => polygon::read(root, settings),
            Self::Hydro => hydro::read(root, settings),
        }
    }
}

/// Whether this path from the root leads to where a package keeps examples and the jury's own files.
pub(super) fn is_auxiliary(root: &Root, name: &Path) -> bool {
    root.is_package() && AUXILIARY_FOLDER.is_match(&shown(name))
}

/// `file` is the one that has the setting.
fn unsupported(file: &str, setting: impl Display) -> Error {
    let error = Error::system(format_args!("{file}: we cannot honour {setting}"));
    error.help("to judge without it, remove it from a copy of the package")
}

fn seconds(seconds: f64) -> Option<Duration> {
    (seconds > 0.0 && seconds <= MOST_SECONDS).then(|| Duration::from_secs_f64(seconds))
}

fn bytes(bytes: f64) -> Option<u64> {
    (1.0..=MOST_BYTES).contains(&bytes).then_some(bytes as u64)
}

/// The one source of a program that is a file or a folder.
fn program(root: &Root, path: &Path) -> Result<PathBuf> {
    let (path, name) = (root.admit(path.into())?, root.show(path));
    let entries = WalkDir::new(&path).follow_links(true).sort_by_file_name().into_iter().flatten();
    let files: Vec<_> =
        entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect();
    if let Some(script) = files.iter().find(|it| it.ends_with("build") || it.ends_with("run")) {
        let why = format!("we do not run a package's scripts, such as {}", root.show(script));
        return Err(Error::system(why));
    }
    match files.iter().filter(|file| Language::of(file).is_some()).collect::<Vec<_>>()[..] {
        [only] => root.admit(only.clone()),
        [] => Err(Error::system(format_args!("{name} has no source in a language that we build"))),
        _ => Err(Error::system(format_args!("{name} has several sources, and we build only one"))),
    }
}
