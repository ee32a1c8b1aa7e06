//! `dwindle validate`.

use std::path::PathBuf;

use clap::ValueHint;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::read::strict::Rules;

use crate::args;
use crate::args::limits::LimitArgs;
use crate::failure::Failure;
use crate::io::Input;

const EXAMPLES: &str = "\
Examples:
  dwindle validate restore tests/01.in
  dwindle gen queue -n 5000 | dwindle validate queue --max-n 5000

Exit status, as in testlib: 0 valid, 3 anything else.";

/// Check strictly that an input is fit to be a test
///
/// The layout must be exact, the numbers within the contest's limits, and the input must have an
/// answer. A valid input prints nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::contest())]
    contest: &'static Contest,

    /// The input; standard input if absent or `-`
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    testlib: args::TestlibArgs,
}

pub fn run(Args { contest, file, limits, .. }: Args) -> Result<(), Failure> {
    let limits = limits.of(contest)?;
    let rules = Rules {
        name: contest.problem.values.name,
        counts: 1..=limits.len as u64,
        values: limits.values.least..=limits.values.most,
    };
    Input::open(file.as_deref())?.solve_strictly(contest.problem, &rules).map(drop)
}
