//! From a verb's arguments to a problem that the judge can use. Past this module, queue and restore
//! are problems like any other.

mod built_in;
pub mod save;

use std::path::Path;

use dwindle_judge::problems::{Purpose, Settings};
use dwindle_judge::search::{Problem, Test};
use dwindle_judge::{Error, text};
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::contest::Contest;

use crate::args::limits::LimitArgs;
use crate::args::problem::Named;
use crate::failure::Failure;
use crate::io::{Input, located};

type Build = dyn FnOnce(&Settings, Purpose) -> dwindle_judge::Result<Problem>;

/// A problem whose flags suit it, and whose programs are not built yet.
pub struct Setup {
    pub settings: Settings,
    pub extras: Extras,
    build: Box<Build>,
}

/// What the other verbs and flags can do for a problem.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    /// Its input is read in any layout, and `explain` knows it by name.
    pub solver: Option<&'static dwindle_kit::problem::Problem>,
    /// Ends the advice on a time-out.
    pub smaller_inputs: &'static str,
}

impl Setup {
    pub fn new(named: Named, settings: Settings, limits: &LimitArgs) -> Result<Self, Failure> {
        match named {
            Named::BuiltIn(contest) => Self::built_in(contest, settings, limits),
            Named::Own(given) => {
                limits.refuse()?;
                let build =
                    Box::new(|settings: &Settings, purpose| settings.problem(given, purpose));
                Ok(Self { settings, extras: Extras::default(), build })
            }
        }
    }

    fn built_in(
        contest: &'static Contest,
        mut settings: Settings,
        limits: &LimitArgs,
    ) -> Result<Self, Failure> {
        refuse_jury(contest, &settings)?;
        settings.runs_windows |= contest.runs_windows;
        let smaller_inputs = match contest.has_free_values {
            true => "; --max-n keeps inputs short, and --max small",
            false => "; --max-n keeps inputs short",
        };
        let limits = limits.of(contest)?;
        let build = Box::new(move |it: &Settings, _| Ok(built_in::problem(contest, limits, it)));
        Ok(Self {
            settings,
            extras: Extras { solver: Some(contest.problem), smaller_inputs },
            build,
        })
    }

    /// Builds the jury's programs.
    pub fn build(self, purpose: Purpose) -> Result<Task, Failure> {
        let Self { settings, extras, build } = self;
        Ok(Task { problem: build(&settings, purpose)?, settings, extras })
    }
}

/// A problem that is ready, and what it was built from.
pub struct Task {
    pub problem: Problem,
    pub settings: Settings,
    pub extras: Extras,
}

impl Task {
    /// An input that the user gives, in any reasonable layout. It must be valid.
    pub fn read_test(&self, path: &Path) -> Result<Test, Failure> {
        let mut input = Input::open(Some(path))?;
        let name = input.name().to_owned();
        let text = match self.extras.solver {
            Some(solver) => built_in::counted(&input.solve(solver)?.instance),
            None => {
                text::decode(&*input.read_all()?).map_err(|it| Diagnostic::new(it).about(&name))?
            }
        };
        self.problem.inputs.admit(text).map_err(|error| match error {
            Error::Input(error, text) => located(error, &text).about(&name).into(),
            other => other.into(),
        })
    }
}

pub fn refuse_jury(contest: &Contest, settings: &Settings) -> Result<(), Failure> {
    let has_arguments = !settings.generator_arguments.is_empty();
    if settings.programs().next().is_none() && settings.tolerance.is_none() && !has_arguments {
        return Ok(());
    }
    let why = format!(
        "{} takes no --reference, --checker, --tolerance, --map, --validator or --generator-args",
        contest.problem.name
    );
    Err(Failure::usage(why).help("its inputs and its answers are built in"))
}
