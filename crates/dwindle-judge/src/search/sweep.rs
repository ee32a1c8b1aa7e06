//! Trying a stage's tests on every core, with the result that one core would give.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use rayon::prelude::*;

use super::{Problem, Stage, Summary, Test, Trial};
use crate::Result;

/// Runs one test, or gives nothing for one that is of no interest.
pub type Attempt<'a> = dyn Fn(Arc<Test>) -> Result<Option<Trial>> + Sync + 'a;

/// Remembers the inputs that were passed, so that none is run twice.
pub struct Sweeper<'a> {
    problem: &'a dyn Problem,
    passed: HashSet<blake3::Hash>,
    pub summary: Summary,
}

enum Step {
    Skipped,
    Passed(blake3::Hash, Box<Summary>),
    Failed(Box<Trial>),
    End,
}

impl<'a> Sweeper<'a> {
    pub fn new(problem: &'a dyn Problem) -> Self {
        Self { problem, passed: HashSet::new(), summary: Summary::default() }
    }

    /// The first of these tests that fails. `indices` is left with those after the last one tried.
    /// None but the first is started after the deadline.
    pub fn sweep(
        &mut self,
        stage: Stage,
        indices: &mut Range<usize>,
        deadline: Option<Instant>,
        attempt: &Attempt,
    ) -> Result<Option<Trial>> {
        let (is_over, first_with) = (AtomicBool::new(false), Mutex::new(HashMap::new()));
        let step = |index| {
            let Some(test) = self.problem.test(stage, index)? else { return Ok(Step::End) };
            let fingerprint = test.fingerprint();
            let mut first_with = first_with.lock().unwrap_or_else(PoisonError::into_inner);
            let is_repeat = *first_with.entry(fingerprint).or_insert(index) < index;
            drop(first_with);
            if is_repeat || self.passed.contains(&fingerprint) {
                return Ok(Step::Skipped);
            }
            Ok(match attempt(Arc::new(test))? {
                Some(trial) if trial.is_accepted() => {
                    Step::Passed(fingerprint, Summary::of(&trial).into())
                }
                Some(trial) => Step::Failed(trial.into()),
                None => Step::Skipped,
            })
        };

        // Tests start in order, so all that come before a failure are finished too.
        let is_due = |&index: &usize| {
            !is_over.load(Ordering::Relaxed)
                && (index == indices.start
                    || deadline.is_none_or(|deadline| Instant::now() < deadline))
        };
        let steps = indices.clone().take_while(is_due).fuse().par_bridge().map(|index| {
            let step: Result<Step> = step(index);
            is_over
                .fetch_or(!matches!(step, Ok(Step::Skipped | Step::Passed(..))), Ordering::Relaxed);
            (index, step)
        });
        let mut steps: Vec<_> = steps.collect();
        steps.sort_by_key(|&(index, _)| index);

        for (index, step) in steps {
            indices.start = index + 1;
            match step? {
                Step::Passed(fingerprint, summary) if self.passed.insert(fingerprint) => {
                    self.summary.add(*summary)
                }
                Step::Passed(..) | Step::Skipped => {}
                Step::Failed(trial) => return Ok(Some(*trial)),
                Step::End => break,
            }
        }
        Ok(None)
    }
}
