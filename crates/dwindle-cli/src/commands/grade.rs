//! `dwindle grade`.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::ValueHint;
use dwindle_kit::cases::{Plan, suite};
use dwindle_kit::problem::contest::Contest;

use crate::args::judging::JudgingArgs;
use crate::args::limits::SeedArgs;
use crate::args::{OutputArgs, problem};
use crate::failure::Failure;
use crate::io::{self, Output, Progress, interrupt};
use crate::judge::grading::{Exam, Grade};
use crate::judge::program::Source;
use crate::report::grades::{self, Format};

const NOT_ALL_JUDGED: u8 = 1;

const EXAMPLES: &str = "\
Examples:
  dwindle grade queue class/*.cpp
  dwindle grade restore class/* --format csv -o marks.csv

Exit status: 0 all were judged, whatever their scores; 1 some file could not be read, or its \
compiler is missing; 2 bad usage.

Each run starts in an empty folder of its own, but this is no sandbox: the programs run with all \
of your rights.";

/// Score many solutions out of 100
///
/// Each is judged as `stress` judges, on the tests of `suite`. A group earns its points only if all
/// of its tests are passed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = problem::contest())]
    contest: &'static Contest,

    /// The .cpp, .c, .rs, .pas, .java or .py files
    #[arg(value_name = "SOURCE", required = true, value_hint = ValueHint::FilePath)]
    sources: Vec<PathBuf>,

    /// How to print the rows
    #[arg(long, value_name = "NAME", default_value = "plain")]
    format: Format,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    judging: JudgingArgs,

    #[command(flatten)]
    seed: SeedArgs,
}

pub fn run(Args { contest, sources, format, output, judging, seed }: Args) -> Result<(), Failure> {
    let output = output.output.as_deref();
    io::refuse_to_overwrite("--output", output, sources.iter().map(PathBuf::as_path))?;
    let known = sources.iter().filter_map(|path| Source::new(path.clone()).ok());
    let tools: HashSet<_> = known.map(|source| source.language.tool.variable).collect();
    if tools.len() > 1 && !judging.flags().is_empty() {
        return Err(Failure::usage("--flags suit only one compiler, so grade each language apart"));
    }
    interrupt::catch()?;
    let output = Output::open(output)?;

    let tests = suite(Plan::new(contest, contest.limits, seed.seed));
    let tests = Progress::during("generating", contest.limits.len, || tests.collect::<Vec<_>>());
    let exam = Exam::new(contest, tests, judging.overrides(), judging.flags());
    let grades = exam.grade_all(&sources)?;

    grades::explain_the_unrun(&sources, &grades);
    output.write(|printer| grades::print(printer, format, &sources, &grades))?;
    match grades.iter().any(|grade| matches!(grade, Grade::Unjudged(_))) {
        true => Err(Failure::Verdict(NOT_ALL_JUDGED)),
        false => Ok(()),
    }
}
