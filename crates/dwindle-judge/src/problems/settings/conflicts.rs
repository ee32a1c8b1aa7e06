//! Settings that cannot go together.

use std::path::{Path, PathBuf};

use super::{Given, Settings};
use crate::problems::Style;
use crate::problems::package::Format;
use crate::{Error, Result};

impl Settings {
    /// A setting that would have no effect is refused, and not ignored.
    pub(super) fn refuse_needless(&self) -> Result<()> {
        let is_own = |path: &Option<PathBuf>| {
            path.as_ref().is_some_and(|it| self.foreign_root(it).is_none())
        };
        let (has_checker, has_interactor) = (self.checker.is_some(), self.interactor.is_some());
        let package = self.interactor.as_deref().and_then(|it| self.foreign_root(it)?.format);
        let leaves_nothing =
            has_interactor && self.style == Some(Style::Kattis) || package == Some(Format::Hydro);
        let refusals = [
            (
                !self.exclusions.is_empty() && self.root.is_none(),
                "only a folder or a zip file takes --exclude",
                "give one as PROBLEM",
            ),
            (
                self.generator_arguments.is_some()
                    && !matches!(self.given, Some(Given::Generator(_))),
                "only a generator takes --generator-args",
                "give its source as PROBLEM",
            ),
            (
                self.given.is_none() && (self.map.is_some() || is_own(&self.validator)),
                "stored tests take no --map or --validator",
                "those are for a description or a generator",
            ),
            (
                self.reference_time.is_some() && self.reference.is_none(),
                "--reference-time needs a reference",
                "give one with --reference",
            ),
            (
                has_checker && self.comparison.is_asked_for(),
                "--tolerance, --ignore-case and --compare cannot be used with a checker",
                "the checker alone judges outputs; a package may bring one",
            ),
            (
                self.style.is_some() && !has_checker && !has_interactor,
                "--checker-style needs a checker or an interactor",
                "give one with --checker or --interactor",
            ),
            (
                has_interactor && matches!(self.style, Some(Style::Cms | Style::Lemon)),
                "an interactor cannot have that --checker-style",
                "it is called as testlib's or Kattis's are",
            ),
            (
                leaves_nothing && (has_checker || self.comparison.is_asked_for()),
                "an interactor in Kattis's style or in Hydro's package leaves nothing to check or compare",
                "leave out --checker, --compare, --tolerance and --ignore-case",
            ),
            (
                has_interactor && self.files.is_some(),
                "--file-io cannot be used with an interactor",
                "the two programs talk through their standard streams",
            ),
        ];
        let refusal = refusals.into_iter().find(|&(applies, ..)| applies);
        refusal.map_or_else(
            || self.refuse_other_file_names(),
            |(_, why, help)| Err(Error::usage(why, help)),
        )
    }

    /// Some contests keep each test in a folder of its own, under the names that programs must use.
    fn refuse_other_file_names(&self) -> Result<()> {
        let (Some(files), [first, _, ..]) = (&self.files, &self.stored[..]) else { return Ok(()) };
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let stem = |name: &str| name.split('.').next().unwrap_or_default().to_lowercase();
        let input = name(&first.input);
        if input == files.input
            || stem(&input) != stem(&files.input)
            || self.stored.iter().any(|it| name(&it.input) != input)
        {
            return Ok(());
        }
        let output = first.answer.as_deref().map_or(files.output.clone(), name);
        let why = format!("every test is called {input}, but programs would get {}", files.input);
        Err(Error::usage(why, format!("pass --file-io {input},{output}, or rename the tests")))
    }
}
