//! `dwindle stress`.

mod replay;
mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{ArgPredicate, PathBufValueParser, TypedValueParser};
use dwindle_kit::cases::{Case, Plan, Solved};
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::problem::contest::Limits;

use crate::args::limits::{LimitArgs, SeedArgs};
use crate::args::{self, number};
use crate::failure::Failure;
use crate::io::{self, Input, Output, Progress};
use crate::judge::Halt;
use crate::judge::process::Supervisor;
use crate::judge::program::{Program, Source};
use crate::judge::search::{self, Budget, Outcome, Reduction, Tally};
use crate::judge::trial::{Finding, Judge, Verdict};

const FAULT_FOUND: u8 = 1;
const UNRUNNABLE: u8 = 3;

const EXAMPLES: &str = "\
Examples:
  dwindle stress queue mine.cpp
  dwindle stress restore --save failing.in -- java Main
  dwindle stress queue brute.py --max-n 8 --max 100

Exit status: 0 nothing found, 1 a failing input found (or a file that cannot be used), 2 bad \
usage, 3 the program could not be built or started.

This is no sandbox: the program runs with all of your rights.";

/// Find a small input that breaks a solution
///
/// It tries small inputs of every shape and then the largest, and shrinks the first that gives a
/// wrong answer, a crash or a time-out.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "dwindle stress [OPTIONS] <PROBLEM> (SOURCE | -- COMMAND...)")]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::contest())]
    contest: &'static Contest,

    /// A .cpp, .c, .rs or .py file to build and test
    #[arg(value_parser = PathBufValueParser::new().try_map(Source::new))]
    #[arg(required_unless_present = "command", value_hint = ValueHint::FilePath)]
    source: Option<Source>,

    /// Any other program to test, with its arguments
    #[arg(last = true, conflicts_with = "source")]
    command: Vec<OsString>,

    /// Write the failing input to FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Try only the input in FILE, or on standard input for `-`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["cases", "search_time", "seed", "max_n", "max"])]
    replay: Option<PathBuf>,

    /// How long one run may take, by the wall clock
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds, default_value = "2")]
    time_limit: Duration,

    /// How long to search, at most
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds, default_value = "20")]
    search_time: Duration,

    /// How long to shrink a failing input, at most; 0 by default with --replay
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, default_value = "10")]
    #[arg(default_value_if("replay", ArgPredicate::IsPresent, "0"))]
    shrink_time: Duration,

    /// How many small inputs to draw before the largest, at most
    #[arg(long, value_name = "N", value_parser = number::at_most, default_value_t = 3000)]
    cases: usize,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

/// How a stress test came out.
enum Conclusion {
    Passed(Tally),
    /// `origin` is the case that failed first, unless the user gave the input.
    Failed {
        finding: Finding,
        origin: Option<Case>,
        is_shrunk: bool,
    },
}

pub fn run(args: Args) -> Result<(), Failure> {
    let limits = args.limits.of(args.contest)?;
    refuse_to_save_over_the_program(&args)?;
    let given = args
        .replay
        .as_deref()
        .map(|path| Input::open(Some(path))?.solve(args.contest.problem))
        .transpose()?;
    let supervisor = Supervisor::new()
        .map_err(|error| Failure::run(format_args!("cannot catch signals: {error}")))?;
    let outcome = test_and_report(&args, limits, given, &supervisor);
    supervisor.finish();
    outcome
}

fn refuse_to_save_over_the_program(args: &Args) -> Result<(), Failure> {
    let Some(target) = &args.save else { return Ok(()) };
    let source = args.source.iter().map(|source| source.path.as_path());
    let mut parts = source.chain(args.command.iter().map(Path::new));
    match parts.find(|part| !io::is_standard(part) && io::is_same_file(part, target)) {
        Some(part) => Err(Failure::usage(format_args!(
            "--save would overwrite {}, which is part of the program under test",
            part.display()
        ))),
        None => Ok(()),
    }
}

fn test_and_report(
    args: &Args,
    limits: Limits,
    given: Option<Solved>,
    supervisor: &Supervisor,
) -> Result<(), Failure> {
    let save = args.save.as_deref().map(|path| Output::open(Some(path))).transpose()?;
    match test(args, limits, given, supervisor) {
        Ok(Conclusion::Passed(tally)) => report::success(args.contest, &tally),
        Ok(Conclusion::Failed { finding, origin, is_shrunk }) => {
            let instance = finding.solved.instance.iter().copied();
            let saved = save.map(|output| output.write(|printer| printer.counted(instance)));
            let file = args.save.as_deref().filter(|_| matches!(saved, Some(Ok(()))));
            let origins = replay::Origins { file, case: origin, is_shrunk };
            let printed = report::failure(&finding, &replay::lines(args, &finding, origins));
            // A closed pipe must not pass for a clean run.
            match saved.unwrap_or(Ok(())).and(printed) {
                Ok(()) | Err(Failure::ClosedPipe) => Err(Failure::Verdict(FAULT_FOUND)),
                Err(failure) => Err(failure),
            }
        }
        Err(Halt::Unrunnable { diagnostic, log }) => {
            report::unrunnable(&diagnostic, &log);
            Err(Failure::Verdict(UNRUNNABLE))
        }
        Err(Halt::Interrupted) => Err(Failure::run("interrupted")),
        Err(Halt::Failed(failure)) => Err(failure),
    }
}

fn test(
    args: &Args,
    limits: Limits,
    given: Option<Solved>,
    supervisor: &Supervisor,
) -> Result<Conclusion, Halt> {
    let program = match &args.source {
        Some(source) => stage("building", || source.build(supervisor))?,
        None => Program::new(args.command[0].clone(), args.command[1..].to_vec()),
    };
    let Args { contest, time_limit, .. } = *args;
    let judge = Judge { contest, program: &program, supervisor, time_limit };
    let mut plan = Plan::new(contest, limits, args.seed.seed);
    let budget = Budget { small_cases: args.cases, time: args.search_time };

    let (origin, first) = match given {
        Some(solved) => match stage("running", || judge.judge_fairly(solved))? {
            Verdict::Accepted { .. } => {
                return Ok(Conclusion::Passed(Tally { passed: 1, ..Tally::default() }));
            }
            Verdict::Rejected(finding) => (None, finding),
        },
        None => match stage("searching", || search::search(&judge, &mut plan, budget))? {
            Outcome::Clean(tally) => return Ok(Conclusion::Passed(tally)),
            Outcome::Broken(case, finding) => (Some(case), finding),
        },
    };

    let unshrunk = first.solved.instance.clone();
    let fresh = match origin {
        Some(Case::Generated(recipe)) => plan.tiny(recipe),
        _ => Vec::new(),
    };
    let reduction = Reduction::new(&judge, first, limits.values.least, args.shrink_time);
    let finding = stage("found a fault; shrinking", || reduction.run(fresh));
    Ok(Conclusion::Failed { is_shrunk: finding.solved.instance != unshrunk, finding, origin })
}

/// Someone else's program can be slow on any input, so every stage counts as large.
fn stage<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    Progress::during(label, usize::MAX, work)
}
