//! From settings to a problem: its inputs, its oracle and its protocol.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Given, Settings};
use crate::build::Program;
use crate::diagnose::Protocol;
use crate::problems::checker::Checker;
use crate::problems::generator::Generator;
use crate::problems::interactor::Interactor;
use crate::problems::mixed::{Maker, Mixed};
use crate::problems::oracle::Jury;
use crate::problems::referee::{INTERACTOR, Referee};
use crate::problems::reference::Reference;
use crate::problems::{Described, Filter, Root};
use crate::search::{Draw, Inputs, Oracle, Problem, Test};
use crate::{Error, Result};

/// The reference's time, unless the time limit is more. Under `grade` it runs once for the whole
/// class, so it gets so many time limits.
const SEARCH_TIME: Duration = Duration::from_secs(1);
const GRADING_TIME: Duration = Duration::from_secs(8);
const GRADING_TIME_LIMITS: u32 = 4;

/// In bytes. Unless marks depend on it, no longer stored test is held against the description.
const LONGEST_SAMPLE: u64 = 10_000;

/// A checker or an interactor is tried on at most so many tests.
const TRIALS: usize = 20;

/// If an input is dropped, [`Settings::input`] goes on to the next seeds, up to so many in all.
const SEEDS_FOR_ONE_INPUT: u64 = 200;

#[derive(Clone, Copy)]
pub enum Purpose {
    /// The reference may be too slow for large inputs.
    Search,
    /// It must answer every test.
    Grading,
}

impl Settings {
    /// Builds the jury's programs, and tries those that could mislead us.
    pub fn problem(&self, purpose: Purpose) -> Result<Problem> {
        self.refuse_needless()?;
        let stray = self.note_on_strays()?;
        if let Purpose::Grading = purpose {
            self.refuse_unnamed_referee()?;
        }
        let load_referees = || {
            let referee = |role, path: &Option<PathBuf>| {
                path.as_deref().map(|it| self.referee(role, it)).transpose()
            };
            rayon::join(
                || referee("checker", &self.checker),
                || referee(INTERACTOR, &self.interactor),
            )
        };
        let load_jury = || {
            rayon::join(
                || self.reference.as_deref().map(|it| self.load(it)).transpose(),
                load_referees,
            )
        };
        let (inputs, (reference, (checker, interactor))) =
            rayon::join(|| self.inputs(purpose), load_jury);
        let ((inputs, mut notes), reference, checker) = (inputs?, reference?, checker?);
        let interactor = interactor?.map(Interactor::new).map(Arc::new);

        let mut rules = self.rules();
        if let Some(interactor) = &interactor {
            rules.protocol = Protocol::Interactive(Arc::clone(interactor) as _);
        }
        let reference = reference.map(|program| self.reference(program, &rules.protocol, purpose));
        let comparison = self.comparison();
        let mut jury =
            Jury { reference, checker: None, comparison, interactor: interactor.clone() };
        let trials = |jury: &Jury| {
            let with_answer = |mut test: Test| {
                let answer =
                    test.stored_answer.take().map_or_else(|| jury.answer(&test.input), Ok)?;
                Ok((test, answer))
            };
            inputs.first(TRIALS).map(|test| test.and_then(with_answer)).collect::<Result<Vec<_>>>()
        };
        if let Some(interactor) = interactor {
            jury.checker = checker.map(Checker::untried);
            interactor.try_with(&jury, &trials(&jury)?)?;
        } else if let Some(checker) = checker {
            let trials = trials(&jury)?;
            let checker = Checker::tried(checker, &trials)?;
            notes.extend(checker.doubt(&trials));
            jury.checker = Some(checker);
        }

        let mut problem = Problem::new(inputs, Box::new(jury), rules);
        problem.notes = stray.into_iter().chain(notes).collect();
        if let Some(submissions) = &self.submissions {
            if self.limits.time.is_none() {
                submissions.set_limit(&mut problem, self)?;
            }
            if !problem.oracle.are_answers_outputs() {
                submissions.try_jury(&problem, self, TRIALS)?;
            }
        }
        Ok(problem)
    }

    /// One input, and how many were dropped before it. `size` is what a description's counts aim at.
    pub fn input(&self, size: Option<u64>) -> Result<(Vec<u8>, usize)> {
        self.refuse_needless()?;
        let help = "give a description or a generator, or name one as `input` in dwindle.toml";
        let maker = self.maker()?.ok_or(Error::usage("stored tests make no input", help))?;
        let seeds = (0..SEEDS_FOR_ONE_INPUT).map(|offset| self.seed().wrapping_add(offset));
        let draws = seeds.map(|seed| maker.make(size, seed));
        let (mut tests, dropped) = Draw::take(draws, 1, &format!("{SEEDS_FOR_ONE_INPUT} seeds"))?;
        Ok((tests.swap_remove(0).input, dropped.inputs))
    }

    /// Fails if the validator refuses the input.
    pub fn validate(&self, input: &[u8]) -> Result<()> {
        Filter::of_programs(None, self.load_any_tool(&self.validator)?).admit(input)
    }

    fn referee(&self, role: &'static str, path: &Path) -> Result<Referee> {
        Ok(Referee {
            role,
            program: self.load_tool(path)?.into(),
            style: self.style.unwrap_or_default(),
            arguments: self.checker_arguments.clone(),
            points: 100.0,
            package: self.foreign_root(path).and_then(|root| root.format),
        })
    }

    fn inputs(&self, purpose: Purpose) -> Result<(Box<dyn Inputs>, Vec<String>)> {
        let root = self.root.clone().unwrap_or_else(|| Root::of_folder(".".as_ref()));
        let longest = if let Purpose::Search = purpose { LONGEST_SAMPLE } else { u64::MAX };
        let (mut inputs, mut notes) = Mixed::new(root, &self.stored, self.maker()?, longest)?;
        if let (Purpose::Grading, Some(_)) = (purpose, &self.generator_arguments)
            && self.have_groups_own_arguments()
        {
            notes.push("--generator-args is not used, since every group has its own".into());
        }
        (inputs.plans, inputs.package_groups) = (self.groups.clone(), self.package_groups.clone());
        Ok((Box::new(inputs), notes))
    }

    fn have_groups_own_arguments(&self) -> bool {
        !self.groups.is_empty() && self.groups.iter().all(|it| it.generator_arguments.is_some())
    }

    fn maker(&self) -> Result<Option<Box<dyn Maker>>> {
        let Some(given) = &self.given else { return Ok(None) };
        let filter = Filter::of_programs(
            self.load_any_tool(&self.map)?,
            self.load_any_tool(&self.validator)?,
        );
        let (filter, seed) = (Arc::new(filter), self.seed());
        Ok(Some(match given {
            Given::Description(it) => {
                Box::new(Described { description: Arc::clone(it), filter, seed })
            }
            Given::Generator(path) => {
                let mut arguments = Vec::from_iter(self.generator_arguments.clone());
                arguments
                    .extend(self.groups.iter().filter_map(|it| it.generator_arguments.clone()));
                // If every group has arguments of its own, it may not run without any.
                if !self.have_groups_own_arguments() && self.generator_arguments.is_none() {
                    arguments.insert(0, Vec::new());
                }
                let program = self.load_tool(path)?.into();
                Box::new(Generator { program, arguments, filter, first_seed: seed }.tried()?)
            }
        }))
    }

    fn reference(&self, program: Program, protocol: &Protocol, purpose: Purpose) -> Reference {
        let limit = self.limits.time.unwrap_or_default();
        let builder =
            self.reference.iter().fold(self.jury_builder(), |it, path| self.builder_of(path, it));
        let new = |usual| {
            Reference::new(
                program,
                builder,
                protocol.for_jury(),
                self.reference_time.unwrap_or(usual),
            )
        };
        match purpose {
            Purpose::Search => new(SEARCH_TIME.max(limit)).paced(),
            Purpose::Grading => new(GRADING_TIME.max(GRADING_TIME_LIMITS * limit)),
        }
    }
}
