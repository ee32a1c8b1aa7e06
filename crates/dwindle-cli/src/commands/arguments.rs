//! Arguments that several verbs share, so that each is spelled and described once.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{ValueEnum, ValueHint};

use super::choice::Choice;
use crate::failure::Failure;
use crate::files::Input;
use crate::problems::{self, Method, Problem};
use crate::text::read::{Expected, Values};

impl ValueEnum for &'static Problem {
    fn value_variants<'a>() -> &'a [Self] {
        problems::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.about))
    }
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// The input; standard input if absent or `-`
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Read a bare row or column of values, with no count before them
    #[arg(long)]
    no_count: bool,
}

impl InputArgs {
    pub fn open(&self) -> Result<Input, Failure> {
        Input::open(self.file.as_deref())
    }

    pub fn has_count(&self) -> bool {
        !self.no_count
    }

    pub fn expecting(&self, values: Values) -> Expected {
        Expected { values, has_count: self.has_count() }
    }
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to FILE, which is replaced only once the output is whole
    #[arg(short, long = "output", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct MethodArgs {
    #[arg(long, value_name = "NAME", help = method_help(), value_parser = Method::parser())]
    #[arg(hide_possible_values = true)]
    method: Option<String>,
}

impl MethodArgs {
    pub fn of(&self, problem: &Problem) -> Result<&'static Method, Failure> {
        Method::pick(problem, self.method.as_deref())
    }
}

fn method_help() -> String {
    let lists = problems::ALL.iter().map(|each| format!("{}: {}", each.name, Method::names(each)));
    format!("How to solve; the first is the default [{}]", lists.collect::<Vec<_>>().join("; "))
}
