//! From an input that breaks a program to a smaller one that breaks it in the same way.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::allowance::Until;
use super::sweep::{Attempt, Sweeper};
use super::{Candidate, Fingerprint, Inputs, Stage, Test, Trial};
use crate::diagnose::Verdict;
use crate::run::{self, Stop, Timer, Usage};
use crate::text;

/// Numbers that depend on each other can fall by turns, a little each time, almost for ever.
const MOST_ROUNDS: usize = 8;

/// A run over a limit must keep this share of what the first one used, or it would shrink to the
/// very edge of the limit and pass when replayed.
const SHARE_KEPT: f64 = 0.9;

/// For memory, which hardly varies, this much over the limit is enough.
const MEMORY_MARGIN: f64 = 1.1;

/// An input that needs to be long gets only so many edits that leave its length as it is.
const FINE_EDITS_IF_LONG: usize = 16;

/// A program that passes in over half of its time is slow, and does not hang. Its least size is then
/// known roughly, and is worth only so many slow runs.
const SLOW_RUNS: usize = 2;

pub struct Shrinker<'a> {
    pub inputs: &'a dyn Inputs,
    pub attempt: &'a Attempt<'a>,
    /// Whether short candidates are screened.
    pub screens: bool,
    /// No run starts after this.
    pub deadline: Instant,
}

/// What a smaller input must do to take the first one's place.
struct Goal {
    verdict: Verdict,
    least: Usage,
}

/// What has been tried, and how much of it was costly.
#[derive(Default)]
struct Effort {
    tried: HashSet<Fingerprint>,
    /// In this round, and whether any of them was taken.
    fine_edits: usize,
    has_simplified: bool,
    slow_runs: usize,
    has_passed_slowly: bool,
}

impl Shrinker<'_> {
    /// Shrinks, and then tries those of the small tests at `fresh` that are smaller still. Some bugs
    /// need a coincidence that no edit preserves, and some problems have no edits at all.
    ///
    /// Gives the test that the result was shrunk from too. An error only ends the shrinking.
    pub fn shrink(&self, mut best: Trial, mut fresh: Range<usize>) -> (Arc<Test>, Trial) {
        let (goal, mut effort) = (Goal::of(&best), Effort::default());
        let mut sweeper = Sweeper::new(self.inputs);
        if self.screens {
            sweeper = sweeper.screening();
        }
        loop {
            let first = Arc::clone(&best.test);
            self.edit(&mut best, &goal, &mut effort);
            if Instant::now() >= self.deadline {
                return (first, best);
            }
            let key = best.test.key();
            let is_new =
                |test: &Test| test.key() < key && !effort.tried.contains(&test.fingerprint());
            let attempt = |test: Arc<Test>| match is_new(&test) {
                true => Ok((self.attempt)(test)?
                    .filter(|trial| !trial.verdict.is_failure() || goal.is_met_by(trial))),
                false => Ok(None),
            };
            match sweeper.resume(Stage::Small, &mut fresh, Until::Deadline(self.deadline), &attempt)
            {
                Ok(Some(smaller)) => best = smaller,
                Ok(None) | Err(_) => return (first, best),
            }
        }
    }

    fn edit(&self, best: &mut Trial, goal: &Goal, effort: &mut Effort) {
        for round in 1..=MOST_ROUNDS {
            let before = Arc::clone(&best.test);
            (effort.fine_edits, effort.has_simplified) = (0, false);
            let _ = self.inputs.shrink(&before, &mut |it| self.offer(it, best, goal, effort));
            // With simpler values, a long input may fail at a smaller size after all.
            let may_shrink = !best.test.is_long() || effort.has_simplified && round == 1;
            if Arc::ptr_eq(&before, &best.test) || !may_shrink {
                break;
            }
        }
    }

    /// Says whether the candidate is now the best.
    fn offer(
        &self,
        candidate: &Candidate,
        best: &mut Trial,
        goal: &Goal,
        effort: &mut Effort,
    ) -> ControlFlow<(), bool> {
        if Instant::now() >= self.deadline
            || effort.fine_edits >= FINE_EDITS_IF_LONG && best.test.is_long()
            || effort.has_passed_slowly && effort.slow_runs >= SLOW_RUNS
        {
            return Break(());
        }
        // A time-out is too costly to wait for twice.
        let screens = self.screens && !best.test.is_long() && !goal.verdict.is_time_out();
        let test = if screens { run::screen(candidate) } else { candidate() };
        let Some(mut test) = test else { return Continue(false) };
        if test.input == best.test.input {
            return Continue(true);
        } else if test.key() > best.test.key() || !effort.tried.insert(test.fingerprint()) {
            return Continue(false);
        }
        let is_as_long = text::items(&test.input) >= text::items(&best.test.input);
        effort.fine_edits += usize::from(test.is_long() && is_as_long);

        if screens {
            let screened = run::screen(|| (self.attempt)(Arc::new(test)));
            let passes = screened.is_ok_and(|it| it.is_none_or(|it| !it.verdict.is_failure()));
            let Some(plain) = (!passes).then(candidate).flatten() else { return Continue(false) };
            test = plain;
        }
        let Ok(trial) = (self.attempt)(Arc::new(test)) else { return Break(()) };
        let Some(trial) = trial else { return Continue(false) };
        let is_smaller = goal.is_met_by(&trial);
        if goal.verdict.is_time_out() && trial.execution.run.usage.processor > trial.limits.time / 2
        {
            effort.slow_runs += 1;
            effort.has_passed_slowly |= !is_smaller;
        }
        if is_smaller {
            effort.has_simplified |= is_as_long;
            *best = trial;
        }
        Continue(is_smaller)
    }
}

impl Goal {
    fn of(Trial { verdict, execution, limits, .. }: &Trial) -> Self {
        let (run, mut least) = (&execution.run, Usage::default());
        match verdict {
            Verdict::Exceeded(Stop::Time(Timer::Processor)) => {
                least.processor = run.usage.processor.mul_f64(SHARE_KEPT)
            }
            Verdict::Exceeded(Stop::Memory) => {
                let enough = |(used, limit): (u64, u64)| {
                    (used as f64 * SHARE_KEPT).min(limit as f64 * MEMORY_MARGIN) as u64
                };
                least.memory = run.usage.memory.zip(limits.memory).map(enough);
            }
            _ => {}
        }
        Self { verdict: verdict.clone(), least }
    }

    fn is_met_by(&self, Trial { verdict, execution, .. }: &Trial) -> bool {
        let usage = execution.run.usage;
        self.verdict.is_same_kind(verdict)
            && usage.processor >= self.least.processor
            && usage.memory >= self.least.memory
    }
}
