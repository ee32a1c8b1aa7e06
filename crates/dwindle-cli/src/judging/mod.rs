//! From a verb's arguments to a problem that the judge can use. Past this module, queue and restore
//! are problems like any other.

mod built_in;
mod groups;
mod namesake;
mod own_file;
pub mod save;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use dwindle_judge::build::{Author, Program, Source};
use dwindle_judge::diagnose::{CheckedBuild, Solution};
use dwindle_judge::problems::{Exclusion, Purpose, Root, Settings, refuse_part_of_problem};
use dwindle_judge::search::{Origin, Problem, Test, Trial};
use dwindle_judge::{Error, text};
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::contest::{Contest, Limits};
use same_file::is_same_file;

use crate::args::limits::LimitArgs;
use crate::args::problem::{Named, ProblemArg};
use crate::args::search::SearchArgs;
use crate::args::solution::SolutionArgs;
use crate::failure::Failure;
use crate::io::{Input, Progress, console, located};
use crate::report::{feedback, grades};

/// A problem whose flags suit it, and whose programs are not built yet.
#[derive(Default)]
pub struct Setup {
    pub settings: Settings,
    pub built_in: Option<(&'static Contest, Limits)>,
    /// These two come from its own file.
    pub search: SearchArgs,
    pub wrong: Vec<PathBuf>,
    /// Any that holds its description.
    description_file: Option<PathBuf>,
    /// On a folder with a built-in problem's name.
    note: Option<String>,
}

/// What the other verbs and flags can do for a problem.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    /// Its input is read in any layout, and `explain` knows it by name.
    pub solver: Option<&'static dwindle_kit::problem::Problem>,
    /// Ends the advice on a time-out.
    pub smaller_inputs: &'static str,
}

/// A problem that is ready, and what it was built from.
pub struct Task {
    pub problem: Problem,
    pub settings: Settings,
    pub extras: Extras,
}

impl Setup {
    /// `settings` are what the flags say.
    pub fn new(
        problem: &ProblemArg,
        settings: Settings,
        limits: &LimitArgs,
    ) -> Result<Self, Failure> {
        let mut setup = Self { settings, ..Self::default() };
        match problem.resolve(setup.settings.zip_encoding)? {
            Named::BuiltIn(contest) => {
                setup.note = namesake::refuse(contest.problem)?;
                refuse_jury(contest, &setup.settings)?;
                setup.settings.runs_windows |= contest.runs_windows;
                setup.built_in = Some((contest, limits.of(contest)?));
                return Ok(setup);
            }
            Named::Given(given) => {
                refuse_part_of_problem(problem.path())?;
                setup.settings.given = Some(given);
                setup.description_file = Some(problem.path().into());
            }
            Named::Folder(root) => {
                // Only the flag's, since the key may name files that come and go.
                setup.settings.exclusions.iter().try_for_each(|it| root.require_match(it))?;
                own_file::read(&root, &mut setup)?;
                setup.exclude_own_files();
                setup.settings.read_folder(root)?;
            }
        }
        limits.refuse().map(|()| setup)
    }

    /// The description is no test, and nor is what `grade` has written, whatever their names.
    fn exclude_own_files(&mut self) {
        let description = self.description_file.clone();
        let matches = Arc::new(move |path: &Path, _: &Path| {
            path.is_file() && (grades::are_marks(path) || feedback::is_feedback(path))
                || description.as_ref().is_some_and(|it| is_same_file(it, path).unwrap_or(false))
        });
        self.settings.exclusions.push(Exclusion { name: "our own files".into(), matches });
    }

    /// Whatever may be a file of the problem's. None may be overwritten, or shown to students.
    pub fn files(&self) -> Vec<PathBuf> {
        let Self { settings, wrong, description_file, .. } = self;
        let files = settings.programs().chain(settings.test_files()).map(PathBuf::from);
        let own = settings.root.iter().flat_map(Root::own_files);
        files.chain(own).chain(wrong.iter().chain(description_file).cloned()).collect()
    }

    /// Builds the jury's programs.
    pub fn build(self, purpose: Purpose) -> Result<Task, Failure> {
        let Self { settings, built_in, note, .. } = self;
        let Some((contest, limits)) = built_in else {
            let problem = Progress::during("building", usize::MAX, || settings.problem(purpose))?;
            problem.notes.iter().map(Diagnostic::new).for_each(console::note);
            return Ok(Task { problem, settings, extras: Extras::default() });
        };
        note.iter().map(Diagnostic::new).for_each(console::note);
        let smaller_inputs = match contest.has_free_values {
            true => "; --max-n keeps inputs short, and --max small",
            false => "; --max-n keeps inputs short",
        };
        let extras = Extras { solver: Some(contest.problem), smaller_inputs };
        Ok(Task { problem: built_in::problem(contest, limits, &settings), settings, extras })
    }

    /// Builds the user's program meanwhile, and its checked build if it `is_diagnosed`.
    pub fn build_with<T>(
        mut self,
        args: &SolutionArgs,
        is_diagnosed: bool,
        work: impl FnOnce(&Task, Solution) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let text = |path: &Path| path.is_file().then(|| text::read(path).ok()).flatten();
        let is_own = |reference: &mut PathBuf| {
            text(reference)
                .is_some_and(|theirs| args.files().any(|it| text(it).as_ref() == Some(&theirs)))
        };
        if let Some(copy) = self.settings.reference.take_if(is_own) {
            self.settings.reference_time = None;
            let why = format!(
                "the reference {} is the program itself, so it is not used",
                copy.display()
            );
            console::note(Diagnostic::new(why));
        }
        let builder = self.settings.builder(Author::User);
        let source = args.source.as_deref().map(Source::read).transpose()?;
        let checked = is_diagnosed.then(|| CheckedBuild::new(builder.clone(), source.clone()));
        thread::scope(|scope| {
            let program = scope.spawn(|| match &source {
                Some(source) => builder.build(source),
                None => Ok(Program::command(args.command.clone())),
            });
            let task = self.build(Purpose::Search)?;
            // Whatever the search finds, it will need this, but later than it needs the jury.
            scope.spawn(|| checked.as_ref().map(CheckedBuild::get));
            let program = Progress::during("building", usize::MAX, || program.join());
            let (program, protocol) =
                (&program.expect("building does not panic")?, &task.problem.rules.protocol);
            work(&task, Solution { program, protocol, checked: checked.as_ref() })
        })
    }
}

impl Task {
    /// An input that the user gives, in any reasonable layout. It must be valid. There is a test for
    /// each way in which it is stored.
    pub fn read_tests(&self, path: &Path) -> Result<Vec<Test>, Failure> {
        let mut input = Input::open(Some(path))?;
        let name = input.name().to_owned();
        let text = match self.extras.solver {
            Some(solver) => built_in::counted(&input.solve(solver)?.instance),
            None => read_text(&mut input)?,
        };
        let mut tests = self.problem.inputs.stored_with(&text)?;
        if tests.is_empty() {
            tests.push(self.problem.inputs.admit(text).map_err(|error| match error {
                Error::Input(error, text) => located(error, &text).about(&name).into(),
                other => Failure::from(other),
            })?);
        }
        let is_named = |test: &Test| matches!(&test.origin, Origin::File(own) if is_same_file(own, path).unwrap_or(false));
        if tests.iter().any(is_named) {
            tests.retain(is_named);
        }
        Ok(tests)
    }

    /// What to try, if an output is wrong only in its form. A package's rules are not in doubt.
    pub fn advice(&self, trial: &Trial) -> Option<String> {
        let Settings { root, checker, interactor, .. } = &self.settings;
        let is_settled = self.extras.solver.is_some()
            || checker.is_some()
            || interactor.is_some()
            || root.as_ref().is_some_and(Root::is_package);
        if is_settled || !trial.verdict.is_wrong_output() {
            return None;
        }
        self.settings.comparison().advice(trial.answer(&self.problem)?, &trial.execution.run.stdout)
    }
}

/// As a judge would store it.
pub fn read_text(input: &mut Input) -> Result<Vec<u8>, Failure> {
    Ok(text::decode(&*input.read_all()?).map_err(|it| Diagnostic::new(it).about(input.name()))?)
}

fn refuse_jury(contest: &Contest, settings: &Settings) -> Result<(), Failure> {
    let flags = [
        ("--reference", settings.reference.is_some() || settings.reference_time.is_some()),
        ("--checker", settings.checker.is_some() || settings.style.is_some()),
        ("--interactor", settings.interactor.is_some()),
        ("--tolerance, --ignore-case or --compare", settings.comparison.is_asked_for()),
        ("--map", settings.map.is_some()),
        ("--validator", settings.validator.is_some()),
        ("--exclude", !settings.exclusions.is_empty()),
        ("--generator-args", settings.generator_arguments.is_some()),
    ];
    let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) else { return Ok(()) };
    let refusal = Failure::usage(format_args!("{} takes no {flag}", contest.problem.name));
    Err(refusal.help("its inputs and its answers are built in"))
}
