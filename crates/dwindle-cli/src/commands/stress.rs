//! `dwindle stress`.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use clap::ValueHint;
use dwindle_judge::diagnose::Solution;
use dwindle_judge::interrupt;
use dwindle_judge::search::{Budget, Counterexample, Judge, Outcome, Phase, Stress, Summary};
use dwindle_judge::sync::locked;
use dwindle_kit::Diagnostic;

use crate::args::judging::JudgingArgs;
use crate::args::limits::LimitArgs;
use crate::args::number;
use crate::args::problem::{AnyWord, ProblemArg};
use crate::args::search::SearchArgs;
use crate::args::solution::SolutionArgs;
use crate::failure::Failure;
use crate::io::{self, Output, Progress, console};
use crate::judging::save::Save;
use crate::judging::{Setup, Task};
use crate::report::replay::Replay;
use crate::report::stress::{Report, line};
use crate::report::{self, BUG_FOUND, UNCHECKED, verdict};

const EXAMPLES: &str = "\
Examples:
  dwindle stress queue mine.cpp
  dwindle stress . mine.cpp
  dwindle stress \"n:2e5; a[n]:1e9\" mine.cpp --reference brute.cpp
  dwindle stress \"t:1e4; t{n:2e5 sum; tree(n)}\" mine.py --reference brute.py
  dwindle stress gen.py mine.cpp --reference brute.cpp --checker check.cpp
  dwindle stress \"n:1000 x:n\" mine.cpp --interactor guess.cpp
  dwindle stress tests --save failing.in -- node mine.js

A description lists what the input holds, with `;` for each line end:
  n:2e5  x:-5..n         integers; the lower bound is 1 if left out
  a[n]:1e9  s[n]:[a-z]   an array, which may be `sorted` or `distinct`; a word
  q{1 k:n | 2 l:n r:l..n}   lines that repeat, with alternatives; `i` is the position
  t{n:2e5 sum}           all of the n's together keep to the bound too
  tree(n)  graph(n,m)    edges; `connected`, `directed`, `dag` or more values may follow
  u,v:n where u!=v       a condition; for any other guarantee, see --map

Exit status: 0 checked and right, 1 a failing input found, 2 bad usage or a bad description, 3 a \
program or a file could not be used, 4 nothing found but outputs were not checked.";

/// Find a small input that breaks a solution
///
/// It tries small inputs of every kind and then the largest, under limits of time and memory, and
/// shrinks the first that fails. A second build with checks names the line at fault.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "dwindle stress [OPTIONS] <PROBLEM> (SOURCE | -- COMMAND...)")]
pub struct Args {
    #[arg(value_parser = AnyWord, hide_possible_values = true, help = ProblemArg::HELP)]
    problem: ProblemArg,

    #[command(flatten)]
    solution: SolutionArgs,

    #[command(flatten)]
    judging: JudgingArgs,

    /// Write the failing input to this file or folder; NAME.in gets its answer in NAME.ans
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    save: Option<PathBuf>,

    /// Try only the input in FILE, or on standard input for `-`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["cases", "search_time", "no_attacks", "seed", "max_n", "max"])]
    replay: Option<PathBuf>,

    /// How many times to try that input, for a failure that does not always repeat
    #[arg(long, value_name = "N", value_parser = number::at_most, requires = "replay")]
    runs: Option<usize>,

    /// Give the verdict alone, with no sanitizers, warnings or notes
    #[arg(long)]
    no_diagnose: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    interrupt::catch()?;
    let setup = Setup::new(&args.problem, args.judging.settings(), &args.limits)?;
    let files = setup.files();
    let read = Vec::from_iter(
        files.iter().chain(&args.replay).map(PathBuf::as_path).chain(args.solution.files()),
    );
    args.save.iter().try_for_each(|path| Save::refuse_to_overwrite(path, &read))?;
    let save = args.save.as_deref().map(Save::open).transpose()?;
    let mut budget = args.search.budget(setup.search);
    if args.replay.is_some() {
        budget.shrink_time = args.search.shrink_time.unwrap_or(Duration::ZERO);
    }
    setup.build_with(&args.solution, !args.no_diagnose, |task, solution| {
        test(&args, task, solution, budget, save)
    })
}

fn test(
    args: &Args,
    task: &Task,
    solution: Solution,
    budget: Budget,
    save: Option<Save>,
) -> Result<(), Failure> {
    let replayed = args.replay.as_deref().map(|path| task.read_tests(path)).transpose()?;
    let progress = Mutex::new(None);
    let show = |label: Option<_>| {
        let mut progress = locked(&progress);
        // The old line must go before the new one comes.
        *progress = None;
        *progress = label.map(Progress::of_unknown_size);
    };
    let on_phase = &|phase: Phase| {
        if let Phase::Shrinking(trial) = phase
            && let Some(news) = verdict::before_shrinking(trial, budget.shrink_time)
        {
            show(None);
            console::note(Diagnostic::new(news));
        }
        show(Some(match phase {
            Phase::Searching => "searching",
            Phase::Checking => "checking with sanitizers",
            Phase::Shrinking(_) => "found a failure; shrinking",
        }));
    };
    let stress =
        Stress { judge: Judge { problem: &task.problem, runner: &solution }, budget, on_phase };
    let (summary, outcome) = match replayed {
        Some(tests) => stress.replay(tests, args.runs.unwrap_or(1))?,
        None => stress.search()?,
    };
    show(None);
    if let Some(why) = summary.without_sanitizers.or_else(|| solution.checked?.gap()) {
        console::note(Diagnostic::new(format!("{why}, so undefined behaviour may go unseen")));
    }
    task.problem.oracle.caveat().map(Diagnostic::new).into_iter().for_each(console::note);

    let report = Report::new(task, &args.problem, &args.judging, solution);
    let (printed, status) = match outcome {
        Outcome::Passed => return Output::standard().write_all(report.passed(&summary)),
        Outcome::Unchecked(gap) => {
            (Output::standard().write_all(report.unchecked(&summary, &gap)), UNCHECKED)
        }
        Outcome::Failed(found) => (tell(args, &report, &summary, &found, save), BUG_FOUND),
    };
    report::with_status(printed, status)
}

/// Puts a new counterexample in the problem's own folder, if it has one, and says where.
fn keep(task: &Task, found: &Counterexample) -> Result<Option<PathBuf>, Failure> {
    let test = &found.trial.test;
    let root = task.settings.root.as_ref().filter(|root| !root.is_unpacked());
    let is_new =
        |_: &_| !task.problem.inputs.stored_with(&test.input).is_ok_and(|it| !it.is_empty());
    let Some(folder) = root.and_then(|root| root.counterexamples()).filter(is_new) else {
        return Ok(None);
    };
    let save = Save::among_counterexamples(&folder)?;
    let path = save.path.clone();
    let answer = found.audited_answer(&task.problem).filter(|answer| !answer.is_empty());
    save.write(&test.input, answer).map(|()| Some(path))
}

/// The verdict goes out before the diagnosis, which may still be waiting for the checked build.
fn tell(
    args: &Args,
    report: &Report,
    summary: &Summary,
    found @ Counterexample { trial, .. }: &Counterexample,
    save: Option<Save>,
) -> Result<(), Failure> {
    let printed = Output::standard().write_all(report.evidence(trial));
    let saved_as = save.as_ref().map(|save| save.path.clone());
    let saved = save.map_or(Ok(()), |it| {
        it.write(&trial.test.input, found.audited_answer(&report.task.problem))
    });
    let kept = if args.replay.is_none() { keep(report.task, found) } else { Ok(None) };
    let kept = kept.unwrap_or_else(|failure| {
        if let Failure::Run(why) | Failure::Usage(why) = failure {
            console::warning(why.help("the counterexample is not kept"));
        }
        None
    });
    printed?;
    if !args.no_diagnose {
        let diagnosis = Progress::during("diagnosing", usize::MAX, || report.diagnosis(found));
        Output::standard().write_all(diagnosis)?;
    }

    let mut arguments = args.judging.spelled();
    arguments.extend(args.no_diagnose.then(|| "--no-diagnose".into()));
    arguments.extend(args.solution.spelled());
    let files = [
        saved_as.as_deref().filter(|_| saved.is_ok()),
        kept.as_deref(),
        args.replay.as_deref().filter(|_| !found.is_shrunk),
    ];
    // A pipe will not give the same input twice.
    let file = files.into_iter().flatten().find(|path| io::is_lasting_file(path));
    let mut text = report.background(summary, found);
    text.extend(kept.iter().map(|path| line("kept", path.to_string_lossy())));
    text += &Replay { report, arguments, file }.lines(&trial.test, found.intermittent.is_some());
    if found.attack.is_some() {
        let and = if kept.is_some() { "; delete the one that is kept too" } else { "" };
        text += &line(
            "help",
            format!("for a judge without hacks, --no-attacks leaves such inputs out{and}"),
        );
    } else if trial.verdict.is_time_out() {
        let smaller = report.task.extras.smaller_inputs;
        text += &line("help", format!("--time-limit allows more time{smaller}"));
    }
    Output::standard().write_all(text).and(saved)
}
