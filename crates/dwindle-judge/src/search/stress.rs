//! A whole stress test: search, shrink, and audit the answer.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use dwindle_notation::Attack;

use super::allowance::Until;
use super::shrink::Shrinker;
use super::sweep::Sweeper;
use super::{Cut, Gap, Judge, Origin, Overflow, Problem, Stage, Summary, Test, Trial};
use crate::Result;
use crate::diagnose::{Cause, Verdict};
use crate::interrupt::{self, Hold};

/// So many small tests come before the larger ones, and the rest after. Most bugs that a small
/// test can show are found by then.
const EARLY_SMALL: usize = 400;
const CHECKED_SMALL: usize = 60;

/// How many more small tests are looked through for one that is smaller than a shrunk input.
const FRESH_SMALL: usize = 1000;

/// A failing input is run again so often, within so long, to see whether it always fails.
const RERUNS: usize = 12;
const RERUN_TIME: Duration = Duration::from_millis(250);

/// The shares of the search's time. The stages that have none are tried in full. The
/// late small tests get what is left, and at least their share.
const EARLY_SMALL_SHARE: f64 = 0.2;
const MEDIUM_SHARE: f64 = 0.15;
const CHECKED_SHARE: f64 = 0.1;
const LATE_SMALL_SHARE: f64 = 0.25;

/// Runs the checked build on a test. It is given the reports that are known to be harmless.
type CheckedAttempt<'a> = dyn Fn(Arc<Test>, &[Cause]) -> Result<Option<Trial>> + Sync + 'a;

#[derive(Clone, Copy)]
pub struct Budget {
    pub small_tests: usize,
    /// Of the processor, on all cores together.
    pub search_time: Duration,
    pub shrink_time: Duration,
    pub tries_attacks: bool,
}

#[derive(Clone, Copy)]
pub enum Phase<'a> {
    Searching,
    Checking,
    /// This has failed. The jury has not been audited yet.
    Shrinking(&'a Trial),
}

pub struct Stress<'a> {
    pub judge: Judge<'a>,
    pub budget: Budget,
    pub on_phase: &'a (dyn Fn(Phase) + Sync),
}

pub enum Outcome {
    /// Some outputs were checked, and are right. The reference is too slow for any others.
    Passed,
    Unchecked(Gap),
    Failed(Box<Counterexample>),
}

/// The smallest failing input that was found.
pub struct Counterexample {
    pub trial: Trial,
    /// Of the test that it was shrunk from, or else its own.
    pub origin: Origin,
    pub is_shrunk: bool,
    /// What that test was made to defeat, if that can explain the verdict.
    pub attack: Option<Attack>,
    /// How many runs on it failed, of how many, if not all did.
    pub intermittent: Option<(usize, usize)>,
    /// The reference has these on this input, and also where the program agrees with it.
    pub overflows: Vec<Overflow>,
    /// From the shrinking on, Ctrl-C waits for the report, since there is something to tell.
    _hold: Hold,
}

impl Counterexample {
    /// The answer, if it is fit to be stored. Nothing audits the reference for a stored one.
    pub fn audited_answer(&self, problem: &Problem) -> Option<&[u8]> {
        let overflows = problem.audit(&self.trial.test).ok()?;
        self.trial.answer(problem).filter(|_| overflows.len() == self.overflows.len())
    }
}

impl Stress<'_> {
    pub fn search(&self) -> Result<(Summary, Outcome)> {
        let mut sweeper = Sweeper::new(&*self.judge.problem.inputs).screening();
        let mut small = 0..self.budget.small_tests;
        let failure = self.sweep_all(&mut sweeper, &mut small).break_value().transpose()?;
        small.end = self.budget.small_tests.min(small.start + FRESH_SMALL);
        // The user knows a short stored test, and would not know a smaller input.
        let is_known = failure.as_ref().is_some_and(|it| it.test.is_stored() && !it.test.is_long());
        let shrink_time = if is_known { Duration::ZERO } else { self.budget.shrink_time };
        let stress = Self { budget: Budget { shrink_time, ..self.budget }, ..*self };
        sweeper.summary.has_checked_too_little = sweeper.has_checked_only_stored();
        stress.conclude(sweeper.summary, failure, small)
    }

    /// `small` is left starting after the last small test that was tried.
    fn sweep_all(
        &self,
        sweeper: &mut Sweeper,
        small: &mut Range<usize>,
    ) -> ControlFlow<Result<Trial>> {
        let judge = &|test| self.judge.judge_fairly(test).map(Some);
        let unless_failed =
            |found: Result<Option<Trial>>| found.transpose().map_or(Continue(()), Break);
        (self.on_phase)(Phase::Searching);
        unless_failed(sweeper.sweep(Stage::Stored, Until::End, judge))?;
        small.end = self.budget.small_tests.min(EARLY_SMALL);
        unless_failed(sweeper.resume(Stage::Small, small, self.share(EARLY_SMALL_SHARE), judge))?;
        unless_failed(sweeper.sweep(Stage::Lopsided, Until::End, judge))?;
        unless_failed(sweeper.sweep(Stage::Medium, self.share(MEDIUM_SHARE), judge))?;
        unless_failed(sweeper.sweep(Stage::Largest, Until::End, judge))?;
        let early = 0..small.start.min(CHECKED_SMALL);
        unless_failed(self.check(&mut sweeper.summary, |sweeper, check| {
            self.sweep_checked(sweeper, early, check)
        }))?;
        (self.on_phase)(Phase::Searching);
        small.end = self.budget.small_tests;
        let time = self.budget.search_time;
        let left = time.saturating_sub(sweeper.summary.spent).max(time.mul_f64(LATE_SMALL_SHARE));
        unless_failed(sweeper.resume(Stage::Small, small, Until::Spent(left), judge))?;
        sweeper.summary.is_exhaustive = sweeper.has_drawn_all(small);
        if self.budget.tries_attacks {
            unless_failed(sweeper.sweep(Stage::Attack, Until::End, judge))?;
        }
        Continue(())
    }

    /// Tries each test up to `times` times, and ends with the first that is not passed.
    pub fn replay(&self, tests: Vec<Test>, times: usize) -> Result<(Summary, Outcome)> {
        let mut result = (Summary::default(), Outcome::Unchecked(Gap::NoInput));
        for test in tests {
            result = self.replay_one(Arc::new(test), times)?;
            if !matches!(result.1, Outcome::Passed) {
                break;
            }
        }
        Ok(result)
    }

    fn replay_one(&self, test: Arc<Test>, times: usize) -> Result<(Summary, Outcome)> {
        (self.on_phase)(Phase::Searching);
        let mut trial = self.judge.judge_fairly(Arc::clone(&test))?;
        for _ in 1..times {
            if !trial.verdict.is_failure() {
                trial = self.judge.judge_fairly(Arc::clone(&test))?;
            }
        }
        if trial.verdict.is_failure() {
            return self.reduce(trial);
        }
        let mut summary = Summary::of(&trial);
        let failure = self.check(&mut summary, |sweeper, check| {
            let trial = check(test, &[])?;
            trial.iter().for_each(|trial| sweeper.summary.add(Summary::of(trial)));
            Ok(trial.filter(|trial| trial.verdict.is_failure()))
        })?;
        self.conclude(summary, failure, 0..0)
    }

    /// Shrinks a failure that was found in some other way.
    pub fn reduce(&self, failure: Trial) -> Result<(Summary, Outcome)> {
        self.conclude(Summary::default(), Some(failure), 0..0)
    }

    /// Right answers can hide undefined behaviour. `tests` runs the checked build on some inputs.
    fn check(
        &self,
        summary: &mut Summary,
        tests: impl FnOnce(&mut Sweeper, &CheckedAttempt) -> Result<Option<Trial>>,
    ) -> Result<Option<Trial>> {
        (self.on_phase)(Phase::Checking);
        if !self.judge.runner.has_checked_build() {
            return Ok(None);
        }
        let (usual, obstacle) = (summary.usual_time(), OnceLock::new());
        let mut sweeper = Sweeper::new(&*self.judge.problem.inputs);
        let failure = tests(&mut sweeper, &|test, harmless| {
            let trial = self.judge.judge_checked(test, usual, harmless)?;
            let why = trial.as_ref().map_or_else(|&why| Some(why), |it| it.execution.obstacle());
            why.into_iter().for_each(|why| _ = obstacle.set(why));
            Ok(trial.ok())
        })?;
        let Summary { warnings, first_overflow, has_missed_a_number, cuts, spent, .. } =
            sweeper.summary;
        let cuts = cuts.into_iter().map(|cut| Cut { is_checked: true, ..cut }).collect();
        let without_sanitizers = obstacle.into_inner();
        summary.add(Summary {
            warnings,
            first_overflow,
            has_missed_a_number,
            cuts,
            spent,
            without_sanitizers,
            ..Summary::default()
        });
        Ok(failure)
    }

    /// A report that the small tests show to be harmless does not fail the largest.
    fn sweep_checked(
        &self,
        sweeper: &mut Sweeper,
        mut small: Range<usize>,
        check: &CheckedAttempt,
    ) -> Result<Option<Trial>> {
        let until = self.share(CHECKED_SHARE);
        let mut failure = sweeper.resume(Stage::Small, &mut small, until, &|it| check(it, &[]))?;
        let harmless = sweeper.summary.warnings.clone();
        for stage in [Stage::Stored, Stage::Largest] {
            if failure.is_none() {
                failure = sweeper.sweep(stage, until, &|it| check(it, &harmless))?;
            }
        }
        Ok(failure)
    }

    /// Shrinks any failure, and audits the answer to it. `fresh` are small tests that have not been
    /// tried.
    fn conclude(
        &self,
        mut summary: Summary,
        failure: Option<Trial>,
        fresh: Range<usize>,
    ) -> Result<(Summary, Outcome)> {
        let drawn = Default::default();
        let Some(trial) = failure else {
            let gap = self.judge.gap(&summary)?;
            // Two programs that overflow alike agree on a wrong answer.
            if let Some(test) = &summary.first_overflow {
                self.judge.audit_overflows(test, || self.judge.tests_to_audit(&drawn))?;
            }
            // So do two that give up on large inputs.
            if let Some((_, test)) = &summary.largest_silent {
                self.judge.problem.refuse_silence(test)?;
            }
            // And two that use a number which the input lacks.
            if summary.has_missed_a_number {
                for test in self.judge.tests_to_audit(&drawn).take(CHECKED_SMALL) {
                    self.judge.problem.audit(&test)?;
                }
            }
            return Ok((summary, gap.map_or(Outcome::Passed, Outcome::Unchecked)));
        };
        let _hold = interrupt::hold();
        (self.on_phase)(Phase::Shrinking(&trial));
        let is_checked =
            matches!(trial.verdict, Verdict::Undefined(_)) && self.judge.runner.has_checked_build();
        let usual = summary.usual_time();
        let attempt = |test| match is_checked {
            true => Ok(self.judge.judge_checked(test, usual, &summary.warnings)?.ok()),
            false => self.judge.judge(test).map(Some),
        };
        let deadline = Instant::now() + self.budget.shrink_time;
        let shrinker = Shrinker {
            inputs: &*self.judge.problem.inputs,
            attempt: &attempt,
            screens: !is_checked,
            deadline,
        };
        let (first, trial) = shrinker.shrink(trial, fresh);

        let overflows = match self.judge.audit(&trial, || self.judge.tests_to_audit(&drawn)) {
            // The user has asked for the smallest input so far.
            Err(crate::Error::Interrupted) => Vec::new(),
            audited => audited?.to_vec(),
        };
        let mut intermittent = None;
        if !is_checked {
            summary.add(Summary::of(&trial));
            intermittent = self.rerun(&trial);
        }
        let (origin, is_shrunk) = (first.origin.clone(), !Arc::ptr_eq(&first, &trial.test));
        let attack = first.attack.filter(|attack| match attack {
            Attack::UnorderedMap | Attack::PythonDict => trial.verdict.is_time_out(),
            Attack::HashModulo2To64 => trial.verdict.is_wrong_output(),
        });
        let found =
            Counterexample { trial, origin, is_shrunk, attack, intermittent, overflows, _hold };
        Ok((summary, Outcome::Failed(found.into())))
    }

    fn rerun(&self, trial: &Trial) -> Option<(usize, usize)> {
        if matches!(trial.verdict, Verdict::Exceeded(_)) {
            return None;
        }
        let start = Instant::now();
        let turns = (0..RERUNS).take_while(|&turn| turn < 2 || start.elapsed() < RERUN_TIME);
        let reruns = turns.map_while(|_| self.judge.judge(Arc::clone(&trial.test)).ok());
        let (failed, runs) = reruns.fold((1, 1), |(failed, runs), rerun| {
            (failed + usize::from(rerun.verdict.is_failure()), runs + 1)
        });
        (failed < runs).then_some((failed, runs))
    }

    fn share(&self, share: f64) -> Until {
        Until::Spent(self.budget.search_time.mul_f64(share))
    }
}
