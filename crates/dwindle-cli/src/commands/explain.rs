//! `dwindle explain`.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::problem::explanation::{CommonWords, Explainer, Explanation, Options, Page, Text};
use dwindle_kit::read::folded;
use dwindle_kit::wording::Language;

use crate::args::{self, InputArgs, MethodArgs, number};
use crate::failure::Failure;
use crate::io::{Output, Progress, console, refuse_to_overwrite};

const EXAMPLES: &str = "\
Examples:
  echo 5 2 2 6 4 5 | dwindle explain queue
  dwindle explain queue line.txt --round 1e6
  dwindle explain restore sums.txt --method range-min --limit all
  dwindle explain restore sums.txt --html steps.html --lang zh";

/// A few hundred lines.
const TEXT_LIMIT: usize = 20;
const PAGE_LIMIT: usize = Page::USUAL_LIMIT;

/// A page grows with the square of its limit, and reaches tens of megabytes here.
const MAX_PAGE_LIMIT: usize = 500;

dwindle_kit::words! {
    no_rounds(problem) =>
        "`--round` does not apply: {problem} has no rounds", "{problem} 没有轮次，不能使用 `--round`";
    page_too_long(most, len) =>
        "a page holds at most {most} of these {len} values", "这 {len} 个数中，页面最多容纳 {most} 个";
    shorten_page(most) =>
        "pass `--limit {most}`, or leave out `--html` to get text",
        "请加上 `--limit {most}`，或去掉 `--html` 改用文本";

    // How to see what a limit left out.
    more_text(omission) =>
        "{omission}; `--limit N` or `--limit all` shows more",
        "{omission}；用 `--limit N` 或 `--limit all` 可以显示更多";
    more_page(omission, most) =>
        "{omission}; `--limit N` shows more, up to {most}",
        "{omission}；用 `--limit N` 可以显示更多，最多 {most}";
    full_page(omission) =>
        "{omission}; a page holds no more, but the text without `--html` can",
        "{omission}；页面已达上限，去掉 `--html` 改用文本可以显示更多";
}

/// Show how the answer comes about, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::built_in())]
    contest: &'static Contest,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    method: MethodArgs,

    /// Write the steps to FILE instead, as one page to step through in a browser
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,

    /// Show only who is still in line after round T
    #[arg(long, value_name = "T", value_parser = round, conflicts_with = "html")]
    round: Option<u64>,

    #[arg(long, value_name = "N", value_parser = limit)]
    #[arg(help = format!(
        "Show at most N people or steps, or `all` \
         [default: {TEXT_LIMIT}; {PAGE_LIMIT} with --html; all with --round]"
    ))]
    limit: Option<usize>,

    /// The language: English, or Simplified Chinese (中文请用 --lang zh)
    #[arg(long = "lang", value_name = "CODE", default_value = "en", value_parser = language())]
    language: Language,
}

pub fn run(args: Args) -> Result<(), Failure> {
    console::speak(args.language);
    let explainer = &args.method.of(args.contest)?.explainer;
    match args.round {
        Some(round) => show_round(&args, explainer, round),
        None => show_steps(&args, explainer),
    }
}

fn show_steps(args: &Args, explainer: &Explainer) -> Result<(), Failure> {
    let (mut input, say) = (args.input.open()?, Words(args.language));
    refuse_to_overwrite("--html", args.html.as_deref(), [args.input.path()])?;
    let output = Output::open(args.html.as_deref())?;
    let instance = input.read_values(args.input.expecting(args.contest.problem.values))?;
    let limit = match args.html {
        Some(_) => page_limit(args.limit, instance.len(), say)?,
        None => args.limit.unwrap_or(TEXT_LIMIT),
    };
    let options = Options { limit, language: args.language };
    let explanation =
        Progress::during("solving", instance.len(), || (explainer.steps)(&instance, options))
            .map_err(|unsolvable| input.refuse(unsolvable))?;

    let written = match args.html {
        Some(_) => write_page(&*explanation, output, input.name(), options),
        None => output.write(|out| print(&*explanation, out, args.language)),
    };
    match (written, explanation.unsolvable()) {
        // The status says whether there is an answer, even if the reader closed the pipe early.
        (Ok(()) | Err(Failure::ClosedPipe), Some(unsolvable)) => Err(input.refuse(unsolvable)),
        (written, _) => written,
    }
}

fn show_round(args: &Args, explainer: &Explainer, round: u64) -> Result<(), Failure> {
    let Some(after_round) = explainer.after_round else {
        return Err(Failure::usage(Words(args.language).no_rounds(args.contest.problem.name)));
    };
    let mut input = args.input.open()?;
    let instance = input.read_values(args.input.expecting(args.contest.problem.values))?;
    let options = Options { limit: args.limit.unwrap_or(usize::MAX), language: args.language };
    let state =
        Progress::during("solving", instance.len(), || after_round(&instance, round, options))
            .map_err(|unsolvable| input.refuse(unsolvable))?;
    Output::standard().write(|out| print(&*state, out, args.language))
}

fn print(text: &dyn Text, out: &mut dyn Write, language: Language) -> io::Result<()> {
    text.print(out, console::palette())?;
    let Some(omission) = text.omission() else { return Ok(()) };
    writeln!(out, "\n{}", CommonWords(language).note(Words(language).more_text(omission)))
}

fn write_page(
    explanation: &dyn Explanation,
    output: Output,
    source: &str,
    Options { limit, language }: Options,
) -> Result<(), Failure> {
    let note = explanation.omission().map(|omission| match limit {
        ..MAX_PAGE_LIMIT => Words(language).more_page(omission, MAX_PAGE_LIMIT),
        _ => Words(language).full_page(omission),
    });
    // A page may be shared, so it must not reveal the folders above the input.
    let name = Path::new(source).file_name().map_or(source.into(), OsStr::to_string_lossy);
    output.write_all(explanation.page().html(&name, note.as_deref()))?;
    if let Some(note) = note {
        console::note(Diagnostic::new(note));
    }
    Ok(())
}

fn page_limit(asked: Option<usize>, len: usize, say: Words) -> Result<usize, Failure> {
    let limit = asked.unwrap_or(PAGE_LIMIT);
    if limit.min(len) > MAX_PAGE_LIMIT {
        let refusal = Failure::usage(say.page_too_long(MAX_PAGE_LIMIT, len));
        return Err(refusal.help(say.shorten_page(MAX_PAGE_LIMIT)));
    }
    Ok(limit)
}

fn round(text: &str) -> Result<u64, String> {
    number::saturating(&folded(text))
}

fn limit(text: &str) -> Result<usize, &'static str> {
    match (text, number::at_most(&folded(text))) {
        ("all", _) => Ok(usize::MAX),
        (_, Ok(limit @ 1..)) => Ok(limit),
        _ => Err("expected a whole number from 1, or `all`"),
    }
}

fn language() -> impl TypedValueParser<Value = Language> {
    let codes = PossibleValuesParser::new(
        Language::ALL.map(|each| PossibleValue::new(each.code()).aliases(each.aliases())),
    );
    codes.map(|code| Language::of_code(&code).expect("the parser takes only their codes"))
}
