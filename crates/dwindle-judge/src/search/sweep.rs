//! Trying a stage's tests on every core, with the result that one core would give.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use rayon::prelude::*;

use super::{Coverage, Cut, Draw, Inputs, Stage, Summary, Test, Trial};
use crate::Result;

/// Runs one test, or gives nothing for one that is of no interest.
pub type Attempt<'a> = dyn Fn(Arc<Test>) -> Result<Option<Trial>> + Sync + 'a;

/// Remembers the inputs that showed no failure, so that none is run twice.
pub struct Sweeper<'a> {
    inputs: &'a dyn Inputs,
    tried: HashSet<blake3::Hash>,
    pub summary: Summary,
}

enum Step {
    Skipped,
    Dropped(Box<Summary>),
    Tried(blake3::Hash, Box<Summary>),
    Failed(Box<Trial>),
    End,
}

impl<'a> Sweeper<'a> {
    pub fn new(inputs: &'a dyn Inputs) -> Self {
        Self { inputs, tried: HashSet::new(), summary: Summary::default() }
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
        // This takes up what an earlier sweep of the stage left.
        self.summary.cuts.retain(|cut| cut.stage != stage || cut.is_checked);
        for (index, step) in self.steps(stage, indices.clone(), deadline, attempt) {
            indices.start = index + 1;
            match step? {
                Step::Tried(fingerprint, summary) if self.tried.insert(fingerprint) => {
                    self.summary.add(*summary)
                }
                Step::Dropped(summary) => self.summary.add(*summary),
                Step::Tried(..) | Step::Skipped => {}
                Step::Failed(trial) => return Ok(Some(*trial)),
                Step::End => return Ok(None),
            }
        }
        let after = indices.start;
        if after < indices.end && !matches!(self.inputs.draw(stage, after)?, Draw::End) {
            self.summary.cuts.push(Cut { stage, is_checked: false, after });
        }
        Ok(None)
    }

    /// In order. Tests start in order too, so all that come before a failure are finished.
    fn steps(
        &self,
        stage: Stage,
        indices: Range<usize>,
        deadline: Option<Instant>,
        attempt: &Attempt,
    ) -> Vec<(usize, Result<Step>)> {
        let (is_over, first_with) = (AtomicBool::new(false), Mutex::new(HashMap::new()));
        let step = |index| {
            let test = match self.inputs.draw(stage, index)? {
                Draw::Test(test) => test,
                Draw::Dropped(measures, why) => {
                    let (dropped, first_drop) = (Coverage::of(&measures), Some(why));
                    return Ok(Step::Dropped(
                        Summary { dropped, first_drop, ..Summary::default() }.into(),
                    ));
                }
                Draw::End => return Ok(Step::End),
            };
            let fingerprint = test.fingerprint();
            let mut first_with = first_with.lock().unwrap_or_else(PoisonError::into_inner);
            let is_repeat = *first_with.entry(fingerprint).or_insert(index) < index;
            drop(first_with);
            if is_repeat || self.tried.contains(&fingerprint) {
                return Ok(Step::Skipped);
            }
            Ok(match attempt(Arc::new(test))? {
                Some(trial) if trial.verdict.is_failure() => Step::Failed(trial.into()),
                Some(trial) => Step::Tried(fingerprint, Summary::of(&trial).into()),
                None => Step::Skipped,
            })
        };

        let first = indices.start;
        let is_due = |&index: &usize| {
            !is_over.load(Ordering::Relaxed)
                && (index == first || deadline.is_none_or(|deadline| Instant::now() < deadline))
        };
        let steps = indices.take_while(is_due).fuse().par_bridge().map(|index| {
            let step: Result<Step> = step(index);
            is_over.fetch_or(
                matches!(step, Ok(Step::Failed(_) | Step::End) | Err(_)),
                Ordering::Relaxed,
            );
            (index, step)
        });
        let mut steps: Vec<_> = steps.collect();
        steps.sort_by_key(|&(index, _)| index);
        steps
    }
}
