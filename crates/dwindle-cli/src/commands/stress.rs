//! `dwindle stress`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{ArgPredicate, PathBufValueParser, TypedValueParser};
use dwindle_judge::build::{Language, Program, Source};
use dwindle_judge::interrupt;
use dwindle_judge::run::Stop;
use dwindle_judge::search::{
    Budget, CheckedBuild, Counterexample, Judge, Phase, Stress, Summary, Verdict,
};
use dwindle_kit::Diagnostic;

use crate::args::judging::JudgingArgs;
use crate::args::limits::{LimitArgs, SeedArgs};
use crate::args::number;
use crate::args::problem::{AnyWord, ProblemArg};
use crate::failure::Failure;
use crate::io::{self, Output, Progress, console, shell};
use crate::judging::{AnyProblem, Parts};
use crate::report::replay::Replay;
use crate::report::stress::{Report, line};

const BUG_FOUND: u8 = 1;

const EXAMPLES: &str = "\
Examples:
  dwindle stress queue mine.cpp
  dwindle stress 'n:2e5; a[n]:1e9' mine.cpp --reference brute.cpp
  dwindle stress 't:1e4; t{n:2e5 sum; tree(n)}' mine.py --reference brute.py
  dwindle stress gen.py mine.cpp --reference brute.cpp --checker check.cpp
  dwindle stress tests --save failing.in -- node mine.js

A description lists what the input holds, with `;` for each line end:
  n:2e5  x:-5..n         integers; the lower bound is 1 if left out
  a[n]:1e9  s[n]:[a-z]   an array, which may be `sorted` or `distinct`; a word
  q{1 k:n | 2 l:n r:l..n}   lines that repeat, with alternatives; `i` is the position
  t{n:2e5 sum}           all of the n's together keep to the bound too
  tree(n)  graph(n,m)    edges; `connected`, `directed`, `dag` or more values may follow

Exit status: 0 nothing found, 1 a failing input found, 2 bad usage or a bad description, 3 a \
program or a file could not be used.";

/// Find a small input that breaks a solution
///
/// It tries small inputs of every kind and then the largest, under limits of time and memory, and
/// shrinks the first that fails. A second build with checks names the line at fault.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "dwindle stress [OPTIONS] <PROBLEM> (SOURCE | -- COMMAND...)")]
pub struct Args {
    /// queue, restore, a description, a file that holds one, a generator's source, or a folder of tests
    #[arg(value_parser = AnyWord, hide_possible_values = true)]
    problem: ProblemArg,

    /// A .cpp, .c, .rs, .pas, .java or .py file to build and test
    #[arg(value_parser = PathBufValueParser::new().try_map(source))]
    #[arg(required_unless_present = "command", value_hint = ValueHint::FilePath)]
    source: Option<PathBuf>,

    /// Any other program to test, with its arguments; it is not confined
    #[arg(last = true, conflicts_with_all = ["source", "flags"])]
    command: Vec<OsString>,

    #[command(flatten)]
    judging: JudgingArgs,

    /// Write the failing input to FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Try only the input in FILE, or on standard input for `-`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["cases", "search_time", "seed", "max_n", "max"])]
    replay: Option<PathBuf>,

    /// How many times to try that input, for a failure that does not always repeat
    #[arg(long, value_name = "N", value_parser = number::at_most, requires = "replay")]
    runs: Option<usize>,

    /// Give the verdict alone, with no sanitizers, warnings or notes
    #[arg(long)]
    no_diagnose: bool,

    /// About how long to search; the largest inputs are tried in any case
    #[arg(long, value_name = "SECONDS", value_parser = number::some_seconds, default_value = "20")]
    search_time: Duration,

    /// How long to shrink a failing input, at most; 0 by default with --replay
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, default_value = "10")]
    #[arg(default_value_if("replay", ArgPredicate::IsPresent, "0"))]
    shrink_time: Duration,

    /// How many small inputs to draw, at most
    #[arg(long, value_name = "N", value_parser = number::at_most, default_value_t = 3000)]
    cases: usize,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let given = args.problem.resolve()?;
    let parts = Parts::new(given, &args.judging, Some(&args.limits), args.seed.seed)?;
    let files = [&args.source, &args.judging.reference, &args.judging.checker, &args.replay];
    let words = args.command.iter().chain([&args.problem.0]).filter(|&word| word != "-");
    let read = files.into_iter().flatten().map(PathBuf::as_path).chain(words.map(Path::new));
    io::refuse_to_overwrite("--save", args.save.as_deref(), read)?;
    interrupt::catch()?;
    let save = args.save.as_deref().map(|path| Output::open(Some(path))).transpose()?;

    let builder = parts.builder();
    let source = args.source.as_deref().map(Source::read).transpose()?;
    let diagnosed = source.as_ref().filter(|_| !args.no_diagnose);
    let checked = diagnosed.map(|source| CheckedBuild::new(&builder, source));
    thread::scope(|scope| {
        let progress = Progress::of_unknown_size("building");
        let program = scope.spawn(|| match &source {
            Some(source) => builder.build(source),
            None => Ok(Program::command(args.command.clone())),
        });
        let problem = parts.build(1)?;
        // Whatever the search finds, it will need this, but later than it needs the jury.
        scope.spawn(|| checked.as_ref().map(CheckedBuild::get));
        io::refuse_to_overwrite("--save", args.save.as_deref(), problem.test_files())?;
        let program = program.join().expect("building does not panic")?;
        drop(progress);
        test(&args, &problem, &program, checked.as_ref(), save)
    })
}

fn test(
    args: &Args,
    problem: &AnyProblem,
    program: &Program,
    checked: Option<&CheckedBuild>,
    save: Option<Output>,
) -> Result<(), Failure> {
    let replayed = args.replay.as_deref().map(|path| problem.read_test(path)).transpose()?;
    let (rules, heeds_sanitizers) = (&args.judging.rules(), !args.no_diagnose);
    let judge = Judge { problem: problem.as_problem(), program, rules, heeds_sanitizers };
    let progress = Mutex::new(None);
    let show = |label: Option<_>| {
        let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
        // The old line must go before the new one comes.
        *progress = None;
        *progress = label.map(Progress::of_unknown_size);
    };
    let on_phase = &|phase| {
        show(Some(match phase {
            Phase::Searching => "searching",
            Phase::Checking => "checking with sanitizers",
            Phase::Shrinking => "found a failure; shrinking",
        }));
    };
    let Args { cases: small_tests, search_time, shrink_time, .. } = *args;
    let budget = Budget { small_tests, search_time, shrink_time };
    let stress = Stress { judge, checked, budget, on_phase };
    let (summary, found) = match replayed {
        Some(test) => stress.replay(Arc::new(test), args.runs.unwrap_or(1))?,
        None => stress.search()?,
    };
    show(None);
    if let Some(why) = summary.unchecked {
        console::note(Diagnostic::new(format!("{why}, so undefined behaviour may go unseen")));
    }

    let report = Report { problem, argument: &args.problem.0, judge };
    let Some(found) = found else { return Output::standard().write_all(report.success(&summary)) };
    problem.audit(&args.judging, &found.trial)?;
    // A closed pipe must not pass for a clean run.
    match tell(args, &stress, &report, (&summary, &found), save) {
        Ok(()) | Err(Failure::ClosedPipe) => Err(Failure::Verdict(BUG_FOUND)),
        Err(failure) => Err(failure),
    }
}

/// The verdict goes out before the diagnosis, which may still be waiting for the checked build.
fn tell(
    args: &Args,
    stress: &Stress,
    report: &Report,
    (summary, found): (&Summary, &Counterexample),
    save: Option<Output>,
) -> Result<(), Failure> {
    let saved = save.map_or(Ok(()), |output| output.write_all(&found.trial.test.input));
    Output::standard().write_all(report.evidence(&found.trial))?;
    if !args.no_diagnose {
        let diagnosis = Progress::during("diagnosing", usize::MAX, || stress.diagnose(found));
        Output::standard().write_all(report.diagnosis(&diagnosis))?;
    }

    let mut arguments = args.judging.spelled();
    arguments.extend(args.no_diagnose.then(|| "--no-diagnose".into()));
    match &args.source {
        Some(source) => arguments.push(shell::unlike_a_flag(source)),
        None => arguments.extend(["--".into()].into_iter().chain(args.command.iter().cloned())),
    }
    let files = [
        args.save.as_deref().filter(|_| saved.is_ok()),
        args.replay.as_deref().filter(|_| !found.is_shrunk),
    ];
    // A pipe will not give the same input twice.
    let file = files.into_iter().flatten().find(|path| io::is_lasting_file(path));
    let mut text =
        report.background(summary, found) + &Replay { report, arguments, file }.lines(found);
    if let Verdict::Exceeded(Stop::Time(_)) = found.trial.verdict {
        let smaller = match report.problem {
            AnyProblem::BuiltIn(problem) if problem.contest.has_free_values => {
                "; --max-n keeps inputs short, and --max small"
            }
            AnyProblem::BuiltIn(_) => "; --max-n keeps inputs short",
            AnyProblem::Custom(_) => "",
        };
        text += &line("help", format!("--time-limit allows more time{smaller}"));
    }
    Output::standard().write_all(text).and(saved)
}

fn source(path: PathBuf) -> Result<PathBuf, String> {
    let help = "put any other command after `--`";
    Language::of(&path).map(|_| path).ok_or_else(|| format!("{}; {help}", Source::rule()))
}
