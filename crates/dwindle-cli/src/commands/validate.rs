//! `dwindle validate`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueHint;
use dwindle_judge::problems::Given;
use dwindle_kit::read::strict::Rules;

use crate::args;
use crate::args::limits::LimitArgs;
use crate::args::problem::{AnyWord, Named, ProblemArg};
use crate::failure::Failure;
use crate::io::Input;

const EXAMPLES: &str = "\
Examples:
  dwindle validate restore tests/01.in
  dwindle gen queue -n 5000 | dwindle validate queue --max-n 5000
  dwindle validate 'n:2e5; tree(n)' tests/01.in

Exit status, as in testlib: 0 valid, 3 anything else.";

/// Check strictly that an input is fit to be a test
///
/// The layout must be exact, the numbers within their limits, and the input must have an
/// answer. A valid input prints nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// queue, restore, a description, or a file that holds one
    #[arg(value_parser = AnyWord, hide_possible_values = true)]
    problem: ProblemArg,

    /// The input; standard input if absent or `-`
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    testlib: args::TestlibArgs,

    /// Taken as testlib takes it, and not used
    #[arg(long = "testOverviewLogFileName", value_name = "TEXT")]
    #[arg(visible_aliases = ["testMarkupFileName", "testCase", "testCaseFileName"])]
    testlib_reports: Vec<OsString>,
}

pub fn run(Args { problem, file, limits, .. }: Args) -> Result<(), Failure> {
    // On Windows, testlib's line end is CRLF.
    let open = || {
        Input::open(file.as_deref()).and_then(if cfg!(windows) { Input::without_crlf } else { Ok })
    };
    let contest = match problem.resolve()? {
        Named::BuiltIn(contest) => contest,
        Named::Own(Given::Description(description)) => {
            limits.refuse()?;
            let mut input = open()?;
            let text = input.read_all()?;
            return input.hold_to(&description, &text);
        }
        Named::Own(_) => {
            return Err(Failure::usage("validate takes queue, restore or a description"));
        }
    };
    let limits = limits.of(contest)?;
    let rules = Rules {
        name: contest.problem.values.name,
        counts: 1..=limits.len as u64,
        values: limits.values.least..=limits.values.most,
    };
    open()?.validate(contest, &rules)
}
