//! Runs that did not fail may still not show a program to be right.

use std::sync::Arc;

use super::{Judge, Origin, Summary, Trial};
use crate::Result;
use crate::diagnose::Unanswered;

/// Why a program that has not failed has not passed.
pub enum Gap {
    /// This screened run failed, on an input on which plain runs did not.
    Unconfirmed(Arc<Trial>),
    /// This is the first input that has no answer.
    NoAnswer(Origin, Unanswered),
    /// The reference is too slow for the inputs that had to be checked.
    TooSlow,
    /// Those inputs were dropped, or were never made.
    NoInput,
    /// It may pass here, and overflow on its judge.
    WiderLong,
}

impl Judge<'_> {
    /// With none, the runs that did not fail show the program to be right.
    pub fn gap(&self, summary: &Summary) -> Result<Option<Gap>> {
        Ok(Some(if let Some(trial) = &summary.unconfirmed {
            Gap::Unconfirmed(Arc::clone(trial))
        } else if let Some((origin, why)) = &summary.first_unanswered {
            Gap::NoAnswer(origin.clone(), *why)
        } else if summary.accepted.inputs == 0 || summary.has_checked_too_little {
            if summary.too_slow.inputs > 0 { Gap::TooSlow } else { Gap::NoInput }
        } else if self.runner.has_wider_long() {
            Gap::WiderLong
        } else {
            return self.problem.refuse_lenience(summary.accepted.inputs).map(|()| None);
        }))
    }
}
