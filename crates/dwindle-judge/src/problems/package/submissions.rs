//! A package's accepted submissions. They give a time limit if it sets none, and show that its
//! output validator works here.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;

use crate::build::{self, Language, Program};
use crate::diagnose::{Solution, Verdict};
use crate::problems::Settings;
use crate::run::Limits;
use crate::search::{Judge, Problem, Stage, Test, Trial};
use crate::{Error, JuryError, Result, text};

/// A submission that needs more is left out.
const LONGEST_RUN: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Submissions {
    pub accepted: Vec<PathBuf>,
    /// Of the slowest one's time, for the limit.
    pub multiplier: f64,
    /// The limit is a whole multiple of this.
    pub resolution: Duration,
}

impl Submissions {
    /// The measurement is kept in the cache, so that later runs are quick and have the same limit.
    pub fn set_limit(&self, problem: &mut Problem, settings: &Settings) -> Result<()> {
        let mut key = blake3::Hasher::new_derive_key("the slowest accepted submission");
        for path in &self.accepted {
            let tool = Language::of(path).and_then(Language::tool_identity);
            key.update(tool.unwrap_or_default().as_bytes()).update(&text::read(path)?);
        }
        let kept = settings.stored.iter().filter(|test| !test.is_counterexample);
        let root = settings.root.as_ref().expect("a package has a folder");
        for test in kept.clone() {
            key.update(&test.len().to_le_bytes()).update(test.name.as_bytes());
        }
        let slowest = build::remember(key.finalize(), || {
            let tests = problem.inputs.tests(Stage::Stored, kept.count());
            let tests: Vec<_> = tests.collect::<Result<_>>()?;
            let time = |(index, path)| {
                Ok(slowest_run(problem, settings, path, &tests)?.map(|it| (it, index)))
            };
            let times: Vec<_> = self
                .accepted
                .par_iter()
                .map(PathBuf::as_path)
                .enumerate()
                .map(time)
                .collect::<Result<_>>()?;
            Ok(times.into_iter().flatten().max())
        })?;

        let note = match slowest {
            Some((time, index)) => {
                let steps = (self.multiplier * time.div_duration_f64(self.resolution)).ceil();
                let limit = self.resolution.mul_f64(steps.clamp(1.0, 1e5));
                problem.rules.limits.time = Some(limit);
                format!(
                    "the time limit is {} s: {} times the {:.2} s that {} takes here, rounded up",
                    limit.as_secs_f64(),
                    self.multiplier,
                    time.as_secs_f64(),
                    root.show(&self.accepted[index]),
                )
            }
            None => format!(
                "the time limit is our usual {} s, since the package has neither one nor an accepted \
                 submission that runs here",
                Limits::default().time.as_secs_f64()
            ),
        };
        problem.notes.push(format!("{note}; --time-limit sets another"));
        Ok(())
    }

    /// Fails if each of them that runs here is rejected on one of so many first tests.
    pub fn try_jury(&self, problem: &Problem, settings: &Settings, tests: usize) -> Result<()> {
        let mut first_rejection = None;
        for path in &self.accepted {
            let Some(program) = &load(settings, path)? else { continue };
            let solution = Solution { program, protocol: &problem.rules.protocol, checked: None };
            let judge = Judge { problem, runner: &solution };
            let mut trials =
                problem.inputs.tests(Stage::Stored, tests).map(|it| judge.judge(it?.into()));
            let earns_nothing = |trial: &Trial| trial.verdict.share() == Some(0.0);
            let Some(trial) =
                trials.find(|it| it.as_ref().map_or(true, earns_nothing)).transpose()?
            else {
                return Ok(());
            };
            if let Verdict::WrongAnswer(why) | Verdict::WrongFormat(why) = &trial.verdict {
                let (name, test) = (program.name(), trial.test.name());
                let why = format!("the package's accepted submission {name} fails {test}: {why}");
                first_rejection.get_or_insert(JuryError::new(why, &trial.test.input));
            }
        }
        let help = "no other passes either, so its output validator may not work here";
        first_rejection.map_or(Ok(()), |error| Err(Error::from(error).help(help)))
    }
}

/// There is none if the submission cannot be built here.
fn load(settings: &Settings, path: &Path) -> Result<Option<Program>> {
    match settings.load(path) {
        Err(Error::Compile(_) | Error::System { .. }) => Ok(None),
        loaded => loaded.map(Some),
    }
}

/// There is none if the submission cannot be built here, or fails a run, as one in Python 2 does.
fn slowest_run(
    problem: &Problem,
    settings: &Settings,
    path: &Path,
    tests: &[Test],
) -> Result<Option<Duration>> {
    let Some(program) = &load(settings, path)? else { return Ok(None) };
    let solution = Solution { program, protocol: &problem.rules.protocol, checked: None };
    let time = |test| -> Result<_> {
        let limits = Limits { time: LONGEST_RUN, ..problem.limits(test, Language::of(path)) };
        let execution = match solution.execute(problem.case(test)?, limits.cutoffs()) {
            Err(Error::Jury(_)) => return Ok(None),
            execution => execution?,
        };
        Ok(execution.failure(&limits).is_none().then_some(execution.run.usage.processor))
    };
    let times: Result<Option<Vec<_>>> = tests.par_iter().map(time).collect();
    Ok(times?.and_then(|times| times.into_iter().max()))
}
