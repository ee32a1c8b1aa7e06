//! `dwindle check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use dwindle_judge::diagnose::Verdict;
use dwindle_judge::interrupt;
use dwindle_judge::problems::Purpose;
use dwindle_kit::cases::{Rejection, Solved};
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::wording::{Language, counted};
use dwindle_kit::{Diagnostic, printable};

use crate::args;
use crate::args::judging::JudgingArgs;
use crate::args::limits::LimitArgs;
use crate::args::problem::{AnyWord, ProblemArg};
use crate::failure::Failure;
use crate::io::{self, Input};
use crate::judging::{Setup, read_text};
use crate::report::verdict::EMPTY_OUTPUT;

const OK: u8 = 0;
const WRONG_ANSWER: u8 = 1;
const WRONG_FORMAT: u8 = 2;
const POINTS: u8 = 7;

const EXAMPLES: &str = "\
Examples:
  ./a.out < 01.in | dwindle check queue 01.in -
  dwindle check restore 01.in mine.out 01.out
  dwindle check package 01.in mine.out 01.ans
  oj test -d tests --judge-command \"dwindle check queue\"

Exit status, as in testlib: 0 ok, 1 wrong answer, 2 wrong output format, 3 the check itself \
failed, 7 a share of the points.";

/// Judge an output, and say why it is wrong
///
/// Spaces, tabs and line ends separate the words. One of the files may be `-`, for standard input.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_parser = AnyWord, hide_possible_values = true, help = ProblemArg::HELP)]
    problem: ProblemArg,

    /// The test's input
    #[arg(value_hint = ValueHint::FilePath)]
    input: PathBuf,

    /// The output to judge
    #[arg(value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// The jury's answer, which is checked too if we can work one out
    #[arg(value_hint = ValueHint::FilePath)]
    answer: Option<PathBuf>,

    #[command(flatten)]
    judging: JudgingArgs,

    #[command(flatten)]
    testlib: args::TestlibArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let paths = [&args.input, &args.output].into_iter().chain(&args.answer);
    if paths.filter(|path| io::is_standard(path)).count() > 1 {
        return Err(Failure::usage("only one of the files can be standard input"));
    }
    let setup = Setup::new(&args.problem, args.judging.settings(), &LimitArgs::default())?;
    let (verdict, praise) = match setup.built_in {
        Some((contest, _)) => check_built_in(contest, &args)?,
        None => (check_own(setup, &args)?, "the output is right".into()),
    };
    let (status, verdict) = match verdict {
        Verdict::Accepted => (OK, format!("ok {praise}")),
        Verdict::Partial(share, why) => (POINTS, format!("points {share} {why}")),
        Verdict::WrongAnswer(why) => (WRONG_ANSWER, format!("wrong answer {why}")),
        Verdict::EmptyOutput => (WRONG_ANSWER, format!("wrong answer {EMPTY_OUTPUT}")),
        Verdict::WrongFormat(why) => (WRONG_FORMAT, format!("wrong output format {why}")),
        _ => {
            return Err(
                Failure::run("this input has no answer").help("give ANSWER, or --reference")
            );
        }
    };
    // On standard error, and in testlib's words: some judges go by those, and not by the status.
    let lines: String = verdict.lines().map(|line| printable(line) + "\n").collect();
    let _ = std::io::stderr().write_all(lines.as_bytes());
    if status == OK { Ok(()) } else { Err(Failure::Verdict(status)) }
}

/// testlib blames the contestant for an output file that was never written.
fn missing(output: &Path) -> Option<Verdict> {
    let is_missing = !io::is_standard(output) && matches!(output.try_exists(), Ok(false));
    is_missing.then(|| Verdict::WrongFormat(format!("there is no file {}", output.display())))
}

fn check_own(
    mut setup: Setup,
    Args { input, output, answer, .. }: &Args,
) -> Result<Verdict, Failure> {
    if setup.settings.interactor.is_some() {
        return Err(Failure::usage("an interactive problem has no output to check")
            .help("use `dwindle test`"));
    }
    interrupt::catch()?;
    // No program is run, so no time limit is needed.
    setup.settings.submissions = None;
    let task = setup.build(Purpose::Grading)?;
    let mut others = task.read_tests(input)?;
    let mut test = others.swap_remove(0);
    if let Some(answer) = answer {
        test = test.with_answer(read_text(&mut Input::open(Some(answer))?)?);
    } else if others.iter().any(|it| it.stored_answer != test.stored_answer) {
        return Err(Failure::usage("this input is stored with several answers").help("give ANSWER"));
    }
    let check =
        || Ok(task.problem.check_alone(&test, &read_text(&mut Input::open(Some(output))?)?)?);
    missing(output).map_or_else(check, Ok)
}

/// Also gives what to say if the output is right.
fn check_built_in(contest: &Contest, args: &Args) -> Result<(Verdict, String), Failure> {
    let solved = Input::open(Some(&args.input))?.solve(contest.problem)?;
    if let Some(answer) = &args.answer {
        check_jury(contest, &solved, answer)?;
    }
    let verdict = match missing(&args.output) {
        Some(verdict) => verdict,
        None => match mark(contest, &solved, &mut Input::open(Some(&args.output))?)? {
            None => Verdict::Accepted,
            Some(Rejection::WrongAnswer(why)) => Verdict::WrongAnswer(why),
            Some(Rejection::WrongFormat(why)) => Verdict::WrongFormat(why.to_string()),
        },
    };
    Ok((verdict, counted(solved.answer.len(), "number", "numbers")))
}

/// A wrong jury must fail the check, and never the contestant.
fn check_jury(contest: &Contest, solved: &Solved, path: &Path) -> Result<(), Failure> {
    let mut answer = Input::open(Some(path))?;
    let diagnostic = match mark(contest, solved, &mut answer)? {
        None => return Ok(()),
        Some(Rejection::WrongFormat(diagnostic)) => diagnostic,
        Some(Rejection::WrongAnswer(why)) => Diagnostic::new(why),
    };
    let help = "the jury's answer is at fault; the order of the files is INPUT OUTPUT ANSWER";
    Err(diagnostic.about(answer.name()).help(help).into())
}

fn mark(
    contest: &Contest,
    solved: &Solved,
    file: &mut Input,
) -> Result<Option<Rejection>, Failure> {
    file.prompt("the answer");
    file.read_with(|source, _| solved.mark(Language::English, contest, source))
}
