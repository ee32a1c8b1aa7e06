//! What is known of a program from many runs.

use super::{Origin, Trial};
use crate::diagnose::Cause;
use crate::run::{Limits, Usage};

#[derive(Default)]
pub struct Summary {
    /// Different inputs.
    pub passed: usize,
    /// Those of them whose output was judged with a right answer at hand.
    pub compared: usize,
    /// The most numbers and words in an input that was passed, and in one that was compared.
    pub largest: usize,
    pub largest_compared: usize,
    pub slowest: Option<Record>,
    pub most_memory: Option<Record>,
    /// What sanitizers said in the first run that drew any report but did not fail.
    pub warnings: Vec<Cause>,
    /// Why the checked build could not be used, although the language has one.
    pub unchecked: Option<&'static str>,
}

/// What one run used.
#[derive(Clone)]
pub struct Record {
    pub usage: Usage,
    pub limits: Limits,
    pub origin: Origin,
}

impl Summary {
    pub fn of(trial: &Trial) -> Self {
        let Trial { test, run, limits, .. } = trial;
        let record = Record { usage: run.usage, limits: *limits, origin: test.origin.clone() };
        let mut summary =
            Self { slowest: Some(record.clone()), most_memory: Some(record), ..Self::default() };
        if trial.is_accepted() {
            (summary.passed, summary.largest) = (1, trial.test.size());
            summary.warnings = trial.causes.clone();
            if trial.is_compared {
                (summary.compared, summary.largest_compared) = (1, summary.largest);
            }
        }
        summary
    }

    /// Takes in what was learned later.
    pub fn add(&mut self, later: Self) {
        self.passed += later.passed;
        self.compared += later.compared;
        self.largest = self.largest.max(later.largest);
        self.largest_compared = self.largest_compared.max(later.largest_compared);
        let time = |summary: &Self| Some(summary.slowest.as_ref()?.usage.processor);
        let memory = |summary: &Self| summary.most_memory.as_ref()?.usage.memory;
        let (is_slower, is_larger) = (time(&later) > time(self), memory(&later) > memory(self));
        if is_slower {
            self.slowest = later.slowest;
        }
        if is_larger {
            self.most_memory = later.most_memory;
        }
        if self.warnings.is_empty() {
            self.warnings = later.warnings;
        }
    }
}
