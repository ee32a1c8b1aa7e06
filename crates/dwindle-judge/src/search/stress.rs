//! A whole stress test: search, shrink and diagnose.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::shrink::Shrinker;
use super::sweep::{Attempt, Sweeper};
use super::{CheckedBuild, Judge, Origin, Stage, Summary, Test, Trial, Verdict};
use crate::build::Program;
use crate::diagnose::hints::{self, Hint};
use crate::diagnose::{self, Cause, compiler, sanitizer};
use crate::interrupt::{self, Hold};
use crate::run::Stop;
use crate::{Error, Result};

/// So many small tests come before the larger ones, and the rest after. Most bugs that a small
/// test can show are found by then.
const EARLY_SMALL: usize = 400;
const CHECKED_SMALL: usize = 60;

/// How many more small tests are looked through for one that is smaller than a shrunk input.
const FRESH_SMALL: usize = 1000;

/// A failing input is run again so often, within so long, to see whether it always fails.
const RERUNS: usize = 12;
const RERUN_TIME: Duration = Duration::from_millis(250);

const ALL: Range<usize> = 0..usize::MAX;

#[derive(Clone, Copy)]
pub struct Budget {
    pub small_tests: usize,
    /// Early small tests, medium ones, checked runs and late small tests each get a quarter.
    pub search_time: Duration,
    pub shrink_time: Duration,
}

#[derive(Clone, Copy)]
pub enum Phase {
    Searching,
    Checking,
    Shrinking,
}

pub struct Stress<'a> {
    pub judge: Judge<'a>,
    /// Without this, only verdicts are given.
    pub checked: Option<&'a CheckedBuild<'a>>,
    pub budget: Budget,
    pub on_phase: &'a (dyn Fn(Phase) + Sync),
}

/// The smallest failing input that was found.
pub struct Counterexample {
    pub trial: Trial,
    /// Of the test that it was shrunk from, or else its own.
    pub origin: Origin,
    pub is_shrunk: bool,
    /// How many runs on it failed, of how many, if not all did.
    pub intermittent: Option<(usize, usize)>,
    /// Whether the trial is the checked build's.
    is_checked: bool,
    /// From the shrinking on, Ctrl-C waits for the report, since there is something to tell.
    _hold: Hold,
}

#[derive(Default)]
pub struct Diagnosis {
    pub causes: Vec<Cause>,
    pub warnings: Vec<Cause>,
    pub hints: Vec<Hint>,
}

type Found = (Summary, Option<Counterexample>);

impl Stress<'_> {
    pub fn search(&self) -> Result<Found> {
        let Budget { small_tests, search_time, .. } = self.budget;
        let quarter = || Some(Instant::now() + search_time / 4);
        let judge = |test| self.judge.judge_fairly(test).map(Some);
        let mut sweeper = Sweeper::new(self.judge.problem);
        let mut small = 0..small_tests.min(EARLY_SMALL);

        (self.on_phase)(Phase::Searching);
        let mut failure = sweeper.sweep(Stage::Small, &mut small, quarter(), &judge)?;
        if failure.is_none() {
            failure = sweeper.sweep(Stage::Medium, &mut ALL.clone(), quarter(), &judge)?;
        }
        if failure.is_none() {
            failure = sweeper.sweep(Stage::Largest, &mut ALL.clone(), None, &judge)?;
        }
        if failure.is_none() {
            failure = self.check(&mut sweeper.summary, |sweeper, check| {
                let mut early = 0..small.start.min(CHECKED_SMALL);
                match sweeper.sweep(Stage::Small, &mut early, quarter(), check)? {
                    None => sweeper.sweep(Stage::Largest, &mut ALL.clone(), quarter(), check),
                    failure => Ok(failure),
                }
            })?;
        }
        small.end = small_tests;
        if failure.is_none() {
            (self.on_phase)(Phase::Searching);
            failure = sweeper.sweep(Stage::Small, &mut small, quarter(), &judge)?;
        }
        small.end = small.end.min(small.start + FRESH_SMALL);
        Ok(self.conclude(sweeper.summary, failure, small))
    }

    /// Tries one test, up to `times` times.
    pub fn replay(&self, test: Arc<Test>, times: usize) -> Result<Found> {
        (self.on_phase)(Phase::Searching);
        let mut trial = self.judge.judge_fairly(Arc::clone(&test))?;
        for _ in 1..times {
            if trial.is_accepted() {
                trial = self.judge.judge_fairly(Arc::clone(&test))?;
            }
        }
        if !trial.is_accepted() {
            return Ok(self.conclude(Summary::default(), Some(trial), 0..0));
        }
        let mut summary = Summary::of(&trial);
        let failure = self.check(&mut summary, |sweeper, check| {
            let trial = check(test)?;
            trial.iter().for_each(|trial| sweeper.summary.add(Summary::of(trial)));
            Ok(trial.filter(|trial| !trial.is_accepted()))
        })?;
        Ok(self.conclude(summary, failure, 0..0))
    }

    /// Right answers can hide undefined behaviour. `tests` runs the checked build on some inputs.
    fn check(
        &self,
        summary: &mut Summary,
        tests: impl FnOnce(&mut Sweeper, &Attempt) -> Result<Option<Trial>>,
    ) -> Result<Option<Trial>> {
        (self.on_phase)(Phase::Checking);
        let checked = match self.checked.and_then(CheckedBuild::get) {
            Some(Ok(checked)) => checked,
            Some(Err(Error::Compile(_))) => {
                summary.unchecked = Some("this compiler cannot build it with the sanitizers");
                return Ok(None);
            }
            Some(Err(error)) => return Err(error.clone()),
            None => return Ok(None),
        };
        let (usual, cannot_start) = (usual_time(summary), AtomicBool::new(false));
        let mut sweeper = Sweeper::new(self.judge.problem);
        let failure = tests(&mut sweeper, &|test| {
            let trial = self.judge.check(checked, test, usual, false)?;
            let is_false_start = sanitizer::is_false_start(&trial.run);
            cannot_start.fetch_or(is_false_start, Ordering::Relaxed);
            Ok((!is_false_start).then_some(trial))
        })?;
        summary.add(Summary { warnings: sweeper.summary.warnings, ..Summary::default() });
        summary.unchecked =
            cannot_start.into_inner().then_some("the sanitizers cannot start on this machine");
        Ok(failure)
    }

    /// Shrinks any failure. `fresh` are small tests that have not been tried.
    pub fn conclude(
        &self,
        mut summary: Summary,
        failure: Option<Trial>,
        fresh: Range<usize>,
    ) -> Found {
        let Some(trial) = failure else { return (summary, None) };
        let _hold = interrupt::hold();
        (self.on_phase)(Phase::Shrinking);
        let is_undefined = matches!(trial.verdict, Verdict::Undefined(_));
        let checked = if is_undefined { self.checked_program() } else { None };
        let usual = usual_time(&summary);
        let judge = |test| match checked {
            Some(checked) => self.judge.check(checked, test, usual, false),
            None => self.judge.judge(test),
        };
        let deadline = Instant::now() + self.budget.shrink_time;
        let (first, trial) =
            Shrinker { problem: self.judge.problem, judge: &judge, deadline }.shrink(trial, fresh);

        let mut intermittent = None;
        if checked.is_none() {
            summary.add(Summary::of(&trial));
            intermittent = self.rerun(&trial);
        }
        let (origin, is_shrunk) = (first.origin.clone(), !Arc::ptr_eq(&first, &trial.test));
        let is_checked = checked.is_some();
        (
            summary,
            Some(Counterexample { trial, origin, is_shrunk, intermittent, is_checked, _hold }),
        )
    }

    fn rerun(&self, trial: &Trial) -> Option<(usize, usize)> {
        if matches!(trial.verdict, Verdict::Exceeded(_)) {
            return None;
        }
        let start = Instant::now();
        let turns = (0..RERUNS).take_while(|&turn| turn < 2 || start.elapsed() < RERUN_TIME);
        let reruns = turns.map_while(|_| self.judge.judge(Arc::clone(&trial.test)).ok());
        let (failed, runs) = reruns.fold((1, 1), |(failed, runs), rerun| {
            (failed + usize::from(!rerun.is_accepted()), runs + 1)
        });
        (failed < runs).then_some((failed, runs))
    }

    /// Looks for the line at fault. Whatever goes wrong here, the counterexample stands.
    pub fn diagnose(&self, Counterexample { trial, is_checked, .. }: &Counterexample) -> Diagnosis {
        let mut causes = Vec::new();
        if let Some(build) = self.checked {
            causes.extend(hints::platform_cause(&self.judge, build.builder, trial));
        }
        if let Some(checked) = self.checked_program().filter(|_| !is_checked) {
            // A bug that makes a loop endless shows early, and mere slowness would never show.
            let is_slow = matches!(trial.verdict, Verdict::Exceeded(Stop::Time(_)));
            let usual = if is_slow { Duration::ZERO } else { trial.run.usage.processor };
            let seeks_allocation = trial.verdict == Verdict::Exceeded(Stop::Memory);
            let rerun = self.judge.check(checked, Arc::clone(&trial.test), usual, seeks_allocation);
            let rerun = rerun.ok().filter(|rerun| !sanitizer::is_false_start(&rerun.run));
            causes.extend(rerun.into_iter().flat_map(|rerun| rerun.causes));
        }
        let causes = diagnose::first_few(causes.into_iter().chain(trial.causes.iter().cloned()));
        let warnings = self.judge.program.built().map(compiler::warnings).unwrap_or_default();
        Diagnosis { hints: hints::find(&self.judge, trial, causes.is_empty()), causes, warnings }
    }

    fn checked_program(&self) -> Option<&Program> {
        self.checked?.get()?.ok()
    }
}

fn usual_time(summary: &Summary) -> Duration {
    summary.slowest.as_ref().map_or(Duration::ZERO, |slowest| slowest.usage.processor)
}
