//! The settings that a problem's folder gives.

use super::Settings;
use super::unread::{refuse_own_file_outside, refuse_part_of_problem, refuse_unread_settings};
use crate::archive::is_archive;
use crate::files::entries;
use crate::problems::root::COUNTEREXAMPLES;
use crate::problems::stored::{StoredGroup, StoredTest};
use crate::problems::{Root, root};
use crate::{Error, Result};

impl Settings {
    /// Finds the tests in a folder, and what else a package says.
    pub fn read_folder(&mut self, mut root: Root) -> Result<()> {
        root.exclusions = self.exclusions.clone();
        self.is_told_to_compare = self.comparison.is_asked_for();
        refuse_unread_settings(&root)?;
        match root::is_problem(root.folder()) {
            true => refuse_own_file_outside(&root)?,
            false => refuse_part_of_problem(root.place())?,
        }
        if let Some(format) = root.format {
            self.package_groups = format.read(&root, self)?;
            self.stored = StoredGroup::tests(&self.package_groups);
            if let Some(folder) = root.counterexamples().filter(|folder| folder.is_dir()) {
                let name = |it: &StoredTest| format!("{COUNTEREXAMPLES}/{}", it.name);
                let (tests, strays) = root.tests_in(&folder)?;
                self.stored
                    .extend(tests.into_iter().map(|it| StoredTest { name: name(&it), ..it }));
                self.strays.extend(strays);
            }
            self.refuse_excluded_test(&root)?;
            self.refuse_unlisted_test(&root)?;
        } else {
            (self.stored, self.strays) = root.tests_in(&root.join(""))?;
            refuse_empty_input(&root, &self.stored)?;
        }
        if self.stored.is_empty() && self.given.is_none() {
            return Err(lacks_tests(&root));
        }
        self.root = Some(root);
        Ok(())
    }

    /// A package's points are shared among the tests that it lists.
    fn refuse_excluded_test(&self, root: &Root) -> Result<()> {
        let top = root.join("");
        let mut paths = self.test_files().flat_map(|it| it.ancestors().take_while(|it| *it != top));
        paths.find(|it| root.excludes(it)).map_or(Ok(()), |path| {
            let why = format!("--exclude cannot take {} from the package's tests", root.show(path));
            Err(Error::usage(why, "remove it from a copy of the package"))
        })
    }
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
    let entries = entries(root.folder()).unwrap_or_default();
    match entries.iter().find(|it| root::is_problem(it)) {
        Some(inner) => error.help(format_args!("give one problem, such as {}", root.show(inner))),
        None if entries.iter().any(|it| is_archive(it)) => {
            error.help("if the archive there holds them, unpack it")
        }
        None if root.counterexamples().is_some() => {
            error.help("store a sample as 1.in and 1.ans, or give dwindle.toml an `input`")
        }
        None => error.help("a test is a pair of files, such as 1.in and 1.ans"),
    }
}
