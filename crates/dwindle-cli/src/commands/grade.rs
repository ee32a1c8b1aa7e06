//! `dwindle grade`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use clap::ValueHint;
use dwindle_judge::build::{Builder, Source};
use dwindle_judge::diagnose::hints;
use dwindle_judge::problems::{Custom, Inputs};
use dwindle_judge::search::grade::{self, Group, GroupResult};
use dwindle_judge::search::{Budget, CheckedBuild, Judge, Stage, Stress, Summary};
use dwindle_judge::{Error, interrupt, run};
use dwindle_kit::Diagnostic;
use rayon::prelude::*;
use same_file::is_same_file;

use crate::args::OutputArgs;
use crate::args::judging::JudgingArgs;
use crate::args::limits::SeedArgs;
use crate::args::problem::{AnyWord, Given, ProblemArg};
use crate::class::{Class, Student};
use crate::failure::Failure;
use crate::io::{self, Output, Progress, console};
use crate::judging::{AnyProblem, Parts};
use crate::report::feedback::{self, FeedbackFolder};
use crate::report::grades::{self, Format, Row};
use crate::report::stress::Report;

const NOT_ALL_JUDGED: u8 = 1;

/// The reference runs once for the whole class, so it may take so many time limits.
const PATIENCE: u32 = 4;
const GENERATED_TESTS: usize = 20;

/// For the failure that a student's feedback shows.
const SHRINKING: Budget =
    Budget { small_tests: 0, search_time: Duration::ZERO, shrink_time: Duration::from_secs(4) };

const EXAMPLES: &str = "\
Examples:
  dwindle grade queue class/*.cpp
  dwindle grade restore class.zip --format csv -o marks.csv --feedback feedback
  dwindle grade tests class --file-io sum
  dwindle grade 'n:2e5; a[n]:1e9' class --reference mine.cpp

Exit status: 0 all were judged, whatever their scores; 1 some were not; 2 bad usage; 3 the \
reference, checker or generator failed.";

/// Score a class out of 100
///
/// Each file or folder directly inside a folder or a zip file is a student. Their programs are
/// confined: they can read none of your files, and change none.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// queue, restore, a description, a file that holds one, a generator's source, or a folder of tests
    #[arg(value_parser = AnyWord, hide_possible_values = true)]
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

    #[command(flatten)]
    seed: SeedArgs,
}

struct Exam<'a> {
    args: &'a Args,
    builder: Builder,
    problem: AnyProblem,
    groups: Vec<Group>,
    /// One student's output may break the checker, and the others still get their marks.
    jury_error: OnceLock<Error>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let given = args.problem.resolve()?;
    refuse_unsafe_or_empty(&args, &given)?;
    for (flag, path) in [("--output", &args.output.output), ("--feedback", &args.feedback)] {
        path.iter().try_for_each(|path| refuse_within_class(flag, path, &args.paths))?;
    }
    let parts = Parts::new(given, &args.judging, None, args.seed.seed)?;
    interrupt::catch()?;
    let class = Class::collect(&args.paths, &stems(&args))?;
    for folder in &class.lone_folders {
        let note = Diagnostic::new(format_args!("{folder} is taken for one student"));
        console::note(note.help("if it holds the whole class, give that folder"));
    }
    let sources = class.students.iter().filter_map(Student::source);
    let languages: HashSet<_> = sources.map(|source| source.language.kind).collect();
    if languages.len() > 1 && !args.judging.flags().is_empty() {
        return Err(Failure::usage("--flags suit only one compiler, so grade each language apart"));
    }

    let builder = Builder { hides_our_files: true, ..parts.builder() };
    let problem = Progress::during("building", usize::MAX, || parts.build(PATIENCE))?;
    let output = args.output.output.as_deref();
    io::refuse_to_overwrite("--output", output, files_read(&args).chain(problem.test_files()))?;
    let output = Output::open(output)?;
    let open = |folder| FeedbackFolder::open(folder, &class.students);
    let folder = args.feedback.as_deref().map(open).transpose()?;
    let groups = Progress::during("making the tests", usize::MAX, || groups(&problem))?;

    let exam = Exam { args: &args, builder, problem, groups, jury_error: OnceLock::new() };
    let progress = Progress::of_items("grading", class.students.len());
    let students = class.students.par_iter().with_max_len(1);
    let graded = students.map(|student| exam.grade(student).inspect(|_| progress.count_one()));
    let (rows, reports): (Vec<_>, Vec<_>) = graded.collect::<Result<_, Error>>()?;
    drop(progress);

    grades::explain(&rows);
    // Neither of these may cost the teacher the other.
    let handed_out = folder.map_or(Ok(()), |folder| folder.write(&rows, &reports));
    let printed = output.write(|printer| grades::print(printer, args.format, &rows));
    handed_out?;
    if let Some(error) = exam.jury_error.into_inner() {
        return Err(error.into());
    }
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) if !rows.iter().all(Row::is_judged) => {
            Err(Failure::Verdict(NOT_ALL_JUDGED))
        }
        printed => printed,
    }
}

fn refuse_unsafe_or_empty(Args { judging, .. }: &Args, given: &Given) -> Result<(), Failure> {
    if !judging.unconfined && !run::can_confine() {
        let why =
            "programs cannot be confined on this system, so they could read or delete your files";
        let help =
            "confinement needs Linux with Landlock; if you trust the programs, pass --unconfined";
        return Err(Failure::usage(why).help(help));
    }
    match (given, &judging.reference, &judging.checker) {
        (Given::Description(_) | Given::Generator(_), None, None) => {
            let refusal = Failure::usage("with no right answers, any output would get full marks");
            Err(refusal.help("give your own solution with --reference"))
        }
        _ => Ok(()),
    }
}

/// What a student's source may be called, if it is for this problem.
fn stems(args: &Args) -> Vec<String> {
    let problem = Path::new(&args.problem.0).file_stem().map(|stem| stem.display().to_string());
    args.judging.rules().file_io.into_iter().chain(problem).collect()
}

fn files_read(args: &Args) -> impl Iterator<Item = &Path> {
    let files = args.paths.iter().chain(&args.judging.reference).chain(&args.judging.checker);
    files.map(PathBuf::as_path).chain([Path::new(&args.problem.0)])
}

/// There it could replace a student's file, and would pass for a student next time.
fn refuse_within_class(flag: &str, written: &Path, paths: &[PathBuf]) -> Result<(), Failure> {
    let place =
        written.canonicalize().or_else(|_| std::path::absolute(written)).unwrap_or_default();
    let folders = || place.ancestors().filter(|above| above.is_dir() && !io::is_standard(written));
    let holds = |class: &&PathBuf| {
        class.is_dir() && folders().any(|above| is_same_file(above, class).unwrap_or(false))
    };
    let Some(class) = paths.iter().find(holds) else { return Ok(()) };
    let why = format!("{flag} is inside {}, where it would pass for a student", class.display());
    Err(Failure::usage(why).help("name a place beside it"))
}

fn groups(problem: &AnyProblem) -> Result<Vec<Group>, Failure> {
    let custom @ Custom { inputs, jury } = match problem {
        AnyProblem::BuiltIn(problem) => return Ok(problem.groups()),
        AnyProblem::Custom(custom) => custom,
    };
    let groups = match inputs {
        Inputs::Described { .. } => grade::by_size(custom)?,
        Inputs::Generated(_) => {
            let tests = grade::draw(custom, Stage::Small, 0..GENERATED_TESTS)?;
            grade::equally((1..).map(|number| format!("{number:02}")).zip(tests).collect())
        }
        Inputs::Stored(folder) => {
            match (folder.unanswered().next(), &jury.reference, &jury.checker) {
                (Some(input), None, None) => {
                    let refusal = Failure::run(format_args!("{} has no answer", input.display()));
                    return Err(
                        refusal.help("put a .out or .ans file beside it, or give --reference")
                    );
                }
                _ => grade::equally(folder.read_all()?),
            }
        }
    };

    let (mut tests, mut unanswered) = (0, 0);
    for (_, test) in groups.iter().flat_map(|group| &group.tests) {
        tests += 1;
        unanswered += usize::from(test.answer(custom)?.is_none());
    }
    if unanswered == tests && jury.checker.is_none() {
        return Err(Failure::run("the reference is too slow to answer any test"));
    } else if unanswered > 0 && jury.reference.is_some() {
        let note = Diagnostic::new(format_args!(
            "the reference is too slow for {unanswered} of {tests} tests, so those are judged \
             without an answer"
        ));
        console::note(note.help(
            "they earn nothing for a program that is wrong elsewhere; a faster reference checks \
             them too",
        ));
    }
    Ok(groups)
}

impl Exam<'_> {
    /// Their row, and the rest of their feedback. Only trouble that is everyone's is an error.
    fn grade(&self, student: &Student) -> Result<(Row, String), Error> {
        let Some(source) = student.source() else {
            return Ok((Row::without_source(student), String::new()));
        };
        let error = match self.judge(student, source) {
            Err(Error::Compile(error)) => {
                return Ok((Row::unbuilt(student, &error), feedback::compiler_log(&error)));
            }
            Err(error @ Error::System { .. }) => error,
            Err(error @ Error::Jury(_)) => {
                self.jury_error.get_or_init(|| error.clone());
                error
            }
            graded => return graded,
        };
        Ok((Row::unjudged(student, &error), String::new()))
    }

    fn judge(&self, student: &Student, source: &Source) -> Result<(Row, String), Error> {
        let (program, rules) = (&self.builder.build(source)?, &self.args.judging.rules());
        let judge =
            Judge { problem: self.problem.as_problem(), program, rules, heeds_sanitizers: false };
        let has_checker = self.problem.jury().is_some_and(|jury| jury.checker.is_some());
        let score = grade::score(&judge, &self.groups, has_checker)?;
        for (_, trial) in score.failures() {
            self.problem.audit(&self.args.judging, trial)?;
        }
        let hint = score.failures().next().and_then(|(_, trial)| hints::files(&judge, trial));
        let row = Row::scored(student, &score, hint.as_ref());
        let mut text = feedback::groups(&self.groups, &score);

        let failure = score.results.into_iter().find_map(|result| match result {
            GroupResult::Failed(_, trial) => Some(*trial),
            _ => None,
        });
        if self.args.feedback.is_some() {
            let checked = CheckedBuild::new(&self.builder, source);
            let judge = Judge { heeds_sanitizers: true, ..judge };
            let stress =
                Stress { judge, checked: Some(&checked), budget: SHRINKING, on_phase: &|_| {} };
            if let (summary, Some(found)) = stress.conclude(Summary::default(), failure, 0..0) {
                let report =
                    Report { problem: &self.problem, argument: &self.args.problem.0, judge };
                text += &format!("\n{}", report.evidence(&found.trial));
                text += &report.diagnosis(&stress.diagnose(&found));
                text += &report.background(&summary, &found);
            }
        }
        Ok((row, text))
    }
}
