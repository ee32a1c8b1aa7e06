//! The argument that names a problem.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dwindle_judge::build::Language;
use dwindle_judge::text;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::problems::{self, CONTESTS};
use dwindle_notation::Description;

use crate::failure::Failure;
use crate::io::located;

/// More than any description, even in UTF-16.
const DESCRIPTION_BYTES: u64 = 1 << 16;

/// A problem as the user gave it, to a verb that takes more than the built-in ones.
#[derive(Clone)]
pub struct ProblemArg(pub OsString);

pub enum Given {
    BuiltIn(&'static Contest),
    Description(Description),
    Generator(PathBuf),
    Folder(PathBuf),
}

impl ProblemArg {
    pub fn resolve(&self) -> Result<Given, Failure> {
        let (path, text) = (Path::new(&self.0), self.0.to_string_lossy());
        let parse = |text: &str, name: &str| {
            let refuse = |error| Failure::Usage(located(error, text.as_bytes()).about(name));
            Description::parse(text).map(Given::Description).map_err(refuse)
        };
        if let Some(contest) = problems::named(&text) {
            Ok(Given::BuiltIn(contest))
        } else if path.is_dir() {
            Ok(Given::Folder(path.into()))
        } else if Language::of(path).is_some() {
            Ok(Given::Generator(path.into()))
        } else if path.exists() {
            let read = File::open(path).and_then(|file| text::decode(file.take(DESCRIPTION_BYTES)));
            let read =
                read.map_err(|error| Failure::run(format_args!("cannot read {text}: {error}")))?;
            parse(&String::from_utf8_lossy(&read), &text)
        } else if text.contains([':', '：', ';', '[', '(', '{']) {
            parse(&text, "the description")
        } else {
            let refusal = Failure::usage(format!("there is no problem, file or folder `{text}`"));
            Err(refusal.help(
                "PROBLEM is queue, restore, a description such as 'n:2e5; a[n]:1e9', a file that \
                 holds one, a generator's source, or a folder of tests",
            ))
        }
    }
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
