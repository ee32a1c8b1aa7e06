//! The folder that holds a problem, which may have come out of a zip file.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::package::Format;
use super::pairing::{self, Stray};
use super::stored::StoredTest;
use crate::archive::{Encoding, UNPACK, Unpacking};
use crate::build::{Language, is_executable};
use crate::files::{self, entries, is_hidden};
use crate::scratch::Scratch;
use crate::{Error, Result, text};

/// The file that makes a folder a problem's own.
pub const OWN_FILE: &str = "dwindle.toml";

/// Where such a folder keeps the inputs on which a program has failed.
pub(super) const COUNTEREXAMPLES: &str = "counterexamples";

/// Tells a file or a folder that is to be passed over.
#[derive(Clone)]
pub struct Exclusion {
    /// What messages call it.
    pub name: String,
    pub matches: Arc<Matches>,
}

/// Gets a path that can be opened, and the same from the problem's folder.
type Matches = dyn Fn(&Path, &Path) -> bool + Send + Sync;

#[derive(Clone)]
pub struct Root {
    path: PathBuf,
    /// If it is a judge's package.
    pub(super) format: Option<Format>,
    unpacked: Option<Arc<Unpacked>>,
    pub(super) exclusions: Vec<Exclusion>,
}

struct Unpacked {
    zip: PathBuf,
    /// What messages call the folder.
    shown: PathBuf,
    _files: Scratch,
}

impl Root {
    pub fn of_folder(path: &Path) -> Self {
        // So that its files are called `1.in`, and not `./1.in`.
        let path = if path == Path::new(".") { PathBuf::new() } else { path.into() };
        Self { format: Format::of(&path), path, unpacked: None, exclusions: Vec::new() }
    }

    /// The folder of a file that holds a problem's settings.
    pub fn of_file(path: &Path) -> Option<Self> {
        let name = path.file_name()?;
        let is_known = name == OWN_FILE || Format::files().any(|file| name == file);
        Some(Self::of_folder(path.parent().filter(|_| is_known && path.is_file())?))
    }

    pub fn of_zip(zip: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let matters = |path: &Path| {
            let is_settings = path.extension().is_some_and(|it| it == "yaml" || it == "toml");
            pairing::may_be_test(path) || Language::of(path).is_some() || is_settings
        };
        let scratch = Scratch::new()?;
        let (mut path, mut shown) = (scratch.path().to_owned(), zip.to_owned());
        if let Some(link) = (Unpacking { encoding, matters }).unpack(zip, &path)?.first() {
            let why = format!("{} is a link", zip.join(link).display());
            return Err(Error::system(why).help(UNPACK));
        }
        while let [only] = &entries(&path)?[..]
            && only.is_dir()
        {
            shown.extend(only.file_name());
            path = only.clone();
        }
        let unpacked = Unpacked { zip: zip.into(), shown, _files: scratch };
        Ok(Self { unpacked: Some(unpacked.into()), ..Self::of_folder(&path) })
    }

    pub fn folder(&self) -> &Path {
        if self.path.as_os_str().is_empty() { Path::new(".") } else { &self.path }
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }

    /// Whatever may hold its settings.
    pub fn own_files(&self) -> impl Iterator<Item = PathBuf> {
        Format::files().chain([OWN_FILE]).map(|file| self.join(file))
    }

    pub fn is_package(&self) -> bool {
        self.format.is_some()
    }

    pub fn is_unpacked(&self) -> bool {
        self.unpacked.is_some()
    }

    /// Whether it is other people's work, which is trusted with nothing outside it.
    pub fn is_foreign(&self) -> bool {
        self.is_package() || self.is_unpacked()
    }

    /// The folder or the zip file that the user gave.
    pub(super) fn place(&self) -> &Path {
        self.unpacked.as_ref().map_or(self.folder(), |it| &it.zip)
    }

    /// What messages call a file.
    pub fn show(&self, path: &Path) -> String {
        files::shown(&match (&self.unpacked, path.strip_prefix(&self.path)) {
            (Some(unpacked), Ok(name)) => unpacked.shown.iter().chain(name).collect(),
            _ => path.to_owned(),
        })
    }

    /// Whether the file is in the folder, wherever links lead.
    pub fn holds(&self, path: &Path) -> bool {
        matches!([path, self.folder()].map(fs::canonicalize), [Ok(path), Ok(root)] if path.starts_with(&root))
    }

    /// Fails unless the file exists, and may be used.
    pub fn admit(&self, path: PathBuf) -> Result<PathBuf> {
        if !path.exists() {
            Err(Error::system(format_args!("there is no file {}", self.show(&path))))
        } else if self.is_foreign() && !self.holds(&path) {
            Err(Error::system(format_args!("{} lies outside its package", self.show(&path))))
        } else {
            Ok(path)
        }
    }

    /// The folder of counterexamples, if this is a problem's own. It need not exist yet.
    pub fn counterexamples(&self) -> Option<PathBuf> {
        self.join(OWN_FILE).is_file().then(|| self.join(COUNTEREXAMPLES))
    }

    /// The tests in one of its folders or deeper, in the order of their names, and the strays there.
    pub(super) fn tests_in(&self, folder: &Path) -> Result<(Vec<StoredTest>, Vec<Stray>)> {
        let start = Path::new(".").join(folder);
        let (mut paths, problems) = self.contents(folder)?;
        paths.retain(|it| !is_executable(&start.join(it)));
        let show = |path: &Path| self.show(&folder.join(path));
        for problem in &problems {
            if is_export(&start.join(problem)) {
                paths.retain(|it| !it.starts_with(problem));
            } else if !is_problem(self.folder())
                || paths.iter().any(|it| it.strip_prefix(problem).is_ok_and(pairing::has_role))
            {
                let problem = show(problem);
                let why = format!("{problem} has settings of its own, which would not be used");
                let help = format!("give one problem, such as {problem}, or --exclude that folder");
                return Err(Error::system(why).help(help));
            }
        }
        let kept = self.counterexamples();
        let test = |(input, answer): pairing::Pair| {
            let (name, input) = (pairing::test_name(&input), folder.join(input));
            let is_counterexample = kept.as_ref().is_some_and(|kept| input.starts_with(kept));
            let test = self.test(name, input, answer.map(|answer| folder.join(answer)))?;
            Ok(StoredTest { is_counterexample, ..test })
        };
        let pairs = pairing::pairs(&paths, show)?;
        let strays = pairing::strays(folder, &paths, &pairs);
        let mut tests: Vec<_> = pairs.into_iter().map(test).collect::<Result<_>>()?;
        tests.sort_by(|one, other| natord::compare(&one.name, &other.name));
        tests.sort_by_key(|test| test.is_counterexample);
        Ok((tests, strays))
    }

    /// The files in one of its folders or deeper, and the folders there that are problems themselves,
    /// by their paths from that folder.
    pub(super) fn contents(&self, folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let (start, mut files, mut problems) =
            (Path::new(".").join(folder), Vec::new(), Vec::new());
        let is_wanted =
            |path: &Path| (!is_hidden(path) || is_in_cloud(path)) && !self.excludes(path);
        let walk = WalkDir::new(&start).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|it| it.depth() == 0 || is_wanted(it.path())) {
            // A link that leads nowhere matters only if it could be a test.
            let is_harmless =
                |link: &Path| !is_wanted(link) || !link.exists() && !pairing::may_be_test(link);
            let entry = match entry {
                Err(error) if error.path().is_some_and(is_harmless) => continue,
                entry => entry.map_err(Error::cannot("look for tests"))?,
            };
            let path = entry.path().strip_prefix(&start).map(PathBuf::from);
            if is_in_cloud(entry.path()) {
                let why =
                    format!("{} stands for a file that is only in iCloud", self.show(entry.path()));
                return Err(Error::system(why).help("download the whole folder first"));
            } else if entry.depth() > 0 && entry.file_type().is_dir() && is_problem(entry.path()) {
                problems.extend(path);
            } else if entry.file_type().is_file() {
                files.extend(path);
            }
        }
        Ok((files, problems))
    }

    pub(super) fn excludes(&self, path: &Path) -> bool {
        self.exclusions.iter().any(|it| (it.matches)(path, self.within(path)))
    }

    /// A file's path from the folder.
    pub fn within<'a>(&self, path: &'a Path) -> &'a Path {
        let walked = path.strip_prefix(".").and_then(|it| it.strip_prefix(&self.path));
        walked.or(path.strip_prefix(&self.path)).unwrap_or(path)
    }

    /// Fails if it matches nothing. It is then misspelt, and the tests that it is meant for would count.
    pub fn require_match(&self, Exclusion { name, matches }: &Exclusion) -> Result<()> {
        let walk = WalkDir::new(self.folder()).follow_links(true).min_depth(1);
        let is_match = |entry: walkdir::Result<DirEntry>| {
            let path = entry.as_ref().map_or_else(|it| it.path(), |it| Some(it.path()));
            path.is_some_and(|it| matches(it, self.within(it)))
        };
        if walk.into_iter().any(is_match) {
            return Ok(());
        }
        let why = format!("{name} matches nothing in {}", self.show(self.folder()));
        let help =
            "write a path from that folder, such as old or 'big/7.*', or '**/*.csv' for any depth";
        Err(Error::usage(why, help))
    }

    pub(super) fn test(
        &self,
        name: String,
        input: PathBuf,
        answer: Option<PathBuf>,
    ) -> Result<StoredTest> {
        let (input, answer) = (self.admit(input)?, answer.map(|it| self.admit(it)).transpose()?);
        for file in answer.iter().chain([&input]) {
            if let Some((what, help)) = placeholder(file) {
                let why = format!("{} holds only {what}", self.show(file));
                return Err(Error::system(why).help(help));
            }
        }
        Ok(StoredTest { name, input, answer, ..StoredTest::default() })
    }
}

/// What the file holds in the place of a test, and what to do about that. Git on Windows, and some
/// archivers, write a link as a file that holds its target.
fn placeholder(path: &Path) -> Option<(&'static str, &'static str)> {
    let start = text::read_start(path, 256).ok()?;
    let target = path.with_file_name("").join(&*String::from_utf8_lossy(&start));
    if text::is_lfs_pointer(&start) {
        Some(("a pointer of Git LFS", "fetch the file with `git lfs pull`"))
    } else if target.extension() == Some(path.extension()?) && target.is_file() {
        Some(("the path of another test's file", "it was a link, so put a copy in its place"))
    } else {
        None
    }
}

/// macOS leaves `.1.in.icloud` in the place of a `1.in` that it has moved away.
fn is_in_cloud(path: &Path) -> bool {
    is_hidden(path) && files::has_extension(path, &["icloud"])
}

pub(super) fn is_problem(folder: &Path) -> bool {
    folder.join(OWN_FILE).is_file() || Format::of(folder).is_some()
}

/// `package` copies a problem's tests, and calls the problem after the folder that it writes.
pub(super) fn is_export(folder: &Path) -> bool {
    let settings = fs::read_to_string(folder.join("problem.yaml")).unwrap_or_default();
    let folder = std::path::absolute(folder).unwrap_or_default();
    let title = format!(": \"{}\"", folder.file_name().unwrap_or_default().display());
    settings.lines().next().is_some_and(|line| line.ends_with(&title))
}
