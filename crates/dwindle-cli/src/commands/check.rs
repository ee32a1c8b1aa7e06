//! `dwindle check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use dwindle_kit::Diagnostic;
use dwindle_kit::cases::{Rejection, Solved};
use dwindle_kit::problem::contest::Contest;
use dwindle_kit::wording::{Language, counted};

use crate::args;
use crate::failure::Failure;
use crate::io::{self, Input};

const OK: u8 = 0;
const WRONG_ANSWER: u8 = 1;
const WRONG_FORMAT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  ./a.out < 01.in | dwindle check queue 01.in -
  dwindle check restore 01.in mine.out 01.out
  oj test -d tests --judge-command 'dwindle check queue'

Exit status, as in testlib: 0 ok, 1 wrong answer, 2 wrong output format, 3 the check itself failed.";

/// Judge an output, and say why it is wrong
///
/// Spaces, tabs and line ends separate the numbers. One of the files may be `-`, for standard input.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    #[arg(value_name = "PROBLEM", value_parser = args::problem::built_in())]
    contest: &'static Contest,

    /// The test's input
    #[arg(value_hint = ValueHint::FilePath)]
    input: PathBuf,

    /// The output to judge
    #[arg(value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// The jury's answer, which is checked too; it is worked out in any case
    #[arg(value_hint = ValueHint::FilePath)]
    answer: Option<PathBuf>,

    #[command(flatten)]
    testlib: args::TestlibArgs,
}

pub fn run(Args { contest, input, output, answer, .. }: Args) -> Result<(), Failure> {
    let paths = [&input, &output].into_iter().chain(&answer);
    if paths.filter(|path| io::is_standard(path)).count() > 1 {
        return Err(Failure::usage("only one of the files can be standard input"));
    }
    let solved = Input::open(Some(&input))?.solve(contest.problem)?;
    if let Some(answer) = answer {
        check_jury(contest, &solved, &answer)?;
    }

    // testlib blames the contestant for an output file that was never written.
    let rejection = if !io::is_standard(&output) && matches!(output.try_exists(), Ok(false)) {
        let why = Diagnostic::new(format_args!("there is no file {}", output.display()));
        Some(Rejection::WrongFormat(why))
    } else {
        mark(contest, &solved, &mut Input::open(Some(&output))?)?
    };
    let (status, verdict) = match rejection {
        None => (OK, format!("ok {}", counted(solved.answer.len(), "number", "numbers"))),
        Some(Rejection::WrongAnswer(why)) => (WRONG_ANSWER, format!("wrong answer {why}")),
        Some(Rejection::WrongFormat(why)) => (WRONG_FORMAT, format!("wrong output format {why}")),
    };
    // On standard error, and in testlib's words: some judges go by those, and not by the status.
    let _ = std::io::stderr().write_all(format!("{verdict}\n").as_bytes());
    if status == OK { Ok(()) } else { Err(Failure::Verdict(status)) }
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
