//! What is known of a program from many runs.

use std::sync::Arc;
use std::time::Duration;

use super::silence::Size;
use super::{Coverage, Origin, Stage, Test, Trial};
use crate::diagnose::{self, Cause, Kind, Unanswered, Verdict};
use crate::run::{Limits, Usage};
use crate::text::is_blank;

#[derive(Default)]
pub struct Summary {
    /// The different inputs whose output was checked and is right.
    pub accepted: Coverage,
    /// Whether any of those was made, and not stored.
    pub(super) has_accepted_made_input: bool,
    /// Whether those are not enough for a pass, as samples alone are not in a search.
    pub(super) has_checked_too_little: bool,
    /// Those whose output was not checked, because the reference is too slow for them.
    pub too_slow: Coverage,
    /// Those whose output was not checked, because they have no answer, and the first of them.
    pub unanswered: Coverage,
    pub(super) first_unanswered: Option<(Origin, Unanswered)>,
    /// Those that a map or a validator refused, and why it refused the first.
    pub dropped: Coverage,
    pub first_drop: Option<String>,
    pub cuts: Vec<Cut>,
    /// Processor time, on all cores together.
    pub(super) spent: Duration,
    pub slowest: Option<Record>,
    pub most_memory: Option<Record>,
    /// What sanitizers said in the first run that drew any report but did not fail.
    pub warnings: Vec<Cause>,
    /// The first test on which the program overflowed but did not fail.
    pub(super) first_overflow: Option<Arc<Test>>,
    /// The largest test with no stored answer that it passed by printing nothing.
    pub(super) largest_silent: Option<(Size, Arc<Test>)>,
    /// Whether the checked build ever looked for a number that the input lacks.
    pub(super) has_missed_a_number: bool,
    /// A screened run that failed on an input on which plain runs did not.
    pub(super) unconfirmed: Option<Arc<Trial>>,
    /// Whether the small inputs are all that there are, and all were drawn.
    pub is_exhaustive: bool,
    /// Why the checked build could not be used, although the language has one.
    pub without_sanitizers: Option<&'static str>,
}

/// A stage that time cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub stage: Stage,
    /// Whether the checked build was running.
    pub is_checked: bool,
    /// How many different inputs of the stage were tried.
    pub after: usize,
}

/// What one run used.
#[derive(Clone)]
pub struct Record {
    pub usage: Usage,
    pub limits: Limits,
    pub origin: Origin,
}

impl Summary {
    pub(super) fn of(Trial { test, limits, execution, verdict }: &Trial) -> Self {
        let (usage, origin) = (execution.run.usage, test.origin.clone());
        let record = Some(Record { usage, limits: *limits, origin });
        let mut summary = Self { slowest: record.clone(), most_memory: record, ..Self::default() };
        let coverage = Coverage::of(&test.measures);
        match verdict {
            Verdict::Accepted => {
                summary.accepted = coverage;
                summary.has_accepted_made_input = !test.is_stored();
                if is_blank(&execution.run.stdout) && test.stored_answer.is_none() {
                    summary.largest_silent = Some((Size::of(test), Arc::clone(test)));
                }
            }
            Verdict::Unchecked(Unanswered::TooSlow) => summary.too_slow = coverage,
            &Verdict::Unchecked(why) => {
                summary.unanswered = coverage;
                summary.first_unanswered = Some((test.origin.clone(), why));
            }
            _ => return summary,
        }
        let warnings = diagnose::first_few(execution.causes.iter().cloned());
        let first_overflow = execution.has(Kind::Overflow).then(|| Arc::clone(test));
        let has_missed_a_number = execution.has_missed_a_number();
        Self { warnings, first_overflow, has_missed_a_number, ..summary }
    }

    /// Takes in what was learned later.
    pub(super) fn add(&mut self, later: Self) {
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
        self.accepted.add(later.accepted);
        self.too_slow.add(later.too_slow);
        self.unanswered.add(later.unanswered);
        self.dropped.add(later.dropped);
        self.first_unanswered = self.first_unanswered.take().or(later.first_unanswered);
        self.first_overflow = self.first_overflow.take().or(later.first_overflow);
        let silent = self.largest_silent.take().into_iter().chain(later.largest_silent);
        self.largest_silent = silent.max_by_key(|&(size, _)| size);
        self.first_drop = self.first_drop.take().or(later.first_drop);
        self.cuts.extend(later.cuts);
        self.spent += later.spent;
        self.has_accepted_made_input |= later.has_accepted_made_input;
        self.has_missed_a_number |= later.has_missed_a_number;
        self.without_sanitizers = self.without_sanitizers.or(later.without_sanitizers);
    }

    /// How long the ordinary build may be expected to take.
    pub(super) fn usual_time(&self) -> Duration {
        self.slowest.as_ref().map_or(Duration::ZERO, |slowest| slowest.usage.processor)
    }

    /// Every input on which the program ran and did not fail.
    pub fn tried(&self) -> Coverage {
        let mut tried = self.accepted.clone();
        tried.add(self.too_slow.clone());
        tried.add(self.unanswered.clone());
        tried
    }
}
