//! `dwindle explain`.

use std::path::PathBuf;

use clap::ValueHint;
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::Problem;
use dwindle_kit::problem::explanation::Explainer;

use crate::args::{self, InputArgs, MethodArgs, number};
use crate::failure::Failure;
use crate::io::{Output, Progress, console};

const EXAMPLES: &str = "\
Examples:
  echo 5 2 2 6 4 5 | dwindle explain queue
  dwindle explain queue line.txt --round 1e6
  dwindle explain restore sums.txt --method range-min --limit all
  dwindle explain restore sums.txt --html steps.html";

/// A few hundred lines of text, or a page that fits a screen or two.
const TEXT_LIMIT: usize = 20;
const PAGE_LIMIT: usize = 100;

/// A page grows with the square of its limit, and reaches tens of megabytes here.
const MAX_PAGE_LIMIT: usize = 500;

/// Show how the answer comes about, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_parser = args::problem::any())]
    problem: &'static Problem,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    method: MethodArgs,

    /// Write the steps to FILE instead, as one page to step through in a browser
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,

    /// Show only who is still in line after round T
    #[arg(long, value_name = "T", value_parser = number::saturating, conflicts_with = "html")]
    round: Option<u64>,

    #[arg(long, value_name = "N", value_parser = limit)]
    #[arg(help = format!(
        "Show at most N people or steps, or `all` \
         [default: {TEXT_LIMIT}; {PAGE_LIMIT} with --html; all with --round]"
    ))]
    limit: Option<usize>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let method = args.method.of(args.problem)?;
    let Some(explainer) = &method.explainer else {
        return Err(Failure::usage(format_args!(
            "the method `{}` has no explanation",
            method.name
        )));
    };
    match args.round {
        Some(round) => show_round(&args, explainer, round),
        None => show_steps(&args, explainer),
    }
}

fn show_steps(args: &Args, explainer: &Explainer) -> Result<(), Failure> {
    let mut input = args.input.open()?;
    let output = Output::open(args.html.as_deref())?;
    let instance = input.read_values(args.input.expecting(args.problem.values))?;
    let limit = match args.html {
        Some(_) => page_limit(args.limit, instance.len())?,
        None => args.limit.unwrap_or(TEXT_LIMIT),
    };
    let explanation =
        Progress::during("solving", instance.len(), || (explainer.steps)(&instance, limit))
            .map_err(|unsolvable| input.refuse(unsolvable))?;

    let written = match args.html {
        Some(_) => output.write(|out| explanation.page().write(out, input.name())).inspect(|()| {
            if let Some(omission) = explanation.omission() {
                console::note(&Diagnostic::new(omission));
            }
        }),
        None => output.write(|out| explanation.print(out, console::palette())),
    };
    match (written, explanation.dead_end()) {
        // The status tells whether there is an answer, however much of the way there was read.
        (Ok(()) | Err(Failure::ClosedPipe), Some(unsolvable)) => Err(input.refuse(unsolvable)),
        (written, _) => written,
    }
}

fn show_round(args: &Args, explainer: &Explainer, round: u64) -> Result<(), Failure> {
    let Some(after_round) = explainer.after_round else {
        let problem = args.problem.name;
        return Err(Failure::usage(format_args!(
            "`--round` does not apply: {problem} has no rounds"
        )));
    };
    let mut input = args.input.open()?;
    let instance = input.read_values(args.input.expecting(args.problem.values))?;
    let limit = args.limit.unwrap_or(usize::MAX);
    let state =
        Progress::during("solving", instance.len(), || after_round(&instance, round, limit))
            .map_err(|unsolvable| input.refuse(unsolvable))?;
    Output::standard().write(|out| state.print(out, console::palette()))
}

fn page_limit(asked: Option<usize>, len: usize) -> Result<usize, Failure> {
    let limit = asked.unwrap_or(PAGE_LIMIT);
    if limit.min(len) > MAX_PAGE_LIMIT {
        let message = format!("a page holds at most {MAX_PAGE_LIMIT} of these {len} values");
        let help = format!("pass `--limit {MAX_PAGE_LIMIT}`, or leave out `--html` to get text");
        return Err(Failure::Usage(Diagnostic::new(message).help(help)));
    }
    Ok(limit)
}

fn limit(text: &str) -> Result<usize, &'static str> {
    match (text, number::at_most(text)) {
        ("all", _) => Ok(usize::MAX),
        (_, Ok(limit @ 1..)) => Ok(limit),
        _ => Err("expected a whole number from 1, or `all`"),
    }
}
