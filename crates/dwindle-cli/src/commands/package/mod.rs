//! `dwindle package`.

mod own;

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use dwindle_judge::problems::Purpose;
use dwindle_kit::Diagnostic;
use dwindle_kit::cases::{Plan, suite};
use dwindle_kit::package::{hydro, kattis};

use crate::args::judging::JudgingArgs;
use crate::args::limits::LimitArgs;
use crate::args::problem::{AnyWord, ProblemArg};
use crate::args::search::SuiteArgs;
use crate::failure::Failure;
use crate::io::{NewFolder, Progress, console};
use crate::judging::Setup;
use crate::suite::Suite;

const EXAMPLES: &str = "\
Examples:
  dwindle package queue queue --format kattis && verifyproblem queue
  dwindle package restore restore --format hydro && zip -r restore.zip restore
  dwindle package . sum --format hydro";

/// Write a problem as a folder that an online judge imports
///
/// It has the limits, any checker, and the tests of `suite` in their groups. For queue and restore it
/// has a statement too. The folder appears whole or not at all, and one that holds anything is never touched.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_parser = AnyWord, hide_possible_values = true, help = ProblemArg::HELP)]
    problem: ProblemArg,

    /// The folder to make
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,

    /// The judge
    #[arg(long, value_name = "NAME")]
    format: Format,

    #[command(flatten)]
    judging: JudgingArgs,

    #[command(flatten)]
    suite: SuiteArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Kattis and DOMjudge
    Kattis,
    /// Hydro
    Hydro,
}

pub fn run(Args { problem, dir, format, judging, suite: args }: Args) -> Result<(), Failure> {
    let folder = NewFolder::start(&dir)?;
    let setup = Setup::new(&problem, judging.settings(), &LimitArgs::default())?;
    let (name, wrong) =
        (dir.file_name().unwrap_or_default().to_string_lossy(), args.wrong(&setup.wrong));
    let outcome = if let Some((contest, limits)) = setup.built_in {
        if !judging.spelled().is_empty() || !wrong.is_empty() {
            let why = format!(
                "the package of {} has its judge's rules, so it takes only --seed",
                contest.problem.name
            );
            return Err(Failure::usage(why));
        }
        let tests = suite(Plan::new(contest, limits, setup.settings.seed()));
        let tests: Vec<_> = Progress::during("generating", limits.len, || tests.collect());
        folder.finish(match format {
            Format::Kattis => kattis::of_contest(contest, &tests),
            Format::Hydro => hydro::of_contest(contest, &tests),
        })?;
        Ok(())
    } else {
        let (jury, budget) =
            (own::Jury::new(&setup.settings, format, &name)?, args.search.budget(setup.search));
        let task = setup.build(Purpose::Grading)?;
        let suite = Suite::new(&task, &wrong, budget)?;
        folder.finish(jury.package(&task, &suite)?)?;
        console::note(Diagnostic::new(match format {
            Format::Kattis => {
                "add a statement, samples and an input validator before you import it"
            }
            Format::Hydro => "add a statement as problem.md before you import it",
        }));
        suite.outcome(Ok(()))
    };

    let is_short_name = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    if format == Format::Kattis && !is_short_name {
        let warning = Diagnostic::new("Kattis names a problem after its folder");
        console::warning(warning.help("rename it, with only a to z and digits"));
    }
    outcome
}
