//! From an input that breaks a program to a smaller one that breaks it in the same way.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dwindle_kit::cases::{Case, Solved, Tried, shrink};
use dwindle_kit::problem::contest::Contest;

use super::Halt;
use super::trial::{Fault, Finding, Verdict};

/// A time-out must keep this share of its first time, or it would shrink to the very edge of the
/// limit and pass when replayed.
const OVERRUN_KEPT: f64 = 0.9;

/// How to make a finding smaller.
pub struct Reduction<'a> {
    pub contest: &'a Contest,
    pub judge: &'a dyn Fn(Arc<Solved>) -> Result<Verdict, Halt>,
    /// No value is lowered past this.
    pub least: u64,
    /// No run starts after this.
    pub time: Duration,
}

struct Attempt<'a> {
    reduction: Reduction<'a>,
    start: Instant,
    tried: Tried,
    best: Finding,
    /// Of the best finding, in the form that is safe to shrink.
    numbers: Vec<u64>,
    least_time: Duration,
}

impl Reduction<'_> {
    /// Shrinks, and then tries those of the `fresh` cases that are smaller still: some mistakes need
    /// a coincidence that no edit preserves. Whatever halts this leaves a finding worth having.
    pub fn run(self, first: Finding, fresh: Vec<Case>) -> Finding {
        if self.time.is_zero() {
            return first;
        }
        let mut attempt = Attempt {
            start: Instant::now(),
            tried: Tried::default(),
            numbers: (self.contest.shrinkable.of_instance)(&first.trial.solved.instance),
            least_time: time_at_fault(&first).mul_f64(OVERRUN_KEPT),
            best: first,
            reduction: self,
        };
        let _ = attempt.shrink_and_retry(fresh);
        attempt.best
    }
}

impl Attempt<'_> {
    fn shrink_and_retry(&mut self, fresh: Vec<Case>) -> ControlFlow<()> {
        self.shrink()?;
        for case in fresh {
            let instance = case.instance(self.reduction.contest);
            if instance.len() < self.numbers.len() && self.offer(instance)? {
                self.shrink()?;
            }
        }
        Continue(())
    }

    fn shrink(&mut self) -> ControlFlow<()> {
        let Reduction { contest, least, .. } = self.reduction;
        let numbers = self.numbers.clone();
        shrink(numbers, least, |numbers| self.offer((contest.shrinkable.to_instance)(numbers)))
    }

    /// Keeps the instance if it is smaller and has the same fault. Says whether it is now the best.
    fn offer(&mut self, instance: Vec<u64>) -> ControlFlow<(), bool> {
        let Reduction { contest, judge, time, .. } = self.reduction;
        if self.start.elapsed() >= time {
            return Break(());
        } else if instance == self.best.trial.solved.instance {
            return Continue(true);
        }
        let numbers = (contest.shrinkable.of_instance)(&instance);
        let is_smaller = (numbers.len(), &numbers) < (self.numbers.len(), &self.numbers);
        if !is_smaller || !self.tried.insert(&instance) {
            return Continue(false);
        }
        match judge(Arc::new(Solved::generated(contest, instance))) {
            Ok(Verdict::Rejected(finding))
                if finding.fault.is_same_kind(&self.best.fault)
                    && time_at_fault(&finding) >= self.least_time =>
            {
                (self.best, self.numbers) = (finding, numbers);
                Continue(true)
            }
            Ok(_) => Continue(false),
            Err(_) => Break(()),
        }
    }
}

fn time_at_fault(Finding { trial, fault }: &Finding) -> Duration {
    match *fault {
        Fault::TimeOut(timer) => trial.run.usage.time(timer),
        _ => Duration::ZERO,
    }
}
