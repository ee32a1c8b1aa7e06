//! `dwindle stress`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{ArgPredicate, PathBufValueParser, TypedValueParser};
use dwindle_kit::cases::Plan;
use dwindle_kit::problem::contest::Contest;

use crate::args::judging::JudgingArgs;
use crate::args::limits::{LimitArgs, SeedArgs};
use crate::args::{self, number};
use crate::failure::Failure;
use crate::io::{self, Input, Output, console, interrupt};
use crate::judge::Halt;
use crate::judge::inquiry::{Conclusion, Culprit, Inquiry, stage};
use crate::judge::program::{Program, Source};
use crate::judge::search::Budget;
use crate::judge::trial::Judge;
use crate::report;
use crate::report::replay::{Replay, unlike_a_flag};

const FAULT_FOUND: u8 = 1;
const UNRUNNABLE: u8 = 3;

const EXAMPLES: &str = "\
Examples:
  dwindle stress queue mine.cpp
  dwindle stress restore old.cpp --flags -std=c++14
  dwindle stress restore --save failing.in -- node mine.js
  dwindle stress queue brute.py --max-n 8 --max 100

Exit status: 0 nothing found, 1 a failing input found (or a file that cannot be used), 2 bad \
usage, 3 the program could not be built or started.

This is no sandbox: the program runs with all of your rights.";

/// Find a small input that breaks a solution
///
/// It tries small inputs of every shape and then the largest, under the judge's limits of time and
/// memory, and shrinks the first that fails. For C, C++ and Rust, a second build with checks names
/// the line at fault.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "dwindle stress [OPTIONS] <PROBLEM> (SOURCE | -- COMMAND...)")]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::contest())]
    contest: &'static Contest,

    /// A .cpp, .c, .rs, .pas, .java or .py file to build and test
    #[arg(value_parser = PathBufValueParser::new().try_map(source))]
    #[arg(required_unless_present = "command", value_hint = ValueHint::FilePath)]
    source: Option<Source>,

    /// Any other program to test, with its arguments
    #[arg(last = true, conflicts_with_all = ["source", "flags"])]
    command: Vec<OsString>,

    /// Write the failing input to FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Try only the input in FILE, or on standard input for `-`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["cases", "search_time", "seed", "max_n", "max"])]
    replay: Option<PathBuf>,

    #[command(flatten)]
    judging: JudgingArgs,

    /// Give the verdict alone, with no sanitizers, warnings or notes
    #[arg(long)]
    no_diagnose: bool,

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

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { contest, shrink_time, .. } = args;
    let plan = Plan::new(contest, args.limits.of(contest)?, args.seed.seed);
    let source = args.source.iter().map(|source| source.path.as_path());
    let parts = source.chain(args.command.iter().map(Path::new));
    io::refuse_to_overwrite("--save", args.save.as_deref(), parts)?;
    interrupt::catch()?;
    let read = |path| Input::open(Some(path))?.solve(contest.problem).map(Arc::new);
    let given = args.replay.as_deref().map(read).transpose()?;
    let save = args.save.as_deref().map(|path| Output::open(Some(path))).transpose()?;

    let (overrides, flags) = (args.judging.overrides(), &args.judging.flags());
    let program = &match &args.source {
        Some(source) => stage("building", || source.build(flags, overrides.stack(contest, source))),
        None => Ok(Program::given(args.command.clone())),
    }
    .map_err(give_up)?;
    let is_diagnosing = !args.no_diagnose;
    let judge = Judge { contest, program, overrides, is_diagnosing, is_isolating: false };
    let budget = Budget { small_cases: args.cases, time: args.search_time };
    let inquiry = Inquiry { judge, flags, plan, budget, shrink_time };
    let Conclusion { tally, culprit } = inquiry.run(given).map_err(give_up)?;
    let Some(culprit) = culprit else { return report::stress::success(&judge, &tally) };

    let solved = &culprit.finding.trial.solved;
    let saved = save.map_or(Ok(()), |output| output.write(|printer| solved.print_input(printer)));
    let lines = replay(&args, &culprit, saved.is_ok()).lines(&culprit);
    // A closed pipe must not pass for a clean run.
    match saved.and(report::stress::failure(&judge, &tally, &culprit.finding, lines)) {
        Ok(()) | Err(Failure::ClosedPipe) => Err(Failure::Verdict(FAULT_FOUND)),
        Err(failure) => Err(failure),
    }
}

fn source(path: PathBuf) -> Result<Source, String> {
    Source::new(path).map_err(|why| format!("{why}; put any other command after `--`"))
}

fn give_up(halt: Halt) -> Failure {
    match halt {
        Halt::Unbuilt { diagnostic, log } => report::unbuilt(&diagnostic, &log),
        Halt::Unrunnable(diagnostic) => console::error(&diagnostic),
        Halt::Interrupted => return Failure::run("interrupted"),
        Halt::Failed(failure) => return failure,
    }
    Failure::Verdict(UNRUNNABLE)
}

fn replay<'a>(args: &'a Args, culprit: &Culprit, is_saved: bool) -> Replay<'a> {
    let mut arguments: Vec<OsString> = args.judging.spelled().map(OsString::from).collect();
    match &args.source {
        Some(source) => arguments.push(unlike_a_flag(&source.path)),
        None => arguments.extend(["--".into()].into_iter().chain(args.command.iter().cloned())),
    }
    let saved = args.save.as_deref().filter(|_| is_saved);
    let given = args.replay.as_deref().filter(|_| !culprit.is_shrunk);
    // A pipe will not give the same input twice.
    let file = saved.into_iter().chain(given).find(|path| io::is_lasting_file(path));
    Replay { contest: args.contest, arguments, file }
}
