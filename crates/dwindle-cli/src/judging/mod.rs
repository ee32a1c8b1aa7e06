//! From a verb's arguments to a problem that the judge can use.

mod built_in;

use std::path::{Path, PathBuf};

use dwindle_judge::build::{Builder, Platform, Source};
use dwindle_judge::problems::{Custom, Folder, Generator, Inputs, Jury, Reference};
use dwindle_judge::run::{self, Limits};
use dwindle_judge::search::{Origin, Problem, Test, Trial};
use dwindle_judge::text;
use dwindle_kit::Diagnostic;
use dwindle_kit::problem::contest;

pub use self::built_in::BuiltIn;
use crate::args::judging::JudgingArgs;
use crate::args::limits::LimitArgs;
use crate::args::problem::Given;
use crate::failure::Failure;
use crate::io::Input;

#[expect(clippy::large_enum_variant, reason = "there is only one")]
pub enum AnyProblem {
    BuiltIn(BuiltIn),
    Custom(Custom),
}

/// A problem whose flags suit it, and whose programs are not built yet.
pub struct Parts<'a> {
    given: Given,
    judging: &'a JudgingArgs,
    /// Only for a built-in problem.
    limits: Option<contest::Limits>,
    seed: u64,
}

/// The jury's programs are the user's own, so they may use either platform's habits.
fn jury_builder(judging: &JudgingArgs) -> Builder {
    let confines = !judging.unconfined && run::can_confine();
    Builder { platform: Platform::WindowsWithNativeLong, confines, ..Builder::default() }
}

impl<'a> Parts<'a> {
    pub fn new(
        given: Given,
        judging: &'a JudgingArgs,
        limits: Option<&LimitArgs>,
        seed: u64,
    ) -> Result<Self, Failure> {
        let has_jury =
            judging.reference.is_some() || judging.checker.is_some() || judging.tolerance.is_some();
        let limits = match &given {
            Given::BuiltIn(contest) if has_jury => {
                let name = contest.problem.name;
                let why = format!("{name} takes no --reference, --checker or --tolerance");
                return Err(Failure::usage(why).help("its answers come from our own solver"));
            }
            Given::BuiltIn(contest) => limits.map(|limits| limits.of(contest)).transpose()?,
            _ => limits.map_or(Ok(()), LimitArgs::refuse).map(|()| None)?,
        };
        Ok(Self { given, judging, limits, seed })
    }

    /// For the programs under test.
    pub fn builder(&self) -> Builder {
        let runs_windows = self.judging.windows
            || matches!(self.given, Given::BuiltIn(contest) if contest.runs_windows);
        let platform = if runs_windows { Platform::Windows } else { Platform::Native };
        let is_olympiad = self.judging.rules().file_io.is_some();
        Builder { flags: self.judging.flags(), platform, is_olympiad, ..jury_builder(self.judging) }
    }

    /// Builds the jury's programs. The reference may take `patience` times the time limit.
    pub fn build(self, patience: u32) -> Result<AnyProblem, Failure> {
        let Self { given, judging, limits, seed } = self;
        let build = |path: &Path| jury_builder(judging).build(&Source::read(path)?);
        let inputs = match given {
            Given::BuiltIn(contest) => {
                let limits = limits.unwrap_or(contest.limits);
                return Ok(AnyProblem::BuiltIn(BuiltIn::new(contest, limits, seed)));
            }
            Given::Description(description) => Inputs::Described { description, seed },
            Given::Generator(path) => {
                Inputs::Generated(Generator { program: build(&path)?, first_seed: seed })
            }
            Given::Folder(path) => Inputs::Stored(Folder::open(&path)?),
        };
        let build_if_given = |path: &Option<PathBuf>| path.as_deref().map(build).transpose();
        let (reference, checker) =
            rayon::join(|| build_if_given(&judging.reference), || build_if_given(&judging.checker));
        let rules = judging.rules();
        // A limit that was set low is no reason to hurry the reference.
        let time = rules.time.unwrap_or_default().max(Limits::default().time);
        let reference =
            reference?.map(|program| Reference::new(program, time * patience, rules.file_io));
        let jury = Jury { reference, checker: checker?, tolerance: judging.tolerance };
        Ok(AnyProblem::Custom(Custom { inputs, jury }))
    }
}

impl AnyProblem {
    pub fn as_problem(&self) -> &dyn Problem {
        match self {
            Self::BuiltIn(problem) => problem,
            Self::Custom(problem) => problem,
        }
    }

    pub fn jury(&self) -> Option<&Jury> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Custom(problem) => Some(&problem.jury),
        }
    }

    /// Fails if the reference is to blame for this trial's wrong answer.
    pub fn audit(&self, judging: &JudgingArgs, trial: &Trial) -> dwindle_judge::Result<()> {
        let reference = self.jury().and_then(|jury| jury.reference.as_ref());
        reference.map_or(Ok(()), |reference| reference.audit(&jury_builder(judging), trial))
    }

    /// The files that hold its tests.
    pub fn test_files(&self) -> Vec<&Path> {
        match self {
            Self::Custom(Custom { inputs: Inputs::Stored(folder), .. }) => folder.paths().collect(),
            _ => Vec::new(),
        }
    }

    /// An input that the user gives, in any reasonable layout. It must be valid.
    pub fn read_test(&self, path: &Path) -> Result<Test, Failure> {
        let mut input = Input::open(Some(path))?;
        let problem = match self {
            Self::BuiltIn(problem) => {
                return Ok(built_in::test(&input.solve(problem.contest.problem)?, Origin::Other));
            }
            Self::Custom(problem) => problem,
        };
        let text = text::decode(&*input.read_all()?)
            .map_err(|error| Diagnostic::new(error).about(input.name()))?;
        match &problem.inputs {
            Inputs::Described { description, .. } => {
                let text = description.tidy(&text);
                input.hold_to(description, &text).map(|()| Test::new(text, Origin::Other))
            }
            Inputs::Stored(folder) => {
                Ok(folder.find(&text)?.unwrap_or_else(|| Test::new(text, Origin::Other)))
            }
            Inputs::Generated(_) => Ok(Test::new(text, Origin::Other)),
        }
    }
}
