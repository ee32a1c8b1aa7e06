//! `dwindle suite`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use dwindle_judge::interrupt;
use dwindle_judge::problems::{Purpose, Settings};
use dwindle_kit::cases::{Plan, suite};
use dwindle_kit::problem::contest::{Contest, Limits};
use dwindle_kit::write::Printer;
use dwindle_kit::{Diagnostic, printable};
use same_file::is_same_file;

use crate::args::judging::JudgingArgs;
use crate::args::limits::LimitArgs;
use crate::args::origin;
use crate::args::problem::{AnyWord, ProblemArg};
use crate::args::search::SuiteArgs;
use crate::failure::Failure;
use crate::io::{Output, Print, Progress, TestFolder, console};
use crate::judging::Setup;
use crate::report::grades;
use crate::report::stress::Origins;
use crate::suite::{Numbered, Suite};

const EXAMPLES: &str = "\
Examples:
  dwindle suite . tests
  dwindle suite \"n:2e5; a[n]:1e9\" tests --reference right.cpp --wrong greedy.cpp
  dwindle suite queue tests --max-n 1e5 --force
  oj test -d tests -c ./a.out --judge-command \"dwindle check queue\"

Exit status: 0 written; 1 a wrong solution passes, or a file could not be used; 2 bad usage, or a \
test that cannot be checked; 3 a program of the jury's failed.";

/// Write a folder of tests: 01.in, 01.out and so on
///
/// They fall into groups, from small to the full limits, with points that add up to 100. Where each
/// test came from is listed on standard output, and the groups on standard error.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_parser = AnyWord, hide_possible_values = true, help = ProblemArg::HELP)]
    problem: ProblemArg,

    /// The folder, which is made if need be
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,

    /// Overwrite numbered tests that are already there
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    judging: JudgingArgs,

    #[command(flatten)]
    suite: SuiteArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

/// The tests that have been written.
struct Listing<'a> {
    folder: TestFolder<'a>,
    text: String,
    names: Vec<String>,
    groups: Vec<ListedGroup>,
}

#[derive(Default)]
struct ListedGroup {
    name: String,
    points: f64,
    /// Indices into the listing's names.
    tests: BTreeSet<usize>,
    /// The names of the groups that must be passed too.
    needs: Vec<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    interrupt::catch()?;
    let setup = Setup::new(&args.problem, args.judging.settings(), &args.limits)?;
    refuse_own_tests(&setup.settings, &args.dir)?;
    let folder = TestFolder::open(&args.dir, args.force)?;
    let mut listing =
        Listing { folder, text: String::new(), names: Vec::new(), groups: Vec::new() };
    let (wrong, budget) = (args.suite.wrong(&setup.wrong), args.suite.search.budget(setup.search));
    // These may be too large to hold all at once.
    if let Some((contest, limits)) = setup.built_in.filter(|_| wrong.is_empty()) {
        listing.write_built_in(contest, limits, setup.settings.seed())?;
        return listing.finish();
    }
    let suite = Suite::new(&setup.build(Purpose::Grading)?, &wrong, budget)?;
    listing.write(&suite, &Origins::new(&args.problem, &args.judging))?;
    suite.outcome(listing.finish())
}

/// They would be overwritten, or mixed with the new ones.
fn refuse_own_tests(settings: &Settings, folder: &Path) -> Result<(), Failure> {
    let is_inside = |test: &&Path| is_same_file(test.with_file_name("."), folder).unwrap_or(false);
    settings.test_files().find(is_inside).map_or(Ok(()), |test| {
        let why = format!("{} is one of the problem's own tests", test.display());
        Err(Failure::usage(why).help("choose another folder, or delete it if `suite` wrote it"))
    })
}

impl Listing<'_> {
    fn write_built_in(
        &mut self,
        contest: &'static Contest,
        limits: Limits,
        seed: u64,
    ) -> Result<(), Failure> {
        self.groups.extend(contest.groups.iter().map(|it| ListedGroup {
            name: it.name.into(),
            points: it.points.into(),
            ..ListedGroup::default()
        }));
        let mut tests = suite(Plan::new(contest, limits, seed));
        while let Some(test) = Progress::during("generating", limits.len, || tests.next()) {
            let group = contest.groups.iter().position(|group| group.name == test.group.name);
            let (input, answer): (Print, Print) =
                (&|it| test.solved.print_input(it), &|it| test.solved.print_answer(it));
            self.folder.write(&test.name(), input, Some(answer))?;
            self.groups[group.expect("it is the contest's")].tests.insert(self.names.len());
            self.list(test.name(), &origin::of(test.case, contest));
        }
        Ok(())
    }

    fn write(&mut self, suite: &Suite, origins: &Origins) -> Result<(), Failure> {
        let name_of = |&index: &usize| suite.groups[index].0.name.clone();
        self.groups.extend(suite.groups.iter().map(|(group, tests)| ListedGroup {
            name: group.name.clone(),
            points: group.points,
            tests: tests.iter().copied().collect(),
            needs: group.includes.iter().chain(&group.requires).map(name_of).collect(),
        }));
        for Numbered { name, test, answer, group } in &suite.tests {
            let answer = answer.as_ref().map(|answer| |it: &mut Printer| it.write_all(answer));
            self.folder.write(
                name,
                &|it| it.write_all(&test.input),
                answer.as_ref().map(|it| it as Print),
            )?;
            let made = || format!("made for the group {}", name_of(group));
            self.list(name.clone(), &origins.of(&test.origin).unwrap_or_else(made));
        }
        Ok(())
    }

    fn list(&mut self, name: String, origin: &str) {
        self.text += &format!("{name}  {}\n", printable(origin));
        self.names.push(name);
    }

    /// Such as `03, 07 to 12`.
    fn ranges(&self, tests: &BTreeSet<usize>) -> String {
        let tests = Vec::from_iter(tests.iter().copied());
        let ranges = tests.chunk_by(|one, next| one + 1 == *next).map(|range| match *range {
            [first, .., last] => format!("{} to {}", self.names[first], self.names[last]),
            _ => self.names[range[0]].clone(),
        });
        Vec::from_iter(ranges).join(", ")
    }

    fn finish(self) -> Result<(), Failure> {
        let has_groups = self.groups.iter().any(|group| group.tests.len() > 1);
        for ListedGroup { name, points, tests, needs } in self.groups.iter().filter(|_| has_groups)
        {
            if tests.is_empty() {
                let why = format_args!("these limits leave no new test for group {name}");
                console::warning(Diagnostic::new(why));
                continue;
            }
            let (points, tests) = (grades::points(*points), self.ranges(tests));
            let and = if needs.is_empty() { "" } else { "; it also needs " };
            console::note(Diagnostic::new(format_args!(
                "group {name}, for {points} points, is tests {tests}{and}{}",
                needs.join(", ")
            )));
        }
        self.folder.warn_of_old_tests();
        Output::standard().write_all(self.text)
    }
}
