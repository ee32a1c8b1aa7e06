//! Running a program on every stored test.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::{Judge, Stage, Summary, Trial};
use crate::diagnose::Verdict;
use crate::sync::locked;
use crate::{Error, Result};

impl Judge<'_> {
    /// The tests run on every core. `report` gets each name and trial in order, as soon as it can.
    pub fn run_stored(&self, report: impl FnMut(&str, Trial) + Send) -> Result<Summary> {
        let (stored, drawn) = (self.problem.inputs.stored(), Default::default());
        let trial = |index| -> Result<_> {
            let test = self.problem.inputs.draw(Stage::Stored, index)?.into_test();
            let trial = self.judge_fairly(Arc::new(test.expect("no stored test is dropped")))?;
            self.audit(&trial, || self.tests_to_audit(&drawn))?;
            // With no checked build of the program, nothing else shows that both overflow alike.
            if trial.verdict == Verdict::Accepted && trial.test.stored_answer.is_none() {
                self.audit_overflows(&trial.test, || self.tests_to_audit(&drawn))?;
            }
            Ok(trial)
        };
        let state = Mutex::new((0, BTreeMap::new(), Summary::default(), report));
        stored.iter().enumerate().par_bridge().try_for_each(|(position, &(_, index))| {
            let trial = trial(index);
            let (next, early, summary, report) = &mut *locked(&state);
            early.insert(position, trial);
            while let Some(trial) = early.remove(next).transpose()? {
                summary.add(Summary::of(&trial));
                report(&stored[*next].0, trial);
                *next += 1;
            }
            Ok::<_, Error>(())
        })?;
        let (_, _, summary, _) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
        // A search may pass over inputs that are too large, but each stored test is there to be checked.
        Ok(Summary { has_checked_too_little: summary.too_slow.inputs > 0, ..summary })
    }
}
