//! `dwindle test`.

use dwindle_judge::diagnose::Solution;
use dwindle_judge::interrupt;
use dwindle_judge::search::Judge;

use crate::args::judging::JudgingArgs;
use crate::args::limits::LimitArgs;
use crate::args::problem::{AnyWord, ProblemArg};
use crate::args::solution::SolutionArgs;
use crate::failure::Failure;
use crate::io::Output;
use crate::judging::{Setup, Task};
use crate::report::replay::Replay;
use crate::report::sheet::Sheet;
use crate::report::stress::Report;
use crate::report::{self, BUG_FOUND, UNCHECKED};

const EXAMPLES: &str = "\
Examples:
  dwindle test . mine.cpp
  dwindle test tests.zip mine.py --ignore-case
  dwindle test package mine.cpp

Exit status: 0 checked and right, 1 a test failed, 2 bad usage, 3 a program or a file could not be \
used, 4 nothing failed but outputs were not checked.";

/// Run a solution on every stored test
///
/// It prints a line for each test, then the failing ones in full, and a total.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "dwindle test [OPTIONS] <PROBLEM> (SOURCE | -- COMMAND...)")]
pub struct Args {
    /// A folder or a zip file: of tests, with a dwindle.toml, or a judge's package. Or queue or restore
    #[arg(value_parser = AnyWord, hide_possible_values = true)]
    problem: ProblemArg,

    #[command(flatten)]
    solution: SolutionArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    interrupt::catch()?;
    let setup = Setup::new(&args.problem, args.judging.settings(), &LimitArgs::default())?;
    if setup.built_in.is_none() && setup.settings.stored.is_empty() {
        let help =
            "store a sample as 1.in and 1.ans in a folder, or let `dwindle stress` make inputs";
        return Err(Failure::usage("this problem has no stored tests").help(help));
    }
    setup.build_with(&args.solution, false, |task, solution| test(&args, task, solution))
}

fn test(args: &Args, task: &Task, solution: Solution) -> Result<(), Failure> {
    let report = &Report::new(task, &args.problem, &args.judging, solution);
    let (mut sheet, mut printed) = (Sheet::new(&task.problem.inputs.stored()), Ok(()));
    let judge = Judge { problem: &task.problem, runner: &solution };
    let summary = judge.run_stored(|name, trial| {
        let line = sheet.add(name, trial);
        if printed.is_ok() {
            printed = Output::standard().write_all(line);
        }
    })?;

    let arguments = [args.judging.spelled(), args.solution.spelled()].concat();
    let gap = if sheet.has_failure() { None } else { judge.gap(&summary)? };
    let text = sheet.details(&Replay { report, arguments, file: None })
        + &sheet.total(report, &summary, gap.as_ref());
    let printed = printed.and_then(|()| Output::standard().write_all(text));
    match gap {
        Some(_) => report::with_status(printed, UNCHECKED),
        None if sheet.has_failure() => report::with_status(printed, BUG_FOUND),
        None => printed,
    }
}
