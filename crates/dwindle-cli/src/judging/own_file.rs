//! `dwindle.toml`. Each key is read as the flag of its name, but for `input` and `group`.

use std::ffi::OsString;
use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;

use clap::{Arg, ArgAction, CommandFactory, Parser, ValueHint};
use dwindle_judge::problems::{OWN_FILE, Root, Settings};
use dwindle_judge::{Error, text};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Setup, groups};
use crate::args::judging::JudgingArgs;
use crate::args::problem;
use crate::args::search::SuiteArgs;
use crate::failure::Failure;
use crate::io::at_span;

/// The file may be someone else's, so it cannot lift confinement or name a place to write.
const ONLY_FLAGS: [&str; 4] = ["unconfined", "save", "output", "feedback"];

/// How alike two names must be for one to pass for a slip of the other.
const SLIP: f64 = 0.8;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Keys {
    #[command(flatten)]
    judging: JudgingArgs,

    #[command(flatten)]
    suite: SuiteArgs,
}

pub struct OwnFile<'a> {
    root: &'a Root,
    text: &'a str,
}

pub type Value<'a> = Spanned<DeValue<'a>>;

/// Fills in what the flags have left, if the folder has such a file.
pub fn read(root: &Root, setup: &mut Setup) -> Result<(), Failure> {
    let path = root.join(OWN_FILE);
    if !path.is_file() {
        return Ok(());
    }
    let text = String::from_utf8_lossy(&text::read(&root.admit(path)?)?).into_owned();
    let file = OwnFile { root, text: &text };
    let table = DeTable::parse(&text).map_err(|error| {
        let help = "each line is a key and its value, such as reference = \"brute.py\"; put a text \
                    with `\\` or `\"` in it between single quotes";
        file.refuse(error.span().unwrap_or_default(), error.message(), help)
    })?;
    let table = table.get_ref();

    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let mut arguments = Vec::new();
    for (key, value) in entries {
        match &**key.get_ref() {
            "input" => file.read_input(value, setup)?,
            "group" => {}
            name => arguments.extend(file.arguments(name, key.span(), value)?),
        }
    }
    if let Some(value) = table.get("group") {
        setup.settings.groups = groups::read(&file, value, setup.settings.given.as_ref())?;
    }
    let keys = Keys::try_parse_from(arguments).map_err(Failure::Arguments)?;
    keys.judging.fill(&mut setup.settings, root.folder());
    (setup.search, setup.wrong) = (keys.suite.search, keys.suite.wrong(&[]));
    Ok(())
}

impl OwnFile<'_> {
    pub fn refuse(&self, span: Range<usize>, why: impl Display, help: impl Display) -> Failure {
        let name = self.root.show(&self.root.join(OWN_FILE));
        Failure::Usage(at_span(why, span, self.text.as_bytes()).about(&name).help(help))
    }

    /// A text or a number, as it would be typed after a flag.
    pub fn word(&self, value: &Value, example: &str) -> Result<String, Failure> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            _ => Err(self.refuse(
                value.span(),
                "expected a text or a number",
                format!("write {example}"),
            )),
        }
    }

    /// `known` are the keys that may stand there.
    pub fn unknown(&self, name: &str, span: Range<usize>, known: &[&str]) -> Failure {
        let likeness = |known: &&&str| (strsim::jaro_winkler(name, known) * 1e6) as u32;
        let nearest =
            known.iter().max_by_key(likeness).filter(|it| strsim::jaro_winkler(name, it) >= SLIP);
        let help = match nearest {
            Some(nearest) => format!("write `{nearest}`"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        self.refuse(span, format_args!("there is no key `{name}`"), help)
    }

    fn read_input(&self, value: &Value, setup: &mut Setup) -> Result<(), Failure> {
        let text = self.word(value, "input = 'n:2e5; a[n]:1e9'")?;
        let given = if problem::is_description(&text) {
            let line = self.text[..value.span().start].matches('\n').count() + 1;
            let file = self.root.show(&self.root.join(OWN_FILE));
            problem::description(&text, &format!("the description on line {line} of {file}"))?
        } else {
            let path = self.file(
                &text,
                value,
                "write a description, or name a generator or a file that holds one",
            )?;
            setup.description_file = Some(path.clone());
            problem::given_in(&path)?
        };
        setup.settings.given = Some(given);
        Ok(())
    }

    fn file(&self, name: &str, value: &Value, help: &str) -> Result<PathBuf, Failure> {
        self.root.admit(self.root.join(name)).map_err(|error| match error {
            Error::System { message, .. } => self.refuse(value.span(), message, help),
            other => other.into(),
        })
    }

    /// Those that say on a command line what this key does.
    fn arguments(
        &self,
        name: &str,
        span: Range<usize>,
        value: &Value,
    ) -> Result<Vec<OsString>, Failure> {
        if ONLY_FLAGS.contains(&name) {
            let help = format!("pass --{name} on the command line");
            return Err(self.refuse(
                span,
                format_args!("`{name}` cannot be set in this file"),
                help,
            ));
        }
        let command = Keys::command();
        let Some(flag) = command.get_arguments().find(|flag| flag.get_long() == Some(name)) else {
            let flags = command
                .get_arguments()
                .filter_map(Arg::get_long)
                .filter(|it| !ONLY_FLAGS.contains(it));
            return Err(self.unknown(
                name,
                span,
                &Vec::from_iter(["input", "group"].into_iter().chain(flags)),
            ));
        };
        let action = flag.get_action();
        match (action, value.get_ref()) {
            (ArgAction::SetTrue, &DeValue::Boolean(is_on)) => {
                Ok(Vec::from_iter(is_on.then(|| format!("--{name}").into())))
            }
            // A package may turn such a switch on, so `false` must be passed on too.
            (_, DeValue::Boolean(is_on)) if flag.is_require_equals_set() => {
                Ok(vec![format!("--{name}={is_on}").into()])
            }
            _ if !action.takes_values() || flag.is_require_equals_set() => Err(self.refuse(
                value.span(),
                "expected true or false",
                format!("write {name} = true"),
            )),
            (ArgAction::Append, DeValue::Array(values)) => {
                values.iter().map(|it| self.argument(flag, name, it)).collect()
            }
            _ => Ok(vec![self.argument(flag, name, value)?]),
        }
    }

    fn argument(&self, flag: &Arg, name: &str, value: &Value) -> Result<OsString, Failure> {
        let placeholder =
            flag.get_value_names().and_then(<[_]>::first).map_or("", |it| it.as_str());
        let example = format!("{name} = {placeholder}");
        let (word, mut argument) =
            (self.word(value, &example)?, OsString::from(format!("--{name}=")));
        match flag.get_value_hint() {
            ValueHint::FilePath => {
                argument.push(self.file(&word, value, "write its path from this file's folder")?)
            }
            _ => argument.push(&word),
        }
        let keys = Keys::try_parse_from([&argument]).map_err(|error| {
            let choices: Vec<_> =
                flag.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
            let cause = std::error::Error::source(&error).map(ToString::to_string);
            let help = cause.unwrap_or_else(|| format!("write one of {}", choices.join(", ")));
            self.refuse(value.span(), format_args!("`{name}` cannot be `{word}`"), help)
        })?;
        let mut settings = Settings::default();
        keys.judging.fill(&mut settings, self.root.folder());
        self.refuse_unsafe_flags(&settings, value).map(|()| argument)
    }

    fn refuse_unsafe_flags(&self, settings: &Settings, value: &Value) -> Result<(), Failure> {
        let flags = settings.flags();
        let why = if let Some(flag) = flags.first_unsafe() {
            format!(
                "{flag} cannot be set in this file, since some flags run programs or write files"
            )
        } else if let Some(flag) = flags.missing_include() {
            format!("{flag} names no folder or file")
        } else if self.root.is_foreign() && !flags.include_paths().all(|it| self.root.holds(it)) {
            "a package cannot name an include path outside it".into()
        } else {
            return Ok(());
        };
        Err(self.refuse(value.span(), why, "pass it with --flags on the command line"))
    }
}
