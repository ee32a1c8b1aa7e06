//! Tests and programs that lie in a problem's folder, and would not be used.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Settings;
use crate::build::{Language, is_executable};
use crate::files::shown;
use crate::problems::pairing::Pair;
use crate::problems::root::OWN_FILE;
use crate::problems::{Root, Stray, package, pairing, root};
use crate::{Error, Result};

/// So many strays are named in a message.
const NAMED: usize = 5;

patterns! {
    REFEREE = r"(?i)^(?:.*[_-])?(?:check(?:er)?|chk|cmp|lemon|.*spj|judger?|verify|verifier|compare|comparator|corrector|evaluator|grader|scorer|interactor|output_validators?)$";
}

impl Settings {
    /// Fails unless they are harmless.
    pub(super) fn note_on_strays(&self) -> Result<Option<String>> {
        let (Some(root), [first, ..]) = (&self.root, &self.strays[..]) else { return Ok(None) };
        let names: Vec<_> = self.strays.iter().take(NAMED).map(|it| root.show(&it.path)).collect();
        let text = match (names.join(", "), self.strays.len()) {
            (name, 1) => format!("{name} is in no test"),
            (names, ..=NAMED) => format!("{names} are in no test"),
            (names, all) => format!("{names} and {} more are in no test", all - NAMED),
        };
        if Stray::are_harmless(&self.strays) {
            return Ok(Some(text));
        }
        // Its outermost folder that holds no test, or else itself.
        let holds_no_test = |it: &&Path| {
            it.iter().next().is_some()
                && !self.test_files().any(|test| root.within(test).starts_with(it))
        };
        let example = root.within(&first.path).ancestors().take_while(holds_no_test).last();
        Err(Error::system(text + ", so a test or a setting may be lost").help(format_args!(
            "call each test's files NAME.in and NAME.ans, and keep settings in {OWN_FILE} or a whole package; move others away, or name them as in --exclude {}",
            shown(example.unwrap_or(&first.path))
        )))
    }

    /// A program among the tests, or beside them, may seem to judge outputs, though nothing says how they are judged.
    pub(super) fn refuse_unnamed_referee(&self) -> Result<()> {
        let is_told =
            self.checker.is_some() || self.interactor.is_some() || self.is_told_to_compare;
        let Some(root) = self.root.as_ref().filter(|_| !is_told) else { return Ok(()) };
        let is_named = |part: &OsStr| {
            REFEREE.is_match(&Path::new(part).file_stem().unwrap_or_default().to_string_lossy())
        };
        let is_referee = |folder: &Path, name: &Path| {
            name.iter().count() <= 2
                && name.iter().any(is_named)
                && (Language::of(name).is_some() || is_executable(&folder.join(name)))
                && !self.programs().any(|it| it.file_name() == name.file_name())
        };
        let (top, mut found) = (root.join(""), Vec::new());
        let (names, _) = root.contents(&top)?;
        let within =
            names.iter().filter(|it| is_referee(&top, it) && !package::is_auxiliary(root, it));
        found.extend(within.map(|it| root.show(&root.join(it))));
        // As in `checker.py` beside `tests/`. Other folders there may be other problems.
        let place = root.place().canonicalize().ok().filter(|_| !root::is_problem(root.folder()));
        if let Some(above) = place.as_deref().and_then(Path::parent) {
            let walk = WalkDir::new(above).min_depth(1).max_depth(2).sort_by_file_name();
            let entries =
                walk.into_iter().filter_entry(|it| it.depth() == 2 || is_named(it.file_name()));
            let paths = entries.flatten().map(DirEntry::into_path);
            let is_wanted =
                |it: &PathBuf| it.strip_prefix(above).is_ok_and(|it| is_referee(above, it));
            found.extend(paths.filter(is_wanted).map(|it| shown(&it)));
        }
        found.first().map_or(Ok(()), |name| {
            Err(Error::usage(
                format_args!("{name} may be meant to judge outputs, and would not be used"),
                "name it with --checker or --interactor; if outputs are only compared, pass --compare words or --compare lines",
            ))
        })
    }

    /// A test may have been put beside a package's settings, or in a folder that the judge does not
    /// look in. The copy of a listed test does no harm.
    pub(super) fn refuse_unlisted_test(&self, root: &Root) -> Result<()> {
        let listed: HashSet<_> = self.test_files().collect();
        let (mut names, _) = root.contents(&root.join(""))?;
        // Kattis's reader has looked at all that is in `data`.
        let is_known = |it: &Path| package::is_auxiliary(root, it) || it.starts_with("data");
        names.retain(|it| !is_known(it) && !listed.contains(&*root.join(it)));

        let show = |name: &Path| root.show(&root.join(name));
        let is_listed = |input: &Path| {
            let Ok(text) = fs::read(root.join(input)) else { return false };
            let is_as_long =
                |it: &&&Path| it.metadata().is_ok_and(|it| it.len() == text.len() as u64);
            listed.iter().filter(is_as_long).any(|it| fs::read(it).is_ok_and(|it| it == text))
        };
        // In these, even an input with no answer is meant as a test.
        let is_near = |input: &Path| {
            ["", "tests", "testdata"].map(Path::new).map(Some).contains(&input.parent())
        };
        let is_lost =
            |(input, answer): &&Pair| (answer.is_some() || is_near(input)) && !is_listed(input);
        pairing::pairs(&names, show)?.iter().find(is_lost).map_or(Ok(()), |(input, _)| {
            let why =
                format!("{} is none of the package's tests, and would be left out", show(input));
            Err(Error::system(why).help("add it to them, or --exclude it"))
        })
    }
}
