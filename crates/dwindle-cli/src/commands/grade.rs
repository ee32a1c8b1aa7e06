//! `dwindle grade`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use clap::ValueHint;
use dwindle_judge::build::{Author, Builder, Source};
use dwindle_judge::diagnose::{CheckedBuild, Solution, hints};
use dwindle_judge::problems::{Purpose, Settings};
use dwindle_judge::search::{Budget, Exam, Judge, Outcome, Score, Stress, Trial};
use dwindle_judge::{Error, interrupt, run};
use dwindle_kit::Diagnostic;
use rayon::prelude::*;

use crate::args::OutputArgs;
use crate::args::judging::JudgingArgs;
use crate::args::limits::LimitArgs;
use crate::args::problem::{AnyWord, ProblemArg};
use crate::class::doubts::Doubts;
use crate::class::places::{
    is_handed_in, refuse_handed_in, refuse_leftover_tests, refuse_within_class,
};
use crate::class::{Class, Student, Submission};
use crate::failure::Failure;
use crate::io::{self, Output, Progress, console};
use crate::judging::{Setup, Task};
use crate::report::feedback::{self, FeedbackFolder};
use crate::report::grades::{self, Format, Row};
use crate::report::stress::Report;
use crate::report::{self, verdict};

const NOT_ALL_JUDGED: u8 = 1;

/// For the failure that a student's feedback shows.
const FEEDBACK_TIME: Duration = Duration::from_secs(4);

const EXAMPLES: &str = "\
Examples:
  dwindle grade queue class/*.cpp
  dwindle grade restore class.zip --format csv -o marks.csv --feedback feedback
  dwindle grade tests class --file-io sum
  dwindle grade . submissions.zip --zip-encoding gbk
  dwindle grade \"n:2e5; a[n]:1e9\" class --reference mine.cpp

Exit status: 0 all were judged, whatever their scores; 1 some were not; 2 bad usage, or a test \
that cannot be checked; 3 a program of the jury's failed.";

/// Score a class out of 100
///
/// Each file or folder directly inside a folder or a zip file is a student. Their programs are
/// confined: they can read none of your files, and change none.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_parser = AnyWord, hide_possible_values = true, help = ProblemArg::HELP)]
    problem: ProblemArg,

    /// Folders, zip files, or single .cpp, .c, .rs, .pas, .java or .py files
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// How to print the rows
    #[arg(long, value_name = "NAME", default_value = "plain")]
    format: Format,

    #[command(flatten)]
    output: OutputArgs,

    /// Write a file for each student into DIR, with a small input that breaks their program
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,

    #[command(flatten)]
    judging: JudgingArgs,
}

struct Marker<'a> {
    args: &'a Args,
    task: &'a Task,
    exam: Exam<'a>,
    builder: Builder,
    /// One student's output may break the checker, and the others still get their marks.
    jury_error: OnceLock<Error>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    interrupt::catch()?;
    let mut setup = Setup::new(&args.problem, args.judging.settings(), &LimitArgs::default())?;
    setup.settings.strays.retain(|it| !is_handed_in(&it.path, &args.paths));
    if !setup.settings.is_unconfined && !run::can_confine() {
        let why =
            "programs cannot be confined on this system, so they could read or delete your files";
        let help =
            "confinement needs Linux with Landlock; if you trust the programs, pass --unconfined";
        return Err(Failure::usage(why).help(help));
    }
    for (flag, path) in [("--output", &args.output.output), ("--feedback", &args.feedback)] {
        path.iter().try_for_each(|path| refuse_within_class(flag, path, &args.paths))?;
    }
    if let Some(flag) = setup.settings.flags().missing_include() {
        return Err(Failure::usage(format_args!(
            "{flag} names no folder or file, so students would lack that library"
        )));
    }

    let stems = stems(&args.problem, &setup.settings);
    let class = Class::collect(&args.paths, &stems, setup.settings.zip_encoding)?;
    for folder in &class.lone_folders {
        let note = Diagnostic::new(format_args!("{folder} is taken for one student"));
        console::note(note.help("if it holds the whole class, give that folder"));
    }
    let sources = class.students.iter().filter_map(Student::source);
    let languages: HashSet<_> = sources.map(|source| source.language.kind).collect();
    if languages.len() > 1 && !setup.settings.flags().are_all_includes() {
        return Err(Failure::usage("--flags suit only one compiler, so grade each language apart"));
    }

    let (read, output) =
        ([setup.files(), args.paths.clone()].concat(), args.output.output.as_deref());
    io::refuse_to_overwrite("--output", output, read.iter().map(PathBuf::as_path))?;
    output
        .iter()
        .try_for_each(|output| refuse_handed_in(output, &args.paths, grades::are_marks))?;
    refuse_leftover_tests(&setup.settings, &args.paths)?;
    let task = &setup.build(Purpose::Grading)?;
    let output = Output::open(output)?;

    let exam = Progress::during("making the tests", usize::MAX, || Exam::new(&task.problem))?;
    grades::explain_exam(&exam);
    let open = |folder| FeedbackFolder::open(folder, &class.students);
    let folder = args.feedback.as_deref().map(open).transpose()?;

    let private = read.into_iter().chain(args.feedback.clone()).collect();
    let builder = task.settings.builder(Author::Student { private });
    let marker = Marker { args: &args, task, exam, builder, jury_error: OnceLock::new() };
    let progress = Progress::of_items("grading", class.students.len());
    let students = class.students.par_iter().with_max_len(1);
    let graded = students.map(|student| marker.grade(student).inspect(|_| progress.count_one()));
    let (rows, reports): (Vec<_>, Vec<_>) = graded.collect::<Result<_, Error>>()?;
    drop(progress);

    grades::explain(&rows);
    // Neither of these may cost the teacher the other.
    let handed_out = folder.map_or(Ok(()), |folder| folder.write(&rows, &reports));
    let printed = output.write(|printer| grades::print(printer, args.format, &rows));
    handed_out?;
    if let Some(error) = marker.jury_error.into_inner() {
        return Err(error.into());
    }
    if rows.iter().all(Row::is_judged) {
        printed
    } else {
        report::with_status(printed, NOT_ALL_JUDGED)
    }
}

/// A folder of tests or a generator is often called so, and so is a student's own helper.
const NO_PROBLEM_NAMES: [&str; 14] = [
    "cases",
    "data",
    "gen",
    "generate",
    "generator",
    "in",
    "input",
    "maker",
    "random",
    "sample",
    "samples",
    "test",
    "testcases",
    "tests",
];

/// What a student's source may be called, if it is for this problem.
fn stems(problem: &ProblemArg, settings: &Settings) -> Vec<String> {
    let stem = |path: &Path| path.file_stem().map(|stem| stem.display().to_string());
    // The folder may be given as `.`, or by a file in it.
    let root = settings.root.as_ref().filter(|root| !root.is_unpacked());
    let folder = root.and_then(|root| std::path::absolute(root.folder()).ok());
    let problem = stem(folder.as_deref().unwrap_or(problem.path())).filter(|stem| {
        let word = stem.trim_end_matches(|it: char| !it.is_alphabetic()).to_lowercase();
        !NO_PROBLEM_NAMES.contains(&&*word)
    });
    let files = settings.files.iter().filter_map(|files| stem(files.input.as_ref()));
    files.filter(|it| !["in", "input"].contains(&&*it.to_lowercase())).chain(problem).collect()
}

impl Marker<'_> {
    /// Their row, and the rest of their feedback. Only trouble that is everyone's is an error.
    fn grade(&self, student: &Student) -> Result<(Row, String), Error> {
        let Submission::Source(source, surroundings) = &student.submission else {
            return Ok((Row::without_source(student), String::new()));
        };
        let doubts = Doubts {
            source,
            surroundings,
            builder: &self.builder,
            points_of: &|it| self.points_of(it),
        };
        let program = match self.builder.build(source) {
            Ok(program) => program,
            Err(Error::Compile(error)) => {
                let row = match doubts.of_build(&error) {
                    Some(doubt) => Row::unjudged(student, &doubt),
                    None => Row::unbuilt(student, &error),
                };
                return Ok((row, feedback::compiler_log(&error)));
            }
            Err(error) => return self.unjudged(student, error),
        };
        if program.has_wider_long() {
            return self
                .unjudged(student, Error::system(verdict::WIDE_LONG).help(verdict::NO_LONG));
        }
        let problem = &self.task.problem;
        let checked = CheckedBuild::new(self.builder.clone(), student.source().cloned());
        let solution = Solution {
            program: &program,
            protocol: &problem.rules.protocol,
            checked: Some(&checked),
        };
        let unless_doubted = |score| doubts.of_score(&score, problem).map_or(Ok(score), Err);
        let with_name = |mut error| {
            if let Error::Jury(error) = &mut error {
                error.message += &format!("; this showed when {} was marked", source.name);
            }
            error
        };
        match self.exam.score(&solution).map_err(with_name)?.and_then(unless_doubted) {
            Ok(score) => Ok(self.scored(student, solution, score)),
            Err(error) => self.unjudged(student, error),
        }
    }

    /// For a source that may well be for another problem, and so casts no doubt on the jury.
    fn points_of(&self, source: &Source) -> Option<f64> {
        let (program, protocol) =
            (&self.builder.build(source).ok()?, &self.task.problem.rules.protocol);
        Some(self.exam.run(&Solution { program, protocol, checked: None }).ok()?.points)
    }

    fn unjudged(&self, student: &Student, error: Error) -> Result<(Row, String), Error> {
        match error {
            Error::System { .. } => {}
            Error::Jury(_) => _ = self.jury_error.set(error.clone()),
            _ => return Err(error),
        }
        Ok((Row::unjudged(student, &error), String::new()))
    }

    fn scored(&self, student: &Student, solution: Solution, score: Score) -> (Row, String) {
        let problem = &self.task.problem;
        let hint = score.first_failure().and_then(|(_, trial)| {
            let hint = hints::files(&trial.evidence(problem, solution));
            hint.map(|it| verdict::hint(&it)).or_else(|| self.task.advice(trial))
        });
        let row = Row::scored(student, &score, hint);
        let mut text = feedback::groups(&self.exam.groups, &score);

        let failure = score.groups.into_iter().find_map(|group| group.failure);
        if let Some((_, trial)) = failure.filter(|_| self.args.feedback.is_some()) {
            text += &format!("\n{}", self.explain(solution, trial));
        }
        (row, text)
    }

    /// What `stress` would say of the failure.
    fn explain(&self, solution: Solution, trial: Trial) -> String {
        let Self { args, task, .. } = *self;
        let report = Report::new(task, &args.problem, &args.judging, solution);
        let unshrunk = report.evidence(&trial);
        let judge = Judge { problem: &task.problem, runner: &solution };
        let budget = Budget {
            small_tests: 0,
            search_time: FEEDBACK_TIME,
            shrink_time: FEEDBACK_TIME,
            tries_attacks: false,
        };
        match (Stress { judge, budget, on_phase: &|_| {} }).reduce(trial) {
            Ok((summary, Outcome::Failed(found))) => {
                report.evidence(&found.trial)
                    + &report.diagnosis(&found)
                    + &report.background(&summary, &found)
            }
            // The jury may be at fault on a smaller input, but the test itself has been audited.
            _ => unshrunk,
        }
    }
}
