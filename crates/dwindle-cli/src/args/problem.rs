//! The argument that names a problem.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dwindle_judge::archive::{Encoding, is_archive, is_zip};
use dwindle_judge::build::{Language, is_executable};
use dwindle_judge::problems::{Given, Root};
use dwindle_judge::text;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::problems::{self, CONTESTS};
use dwindle_notation::Description;

use crate::failure::Failure;
use crate::io::{console, located};

/// More than any description, even in UTF-16.
const DESCRIPTION_BYTES: u64 = 1 << 16;

/// A problem as the user gave it, to a verb that takes more than the built-in ones.
#[derive(Clone)]
pub struct ProblemArg(pub OsString);

pub enum Named {
    BuiltIn(&'static Contest),
    Given(Given),
    Folder(Root),
}

impl ProblemArg {
    pub const HELP: &str = "queue, restore, a description, a file that holds one, a generator, or a \
        folder or a zip file: of tests, with a dwindle.toml, or a judge's package";

    /// It need not name a file.
    pub fn path(&self) -> &Path {
        self.0.as_ref()
    }

    pub fn resolve(&self, zip_encoding: Option<&'static Encoding>) -> Result<Named, Failure> {
        let (path, text) = (self.path(), self.0.to_string_lossy());
        Ok(if let Some(contest) = problems::named(&text) {
            Named::BuiltIn(contest)
        } else if path.is_dir() {
            Named::Folder(Root::of_folder(path))
        } else if is_zip(path) {
            Named::Folder(Root::of_zip(path, zip_encoding)?)
        } else if let Some(root) = Root::of_file(path) {
            Named::Folder(root)
        } else if path.exists() || Language::of(path).is_some() {
            Named::Given(given_in(path)?)
        } else if is_description(&text) {
            Named::Given(description(&text, "the description")?)
        } else {
            let refusal = Failure::usage(format!("there is no problem, file or folder `{text}`"));
            return Err(refusal.help(
                "PROBLEM is queue, restore, a description such as \"n:2e5; a[n]:1e9\", a file that \
                 holds one, a generator, a folder or a zip file",
            ));
        })
    }
}

/// Whether it is meant as one, and not as a file's name.
pub fn is_description(text: &str) -> bool {
    text.contains([':', '：', ';', '[', '(', '{', '<', '≤'])
}

/// `name` is what messages call it.
pub fn description(text: &str, name: &str) -> Result<Given, Failure> {
    let place = |error| located(error, text.as_bytes()).about(name);
    let description = Description::parse(text).map_err(|it| Failure::Usage(place(it)))?;
    description.notes().iter().cloned().map(place).for_each(console::note);
    Ok(Given::Description(description.into()))
}

/// A generator, or a file that holds a description.
pub fn given_in(path: &Path) -> Result<Given, Failure> {
    if Language::of(path).is_some() || is_executable(path) {
        return Ok(Given::Generator(path.into()));
    }
    let name = path.display().to_string();
    if is_archive(path) {
        let refusal = Failure::usage(format_args!("{name} is an archive that we do not open"));
        return Err(refusal.help("unpack it, and give the folder"));
    }
    let read = text::read_start(path, DESCRIPTION_BYTES);
    let read = read.map_err(|error| Failure::run(format_args!("cannot read {name}: {error}")))?;
    description(&String::from_utf8_lossy(&read), &name)
}

/// Takes any word, and offers the built-in names to completions.
#[derive(Clone)]
pub struct AnyWord;

impl TypedValueParser for AnyWord {
    type Value = ProblemArg;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<ProblemArg, clap::Error> {
        Ok(ProblemArg(word.into()))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}

pub fn built_in() -> impl TypedValueParser<Value = &'static Contest> {
    PossibleValuesParser::new(names()).map(|name| problems::named(&name).expect("clap checked it"))
}

fn names() -> impl Iterator<Item = PossibleValue> {
    CONTESTS.iter().map(|it| PossibleValue::new(it.problem.name).help(it.problem.about))
}
