//! The settings that a problem's folder gives.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Settings;
use crate::build::{Language, is_executable};
use crate::files::{entries, is_hidden};
use crate::problems::compare::Comparison;
use crate::problems::package::Format;
use crate::problems::pairing::Pair;
use crate::problems::root::{COUNTEREXAMPLES, OWN_FILE};
use crate::problems::stored::{StoredGroup, StoredTest};
use crate::problems::{Root, pairing, root};
use crate::{Error, Result};

patterns! {
    // The formats keep examples and the jury's own files in these.
    OTHER_FOLDER = r"^(?:\..*|additional_file|attachments|data|files|generators|pretests|.*statement.*|submissions|.*validators?)$";
    REFEREE = r"(?i)^(?:.*[_-])?(?:check(?:er)?|chk|spj|judge|verify|verifier|compare|comparator|interactor|output_validators?)$";
}

impl Settings {
    /// Finds the tests in a folder, and what else a package says.
    pub fn read_folder(&mut self, root: Root) -> Result<()> {
        refuse_unread_settings(&root)?;
        refuse_part_of_problem(&root)?;
        let kept = root.counterexamples();
        if let Some(format) = root.format {
            self.package_groups = format.read(&root, self)?;
            self.stored = StoredGroup::tests(&self.package_groups);
            for folder in kept.iter().filter(|folder| folder.is_dir()) {
                let name = |it: &StoredTest| format!("{COUNTEREXAMPLES}/{}", it.name);
                let (tests, _) = root.tests_in(folder)?;
                self.stored
                    .extend(tests.into_iter().map(|it| StoredTest { name: name(&it), ..it }));
            }
            refuse_unlisted_test(&root, &self.test_files().collect())?;
        } else {
            let (tests, note) = root.tests_in(&root.join(""))?;
            (self.stored, self.notes) = (tests, Vec::from_iter(note));
            refuse_empty_input(&root, &self.stored)?;
        }
        if self.stored.is_empty() && self.given.is_none() {
            return Err(lacks_tests(&root));
        }
        self.root = Some(root);
        Ok(())
    }

    /// What messages call a program in the folder that seems to judge outputs, if we would compare
    /// them instead without having been told to.
    pub(super) fn unused_referee(&self) -> Option<String> {
        let root = self.root.as_ref().filter(|root| !root.is_package())?;
        let is_told = self.checker.is_some()
            || self.interactor.is_some()
            || self.comparison != Comparison::default();
        let is_unused = |path: &&PathBuf| {
            REFEREE.is_match(&path.file_stem().unwrap_or_default().to_string_lossy())
                && (path.is_dir() || Language::of(path).is_some() || is_executable(path))
                && !self.programs().any(|it| it.file_name() == path.file_name())
        };
        let entries = entries(root.folder()).ok().filter(|_| !is_told)?;
        entries.iter().find(is_unused).map(|path| root.show(path))
    }
}

/// A test may have been put beside a package's settings, or in a folder that the judge does not
/// look in. The copy of a listed test does no harm.
fn refuse_unlisted_test(root: &Root, listed: &HashSet<&Path>) -> Result<()> {
    let is_wanted = |it: &DirEntry| {
        it.depth() != 1 || !OTHER_FOLDER.is_match(&it.file_name().to_string_lossy())
    };
    let walk = WalkDir::new(root.folder()).max_depth(2).sort_by_file_name().into_iter();
    let files = walk.filter_entry(is_wanted).flatten().filter(|it| it.path().is_file());
    let names = files.filter_map(|it| Some(it.path().strip_prefix(root.folder()).ok()?.to_owned()));
    let names: Vec<_> =
        names.filter(|it| !is_hidden(it) && !listed.contains(&*root.join(it))).collect();

    let show = |name: &Path| root.show(&root.join(name));
    let is_listed = |input: &Path| {
        let Ok(text) = fs::read(root.join(input)) else { return false };
        let is_as_long = |it: &&&Path| it.metadata().is_ok_and(|it| it.len() == text.len() as u64);
        listed.iter().filter(is_as_long).any(|it| fs::read(it).is_ok_and(|it| it == text))
    };
    // In these, even an input with no answer is meant as a test.
    let is_near =
        |input: &Path| ["", "tests", "testdata"].map(Path::new).map(Some).contains(&input.parent());
    let is_lost =
        |(input, answer): &&Pair| (answer.is_some() || is_near(input)) && !is_listed(input);
    pairing::pairs(&names, show)?.iter().find(is_lost).map_or(Ok(()), |(input, _)| {
        let why = format!("{} is none of the package's tests, and would be left out", show(input));
        Err(Error::system(why).help("add it to them, or move it away"))
    })
}

/// A folder such as `data/secret` would be judged without its problem's limits and checker.
fn refuse_part_of_problem(root: &Root) -> Result<()> {
    let is_plain = !root.is_unpacked() && !root::is_problem(root.folder());
    let folder = root.folder().canonicalize().ok().filter(|_| is_plain);
    // Hydro's tests lie beside its settings, and many other programs have a `config.yaml`.
    let is_whole = |it: &&Path| root::is_problem(it) && Format::of(it) != Some(Format::Hydro);
    folder.iter().flat_map(|it| it.ancestors().take(4)).find(is_whole).map_or(Ok(()), |problem| {
        let why = format!("the settings in {} would not be used", problem.display());
        Err(Error::system(why).help("give that folder, or copy the tests out of it"))
    })
}

/// Notepad adds `.txt` to a name. The last four are the settings of UOJ, DMOJ, CMS and SYZOJ.
fn refuse_unread_settings(root: &Root) -> Result<()> {
    let advice = |path: &Path| {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.trim_end_matches(".txt") {
            name if strsim::osa_distance(name, OWN_FILE) < 2 && !root.join(OWN_FILE).exists() => {
                Some(format!("call it {OWN_FILE}"))
            }
            _ if root.is_package() => None,
            "problem.yml" | "problem.yaml" => Some("call it problem.yaml".into()),
            "domjudge-problem.ini" => Some("add a problem.yaml, which may be empty".into()),
            "problem.conf" | "init.yml" | "task.yaml" | "data.yml" => {
                Some(format!("put its limits and groups in {OWN_FILE}, and move it away"))
            }
            _ => None,
        }
    };
    for path in entries(root.folder())? {
        if let Some(help) = advice(&path) {
            return Err(
                Error::system(format_args!("{} would not be read", root.show(&path))).help(help)
            );
        }
    }
    Ok(())
}

/// A generator that crashes while its output is being stored leaves a file of no bytes.
fn refuse_empty_input(root: &Root, tests: &[StoredTest]) -> Result<()> {
    match tests.iter().find(|test| test.len() == 0) {
        Some(empty) if tests.iter().any(|test| test.len() > 0) => {
            let why = format!("{} is an empty file", root.show(&empty.input));
            Err(Error::system(why).help("store the input; if there is none, store a blank line"))
        }
        _ => Ok(()),
    }
}

fn lacks_tests(root: &Root) -> Error {
    let error = Error::system(format_args!("{} has no tests", root.show(root.folder())));
    match entries(root.folder()).unwrap_or_default().iter().find(|it| root::is_problem(it)) {
        Some(inner) => error.help(format_args!("give one problem, such as {}", root.show(inner))),
        None if root.counterexamples().is_some() => {
            error.help("store a sample as 1.in and 1.ans, or give dwindle.toml an `input`")
        }
        None => error.help("a test is a pair of files, such as 1.in and 1.ans"),
    }
}
