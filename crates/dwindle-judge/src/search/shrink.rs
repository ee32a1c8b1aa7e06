//! From an input that breaks a program to a smaller one that breaks it in the same way.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::sweep::{Attempt, Sweeper};
use super::{Inputs, Stage, Test, Trial};
use crate::diagnose::Verdict;
use crate::run::{Stop, Timer, Usage};

/// Numbers that depend on each other can fall by turns, a little each time, almost for ever.
const MOST_ROUNDS: usize = 8;

/// A run over a limit must keep this share of what the first one used, or it would shrink to the
/// very edge of the limit and pass when replayed.
const SHARE_KEPT: f64 = 0.9;

/// For memory, which hardly varies, this much over the limit is enough.
const MEMORY_MARGIN: f64 = 1.1;

pub struct Shrinker<'a> {
    pub inputs: &'a dyn Inputs,
    pub attempt: &'a Attempt<'a>,
    /// No run starts after this.
    pub deadline: Instant,
}

/// What a smaller input must do to take the first one's place.
struct Goal {
    verdict: Verdict,
    least: Usage,
}

impl Shrinker<'_> {
    /// Shrinks, and then tries those of the small tests at `fresh` that are smaller still. Some bugs
    /// need a coincidence that no edit preserves, and some problems have no edits at all.
    ///
    /// Gives the test that the result was shrunk from too. An error only ends the shrinking.
    pub fn shrink(&self, mut best: Trial, mut fresh: Range<usize>) -> (Arc<Test>, Trial) {
        let (goal, mut tried) = (Goal::of(&best), HashSet::new());
        let mut sweeper = Sweeper::new(self.inputs);
        loop {
            let first = Arc::clone(&best.test);
            if self.edit(&mut best, &goal, &mut tried).is_break() {
                return (first, best);
            }
            let key = best.test.key();
            let attempt =
                |test: Arc<Test>| match test.key() < key && !tried.contains(&test.fingerprint()) {
                    true => Ok((self.attempt)(test)?
                        .filter(|trial| !trial.verdict.is_failure() || goal.is_met_by(trial))),
                    false => Ok(None),
                };
            match sweeper.sweep(Stage::Small, &mut fresh, Some(self.deadline), &attempt) {
                Ok(Some(smaller)) => best = smaller,
                Ok(None) | Err(_) => return (first, best),
            }
        }
    }

    fn edit(
        &self,
        best: &mut Trial,
        goal: &Goal,
        tried: &mut HashSet<blake3::Hash>,
    ) -> ControlFlow<()> {
        for _ in 0..MOST_ROUNDS {
            let before = Arc::clone(&best.test);
            self.inputs.shrink(&before, &mut |test| {
                if Instant::now() >= self.deadline {
                    return Break(());
                }
                let Some(test) = test else { return Continue(false) };
                if test.input == best.test.input {
                    return Continue(true);
                } else if test.key() > best.test.key() || !tried.insert(test.fingerprint()) {
                    return Continue(false);
                }
                let Ok(trial) = (self.attempt)(Arc::new(test)) else { return Break(()) };
                let smaller = trial.filter(|trial| goal.is_met_by(trial));
                Continue(smaller.map(|trial| *best = trial).is_some())
            })?;
            if Arc::ptr_eq(&before, &best.test) {
                break;
            }
        }
        if Instant::now() < self.deadline { Continue(()) } else { Break(()) }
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
